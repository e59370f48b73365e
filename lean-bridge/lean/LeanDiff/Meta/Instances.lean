import Lean.Meta.CtorRecognizer
import LeanDiff.Meta.Solve

/-!
Instantiates a law so that it speaks of a given call.

The law `∀ xs ys, f (xs ++ ys) = f xs + f ys` has three calls. To speak of `f (a :: as)` through the
first, it needs `xs := [a]` and `ys := as`. Every instance of a law is true, so the values are only
guesses at what will be of use: a bad guess costs time, and proves nothing false.
-/

namespace LeanDiff.Internal
open Lean Meta

/-- Values for some of a law's variables. -/
abbrev Assignment := List (Expr × Expr)

/-- The constructor at the head of a term, and its fields. Numbers are left to arithmetic. -/
def constructed? (e : Expr) : MetaM (Option (Name × Array Expr)) := do
  let some (.ctorInfo info) := e.getAppFn.constName?.bind (← getEnv).find? | return none
  if info.induct == ``Nat || info.induct == ``Int then return none
  return some (info.name, e.getAppArgs.extract info.numParams)

/-- The two parts of `a ++ b`. -/
def appended? (e : Expr) : Option (Expr × Expr) :=
  guard (e.isAppOfArity ``HAppend.hAppend 6) *> some (e.appFn!.appArg!, e.appArg!)

/-- A list, or a structure around one, as two parts that are appended. The first is an item, or the parts are empty. -/
private partial def halves? (value : Expr) : MetaM (Option (Expr × Expr)) := do
  if let some parts := appended? value then return parts
  match value.getAppFnArgs with
  | (``List.nil, _) => return (value, value)
  | (``List.cons, #[type, head, tail]) => return (← mkListLit type [head], tail)
  | _ =>
    let some (_, #[items]) ← constructed? value | return none
    return (← halves? items).map fun (front, back) => (mkApp value.appFn! front, mkApp value.appFn! back)

/--
The ways to make an arithmetic pattern equal a value, each as values for its operands. `isKnown` says whether an
operand has its value already.
-/
private def operandsFor (pattern value : Expr) (isKnown : Expr → Bool) : MetaM (List (List (Expr × Expr))) := do
  let type ← inferType value
  unless type.isConstOf ``Nat || type.isConstOf ``Int do return []
  match pattern.getAppFnArgs with
  | (``HAdd.hAdd, #[_, _, _, _, a, b]) =>
    if isKnown b then return [[(a, ← mkSub value b)]]
    if isKnown a then return [[(b, ← mkSub value a)]]
    if let (``HMul.hMul, #[_, _, _, _, base, quotient]) := a.getAppFnArgs then
      unless isKnown base do return []
      return [[(quotient, ← mkAppM ``HDiv.hDiv #[value, base]), (b, ← mkAppM ``HMod.hMod #[value, base])]]
    let steps := [← mkNumeral type 0, ← mkNumeral type 1] ++ if type.isConstOf ``Int then [toExpr (-1 : Int)] else []
    steps.mapM fun step => return [(a, ← mkSub value step), (b, step)]
  | (``HSub.hSub, #[_, _, _, _, a, b]) => if isKnown b then return [[(a, ← mkAdd value b)]] else return []
  | (``HMul.hMul, #[_, _, _, _, a, b]) =>
    if isKnown a then return [[(b, ← mkAppM ``HDiv.hDiv #[value, a])]]
    if isKnown b then return [[(a, ← mkAppM ``HDiv.hDiv #[value, b])]]
    return []
  | (``Neg.neg, #[_, _, a]) => return [[(a, ← mkAppM ``Neg.neg #[value])]]
  | (``Nat.cast, #[_, _, a]) => return [[(a, mkApp (mkConst ``Int.toNat) value)]]
  | _ => return []

/--
The assignments to `variables` that may make each pattern its value. There is none if two constructors clash. A pattern
that cannot be solved leaves its variables open.
-/
partial def matchAll (variables : Array Expr) (pairs : List (Expr × Expr)) (assignment : Assignment) :
    MetaM (List Assignment) := do
  let isOpen (e : Expr) := variables.contains e && (assignment.lookup e).isNone
  -- Plain variables come first, since the other patterns may need their values.
  let (plain, others) := pairs.partition (isOpen ·.1)
  let (pattern, value) :: rest := plain ++ others | return [assignment]
  if isOpen pattern then return ← matchAll variables rest ((pattern, value) :: assignment)
  if let (some (constructor, patterns), some (other, values)) := (← constructed? pattern, ← constructed? value) then
    if constructor != other then return []
    return ← matchAll variables ((patterns.zip values).toList ++ rest) assignment
  if let (some (front, back), some (first, second)) := (appended? pattern, ← halves? value) then
    return ← matchAll variables ((front, first) :: (back, second) :: rest) assignment
  let isKnown (e : Expr) := !e.hasAnyFVar (isOpen <| .fvar ·)
  let pattern := pattern.replace (assignment.lookup ·)
  let ways ← if isKnown pattern then pure [] else operandsFor pattern value isKnown
  if ways.isEmpty then return ← matchAll variables rest assignment
  ways.flatMapM fun operands => matchAll variables (operands ++ rest) assignment

/--
A law's proof, applied to the values that an assignment has for its variables. It is still a function of the others,
and of its hypotheses.
-/
def specialise (proof : Expr) (variables : Array Expr) (assignment : Assignment) : MetaM Expr :=
  go proof variables.toList
where
  go (proof : Expr) : List Expr → MetaM Expr
    | [] => pure proof
    | x :: rest => do
      let .forallE name type _ _ ← whnfCore (← inferType proof) | return proof
      if let some value := assignment.lookup x then
        if ← isDefEq type (← inferType value) then return ← go (mkApp proof value) rest
      withLocalDeclD name type fun y => do mkLambdaFVars #[y] (← go (mkApp proof y) rest)

/-- The proofs of each conjunct of a law, with the variables and hypotheses above it. -/
partial def conjuncts (proof : Expr) : MetaM (Array Expr) := do
  forallTelescope (← inferType proof) fun binders conclusion => do
    let some (left, right) := conclusion.and? | return #[proof]
    [``And.left, ``And.right].toArray.flatMapM fun side => do
      (← conjuncts (mkApp3 (mkConst side) left right (mkAppN proof binders))).mapM (mkLambdaFVars binders ·)

end LeanDiff.Internal
