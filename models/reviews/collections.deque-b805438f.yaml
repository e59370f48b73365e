version: 1
function: collections.deque
model: Models.Deque.new
verdict: accepted
reviewer: review-model-2
model_labelled: true
reason: 'Compared with deque_init_impl and deque_append_lock_held in recent copies of _collectionsmodule.c, and appendleft, pop, popleft, clear and len with a much older one. The statements were not run, so I read them: they fix the constructor and each modelled change for every deque within its bound, and leave open only the messages of errors and states that cannot be reached. Items are integers, and iteration is modelled only as a whole, with no change to the deque meanwhile.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T21:43:44.88174701Z
audit: concerns
covers: caa908efcbc1320e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
