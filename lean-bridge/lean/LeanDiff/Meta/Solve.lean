import Lean.Meta.CtorRecognizer
import LeanDiff.Meta.Property
import LeanDiff.Quantifier

/-! Finds in a hypothesis all the values that a variable can have. -/

namespace LeanDiff.Internal
open Lean Meta

/-- The two sides of an equation, each way round. -/
def sidesOf (hypothesis : Expr) : List (Expr × Expr) :=
  match hypothesis.eq? with
  | some (_, a, b) =>
    if b.isBoolTrue && a.isAppOfArity ``BEq.beq 4 && a.appFn!.appFn!.appArg!.isAppOf ``instBEqOfDecidableEq then
      [(a.appFn!.appArg!, a.appArg!), (a.appArg!, a.appFn!.appArg!)]
    else [(a, b), (b, a)]
  | none => []

/-- The declaration of a type that is given in normal form, if it is inductive and has no indices. -/
def plainInductive? (type : Expr) : MetaM (Option InductiveVal) := do
  let some (.inductInfo info) := type.getAppFn.constName?.bind (← getEnv).find? | return none
  return if info.numIndices = 0 then some info else none

/-- A `match` on a value of such a type. `arm` makes the `result` for a constructor and its fields. -/
def byConstructor {m : Type → Type} [Monad m] [MonadControlT MetaM m] [MonadLiftT MetaM m] (value result : Expr)
    (arm : Name → Array Expr → m Expr) : m Expr := do
  let type ← (inferType value >>= whnf : MetaM _)
  let info ← (getConstInfoInduct type.getAppFn.constName! : MetaM _)
  let casesOn := Expr.const (mkCasesOnName info.name) (1 :: type.getAppFn.constLevels!)
  let cases := mkApp2 (mkAppN casesOn type.getAppArgs) (.lam `_ type result .default) value
  info.ctors.foldlM (init := cases) fun cases ctor => do
    let armType := (← (inferType cases >>= whnf : MetaM _)).bindingDomain!
    let count := (← (getConstInfoCtor ctor : MetaM _)).numFields
    let made ← forallBoundedTelescope armType count fun fields _ => do
      let body ← arm ctor fields
      (mkLambdaFVars fields body : MetaM _)
    return mkApp cases made

/-- A list of every `x` for which `pattern` can be `value`. -/
partial def project (x pattern value : Expr) : OptionT MetaM Expr := do
  guard (x.occurs pattern)
  let type ← inferType x
  if (← whnfCore pattern) == x || (← whnfR pattern) == x then return ← mkListLit type [value]
  if pattern.isAppOfArity ``HAppend.hAppend 6 && (← whnfR (← inferType value)).isAppOf ``List then
    let pairs ← mkAppM ``cuts #[value]
    return ← withLocalDeclD `cut (← inferType pairs).appArg! fun cut => do
      let inFront := project x pattern.appFn!.appArg! (← mkAppM ``Prod.fst #[cut])
      let inner ← inFront <|> project x pattern.appArg! (← mkAppM ``Prod.snd #[cut])
      mkAppM ``List.flatMap #[← mkLambdaFVars #[cut] inner, pairs]
  let reduced ← OptionT.lift <| tryCatchRuntimeEx (m := MetaM) (whnf pattern) fun _ => pure pattern
  if reduced == x then return ← mkListLit type [value]
  let (ctor, args) ← OptionT.mk (constructorApp? reduced)
  discard <| OptionT.mk (plainInductive? (← whnf (← inferType value)))
  let nothing ← mkListLit type []
  byConstructor value (← inferType nothing) fun name fields => do
    if name != ctor.name then return nothing
    (fields.zip (args.extract ctor.numParams)).firstM fun (field, pattern) => project x pattern field

private def isNumber (type : Expr) : Bool := type.isConstOf ``Nat || type.isConstOf ``Int

private def asInt (e : Expr) : MetaM Expr := do
  return if (← whnfR (← inferType e)).isConstOf ``Nat then mkApp (mkConst ``Int.ofNat) e else e

/-- Whether a number can be negative. -/
def isSigned (x : Expr) : MetaM Bool := return (← whnfR (← inferType x)).isConstOf ``Int

/-- An `Int` as a value of `x`'s type. -/
def ofInt (x n : Expr) : MetaM Expr := do
  return if (← whnfR (← inferType x)).isConstOf ``Nat then mkApp (mkConst ``Int.toNat) n else n

private partial def isLinear (x e : Expr) : Bool :=
  !x.occurs e || match e.consumeMData.getAppFnArgs with
    | (``HAdd.hAdd, #[_, _, _, _, a, b]) => isLinear x a && isLinear x b
    | (``HSub.hSub, #[type, _, _, _, a, b]) => type.isConstOf ``Int && isLinear x a && isLinear x b
    | (``HMul.hMul, #[_, _, _, _, a, b]) => !x.occurs a && isLinear x b || !x.occurs b && isLinear x a
    | (``Neg.neg, #[_, _, a]) | (``Nat.cast, #[_, _, a]) => isLinear x a
    | _ => e.consumeMData == x

/-- A list of the `x` that solves a linear equation, and a test of whether every `x` does. -/
def solveLinear (x a b : Expr) : OptionT MetaM (Expr × Expr) := do
  guard (isNumber (← whnfR (← inferType x)) && isNumber (← whnfR (← inferType a)))
  guard (x.occurs a && isLinear x a && isLinear x b)
  let difference ← withLocalDeclD `n (mkConst ``Nat) fun n => do
    let value ← ofInt x (mkApp (mkConst ``Int.ofNat) n)
    mkLambdaFVars #[n] (mkIntSub (← asInt (a.replaceFVar x value)) (← asInt (b.replaceFVar x value)))
  let isZeroAt (n : Nat) := mkDecide (mkIntEq (difference.beta #[mkNatLit n]) (toExpr (0 : Int)))
  return (← mkListLit (← inferType x) [← ofInt x (mkApp (mkConst ``linearRoot) difference)],
    mkApp2 (mkConst ``and) (← isZeroAt 0) (← isZeroAt 1))

/-- A list of every `x` for which a membership can hold. -/
def solveMembership (x hypothesis : Expr) (isKnown : Expr → Bool) : OptionT MetaM Expr := do
  let (``Membership.mem, #[itemType, type, _, collection, pattern]) := hypothesis.getAppFnArgs | failure
  guard (isKnown collection && x.occurs pattern)
  let name := (← whnfR type).getAppFn.constName?.getD .anonymous
  let items ← if name == ``List then pure collection
    else OptionT.mk (observing? (mkAppM (name.str "toList") #[collection]))
  guard (← isDefEq (← inferType items) (← mkAppM ``List #[itemType]))
  withLocalDeclD `item itemType fun item => do
    mkAppM ``List.flatMap #[← mkLambdaFVars #[item] (← project x pattern item), items]

/-- A list of every `x` for which a proposition can hold, if each of its alternatives has an equation or a list. -/
private partial def solveAlternatives (x p : Expr) (isKnown : Expr → Bool) : OptionT MetaM Expr := do
  let solve (part : Expr) := solveAlternatives x part isKnown
  match (← whnfR p).getAppFnArgs with
  | (``Or, #[a, b]) => return mkApp3 (mkConst ``List.append [0]) (← inferType x) (← solve a) (← solve b)
  | (``And, #[a, b]) => solve a <|> solve b
  | _ =>
    let equations := (sidesOf p).filter fun (_, value) => isKnown value
    equations.firstM (fun (pattern, value) => project x pattern value) <|> solveMembership x p isKnown

/-- A list of the values that a hypothesis spells out for `x`, as `x = 1 ∨ x = 5` and `x ∈ [1, 5]` do. -/
def spelledOutValues (x hypothesis : Expr) (isKnown : Expr → Bool) : OptionT MetaM Expr := do
  let isInLiteral := hypothesis.isAppOfArity ``Membership.mem 5 && hypothesis.appFn!.appArg!.listLit?.isSome
  guard (isInLiteral || (← whnfR hypothesis).isAppOfArity ``Or 2)
  solveAlternatives x hypothesis isKnown

/-- A list of every value of a type that has few. -/
def valuesOf (type : Expr) : OptionT MetaM Expr := do
  let type ← whnf type
  if let some n := type.app1? ``Fin then return mkApp (mkConst ``List.finRange) n
  let .const name levels := type | failure
  let .inductInfo info ← getConstInfo name | failure
  guard (← info.ctors.allM fun ctor => return (← getConstInfoCtor ctor).numFields = 0)
  mkListLit type (info.ctors.map (.const · levels))

/--
The smaller and the larger side of each inequality that a hypothesis gives. An index that finds an item is within its
list.
-/
private def inequalities (hypothesis : Expr) : MetaM (List (Expr × Expr)) :=
  match hypothesis.getAppFnArgs with
  | (``LT.lt, #[_, _, a, b]) | (``LE.le, #[_, _, a, b])
  | (``GT.gt, #[_, _, b, a]) | (``GE.ge, #[_, _, b, a]) => pure [(a, b)]
  | _ => (sidesOf hypothesis).mapM fun (a, b) => do
    let (``GetElem?.getElem?, #[type, _, _, _, _, items, index]) := a.getAppFnArgs | return (a, b)
    let sizes := [(``List, ``List.length), (``Array, ``Array.size)]
    let some size := sizes.lookup type.getAppFn.constName | return (a, b)
    if b.isAppOf ``Option.some then return (index, ← mkAppM size #[items]) else return (a, b)

/-- Whether `e` is at least `x`, whatever its other variables are. -/
private partial def isAtLeast (x e : Expr) : Bool :=
  match e.consumeMData.getAppFnArgs with
  | (``HAdd.hAdd, #[.const ``Nat _, _, _, _, a, b]) => isAtLeast x a || isAtLeast x b
  | (``HMul.hMul, #[.const ``Nat _, _, _, _, a, b]) =>
    let isPositive (e : Expr) := e == x || e.nat?.any (· > 0)
    isAtLeast x a && isPositive b || isAtLeast x b && isPositive a
  | (``HPow.hPow, #[.const ``Nat _, _, _, _, a, b]) =>
    isAtLeast x a && b.nat?.any (· > 0) || isAtLeast x b && a.nat?.any (· > 1)
  | (``Nat.cast, #[_, _, a]) => isAtLeast x a
  | _ => e.consumeMData == x

/-- Two `Int`s: the least that `x` can be, and one more than the most. -/
def boundsAmong (x : Expr) (hypotheses : Array Expr) (isKnown : Expr → Bool) : OptionT MetaM (Expr × Expr) := do
  let type ← whnfR (← inferType x)
  guard (isNumber type)
  let pairs ← hypotheses.flatMapM (List.toArray <$> inequalities ·)
  let pairs ← pairs.filterM fun (a, _) => return isNumber (← whnfR (← inferType a))
  let tightest (choose : Name) (bounds : Array Expr) : OptionT MetaM Expr := do
    let first :: rest ← bounds.toList.mapM (asInt ·) | failure
    rest.foldlM (fun a b => mkAppM choose #[a, b]) first
  let isX (e : Expr) := e == x || e.isAppOfArity ``Nat.cast 3 && e.appArg! == x
  let lows := pairs.filterMap fun (a, b) => guard (isKnown a && isX b) *> some a
  let highs := pairs.filterMap fun (a, b) => guard (isAtLeast x a && isKnown b) *> some b
  let low ← tightest ``max (if type.isConstOf ``Nat then lows.push (mkNatLit 0) else lows)
  return (low, mkIntAdd (← tightest ``min highs) (toExpr (1 : Int)))

/-- Whether `x` divides `e`, whatever its other variables are. -/
private partial def isFactor (x e : Expr) : Bool :=
  match e.consumeMData.getAppFnArgs with
  | (``HMul.hMul, #[_, _, _, _, a, b]) => isFactor x a || isFactor x b
  | (``HPow.hPow, #[_, _, _, _, a, b]) => isFactor x a && b.nat?.any (· > 0)
  | (``Nat.cast, #[_, _, a]) | (``Neg.neg, #[_, _, a]) | (``Int.natAbs, #[a]) => isFactor x a
  | _ => e.consumeMData == x

/-- The divisor and the multiple in `d ∣ n` or `n % d = 0`. -/
private def division? (hypothesis : Expr) : Option (Expr × Expr) :=
  match hypothesis.getAppFnArgs with
  | (``Dvd.dvd, #[_, _, divisor, multiple]) => some (divisor, multiple)
  | _ => (sidesOf hypothesis).findSome? fun (remainder, zero) => do
    let (``HMod.hMod, #[_, _, _, _, multiple, divisor]) := remainder.getAppFnArgs | none
    guard (zero.nat? == some 0)
    return (divisor, multiple)

/-- A `Nat` that `x` must divide: the greatest common divisor of all that the hypotheses say it divides. -/
def multipleAmong (x : Expr) (hypotheses : Array Expr) (isKnown : Expr → Bool) : OptionT MetaM Expr := do
  guard (isNumber (← whnfR (← inferType x)))
  let multiples ← (hypotheses.filterMap division?).filterMapM fun (divisor, multiple) => do
    unless isFactor x divisor && isKnown multiple && isNumber (← whnfR (← inferType multiple)) do return none
    return mkApp (mkConst ``Int.natAbs) (← asInt multiple)
  let first :: rest := multiples.toList | failure
  return rest.foldl (mkApp2 (mkConst ``Nat.gcd)) first

end LeanDiff.Internal
