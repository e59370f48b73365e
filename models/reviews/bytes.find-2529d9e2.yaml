version: 1
function: bytes.find
model: Models.find
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Compared with find_internal and ADJUST_INDICES in an older bytes_methods.c, and the argument conversion in a bytesobject.c from the development of 3.15; fastsearch was not read, and a plain scan stands for it and for the single-byte shortcut. The statements fix the result as the lowest occurrence within the slice, or -1. An integer as sub is not modelled.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:20.258935698Z
audit: pass
covers: a085c4d08a69738c
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
