version: 1
function: str.partition
model: Models.Str.partition
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: Compared with a much older stringlib/partition.h; I did not read fastsearch, which the model replaces with a plain search. The statements cover an empty separator, an absent one and the first occurrence, and an older stdtypes.rst promises the last two.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:39:17.103545613Z
audit: pass
covers: 11a300957f7a7bb1
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
