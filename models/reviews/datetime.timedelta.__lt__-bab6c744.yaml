version: 1
function: datetime.timedelta.__lt__
model: Models.Timedelta.lt
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_richcompare and delta_cmp in C sources older than 3.15.1: days, then seconds, then microseconds, with the difference tested by < 0. lt_length proves that this order of fields is the strict order of lengths, negative durations included. Other operands are declined; the TypeError that follows is the interpreter''s. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:57:54.224584773Z
audit: pass
covers: 061d3d64c3932516
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
