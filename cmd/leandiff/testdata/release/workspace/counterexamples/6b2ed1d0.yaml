id: 6b2ed1d0
file: Wrong.lean
call: operator.pos(-1)
observed: "-1"
counterexample:
  statement: '∀ (n : Int), 0 ≤ same n'
  meaning: 8ae47017bb785bf5
  clause: 0
  drawn: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"-1"}]}}]}'
  where: n = -1
  refutation: |
    theorem same_nonneg_refuted : ¬ same_nonneg := by
      intro h
      have h := @h (-1)
      exact absurd h (by decide +kernel)
leandiff:
  version: 1
  name: operator.pos
  model: same
  cause: same_nonneg is false
  property: same_nonneg
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"-1"}]}}]}'
