version: 1
function: math.factorial
model: Models.Factorial.factorial
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Follows math_integer_factorial, factorial_odd_part and factorial_partial_product in a recent mathintegermodule.c, with the same midpoint, and without the table that the docstring names. The statements fix the result as the plain product, and both errors. The domain skips 1001 to sys.maxsize, where factorial_product assumes enough time and memory, which no machine has near the top; 3.15.1 was right up to 5000. A C long is taken to have 64 bits.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:35.948177363Z
audit: pass
covers: 1f81acbb697c5868
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
