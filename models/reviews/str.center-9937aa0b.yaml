version: 1
function: str.center
model: Models.Str.center
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: 'Compared with unicode_center_impl and convert_uc in a fork''s copy of unicodeobject.c, including the side that gets the spare character, which is rightly not cited as a promise. The statements fix the result and the class of each error. Widths above 1000 are outside the domain: on 3.15.1 I confirmed OverflowError above sys.maxsize, and the statements assume that allocation succeeds.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:23.550175604Z
audit: pass
covers: 2fb744cdfe747f93
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
