import Lean.Meta.Match.MatcherApp.Basic
import LeanDiff.Meta.Premise
import LeanDiff.Meta.Probe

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

/-- A variable for which a value is drawn. -/
structure Slot where
  var : Expr
  name : Name
  /-- Its `PyForm`. -/
  form : Expr

/-- What the test of one clause depends on. -/
structure DecideContext where
  models : NameSet
  /-- The variable that holds the drawn values. -/
  drawn : Expr

/-- What testing has made so far. -/
structure DecideState where
  slots : Array Slot := #[]
  /-- The variables that an equation fixes to a constant. -/
  fixed : Array Expr := #[]
  /-- The function that tests each recursive proposition, and the definitions of those. -/
  testers : Std.HashMap Expr Name := {}
  definitions : Array DefinitionVal := #[]

/-- The monad in which tests are made. -/
abbrev DecideM := ReaderT DecideContext (StateRefT DecideState MetaM)

private def bool := mkConst ``Bool

/-- Ends the run: 1 outside a model's domain, and 2 where a test cannot be sure. -/
def stop (type : Expr) (reason : Nat) : MetaM Expr :=
  return mkApp2 (mkConst `leandiff_stop [← getLevel type]) type (mkRawNatLit reason)

/-- The calls of models in a term, with all their arguments and their state. -/
partial def callsIn (models : NameSet) (e : Expr) : Array Expr := (visit e |>.run ({}, #[])).2.2
where
  visit (e : Expr) : StateM (ExprSet × Array Expr) Unit := do
    if (← get).1.contains e then return
    modify fun (seen, calls) => (seen.insert e, if e.getAppFn.constName?.any models.contains then calls.push e else calls)
    match e with
    | .app .. => e.getAppArgs.forM visit; unless e.getAppFn.isConst do visit e.getAppFn
    | .lam _ type body _ | .forallE _ type body _ => visit type; visit body
    | .letE _ _ value body _ => visit value; visit body
    | .mdata _ inner | .proj _ _ inner => visit inner
    | _ => pure ()

/-- Whether a type holds only numbers and constructors, so that equal values look alike. -/
private partial def isFirstOrder (type : Expr) (seen : List Expr := []) : MetaM Bool := do
  let type ← whnf type
  if seen.contains type || type.isConstOf ``Float || (← isProp type) then return true
  let some (.inductInfo info) := type.getAppFn.constName?.bind (← getEnv).find? | return false
  info.ctors.allM fun ctor => do
    let made := mkAppN (.const ctor type.getAppFn.constLevels!) (type.getAppArgs.extract 0 info.numParams)
    forallTelescope (← inferType made) fun fields _ => fields.allM fun field => do isFirstOrder (← inferType field) (type :: seen)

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
  let slot := { var := x, name := (← x.fvarId!.getUserName).eraseMacroScopes, form := mkApp2 (mkConst ``PyType.form) type pyType }
  let index ← modifyGet fun state => (state.slots.size, { state with slots := state.slots.push slot })
  return mkApp4 (mkConst ``drawnValue) type pyType (← read).drawn (mkNatLit index)

private def attempt (action : OptionT MetaM α) : OptionT DecideM α := OptionT.mk (liftM action.run)

private def mkLcProof (p : Expr) : Expr := mkApp (mkConst ``lcProof) p

private def both (a b : Expr) : Expr := mkApp2 (mkConst ``and) a b

mutual

/-- The test of a proposition. -/
partial def decideProp (sure : Sure) (p : Expr) : DecideM Expr := withIncRecDepth do
  let p ← expose p
  let not (test : Expr) := mkApp (mkConst ``not) test
  let arm (e : Expr) (hypothesis : Expr) := decideProp sure (e.beta #[mkLcProof hypothesis])
  match p.getAppFnArgs with
  | (``Not, #[a]) => not <$> decideProp sure.negated a
  | (``And, #[a, b]) => return both (← decideProp sure a) (← decideProp sure b)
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
        forallTelescopeReducing (← inferType alt) fun vars _ => do mkLambdaFVars vars (← decideProp sure (alt.beta vars))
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
  if let some (type, a, b) := p.eq? then
    unless ← isFirstOrder type do throwError "equality on {type} cannot be decided"
    return mkApp3 (mkConst ``identical) type a b
  if let some unfolded ← unfoldProjInst? p then return ← decideProp .ofBoth unfolded
  unless p.getAppFn.isConst do throwError "{p} cannot be decided"
  withParameters p p.getAppFn p.getAppArgs.toList #[] #[]

/-- Calls the function that tests a named proposition. It has one for each choice of types and relations. -/
private partial def withParameters (p general : Expr) (args : List Expr) (vars given : Array Expr) : DecideM Expr := do
  if let arg :: rest := args then
    let .forallE name type _ info ← whnf (← inferType general) | throwError "{p} cannot be decided"
    if (← isTypeFormerType type) || info.isInstImplicit then return ← withParameters p (mkApp general arg) rest vars given
    return ← withLocalDeclD name type fun var => withParameters p (mkApp general var) rest (vars.push var) (given.push arg)
  -- A relation that is passed in may mention variables, which the function then takes too.
  let captured := (collectFVars {} (← mkLambdaFVars vars general)).fvarIds.map Expr.fvar
  let (vars, given) := (captured ++ vars, captured ++ given)
  let key ← mkLambdaFVars vars general
  if let some name := (← get).testers[key]? then return mkAppN (mkConst name) given
  let name ← mkFreshUserName `leandiffTest
  modify fun state => { state with testers := state.testers.insert key name }
  let some definition ← definitionOf? general | throwError "{p} cannot be decided"
  let (type, value) := (← mkForallFVars vars bool, ← mkLambdaFVars vars (← decideProp .ofBoth definition))
  modify fun state => { state with
    definitions := state.definitions.push { name, levelParams := [], type, value, hints := .opaque, safety := .unsafe } }
  return mkAppN (mkConst name) given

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
  let ready ← ready.filterM fun x => return !(← isProof x)
  let due ← (← q.pending.filterM (isDue ·)).mapM (inferType ·)
  let hypotheses ← (← q.pending.filterM (isProof ·)).mapM (inferType ·)
  let calls := (hypotheses.push q.conclusion).flatMap (callsIn (← read).models)
  -- An answer is bound by its equation once the call can be made, so it is drawn last.
  let models := (← read).models
  let isAnswer (x : Expr) := hypotheses.any fun h => (sidesOf h).any fun (a, b) => x.occurs a && !x.occurs b && !(callsIn models b).isEmpty
  -- So is a member, until its list is known.
  let isLate (x : Expr) := isAnswer x || hypotheses.any fun h => h.isAppOfArity ``Membership.mem 5 && x.occurs h.appArg! && !q.isKnown h.appFn!.appArg!
  let subjects := ready.filter fun x => q.sure == .ofFalse && calls.any x.occurs && !isLate x
  let first (xs : Array Expr) (way : Expr → OptionT DecideM Expr) := xs.firstM way
  let some test ← (first ready (byEquation q due)
      <|> first subjects (fun x => byBounds q due x (isSubject := true) <|> do over q x (← draw? x))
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
    -- If the equation says nothing of the variable, the one value that was tried is all only where nothing else does.
    let isAlone := (hypotheses.filter x.occurs).size = 1 && !x.occurs q.conclusion
    return both (← over q x root) (← if isAlone then pure (toExpr true) else choose bool isAnyValue (← stop bool 2) (toExpr true))

/-- Tries the values within a variable's bounds. The argument of a model has few of them tried, and one drawn. -/
private partial def byBounds (q : Quantified) (hypotheses : Array Expr) (x : Expr) (isSubject : Bool) : OptionT DecideM Expr := do
  let type ← inferType x
  let drawn : DecideM Expr := do
    (← (guard (q.sure == .ofFalse) *> draw? x).run).getDM (mkListLit type [])
  let listed := do
    let values ← attempt (hypotheses.firstM (solveMembership x · q.isKnown))
    over q x (← mkAppM ``List.append #[← drawn, values])
  let between := do
    let (low, high) ← attempt (boundsAmong x hypotheses q.isKnown)
    guard (!isSubject || high.hasFVar)
    let (values, test) := (← drawn, ← body q x)
    let (most, unsure) ← if q.sure != .ofFalse then pure (mkNatLit 5000, ← stop bool 2)
      else pure (if isSubject then mkNatLit 6 else mkApp (mkConst ``rangeLimit) (mkNatLit 300), toExpr true)
    let each := Expr.lam `n (mkConst ``Int) (mkApp (.bvar 1) (← ofInt x (.bvar 0))) .default
    let all := both (mkApp3 (mkConst ``List.all [0]) type values (.bvar 0))
      (mkApp5 (mkConst ``allBetween) low high most (mkSimpleThunk unsure) each)
    return Expr.letE `test (← mkArrow type bool) test all false
  listed <|> between <|> do
    guard (!isSubject || (← pyTypeOf? type).isNone)
    over q x (← attempt (valuesOf type))

/-- Tries a drawn value, those that solve a linear equation, and those near the answers and the other variables. -/
private partial def byGuessing (q : Quantified) (calls : Array Expr) (x : Expr) : OptionT DecideM Expr := do
  guard (q.sure == .ofFalse)
  let drawn ← draw? x
  let known ← (← getLCtx).getFVars.filterMapM fun var => do
    let type ← inferType var
    unless (← get).slots.any (·.var == var) && var != x && q.isKnown var do return none
    return (← pyTypeOf? type).map (mkApp3 (mkConst ``PyType.toPy) type · var)
  let guesses := (← q.pending.filterM (fun x => return !(← isProof x))).size
  let nearby := mkApp4 (mkConst ``nearbyValues) (drawn.getArg! 0) (drawn.getArg! 1)
    (mkNatLit (if guesses > 2 then 6 else if guesses > 1 then 10 else 24)) (← mkListLit (mkConst ``PyVal) known.toList)
  let equations ← (← q.pending.filterM (isProof ·)).flatMapM fun h => return (sidesOf (← inferType h)).toArray
  let roots ← (equations.filter fun (a, b) => (q.without x).isKnown a && (q.without x).isKnown b).filterMapM fun (a, b) => liftM (solveLinear x a b).run
  let nearby := roots.foldl (fun values (root, _) => mkApp3 (mkConst ``List.append [0]) (drawn.getArg! 0) root values) nearby
  let made ← calls.filterM fun call => pure (q.isKnown call) <&&> do return !(← whnf (← inferType call)).isForall
  made.foldrM (init := ← over q x (mkApp3 (mkConst ``List.append [0]) (drawn.getArg! 0) drawn nearby)) fun call next =>
    return mkApp3 (mkConst ``afterCall) (← inferType call) call (mkSimpleThunk next)

end

end LeanDiff.Internal
