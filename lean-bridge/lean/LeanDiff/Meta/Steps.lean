import LeanDiff.Meta.Entry
import LeanDiff.Steps

/-! Finds the lazy iterators in a model's type, and the steps that a statement takes of them. -/

namespace LeanDiff.Internal
open Lean Meta

/-- Whether a type is `PyLazy α`. -/
def isLazyType (type : Expr) : MetaM Bool := return (← whnf type).isAppOf ``PyLazy

/-- Whether a model returns a `PyLazy`, or raises in its place. Its first argument is then a number of steps. -/
def Applied.isLazy (applied : Applied) : MetaM Bool := do
  let type ← whnf applied.resultType
  isLazyType (if type.isAppOfArity ``Except 2 then type.appArg! else type)

/-- How many steps a term takes in each place where it looks at an iterator. `iterator.next n` takes `n + 1`. -/
partial def stepCountsIn (e : Expr) : Array Expr :=
  let count? (part : Expr) : Option Expr := match part.getAppFnArgs with
    | (``PyLazy.next, #[_, _, n]) => mkNatAdd n (mkNatLit 1)
    | (``PyLazy.pulls, #[_, _, n]) | (``PyLazy.take, #[_, _, n]) => n
    | _ => none
  let rec gather (seen : Array Expr) : Array Expr :=
    match e.find? (count? · |>.any (!seen.contains ·)) >>= count? with
    | some count => gather (seen.push count)
    | none => seen
  gather #[]

/-- Whether a definition takes or gives a `PyLazy`, so that it may hide the steps that a statement takes. -/
def handlesLazy (definition : DefinitionVal) : Bool := (definition.type.find? (·.isConstOf ``PyLazy)).isSome

/-- That two iterators are equal, as what they do at each step. -/
def equalAtEachStep (a b : Expr) : MetaM Expr :=
  withLocalDeclD `n (mkConst ``Nat) fun n => do
    let same (field : Name) := do mkEq (← mkAppM field #[a, n]) (← mkAppM field #[b, n])
    mkForallFVars #[n] (mkAnd (← same ``PyLazy.next) (← same ``PyLazy.pulls))

end LeanDiff.Internal
