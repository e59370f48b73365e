version: 1
function: collections.deque
model: Models.Deque.new
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: Compared pop, popleft, append, appendleft, extend, clear and NEEDS_TRIM with a recent copy of _collectionsmodule.c that is not that of 3.15.1. I had no C open for the constructor's checks, len or iteration; the errors for a negative and an oversized maxlen agree with 3.15.1. In that copy the unreached paths of these functions are failed allocation and extending a deque by itself. The statements fix the items, length and bound after the constructor and each change, with room and when full, a bound of 0 included, and the class of each error. All 129 wrong copies are caught. They leave open the messages, and deques beyond their bound, which no call makes. Items are ints, the constructor takes a list, iteration is whole with no change meanwhile, and the other methods are left out.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:16.842178716Z
audit: pass
covers: 7c77561d4c03f86e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
