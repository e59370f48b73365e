version: 1
function: json.JSONDecodeError
model: Models.Json.decodeError
verdict: accepted
reviewer: review-model-13
model_labelled: true
reason: 'Compared with JSONDecodeError.__init__ in 3.15.1: count and rfind over doc[0:pos], with a negative or too large pos and with no newline, and the formatted message agree. The statement fixes all five attributes and args, giving the line by splitting and the column from the line''s start; it shares the slice upTo with the model. pos is an Int64 and msg has no lone surrogates. Pickling and the base class are not stated.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:32:15.429778316Z
audit: pass
covers: 30b14e38b13bc289
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
