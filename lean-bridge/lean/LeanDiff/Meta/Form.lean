import Lean.Meta.Eval
import LeanDiff.Meta.Entry

/-! Python's types, as the manifest has them. -/

namespace LeanDiff.Internal
open Lean Meta

/-- Integers travel as text, since they may be of any size. -/
def boundToJson (n : Option Int) : Json := toJson (n.map toString)

private partial def formToJson : PyForm → Json
  | .any => node "any"
  | .none => node "none"
  | .bool => node "bool"
  | .int min max => node "int" (extra := [("min", boundToJson min), ("max", boundToJson max)])
  | .float => node "float"
  | .char => node "char"
  | .str surrogates => node "str" (extra := [("surrogates", surrogates)])
  | .label text => node "label" (extra := [("text", text)])
  | .bytes => node "bytes"
  | .tuple fields => node "tuple" fields
  | .tupleOf item => node "tupleOf" [item]
  | .list item => node "list" [item]
  | .dict key value => node "dict" [key, value]
  | .set item => node "set" [item]
  | .iterator item => node "iterator" [item]
  | .union alternatives => node "union" alternatives
  | .recursive name definitions =>
    node "recursive" (definitions.map (·.2)) [("text", name), ("names", toJson (definitions.map (·.1)))]
  | .named name => node "named" (extra := [("text", name)])
  | .optional given => node "optional" [given]
  | .hostile hook value => node "hostile" [value] [("text", hook)]
  | .function parts mayRaise => node "function" parts [("mayRaise", mayRaise)]
  | .pyclass text fields => node "pyclass" fields [("text", text)]
  | .state => node "state"
  | .self => node "self"
where
  node (kind : String) (parts : List PyForm := []) (extra : List (String × Json) := []) : Json :=
    .mkObj (("kind", kind) :: ("parts", toJson (parts.map formToJson)) :: extra)

/-- The values of terms of type `PyForm`. -/
def evalForms (forms : List Expr) : MetaM (List Json) := do
  if forms.isEmpty then return []
  let list ← mkListLit (mkConst ``PyForm) forms
  return (← unsafe evalExpr (List PyForm) (← inferType list) list (safety := .unsafe)).map formToJson

end LeanDiff.Internal
