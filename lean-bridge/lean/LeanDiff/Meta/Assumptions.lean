import LeanDiff.Meta.Class
import LeanDiff.Meta.Digest

/-! Describes the assumed callees that a model, or a statement about it, can reach. -/

namespace LeanDiff.Internal
open Lean Meta

private def describeCallee (env : Environment) (assumed : Array Name) (name : Name) : Json :=
  let isOurs := isTrusted env name
  let shown := if isOurs then name.replacePrefix `LeanDiff .anonymous else privateToUserName name
  let ranges := if isOurs then none else declRangeExt.find? env name
  .mkObj [
    ("name", shown.toString), ("callable", toJson (callableOf? env name)), ("isAssumed", assumed.contains name),
    ("module", homeOf env name), ("line", toJson (ranges.map (·.selectionRange.pos.line)))]

/-- The classes that the library gives a type, such as `Fraction`, among some declarations. Each is at `line`. -/
private def describeOurClasses (used : Array Name) (line : Nat) : MetaM (Array Json) := do
  let env ← getEnv
  let forms := used.toList.filterMap fun name => do
    let info ← env.find? name
    guard (isTrusted env name && info.value?.any (·.isAppOf ``instanceType))
    return mkApp2 (mkConst ``PyType.form) info.type.appArg! (mkConst name)
  return (← evalForms forms).toArray.map fun form => .mkObj [("form", form), ("line", line)]

/--
The callees that some entries can reach, and the classes whose instances those may be given or give. A callee can take
a value of any type, so these are all the classes in the code. `own` are the entries of the model itself.
-/
def describeAssumptions (own entries : Array Name) (line : Nat) : MetaM Json := do
  let env ← getEnv
  let callees := calleesReachedBy env entries
  if callees.isEmpty then return .null
  let used := declarationsReachedBy env entries
  return .mkObj [
    ("callees", toJson (callees.map (describeCallee env (calleesReachedBy env own)))),
    ("pyclasses", toJson ((← describePyclasses used) ++ (← describeOurClasses used line)))]

end LeanDiff.Internal
