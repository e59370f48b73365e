import LeanDiff.StandIn

/-! The code of an assumed callee, which asks CPython through the model host. `host/callees.h` is the other end. -/

namespace LeanDiff.Internal

/-- What the host does for a callee. -/
structure Host where
  /--
  Takes the callable's name and the tuple of its arguments. Gives `[value]` if the call returns, and `(class, message)`
  if it raises. Anything else is no answer.
  -/
  ask : String → PyVal → IO PyVal
  /-- Ends the run, because the callee's type cannot hold the last answer. -/
  reject : IO Unit

/-- The host sets this. An external function would keep a user's own executable from linking. -/
initialize hostRef : IO.Ref (Option Host) ← IO.mkRef none

@[export leandiff_connect_host]
private def connectHost (ask : String → PyVal → IO PyVal) (reject : IO Unit) : IO Unit :=
  hostRef.set (some { ask, reject })

/-- Asks the host. It runs other inputs in the meantime, so the record and the cost of this one are put back. -/
private def Host.askApart (host : Host) (callable : String) (arguments : PyVal) : IO PyVal := do
  let trial ← trialRef.get
  let heartbeats ← IO.getNumHeartbeats
  let answer ← host.ask callable arguments
  trialRef.set trial
  IO.setNumHeartbeats heartbeats
  return answer

private def outcomeOfAnswer : PyVal → Option PyOutcome
  | .list [value] => some { result := .ok value }
  | .tuple [.str cls, .str message] => do
    -- A `String` cannot hold a lone surrogate, so a message with one goes unchecked.
    return { result := .error { cls := ← cls.toString?, msg := message.toString? } }
  | _ => none

/-- Has CPython call a callable. It is `unsafe`, so that any use but that of `@[cpython]` is a doubt. -/
@[noinline, never_extract]
unsafe def callCPython {ρ : Type} [Inhabited ρ] [Answerable ρ PyNoState] (callable : String) (args : List PyVal) : ρ :=
  let call : IO (Option ρ) := do
    let some host ← hostRef.get | return none
    let answer ← host.askApart callable (.tuple args)
    let result := outcomeOfAnswer answer >>= Answerable.ofOutcome PyNoState
    if result.isNone then host.reject
    return result
  match unsafeIO call with
  | .ok (some result) => result
  | _ => panic s!"CPython answers for {callable} only under leandiff, so Lean cannot evaluate it"

end LeanDiff.Internal
