version: 1
function: io.BytesIO
model: Models.BytesIO.new
verdict: rejected
reviewer: review-model-2
model_labelled: true
reason: 'The methods follow a recent bytesio.c, but write_overwrites and write_seek_read prove success up to an end of sys.maxsize, where the domain hides that 3.15.1 fails whatever memory it has: after seek(sys.maxsize - k), write(b''a'') raises SystemError for k = 1 and OverflowError for k from 2 to 34. new_holds cites io.rst for a starting position of 0, which the BytesIO entry does not promise in the copies that I read. No statement was run, and none covers an OverflowError of read, seek or write.'
answers:
  mirror: "no"
  property: "no"
  settled: '-'
at: 2026-12-26T21:43:40.809014903Z
audit: concerns
covers: 96ce1ad63d63b845
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
