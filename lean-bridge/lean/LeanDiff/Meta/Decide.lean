import Lean.Meta.Match.MatcherApp.Basic
import LeanDiff.Meta.Probe
import LeanDiff.Meta.Tester

/-!
Turns a proposition into a program that tests it.

The program is only compiled. Its proofs are left out, so the kernel never sees it.
-/

namespace LeanDiff.Internal
open Lean Meta

/-- Which of a test's answers must be sure. Trying some values can only show that a `∀` is false. -/
inductive Sure | ofFalse | ofTrue | ofBoth
  deriving BEq

private def Sure.negated : Sure → Sure
  | .ofFalse => .ofTrue
  | .ofTrue => .ofFalse
  | .ofBoth => .ofBoth

private def bool := mkConst ``Bool

/-- Ends the run: 1 outside a model's domain, and 2 where a test cannot be sure. -/
def stop (type : Expr) (reason : Nat) : MetaM Expr :=
  return mkApp2 (mkConst `leandiff_stop [← getLevel type]) type (mkRawNatLit reason)

/-- The calls of models in a term, with all their arguments and their state. -/
partial def callsIn (models : NameSet) (e : Expr) : Array Expr := (visit e |>.run ({}, #[])).2.2
where
  visit (e : Expr) : StateM (ExprSet × Array Expr) Unit := do
    if (← get).1.contains e then return
    let isCall := e.getAppFn.constName?.any models.contains
    modify fun (seen, calls) => (seen.insert e, if isCall then calls.push e else calls)
    match e with
    | .app .. => e.getAppArgs.forM visit; unless e.getAppFn.isConst do visit e.getAppFn
    | .lam _ type body _ | .forallE _ type body _ => visit type; visit body
    | .letE _ _ value body _ => visit value; visit body
    | .mdata _ inner | .proj _ _ inner => visit inner
    | _ => pure ()

/-- A universal statement on its way to a test. -/
structure Quantified where
  /-- The binders that have yet to be given a value or checked. -/
  pending : Binders
  conclusion : Expr
  sure : Sure
  /-- The hypotheses after which the statement counts as met, until that has been noted. -/
  meeting : Option Binders := none
  /-- What is run where the conclusion is false. -/
  onFalse : Expr := toExpr false

private def Quantified.isKnown (q : Quantified) (e : Expr) : Bool :=
  !e.hasLooseBVars && !e.hasAnyFVar (q.pending.contains <| .fvar ·)

private def Quantified.without (q : Quantified) (x : Expr) : Quantified := { q with pending := q.pending.erase x }

/-- A list of the value that is drawn for a variable. -/
private def draw? (x : Expr) : OptionT DecideM Expr := do
  let type ← inferType x
  let some pyType ← pyTypeOf? type | failure
  let name := (← x.fvarId!.getUserName).eraseMacroScopes
  let slot := { var := x, name, form := mkApp2 (mkConst ``PyType.form) type pyType }
  let index ← modifyGet fun state => (state.slots.size, { state with slots := state.slots.push slot })
  return mkApp4 (mkConst ``drawnValue) type pyType (← read).drawn (mkNatLit index)

private def attempt (action : OptionT MetaM α) : OptionT DecideM α := OptionT.mk (liftM action.run)

private def mkLcProof (p : Expr) : Expr := mkApp (mkConst ``lcProof) p

/-- Two lists as one. Their types may be the same only once the user's definitions are unfolded. -/
private def append (a b : Expr) : MetaM Expr :=
  return mkApp3 (mkConst ``List.append [0]) (← inferType a).appArg! a b

/-- The propositions of those hypotheses that have yet to be checked. -/
private def Quantified.hypotheses (q : Quantified) : MetaM (Array Expr) := do
  (← q.pending.filterM isProof).mapM inferType

/-- How far up a range, or the trial division of a number, is tried. Only a test that must be sure tries it all. -/
private def Quantified.limit (q : Quantified) : Expr :=
  if q.sure == .ofFalse then mkApp (mkConst ``rangeLimit) (mkNatLit 300) else mkNatLit 5000

/-- Whether an equation makes a variable part of a model's answer. -/
private def isAnswer (models : NameSet) (hypotheses : Array Expr) (x : Expr) : Bool :=
  hypotheses.any fun h => (sidesOf h).any fun (a, b) => x.occurs a && !x.occurs b && !(callsIn models b).isEmpty

/-- Whether a variable is part of a member of a collection that is not known yet. -/
private def Quantified.awaitsCollection (q : Quantified) (hypotheses : Array Expr) (x : Expr) : Bool :=
  hypotheses.any fun h => h.isAppOfArity ``Membership.mem 5 && x.occurs h.appArg! && !q.isKnown h.appFn!.appArg!

/-- A list of the values that are likely to meet a hypothesis: the roots of linear equations, and divisors. -/
private def likelyValues (q : Quantified) (x : Expr) : MetaM Expr := do
  let hypotheses ← q.hypotheses
  let isKnown := (q.without x).isKnown
  let equations := (hypotheses.toList.flatMap sidesOf).filter fun (a, b) => isKnown a && isKnown b
  let roots ← equations.filterMapM fun (a, b) => (Prod.fst <$> solveLinear x a b).run
  let divisors ← (← (multipleAmong x hypotheses q.isKnown).run).mapM fun multiple => do
    let divisors := mkApp3 (mkConst ``divisorsOf) multiple (toExpr (← isSigned x)) q.limit
    mkAppM ``List.map #[.lam `n (mkConst ``Int) (← ofInt x (.bvar 0)) .default, divisors]
  (roots.reverse ++ divisors.toList).foldrM append (← mkListLit (← inferType x) [])

mutual

/-- The test of a proposition. -/
partial def decideProp (sure : Sure) (p : Expr) : DecideM Expr := withIncRecDepth do
  let p ← expose p
  let not (test : Expr) := mkApp (mkConst ``not) test
  let arm (e : Expr) (hypothesis : Expr) := decideProp sure (e.beta #[mkLcProof hypothesis])
  match p.getAppFnArgs with
  | (``Not, #[a]) => not <$> decideProp sure.negated a
  | (``And, #[a, b]) => return bothTests (← decideProp sure a) (← decideProp sure b)
  | (``Or, #[a, b]) => return mkApp2 (mkConst ``or) (← decideProp sure a) (← decideProp sure b)
  | (``Iff, #[a, b]) => decideProp sure (mkAnd (← mkArrow a b) (← mkArrow b a))
  | (``ite, #[_, c, _, a, b]) => choose bool (← decideProp .ofBoth c) (← decideProp sure a) (← decideProp sure b)
  | (``dite, #[_, c, _, a, b]) => choose bool (← decideProp .ofBoth c) (← arm a c) (← arm b (mkNot c))
  | (``cond, #[_, c, a, b]) => choose bool c (← decideProp sure a) (← decideProp sure b)
  | (``Exists, _) => orByInstance p do not <$> decideProp sure.negated (← mkArrow p (mkConst ``False))
  | _ =>
    if p.isForall then
      orByInstance p <| assumeAll p #[] fun conclusion _ pending => decideAll { pending, conclusion, sure }
    else if let some matching ← matchMatcherApp? p (alsoCasesOn := true) then
      let motive ← lambdaTelescope matching.motive fun vars _ => mkLambdaFVars vars bool
      let alts ← (matching.alts.zip matching.altNumParams).mapM fun (alt, _) => do
        forallTelescopeReducing (← inferType alt) fun vars _ => do
          mkLambdaFVars vars (← decideProp sure (alt.beta vars))
      return { matching with motive, alts }.toExpr
    else decideAtom p

private partial def orByInstance (p : Expr) (test : DecideM Expr) : DecideM Expr := do
  let before ← get
  try test catch error =>
    set before
    let some decider ← decider? p | throw error
    return mkApp2 (mkConst ``decide) p decider

private partial def decideAtom (p : Expr) : DecideM Expr := do
  if let some decider ← decider? p then return mkApp2 (mkConst ``decide) p decider
  if let some (type, a, b) := p.eq? then return ← equalityTest type a b
  if let some unfolded ← unfoldProjInst? p then return ← decideProp .ofBoth unfolded
  unless p.getAppFn.isConst do throwError "{p} cannot be decided"
  withParameters p p.getAppFn p.getAppArgs.toList #[] #[]

/-- Calls the function that tests a named proposition. It has one for each choice of types and relations. -/
private partial def withParameters (p general : Expr) (args : List Expr) (vars given : Array Expr) : DecideM Expr := do
  if let arg :: rest := args then
    let .forallE name type _ info ← whnf (← inferType general) | throwError "{p} cannot be decided"
    if (← isTypeFormerType type) || info.isInstImplicit then
      return ← withParameters p (mkApp general arg) rest vars given
    return ← withLocalDeclD name type fun var =>
      withParameters p (mkApp general var) rest (vars.push var) (given.push arg)
  callTester general vars given do
    let some definition ← definitionOf? general | throwError "{p} cannot be decided"
    decideProp .ofBoth definition

/-- The test of a universal statement. Each hypothesis is checked as soon as its variables have values. -/
partial def decideAll (q : Quantified) : DecideM Expr := do
  if q.meeting.any (·.all (!q.pending.contains ·)) then
    return mkApp (mkConst ``onceMet) (mkSimpleThunk (← decideAll { q with meeting := none }))
  if q.pending.isEmpty then return mkApp2 (mkConst ``or) (← decideProp q.sure q.conclusion) q.onFalse
  let ready ← q.pending.filterM fun x => return q.isKnown (← inferType x)
  -- A hypothesis that belongs to the conclusion waits until the others are met.
  let isDue (h : Expr) := pure (q.meeting.all (·.contains h)) <&&> isProof h
  if let some h ← ready.findM? (isDue ·) then
    let p ← inferType h
    let test ← decideProp q.sure.negated p
    return ← choose bool test ((← decideAll (q.without h)).replaceFVar h (mkLcProof p)) (toExpr true)
  let variables ← ready.filterM fun x => return !(← isProof x)
  decideVariable q variables (← (← q.pending.filterM (isDue ·)).mapM (inferType ·))

/-- Gives values to one of the variables that are `ready`, in the surest way that the `due` hypotheses allow. -/
private partial def decideVariable (q : Quantified) (ready due : Array Expr) : DecideM Expr := do
  let models := (← read).models
  let hypotheses ← q.hypotheses
  let calls := (hypotheses.push q.conclusion).flatMap (callsIn models)
  -- An answer is bound by its equation once the call can be made, so it is drawn last. So is a member.
  let isAnswer := isAnswer models hypotheses
  let isLate (x : Expr) := isAnswer x || q.awaitsCollection hypotheses x
  let inputs := calls ++ (hypotheses.push q.conclusion).flatMap stepCountsIn
  let subjects := ready.filter fun x => q.sure == .ofFalse && inputs.any x.occurs && !isLate x
  let first (xs : Array Expr) (way : Expr → OptionT DecideM Expr) := xs.firstM way
  let some test ← (first ready (byNaming q)
      <|> first ready (byEquation q due)
      <|> first subjects (byDrawing q due)
      <|> first (ready.filter (!isAnswer ·)) (byBounds q due · (isSubject := false))
      <|> first (ready.filter (!isLate ·) ++ ready) (byGuessing q calls)
      <|> first ready (byBounds q due · (isSubject := false))).run
    | let x := ready[0]!
      if q.sure == .ofFalse then throwError "{x} has type {← inferType x}, which has no Python form"
      throwError "no equation, list or pair of bounds says which values {x} can have"
  return test

private partial def body (q : Quantified) (x : Expr) : DecideM Expr := do
  mkLambdaFVars #[x] (← decideAll (q.without x))

private partial def over (q : Quantified) (x values : Expr) : DecideM Expr := do
  return mkApp3 (mkConst ``List.all [0]) (← inferType x) values (← body q x)

/-- Takes the iterator that `f a = .ok x` names. That hypothesis then holds, and is not tested: it could not be. -/
private partial def byNaming (q : Quantified) (x : Expr) : OptionT DecideM Expr := do
  let type ← inferType x
  guard (← isLazyType type)
  (← q.pending.filterM (isProof ·)).firstM fun h => do
    let p ← inferType h
    (sidesOf p).firstM fun (pattern, value) => do
      guard (pattern.isAppOfArity ``Except.ok 3 && pattern.appArg! == x && q.isKnown value)
      let test := (← decideAll ((q.without h).without x)).replaceFVar h (mkLcProof p)
      return mkApp3 (mkConst ``List.all [0]) type (← attempt (project x pattern value)) (← mkLambdaFVars #[x] test)

private partial def byEquation (q : Quantified) (hypotheses : Array Expr) (x : Expr) : OptionT DecideM Expr := do
  let equations := hypotheses.flatMap (sidesOf · |>.toArray)
  let matched := equations.firstM fun (pattern, value) => do
    guard (q.isKnown value)
    let values ← attempt (project x pattern value)
    unless value.hasFVar do modify fun state => { state with fixed := state.fixed.push x }
    over q x values
  matched <|> equations.firstM fun (a, b) => do
    guard (q.sure != .ofFalse && (q.without x).isKnown a && (q.without x).isKnown b)
    let (root, isAnyValue) ← attempt (solveLinear x a b)
    let test ← over q x root
    -- If the equation says nothing of the variable, the one value that was tried is all only where nothing else does.
    let isAlone := (hypotheses.filter x.occurs).size = 1 && !x.occurs q.conclusion
    if isAlone then return test
    return bothTests test (← choose bool isAnyValue (← stop bool 2) (toExpr true))

/--
Draws the argument of a model. Where a hypothesis spells out its values, the drawn one picks among them, so that each
run makes the calls for only one.
-/
private partial def byDrawing (q : Quantified) (hypotheses : Array Expr) (x : Expr) : OptionT DecideM Expr :=
  let picked := do
    let values ← attempt (hypotheses.firstM (spelledOutValues x · q.isKnown))
    let drawn ← draw? x
    let (type, pyType) := (drawn.getArg! 0, drawn.getArg! 1)
    over q x (mkApp4 (mkConst ``pickedBy) type pyType drawn values)
  picked <|> byBounds q hypotheses x (isSubject := true) <|> do over q x (← draw? x)

/-- Tries the values within a variable's bounds. The argument of a model has few of them tried, and one drawn. -/
private partial def byBounds (q : Quantified) (hypotheses : Array Expr) (x : Expr) (isSubject : Bool) :
    OptionT DecideM Expr := do
  let type ← inferType x
  let drawn : DecideM Expr := do
    (← (guard (q.sure == .ofFalse) *> draw? x).run).getDM (mkListLit type [])
  let listed := do
    let values ← attempt <| hypotheses.firstM fun h => solveMembership x h q.isKnown <|> spelledOutValues x h q.isKnown
    over q x (← append (← drawn) values)
  let counted := do
    guard (!isSubject || (← pyTypeOf? type).isNone)
    over q x (← attempt (valuesOf type))
  listed <|> byNumbers q hypotheses x isSubject drawn <|> counted

/--
Tries the numbers between two bounds, or those that divide a number. Where there are too many of the first, the second
may still be all tried: `∀ d, 1 < d → d < n → ¬ d ∣ n` is decided for `n` up to 25 million.
-/
private partial def byNumbers (q : Quantified) (hypotheses : Array Expr) (x : Expr) (isSubject : Bool)
    (drawn : DecideM Expr) : OptionT DecideM Expr := do
  let range ← (boundsAmong x hypotheses q.isKnown).run
  let multiple ← if isSubject then pure none else (multipleAmong x hypotheses q.isKnown).run
  -- Divisors alone leave out what guessing finds: a large factor, which is near a model's answer.
  guard (range.isSome || multiple.isSome && q.sure != .ofFalse)
  guard (!isSubject || range.any (·.2.hasFVar))
  let type ← inferType x
  let values ← drawn
  let test ← body q x
  withLocalDeclD `test (← mkArrow type bool) fun shared => do
    let each := Expr.lam `n (mkConst ``Int) (mkApp shared (← ofInt x (.bvar 0))) .default
    let mut all ← if q.sure == .ofFalse then pure (toExpr true) else stop bool 2
    if let some multiple := multiple then
      all := mkApp5 (mkConst ``allDivisors) multiple (toExpr (← isSigned x)) q.limit (mkSimpleThunk all) each
    if let some (low, high) := range then
      all := mkApp5 (mkConst ``allBetween) low high (if isSubject then mkNatLit 6 else q.limit) (mkSimpleThunk all) each
    let whole := bothTests (mkApp3 (mkConst ``List.all [0]) type values shared) all
    return .letE `test (← inferType shared) test (whole.abstract #[shared]) false

/-- Tries a drawn value, those that are likely to meet a hypothesis, and those near the answers and other variables. -/
private partial def byGuessing (q : Quantified) (calls : Array Expr) (x : Expr) : OptionT DecideM Expr := do
  guard (q.sure == .ofFalse)
  let drawn ← draw? x
  let known ← (← getLCtx).getFVars.filterMapM fun var => do
    let type ← inferType var
    unless (← get).slots.any (·.var == var) && var != x && q.isKnown var do return none
    return (← pyTypeOf? type).map (mkApp3 (mkConst ``PyType.toPy) type · var)
  -- The values of several guessed variables multiply, so each then gets fewer.
  let guessed := (← q.pending.filterM fun x => return !(← isProof x)).size
  let most := if guessed > 2 then 6 else if guessed > 1 then 10 else 24
  let (type, pyType) := (drawn.getArg! 0, drawn.getArg! 1)
  let nearby := mkApp4 (mkConst ``nearbyValues) type pyType (mkNatLit most) (← mkListLit (mkConst ``PyVal) known.toList)
  let values ← append drawn (← append (← likelyValues q x) nearby)
  let made ← calls.filterM fun call => pure (q.isKnown call) <&&> do return !(← whnf (← inferType call)).isForall
  made.foldrM (init := ← over q x values) fun call next =>
    return mkApp3 (mkConst ``afterCall) (← inferType call) call (mkSimpleThunk next)

end

end LeanDiff.Internal
