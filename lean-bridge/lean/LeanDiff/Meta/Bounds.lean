import LeanDiff.Meta.Entry

/-!
Bounds on each argument that follow from a model's `domain`.

A small domain passes only when it is exhausted, and no amount of sampling shows that. So each bound
is proved, by `omega`.
-/

namespace LeanDiff.Internal
open Lean Meta Elab

/-- Inclusive bounds on a number, a code point or a length. -/
structure Bounds where
  min : Option Int := none
  max : Option Int := none

/-- The number, code point or length of an argument, as an `Int`. -/
private def measure? (argument : Argument) : MetaM (Option Expr) := do
  -- An instance of the user's may relate the Python value to the Lean one in any way.
  unless isTrusted (← getEnv) argument.pyType.getAppFn.constName do return none
  let x := argument.var
  let type := (← whnfR argument.type).getAppFn.constName
  let cast (n : Expr) : MetaM (Option Expr) := mkAppOptM ``Nat.cast #[mkConst ``Int, none, n]
  let natural (projection : Name) := mkAppM projection #[x] >>= cast
  match type with
  | ``Int => return x
  | ``Nat => cast x
  | ``Int8 | ``Int16 | ``Int32 | ``Int64 => mkAppM (type ++ `toInt) #[x]
  | ``UInt8 | ``UInt16 | ``UInt32 | ``UInt64 | ``Char => natural (type ++ `toNat)
  | ``List | ``String | ``PyStr => natural (type ++ `length)
  | ``Array | ``ByteArray => natural (type ++ `size)
  | _ => return none

/-- Rewrites a proposition into the linear arithmetic that `omega` reads. -/
private def normalize (e : Expr) : MetaM Expr := do
  let mut theorems ← getSimpTheorems
  for (type, view) in [(``UInt8, "toNat"), (``UInt16, "toNat"), (``UInt32, "toNat"),
      (``UInt64, "toNat"), (``Int8, "toInt"), (``Int16, "toInt"), (``Int32, "toInt"),
      (``Int64, "toInt")] do
    for relation in ["le", "lt"] do
      theorems ← theorems.addConst (type.str s!"{relation}_iff_{view}_{relation}")
  let context ← Simp.mkContext (simpTheorems := #[theorems]) (congrTheorems := ← getSimpCongrTheorems)
  return (← simp (← unfoldUserDefinitions e) context #[← Simp.getSimprocs]).1.expr

private def proves (hypothesis conclusion : Expr) : TermElabM Bool := withoutModifyingState do
  let goal ← mkArrow hypothesis conclusion
  tryCatchRuntimeEx
    (Term.withoutErrToSorry do
      let proof ← Term.elabTermAndSynthesize (← `(by intro _; omega)) goal
      return !proof.hasSorry)
    fun _ => return false

/-- The first candidate that holds, given that those after it hold too. -/
private def tightest (candidates : Array Int) (holds : Int → TermElabM Bool) :
    TermElabM (Option Int) := do
  unless ← holds candidates.back! do return none
  let mut low := 0
  let mut high := candidates.size - 1
  while low < high do
    let middle := (low + high) / 2
    if ← holds candidates[middle]! then high := middle else low := middle + 1
  return candidates[high]!

private partial def literals : Expr → Array Int
  | .lit (.natVal n) => #[n]
  | .app f a => literals f ++ literals a
  | .forallE _ a b _ => literals a ++ literals b
  | .mdata _ e => literals e
  | _ => #[]

/-- The proved bounds of each argument. -/
def boundsOf (applied : Applied) (domain : Expr) : TermElabM (Array Bounds) := do
  let holds ← normalize (← mkEq (domain.beta (applied.arguments.map (·.var))) (mkConst ``true))
  -- A bound that follows from several comparisons need not appear in any, hence the powers of two.
  let sizes := literals holds ++ (Array.range 25).map (2 ^ ·)
  let candidates := (sizes.flatMap fun n => #[n - 1, n, n + 1, 1 - n, -n, -n - 1]).qsort.eraseReps
  applied.arguments.mapM fun argument => do
    let some measure ← measure? argument | return {}
    let measure ← normalize measure
    return {
      min := ← tightest candidates.reverse fun n => proves holds (mkIntLE (toExpr n) measure)
      max := ← tightest candidates fun n => proves holds (mkIntLE measure (toExpr n)) }

end LeanDiff.Internal
