version: 1
function: datetime.timedelta.__sub__
model: Models.Timedelta.sub
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_subtract and the normalizing helpers in C sources older than 3.15.1: fieldwise differences, not a + (-b), so subtracting timedelta.max can succeed. A difference of low fields can only borrow, which explains the unreached tests in carry. sub_length gives the exact difference of lengths or OverflowError by class, and other operands are declined. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:39.095584506Z
audit: pass
covers: acf1a1885936c8d7
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
