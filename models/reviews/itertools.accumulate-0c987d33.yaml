version: 1
function: itertools.accumulate
model: Models.accumulate
verdict: accepted
reviewer: review-model-14
model_labelled: true
reason: 'Compared with itertools_accumulate_impl and accumulate_next in a C source older than 3.15.1: initial first with no pull, the first item as its own total, + or func, and the old total kept when func raises, which 3.15.1 confirms. The statements give each step from a fold over the source''s prefix, and count the pulls. Their totalWith is close to the model''s match, but the fold, the skipped failures and the laziness are not in the step function. Ints, a finite source and a func without state only; nothing counts the calls of func. Lean does not show that initial is keyword-only.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:42:58.917802582Z
audit: pass
covers: a9ce2d1175b7075a
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
