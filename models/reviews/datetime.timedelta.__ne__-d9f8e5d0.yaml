version: 1
function: datetime.timedelta.__ne__
model: Models.Timedelta.ne
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_richcompare and delta_cmp in C sources older than 3.15.1: != is its own test of the difference, as in the C, and not a negated __eq__. ne_length gives inequality of the lengths for all valid pairs. An int, a float or None gives NotImplemented, and the fallback to True is outside the method. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:52.482212812Z
audit: pass
covers: ff5eb953381beec0
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
