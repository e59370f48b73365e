version: 1
function: math.isqrt
model: Models.isqrt
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: Matches line by line the Python that a recent mathintegermodule.c gives as equivalent to its C. The C itself uses a table and machine words below 2**64, and for the first five rounds above that; the proof does not cover those. 3.15.1 was right around squares of random roots of up to 5,000 bits. The statements fix the result as the floor of the root, and the class of the error.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:31.326643705Z
audit: pass
covers: 99210f6941d77ebf
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
