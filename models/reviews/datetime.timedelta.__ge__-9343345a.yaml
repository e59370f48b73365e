version: 1
function: datetime.timedelta.__ge__
model: Models.Timedelta.ge
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_richcompare and delta_cmp in C sources older than 3.15.1: the first differing field decides, by >= 0, and equal fields give true. ge_length gives >= on lengths with validity as its only hypothesis, and ge_other covers the remaining operands. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:58.949239777Z
audit: pass
covers: 6c6053ad536eb9ac
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
