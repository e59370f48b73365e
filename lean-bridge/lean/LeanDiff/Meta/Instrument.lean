import LeanDiff.Meta.Mutate

/-!
Rewrites the value of a definition into a copy that tells the host which branches it takes and how
near its comparisons come to flipping, and that holds its mutants behind a switch.

The copy is only compiled. Its proofs no longer fit, so the kernel never sees it.
-/

namespace LeanDiff.Internal
open Lean Meta

private def bool := mkConst ``Bool

/-- The probe for comparisons at a type, and how a value becomes its operand. -/
private def nearProbe? (type : Expr) : MetaM (Option (Name × (Expr → MetaM Expr))) := do
  let name := (← whnfR type).getAppFn.constName?.getD .anonymous
  if name == ``Nat then return some (`leandiff_near_nat, pure)
  if name == ``Int then return some (`leandiff_near_int, pure)
  if name == ``Float then return some (`leandiff_near_float, pure)
  if name == ``Fin then return some (`leandiff_near_nat, (mkAppM ``Fin.val #[·]))
  if [``Char, ``UInt8, ``UInt16, ``UInt32, ``UInt64, ``USize, ``BitVec].contains name then
    return some (`leandiff_near_nat, (mkAppM (name.str "toNat") #[·]))
  if [``Int8, ``Int16, ``Int32, ``Int64, ``ISize].contains name then
    return some (`leandiff_near_int, (mkAppM (name.str "toInt") #[·]))
  return none

private def isComparison (e : Expr) : Bool :=
  [``LT.lt, ``LE.le, ``GT.gt, ``GE.ge, ``BEq.beq, ``bne].any (e.isAppOfArity · 4)
    || e.isAppOfArity ``Eq 3 || e.isAppOfArity ``Ne 3

/-- Whether a term is all Lean's own, as a user's own order on numbers would not be. -/
private def isStandard (e : Expr) : CoreM Bool := return !e.hasFVar && e.getUsedConstants.all (isTrusted (← getEnv))

/-- A test as an instance of `Decidable p`, which is a `Bool` to the compiler. -/
private def asDecidable (p test : Expr) : MetaM Expr :=
  let proof (p : Expr) := mkApp (mkConst ``lcProof) p
  choose (mkApp (mkConst ``Decidable) p) test
    (mkApp2 (mkConst ``isTrue) p (proof p)) (mkApp2 (mkConst ``isFalse) p (proof (mkNot p)))

private def instanceFor (p : Expr) : MetaM Expr := synthInstance (mkApp (mkConst ``Decidable) p)

/-- Runs an action, and also returns the first place from `start` on that it gave to a term. -/
private def withFirstPlace (start : Nat) (action : CopyM α) : CopyM (α × Option Span) := do
  let before := (← get).taken.size
  let result ← action
  let spans := ((← get).taken.extract before).map (·.span) |>.filter (·.start ≥ start)
  return (result, spans.getMax? (·.start > ·.start))

/-- Rewrites the body of up to `count` lambdas. -/
private def underLambdas (e : Expr) (k : Expr → CopyM Expr) : Nat → CopyM Expr
  | 0 => k e
  | count + 1 => do
    let .lam name type body info := e | k e
    withLocalDecl name info type fun var =>
      return .lam name type ((← underLambdas (body.instantiate1 var) k count).abstract #[var]) info

/--
A mutant can falsify what a proof argument says, such as the bound in `a[i]'h`. This applies `fn`
only after checking each such claim that can be decided.
-/
private partial def applyChecked (type fn : Expr) : List Expr → CopyM Expr
  | [] => pure fn
  | arg :: rest => do
    let .forallE _ domain _ info ← whnf (← inferType fn) | return mkAppN fn (arg :: rest).toArray
    if ← isProp domain then
      let body ← applyChecked type (mkApp fn arg) rest
      let claim := domain.cleanupAnnotations.headBeta
      let some test ← observing? (m := MetaM) (guard (isComparison claim) *> mkDecide claim) | return body
      provided type test body
    else if info.isExplicit && !arg.isFVar && !arg.isLambda && !(← isTypeFormerType domain) then
      share domain arg fun var => applyChecked type (mkApp fn var) rest
    else applyChecked type (mkApp fn arg) rest

mutual

/-- The copy of a term. -/
partial def instrument (e : Expr) : CopyM Expr := withIncRecDepth do
  match e with
  | .mdata _ inner => instrument inner
  | .proj name index inner => return .proj name index (← instrument inner)
  | .lam .. => underLambdas e instrumentData 1
  | .letE name type value body nondep =>
    -- A `do` block binds what follows a branching before the branching itself.
    let isJoinPoint := name.eraseMacroScopes.toString.startsWith "__do_jp"
    let early ← if isJoinPoint then pure value else instrumentData value
    let body ← withLetDecl name type value fun var => return (← instrument (body.instantiate1 var)).abstract #[var]
    return .letE name type (← if isJoinPoint then instrumentData value else pure early) body nondep
  | .lit (.strVal _) => mutateLiteral e (← locate e)
  | .const .. | .app .. => instrumentCall e
  | .fvar _ => locate e *> pure e
  | _ => return e

private partial def instrumentData (e : Expr) : CopyM Expr := do
  if (← isProof e) || (← isTypeFormer e) then return e else instrument e

private partial def instrumentCall (e : Expr) : CopyM Expr := do
  let (name, args) := e.getAppFnArgs
  let type ← inferType e
  if let some p := type.cleanupAnnotations.headBeta.app1? ``Decidable then
    if isComparison p || p.isAppOf ``And || p.isAppOf ``Or then
      if name.isAnonymous || isTrusted (← getEnv) name then return ← asDecidable p (← condition p e).1
  if [``and, ``or].any (e.isAppOfArity · 2) || e.isAppOfArity ``decide 2 || isComparison e then
    return (← test e (isLeafProbed := false)).1
  let place ← locate e
  if e.nat?.isSome || e.isAppOfArity ``Char.ofNat 1 && e.appArg!.isRawNatLit || e.isBoolTrue || e.isBoolFalse then
    return ← mutateLiteral e place
  if name == ``OfScientific.ofScientific || name == ``panicWithPosWithDecl then return e
  inside place do
    if (name == ``ite || name == ``dite) && args.size ≥ 5 then
      let (test, written) ← condition args[1]! args[2]!
      branching e test written (isProp := true) 3 fun test => return args.set! 2 (← asDecidable args[1]! test)
    else if name == ``cond && args.size ≥ 4 then
      let (test, written) ← test args[1]!
      branching e test written (isProp := false) 2 (pure <| args.set! 1 ·)
    else if let some info ← getMatcherInfo? name then
      if args.size ≥ info.arity then matching e info else call e place type
    else call e place type

/-- An `if`, whose two arms start at the argument `first`. -/
private partial def branching (e test : Expr) (written : Option Place) (isProp : Bool) (first : Nat)
    (withTest : Expr → CopyM (Array Expr)) : CopyM Expr := do
  let site ← newSite
  let isProp := isProp && !(e.getArg! 1).eq?.any (·.2.2.isBoolTrue)
  let mut args ← withTest (probe site (← behind site (mutateCondition written isProp test)))
  for i in [first:args.size] do
    let (arm, start) ← withFirstPlace (written.elim 0 (·.span.stop)) (behind site (instrumentData args[i]!))
    args := args.set! i arm
    if let (some written, true) := (written, decide (i < first + 2)) then
      addBranch site (i == first) (start.getD written.span) written.span
  return mkAppN e.getAppFn args

private partial def matching (e : Expr) (info : MatcherInfo) : CopyM Expr := do
  let mut args := e.getAppArgs
  for i in [info.getFirstDiscrPos:args.size] do
    let some count := if i < info.getFirstAltPos || info.numAlts < 2 then none
        else info.altNumParams[i - info.getFirstAltPos]?
      | args := args.set! i (← instrumentData args[i]!); continue
    let site ← newSite
    let (arm, start) ← withFirstPlace 0 <| behind site <| underLambdas args[i]! (fun body => do
      provided (← inferType body) (probe site (toExpr true)) (← instrumentData body)) count
    args := args.set! i arm
    if let some span := start then addBranch site true span none
  return mkAppN e.getAppFn args

/-- Any other application, or a constant. -/
private partial def call (e : Expr) (place : Option Place) (type : Expr) : CopyM Expr := do
  let head := e.getAppFn
  let params := (← getFunInfoNArgs head e.getAppNumArgs).paramInfo
  let withMutants := (← read).withMutants
  let headPlace ← if withMutants && head.isConst && e.isApp then locate head else pure none
  let args ← e.getAppArgs.mapIdxM fun i arg => do
    let skip ← params[i]?.elim (pure false) fun param =>
      return param.isImplicit || param.isStrictImplicit || param.isInstImplicit && (← isStandard arg)
    if skip then return arg else instrumentData arg
  let .const name _ := head | return mkAppN (← instrument head) args
  unless isTrusted (← getEnv) name do
    modify fun state => { state with copy.uses := state.copy.uses.insert name }
  unless withMutants do return mkAppN head args
  if isMutableOperator e && (place >>= (·.token)).isSome then
    operands e args[args.size - 2]! args.back! fun a b =>
      mutateOperator e place a b type (mkAppN head (args.pop.pop ++ #[a, b]))
  else if params.any (·.isProp) && isTrusted (← getEnv) name && !(← getEnv).isConstructor name then
    applyChecked type head args.toList
  else mutateFunction headPlace type (mkAppN head args)

/-- Goes on with variables for `a` and `b`, the copies of the last two arguments of `e`. -/
private partial def operands (e a b : Expr) (k : Expr → Expr → CopyM Expr) : CopyM Expr := do
  let (typeA, typeB) := (← inferType e.appFn!.appArg!, ← inferType e.appArg!)
  share typeA a fun a => share typeB b (k a)

/-- The copy of a proposition that `decider` decides, as a `Bool`, and where it was written. -/
private partial def condition (p decider : Expr) : CopyM (Expr × Option Place) := do
  let p := p.consumeMData
  if let some (_, b, value) := p.eq? then
    if value.isBoolTrue then return ← test b
  let place ← locate p
  let part (p : Expr) (index : Nat) : CopyM (Expr × Option Place) := do
    let isComposed := [``instDecidableAnd, ``instDecidableOr, ``instDecidableNot].any decider.isAppOf
    condition p (← if isComposed then pure (decider.getArg! index) else instanceFor p)
  (·, place) <$> inside place do
    if let some (a, b) := p.and? <|> p.app2? ``Or then connective place (p.isAppOf ``And) (part a 2) (part b 3)
    else if let some a := p.not? then return mkApp (mkConst ``not) (← part a 1).1
    else if let some compared ← comparison? p place then return compared
    else
      let inner ← call decider.consumeMData none (← inferType decider)
      return probe (← newSite) (mkApp2 (mkConst ``decide) p inner)

/-- The copy of a `Bool`, and where it was written. -/
private partial def test (e : Expr) (isLeafProbed := true) : CopyM (Expr × Option Place) := do
  let e := e.consumeMData
  if let some (p, decider) := e.app2? ``decide then return ← condition p decider
  let isAnd := e.isAppOfArity ``and 2
  unless isAnd || e.isAppOfArity ``or 2 || e.isAppOfArity ``not 1 || isComparison e do
    let before := (← get).taken.size
    let copy ← instrument e
    let shape := (← shapeOf e).toNat
    return (probe (← newSite) copy, (← get).taken[before]?.filter (·.shape = shape))
  let place ← locate e
  (·, place) <$> inside place do
    if e.isAppOf ``not then return mkApp (mkConst ``not) (← test e.appArg!).1
    if !isComparison e then return ← connective place isAnd (test e.appFn!.appArg!) (test e.appArg!)
    if let some compared ← comparison? e place then return compared
    let copy ← call e place bool
    if isLeafProbed then return probe (← newSite) copy else return copy

/-- An `and` or an `or`. Its second operand is a branch, since it may never be looked at. -/
private partial def connective (place : Option Place) (isAnd : Bool)
    (first second : CopyM (Expr × Option Place)) : CopyM Expr := do
  let (a, _) ← first
  let site ← newSite
  let (b, written) ← behind site second
  if let some written := written then addBranch site true written.span none
  mutateConnective place isAnd a (← provided bool (probe site (toExpr true)) b)

/-- The copy of a comparison by one of Lean's own relations, as a `Bool`. -/
private partial def comparison? (e : Expr) (place : Option Place) : CopyM (Option Expr) := do
  unless isComparison e do return none
  unless ← isStandard e.appFn!.appFn! do return none
  let near ← nearProbe? (e.getArg! 0)
  if near.isNone && (← observing? (m := MetaM) (asValue e)).isNone then return none
  let site ← newSite
  behind site do
    let (a, b) := (← instrumentData e.appFn!.appArg!, ← instrumentData e.appArg!)
    some <$> operands e a b fun a b => do
      let result ← mutateOperator e place a b bool (← asValue (mkApp2 e.appFn!.appFn! a b))
      let some (name, operand) := near | return probe site result
      return mkApp4 (mkConst name) (mkRawNatLit site) (← operand a) (← operand b) result

end

end LeanDiff.Internal
