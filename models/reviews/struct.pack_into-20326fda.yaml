version: 1
function: struct.pack_into
model: Models.Struct.packInto
verdict: accepted
reviewer: review-model-15
model_labelled: true
reason: 'I had no C of 3.15.1. I compared the model with s_pack_into, s_pack_internal and the big- and little-endian integer routines of an older _struct.c. The three checks of the place, the clearing of the struct and the partial write of bp_longlong agree. That copy raises IndexError for a huge offset, after counting the values; 3.15.1 raises OverflowError first, as the model does. lp_longlong would also write before it fails, but the native routine replaces it on a little-endian machine, which the model assumes. On 3.15.1, 5,960 boundary cases over each order and code gave the bytes and messages that the model describes. The statements read the buffer back by a decoder and literal ranges of their own, sharing only the sizes, signs and byte order, and fix the frame and what a refused value leaves. They determine the model but for messages. Formats are an order mark and integer codes: native alignment, counts, other codes, bad formats, other buffers and values that are not ints are left out.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-31T11:53:18.268856902Z
audit: pass
covers: 9c2c47cc2fe3e908
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
