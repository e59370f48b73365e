import LeanDiff.Class

/-! The code of an assumed callee, which asks CPython through the model host. `host/callees.h` is the other end. -/

namespace LeanDiff.Internal

/-- What the host does for a callee. -/
structure Host where
  /--
  Takes the callable's name and the tuple of its arguments. Gives `[value]` if the call returns. If it raises, gives
  `(class, message)`, and in a third place the exception itself if its class is a `@[pyclass]`.
  -/
  ask : String → PyVal → IO PyVal
  /-- Ends the run, because the callee's type cannot hold the last answer. -/
  reject : IO Unit

/-- The host sets this. An external function would keep a user's own executable from linking. -/
initialize hostRef : IO.Ref (Option Host) ← IO.mkRef none

@[export leandiff_connect_host]
private def connectHost (ask : String → PyVal → IO PyVal) (reject : IO Unit) : IO Unit :=
  hostRef.set (some { ask, reject })

/-- Gives the host another record of a statement's run, and returns the old one. A paused run takes its own along. -/
@[export leandiff_swap_trial]
private def swapTrial (trial : Option Trial) : IO (Option Trial) := some <$> trialRef.swap (trial.getD {})

/-- Whether a result type takes an exception as an instance, where it is one. A `PyErr` wants its class and message. -/
class WantsInstance (ρ : Type) where
  wants : Bool

instance (priority := low) {ρ : Type} : WantsInstance ρ := ⟨true⟩
instance {α : Type} : WantsInstance (Py α) := ⟨false⟩

private def outcomeOfAnswer (wantsInstance : Bool) : PyVal → Option PyOutcome
  | .list [value] => some { result := .ok value }
  | .tuple (.str cls :: .str message :: raised) =>
    match wantsInstance, raised with
    | true, [exception] => some { result := .error (raisedInstance exception) }
    -- A `String` cannot hold a lone surrogate, so a message with one goes unchecked.
    | _, _ => cls.toString?.map fun cls => { result := .error { cls, msg := message.toString? } }
  | _ => none

/-- Has CPython call a callable. It is `unsafe`, so that any use but that of `@[cpython]` is a doubt. -/
@[noinline, never_extract]
unsafe def callCPython {ρ : Type} [Inhabited ρ] [Answerable ρ PyNoState] [WantsInstance ρ]
    (callable : String) (args : List PyVal) : ρ :=
  let call : IO (Option ρ) := do
    let some host ← hostRef.get | return none
    let answer ← host.ask callable (.tuple args)
    let result := outcomeOfAnswer (WantsInstance.wants ρ) answer >>= Answerable.ofOutcome PyNoState
    if result.isNone then host.reject
    return result
  match unsafeIO call with
  | .ok (some result) => result
  | _ => panic s!"CPython answers for {callable} only under leandiff, so Lean cannot evaluate it"

end LeanDiff.Internal
