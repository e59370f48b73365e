version: 1
function: datetime.timedelta.__gt__
model: Models.Timedelta.gt
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_richcompare and delta_cmp in C sources older than 3.15.1: the difference is self minus other, tested by > 0. gt_length restates none of that and gives the strict order of lengths, so a tie is false. Numbers, even 0, and None are declined. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:57.417679593Z
audit: pass
covers: 25f82a5b29686b1e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
