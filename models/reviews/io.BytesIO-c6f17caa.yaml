version: 1
function: io.BytesIO
model: Models.BytesIO.new
verdict: accepted
reviewer: review-model-5
model_labelled: true
reason: 'The cause of the earlier rejection is gone: closed_refuses cites nothing. The methods follow a recent bytesio.c, and the bound on a write is exact on 3.15.1. The audit cannot run the statements, so I read each against the source. They fix what read, seek, write and close do on an open stream with arguments in range. They leave open every OverflowError, every message, and on a closed stream a read with no size and a seek with a valid whence given; these are refusals, which only the call sequences test. They assume that allocation succeeds and no buffer is exported, and a write that needs memory is tested only up to position 5000.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-27T11:23:39.990435671Z
audit: concerns
covers: 68adae069e03181c
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
