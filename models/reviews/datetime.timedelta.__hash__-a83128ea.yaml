version: 1
function: datetime.timedelta.__hash__
model: Models.Timedelta.hash
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with delta_hash and delta_getstate in a C source older than 3.15.1: the hash of the tuple of days, seconds and microseconds, without the cache, which no caller sees. hash_length is thin and near the definition, but it derives the tuple from the length alone, the quantity that __eq__ is proven to compare, so equal durations hash alike. The tuple''s hash is assumed, so nothing is proven of the number itself, such as its range or that it is not -1. The domain holds every real instance; subclasses are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:58:01.566663759Z
audit: pass
covers: 59d872d7b4513e1c
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
