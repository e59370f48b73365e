version: 1
function: bytes.fromhex
model: Models.fromhex
verdict: accepted
reviewer: review-model-3
model_labelled: true
reason: Follows _PyBytes_FromHex, as read in a copy from the development of 3.15, branch by branch for a str; the bytes-like argument that it also takes is not modelled. The statements fix which texts are read, the bytes and the class of the error, but not its message. They share hexDigit? and isAsciiSpace with the model, which I checked by reading.
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:45:20.72047574Z
audit: pass
covers: 024ce3936655f4c4
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
