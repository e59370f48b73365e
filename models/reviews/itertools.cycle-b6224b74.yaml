version: 1
function: itertools.cycle
model: Models.cycle
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: Compared with itertools_cycle_impl and cycle_next in a C source older than 3.15.1, which still has a firstpass flag that stays 0. The model saves while it pulls, passes on an exception without dropping the source, wraps the index and stops if nothing was saved. On 3.15.1 a source of 1, 2 and a KeyError gives 1, 2, KeyError, 1, 2, as the statements say. They fix each step by an index modulo the length, and the count of pulls. The source is finite and stays ended after its exception, so endless or resuming sources are left out, as are non-iterables and allocation failure.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:42:58.072016502Z
audit: pass
covers: b37f32ea6d7888b8
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
