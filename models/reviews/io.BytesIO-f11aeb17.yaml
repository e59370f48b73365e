version: 1
function: io.BytesIO
model: Models.BytesIO.new
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'Compared the constructor, getvalue, tell, read, write, seek and close, with the order of their checks, against a recent bytesio.c that is not that of 3.15.1. The statements fix the result, position and contents on an open stream, and now also each OverflowError and each call on a closed one. All 183 wrong copies are caught, and messages are left open. The domain of write leaves out a real difference, which its docstring states: a write that ends within 33 bytes of sys.maxsize succeeds in the model, and raises OverflowError or SystemError on 3.15.1. The statements stop just short of that, as an end 34 below gives only MemoryError. Past position 5000 a successful write is untested, so write_overwrites, write_shows and write_seek_read hold of CPython there only if allocation succeeds. Exported buffers, arguments other than bytes and the other methods are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:43:19.273966825Z
audit: pass
covers: 83ef37bc0460de94
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
