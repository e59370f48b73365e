version: 1
function: io.BytesIO
model: Models.BytesIO.new
verdict: rejected
reviewer: review-model-4
model_labelled: true
reason: 'The two faults of the earlier rejection are mended: new_holds leaves out the position, and the bound on a write is exact, since on 3.15.1 an end 33 below sys.maxsize raises OverflowError and one 34 below fails only for lack of memory. The methods follow a recent bytesio.c. But closed_refuses cites IOBase.close in io.rst for one error e, message included, that all five operations share. The entry promises only a ValueError, and _pyio.BytesIO of 3.15.1 keeps that promise with a message for each method. Give each operation its own error, or drop the promisedBy. The statements were not run. They assume that allocation succeeds, and leave open every OverflowError, and on a closed stream a read with no size and a seek with a valid whence.'
answers:
  mirror: '-'
  property: "no"
  settled: '-'
at: 2026-12-26T23:56:43.24016268Z
audit: concerns
covers: 1f8153006ecd21c2
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
