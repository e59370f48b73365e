version: 1
function: datetime.timedelta.__bool__
model: Models.Timedelta.isTrue
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_bool in a C source older than 3.15.1: an or of the three fields being nonzero. isTrue_length says that only the length 0 is false, which needs the normal form. Line 2935, the first of the function''s three, is listed as unreached though the later ones ran; the older C has no branch that the model lacks, and the examples run zero and each low field alone. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:58:00.524232495Z
audit: pass
covers: ee92e7e9652e8b68
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
