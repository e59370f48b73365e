version: 1
function: divmod
model: Models.divmod
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Follows the general path of l_divmod, compared with an excerpt of a port of longobject.c. The fast path for one digit and the call of _pylong for long divisors are left out, and the docstring does not say so; 3.15.1 met the statements on both paths, with every sign. The identity and the bounds on the remainder fix the result, and only zero raises. Only ints are modelled.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:31.977432639Z
audit: pass
covers: 73844bd29234eb05
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
