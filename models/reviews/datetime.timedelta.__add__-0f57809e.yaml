version: 1
function: datetime.timedelta.__add__
model: Models.Timedelta.add
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_add, normalize_d_s_us, normalize_pair and new_delta_ex in C sources older than 3.15.1: fieldwise sums, two carries, then the range of days. The sums fit a C int, so unbounded ints hide nothing, and the unreached side of carry is the source''s own repeated test. add_length gives the normalized timedelta of the summed microseconds, or OverflowError exactly where there is none; its message is in no statement. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:37.763606406Z
audit: pass
covers: 3694f3df99984d54
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
