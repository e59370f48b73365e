import LeanDiff.Lazy
import LeanDiff.StandIn

/-!
The shape of a model that returns a `PyLazy`.

An input of such a model starts with a number of steps, which takes the place that a state has in other shapes. The
outcome is that many first steps. So in a running statement, `(f x).next n` is a call of `f` on `n + 1` steps and `x`.
It is recorded and answered as any call is, and the statement reads the last step of the answer.
-/

namespace LeanDiff.Internal
open PyType (toPy ofPy)

/-- The most steps that a running statement may take. It is twice what is ever drawn, for those that look ahead. -/
def maxSteps : Nat := 2000

private def stepToPy [PyType α] : Py α → PyVal
  | .ok item => toPy item
  | .error e => .object "<raised>" (toPy (e.cls, e.msg))

private def stepOfPy [PyType α] : PyVal → Option (Py α)
  | .object "<raised>" error => (ofPy error).map fun (cls, msg) => .error ⟨cls, msg⟩
  | item => (ofPy item).map .ok

/-- The first steps of an iterator, as `value.Steps` has them. A step that gives up does so for the whole input. -/
private def firstSteps [PyType α] (iterator : PyLazy α) (count : Nat) : Py PyVal := do
  let (outcomes, pulls) := (iterator.trace count).unzip
  for outcome in outcomes do
    if let .error e := outcome then
      if e.cls = PyErr.limit.cls || e.cls = PyErr.undefined.cls then throw e
  return .object "<steps>" (toPy (outcomes.map stepToPy, iterator.pulls 0 :: pulls))

/-- An iterator that starts with the steps in an outcome. It repeats the last, since that is the one that is read. -/
private def ofFirstSteps [PyType α] (outcome : PyOutcome) : Option (PyLazy α) := do
  let .ok (.object "<steps>" steps) := outcome.result | none
  let (outcomes, pulls) ← ofPy (α := Array PyVal × Array (List Nat)) steps
  let outcomes ← outcomes.mapM stepOfPy
  return .ofFn
    (fun n => outcomes.getD (min n (outcomes.size - 1)) (.error .stop))
    (fun n => pulls.getD (min n (pulls.size - 1)) [])

instance [PyType α] : PyShape (PyLazy α) Nat where
  form := PyType.form α
  run iterator count := { result := firstSteps iterator count }

instance [ToPyErr ε] [PyType α] : PyShape (Except ε (PyLazy α)) Nat where
  form := PyType.form α
  run
    | .ok iterator, count => { result := firstSteps iterator count }
    | .error e, _ => { result := .error (ToPyErr.toPyErr e) }

/--
The iterator that reads each step from the answer for that many steps. A wrong answer need not start as the shorter
ones do, so `trace_eq` may be false of it. Only a running statement has one, and the kernel never sees that.
-/
private unsafe def stepByStep (answer : Nat → PyLazy α) : PyLazy α where
  next n := (answer (n + 1)).next n
  pulls n := (answer n).pulls n
  trace n := (answer n).trace n
  trace_eq := lcProof

unsafe instance [PyType α] : Answerable (PyLazy α) Nat where
  arguments count := [toPy count]
  perState := stepByStep
  ofOutcome := ofFirstSteps

/-- Whether the call itself raises is read from the answer for no steps. -/
unsafe instance [OfPyErr ε] [PyType α] : Answerable (Except ε (PyLazy α)) Nat where
  arguments count := [toPy count]
  perState answer := (answer 0).map fun made => stepByStep fun count => (answer count).toOption.getD made
  ofOutcome outcome := match outcome.result with
    | .ok _ => .ok <$> ofFirstSteps outcome
    | .error e => .error <$> OfPyErr.ofPyErr e

end LeanDiff.Internal
