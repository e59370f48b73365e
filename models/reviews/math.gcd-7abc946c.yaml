version: 1
function: math.gcd
model: Models.Math.gcd
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Follows math_integer_gcd_impl in a recent mathintegermodule.c, with its shortcut at 1 and without the fast path that the docstring names. Plain Euclid stands for _PyLong_GCD, which I did not read, so Lehmer's steps are only tested; 3.15.1 agreed on 300 long pairs with a common factor. The statements fix the result by divisibility, as math.integer.rst does.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:34.711652854Z
audit: pass
covers: eb307ff660fc9fd2
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
