import Lean.Meta.Tactic.Cases
import Lean.Meta.Tactic.Delta
import LeanDiff.Meta.Determines
import LeanDiff.Meta.Instances

/-!
Tries to prove that two functions which meet the same laws are equal.

Take the laws `f [] = 0`, `f [x] = x` and `f (xs ++ ys) = f xs + f ys`, and the goal `f xs = g xs`.

1. If a law relates several calls, use strong induction on the size of an argument. Its hypothesis is one more law.
2. Split the arguments as far as the laws' patterns do: here into `[]`, `[a]` and `a :: b :: bs`.
3. Split each function's outcome into returning and raising.
4. Instantiate the laws for the call in the goal, which gives `f (a :: b :: bs) = f [a] + f (b :: bs)`. Then do so for
   the calls in those instances, which gives `f [a] = a` and `f (b :: bs) = g (b :: bs)`.
5. Leave the instances to `grind` and `simp_all`.

The work is bounded by heartbeats and not by the clock, so the result is the same on every machine.
-/

namespace LeanDiff.Internal
open Lean Meta Elab

theorem induction_on_size {α : Type} {P : α → Prop} (size : α → Nat)
    (step : ∀ a, (∀ b, size b < size a → P b) → P a) (a : α) : P a :=
  step a fun b _ => induction_on_size size step b
termination_by size a

theorem cases_on_last {α : Type} {P : List α → Prop} (empty : P []) (last : ∀ xs x, P (xs ++ [x]))
    (xs : List α) : P xs := by
  rcases xs.eq_nil_or_concat with rfl | ⟨xs, x, rfl⟩
  · exact empty
  · simpa using last xs x

theorem append_codePoints (s t : List Nat) : (⟨s⟩ ++ ⟨t⟩ : PyStr) = ⟨s ++ t⟩ := (rfl)

/-- The heartbeats for one tactic on one goal. Of those that succeed on the model library, none takes half of this. -/
private def tacticHeartbeats := 4000

/-- The heartbeats after which no further tactic is started. They last for a few seconds. -/
private def totalHeartbeats := 20000

/-- How often the arguments may be split. That is enough for two lists, each up to its second item. -/
private def deepestSplit := 4

/-- The two sets of unknown functions. Those at the same index stand for the same model, and the first are compared. -/
private structure Context where
  ones : Array Expr
  others : Array Expr
  /-- The count of heartbeats at which to give up. -/
  deadline : Nat

private abbrev ProveM := ReaderT Context TermElabM

/-- A call of either of the unknowns that stand for one model. -/
private structure Call where
  model : Nat
  args : Array Expr
  deriving BEq, Inhabited

private def Context.call? (context : Context) (e : Expr) : Option Call := do
  let model ← context.ones.idxOf? e.getAppFn <|> context.others.idxOf? e.getAppFn
  return { model, args := e.getAppArgs }

private def Context.isUnknown (context : Context) (id : FVarId) : Bool := (context.call? (.fvar id)).isSome

/-- The subterms that `select` accepts, but for partial applications and those under a binder that they depend on. -/
private partial def subterms (select : Expr → Bool) (e : Expr) : Array Expr :=
  let inner := match e with
    | .app .. => e.getAppArgs.flatMap (subterms select)
    | .lam _ type body _ | .forallE _ type body _ => subterms select type ++ subterms select body
    | .mdata _ inner | .proj _ _ inner => subterms select inner
    | _ => #[]
  if !e.hasLooseBVars && select e then #[e] ++ inner else inner

private def Context.callsIn (context : Context) (e : Expr) : Array Call :=
  ((subterms (context.call? · |>.isSome) e).filterMap context.call?).toList.eraseDups.toArray

/-- Goes on with a law's variables and hypotheses, and with all that it says as one proposition. -/
private def withLaw (law : Expr) (k : Array Expr → Expr → ProveM α) : ProveM α := do
  forallTelescope (← instantiateMVars (← inferType law)) fun binders conclusion => do
    k binders (← mkArrowN (← (← binders.filterM (isProof ·)).mapM (inferType ·)) conclusion)

private def hypothesesOnUnknowns : ProveM (Array Expr) := do
  (← getLocalHyps).filterM fun h => return (← instantiateMVars (← inferType h)).hasAnyFVar (← read).isUnknown

/-- The conjuncts of those hypotheses in the local context that speak of an unknown. -/
private def localLaws : ProveM (Array Expr) := do
  (← hypothesesOnUnknowns).flatMapM (conjuncts ·)

/-- The arguments of each call that a law makes of the first model. Their variables are out of scope. -/
private def patternsOf (law : Expr) : ProveM (Array (Array Expr)) := withLaw law fun _ said =>
  return ((← read).callsIn said).filterMap fun call => guard (call.model = 0) *> some call.args

/-- The two calls that a goal compares. -/
private def comparedCalls (goal : MVarId) : ProveM (Array Expr) := do
  let context ← read
  let equation := (← instantiateMVars (← goal.getType)).getForallBody
  return (subterms (fun e => (context.call? e).any (·.model = 0)) equation).toList.eraseDups.toArray

/-- A variable in a value that must be split before a pattern can match, and whether at its last item. -/
private partial def blocker? (pattern value : Expr) : OptionT MetaM (FVarId × Bool) := do
  if let some (_, back) := appended? pattern then
    if let .fvar id := value then
      return (id, back.isAppOf ``List.cons && back.appArg!.isAppOf ``List.nil)
    let (_, #[items]) ← OptionT.mk (constructed? value) | failure
    return ← blocker? pattern items
  let (constructor, patterns) ← OptionT.mk (constructed? pattern)
  if let .fvar id := value then return (id, false)
  let (other, values) ← OptionT.mk (constructed? value)
  guard (constructor == other)
  (patterns.zip values).firstM fun (pattern, value) => blocker? pattern value

private def splitAtLast (goal : MVarId) (list : FVarId) : MetaM (List MVarId) := do
  let (reverted, goal) ← goal.revert #[list]
  let .forallE name type body info ← goal.getType | unreachable!
  let rule := mkApp2 (mkConst ``cases_on_last) (← whnf type).appArg! (.lam name type body info)
  let [empty, last] ← goal.apply rule | throwError "the list was not split in two"
  return [(← empty.introNP (reverted.size - 1)).2, (← last.introNP (reverted.size + 1)).2]

/-- Step 2. -/
private def splitArguments (patterns : Array (Array Expr)) (goal : MVarId) : Nat → ProveM (List MVarId)
  | 0 => pure [goal]
  | depth + 1 => goal.withContext do
    let some call := (← comparedCalls goal)[0]? | return [goal]
    let pairs := patterns.flatMap (·.zip call.getAppArgs)
    let blockers ← pairs.filterMapM fun (pattern, value) => (blocker? pattern value).run
    let some (blocker, atLast) := blockers.find? (·.2) <|> blockers[0]? | return [goal]
    let cases ← if atLast then splitAtLast goal blocker else pure ((← goal.cases blocker).toList.map (·.mvarId))
    cases.flatMapM (splitArguments patterns · depth)

/-- Splits a variable that is an outcome or a structure, and then its fields, down to plain data. -/
private partial def splitValue (goal : MVarId) (value : FVarId) : MetaM (List MVarId) := goal.withContext do
  let type := (← whnf (← value.getType)).getAppFn.constName
  let isData := [``Array, ``ByteArray, ``String, ``Char, ``Float, ``BitVec, ``Fin, ``PyErr].contains type
  let isRecord := isStructure (← getEnv) type && (!isTrusted (← getEnv) type || type.getRoot == `LeanDiff)
  unless [``Except, ``EStateM.Result, ``Prod].contains type || isRecord && !isData do return [goal]
  (← goal.cases value).toList.flatMapM fun case =>
    (case.fields.filterMap (·.fvarId?)).foldlM (init := [case.mvarId]) fun goals field =>
      goals.flatMapM (splitValue · field)

/-- Step 3. It leaves an equation between the call and its outcome among the hypotheses. -/
private def splitOutcome (call : Expr) (goal : MVarId) : MetaM (List MVarId) := goal.withContext do
  withLocalDeclD `outcome (← whnf (← inferType call)) fun outcome => do
    let target := (← instantiateMVars (← goal.getType)).replace fun e => guard (e == call) *> some outcome
    let equation := mkApp3 (mkConst ``Eq [1]) (← inferType outcome) call outcome
    let general ← mkForallFVars #[outcome] (← mkArrow equation target)
    let next ← mkFreshExprMVarAt (← goal.getDecl).lctx (← goal.getDecl).localInstances general
    goal.assign (mkApp2 next call (← mkEqRefl call))
    let (introduced, next) ← next.mvarId!.introN 2
    splitValue next introduced[0]!

/-- The plain data in an outcome. -/
private partial def leavesOf (outcome : Expr) : MetaM (Array Expr) := do
  let some (_, fields) ← constructed? outcome | return #[outcome]
  fields.flatMapM leavesOf

/-- An instance of a law. -/
private structure Fact where
  proof : Expr
  /-- The calls that it makes, but for the one that it was made for. -/
  calls : Array Call

/-- Gives `r` its value in `f x = .ok r → …`, where `f x` is the call that matches, and its outcome is known. -/
private def matchOutcomes (variables : Array Expr) (said : Expr) (pattern : Call) (outcomes : Array (Expr × Expr))
    (assignment : Assignment) : ProveM Assignment := do
  let context ← read
  let mut assignment := assignment
  for (left, right) in (subterms (·.isEq) said).toList.flatMap sidesOf do
    for (call, outcome) in outcomes do
      if left.getAppFn == call.getAppFn && context.call? left == pattern then
        assignment := (← matchAll variables [(right, outcome)] assignment).headD assignment
  return assignment

/-- Gives 1 to the open numbers in some calls. That makes `f (a + b) = f a + f b` lead from `f a` to the next call. -/
private def withUnitSteps (variables : Array Expr) (patterns : Array Call) (assignment : Assignment) :
    MetaM Assignment :=
  variables.foldlM (init := assignment) fun assignment x => do
    let type ← inferType x
    let isNumber := type.isConstOf ``Nat || type.isConstOf ``Int
    let isArgument ← (patterns.flatMap (·.args)).anyM fun arg => return x.occurs arg && (← inferType arg) == type
    unless isNumber && isArgument && (assignment.lookup x).isNone do return assignment
    return (x, ← mkNumeral type 1) :: assignment

/--
An assignment, and those that give each answer to its last open variable. A bound such as `∀ k, k * k ≤ n → k ≤ f n` is
of use where `k` is the other function's answer.
-/
private def withAnswers (variables answers : Array Expr) (assignment : Assignment) : MetaM (Array Assignment) := do
  let #[last] := variables.filter (assignment.lookup · |>.isNone) | return #[assignment]
  let fitting ← answers.filterM fun answer => do isDefEq (← inferType answer) (← inferType last)
  return #[assignment] ++ fitting.map fun answer => (last, answer) :: assignment

/-- The instances of a law that speak of a call. `outcomes` has what that call gives, for each of the unknowns. -/
private def instancesFor (outcomes : Array (Expr × Expr)) (law : Expr) (call : Call) : ProveM (Array Fact) :=
  withLaw law fun binders said => do
    let variables ← binders.filterM fun x => return !(← isProof x)
    let patterns := (← read).callsIn said
    let answers ← outcomes.flatMapM (leavesOf ·.2)
    let mut facts := #[]
    for pattern in patterns.filter (·.model == call.model) do
      for partly in ← matchAll variables (pattern.args.zip call.args).toList [] do
        let assignment ← withUnitSteps variables patterns (← matchOutcomes variables said pattern outcomes partly)
        let assigned (call : Call) := { call with args := call.args.map (·.replace (assignment.lookup ·)) }
        -- A call with an open variable would have `grind` make instances without end.
        let isOpen (call : Call) := (assigned call).args.any (·.hasAnyFVar (variables.contains <| .fvar ·))
        if patterns.any isOpen then continue
        for assignment in ← withAnswers variables answers assignment do
          let calls := (patterns.erase pattern).map assigned
          facts := facts.push { proof := ← specialise law binders assignment, calls }
    return facts

/-- Step 4. The laws that have instances give way to those. -/
private def instantiateLaws (goal : MVarId) (call : Call) : ProveM MVarId := goal.withContext do
  let context ← read
  let hypotheses ← hypothesesOnUnknowns
  let equations ← hypotheses.filterMapM fun h => return (← instantiateMVars (← inferType h)).eq?
  let outcomes := (equations.map (·.2)).filter fun (left, _) => context.call? left == call
  let (general, ground) ← (← localLaws).toList.partitionM fun law => withLaw law fun binders _ =>
    binders.anyM fun x => return !(← isProof x)
  let first ← general.toArray.flatMapM (instancesFor outcomes · call)
  let groundCalls ← ground.toArray.flatMapM fun law => return context.callsIn (← instantiateMVars (← inferType law))
  let further := ((first.flatMap (·.calls) ++ groundCalls).toList.eraseDups.erase call).toArray
  -- A law that makes yet more calls would leave those unexplained.
  let anchors ← general.toArray.filterM (withLaw · fun _ said => pure ((context.callsIn said).size = 1))
  let second ← further.flatMapM fun call => anchors.flatMapM (instancesFor #[] · call)
  let mut facts : Array Hypothesis := #[]
  for value in ground.toArray ++ (first ++ second).map (·.proof) do
    let type ← Core.betaReduce (← instantiateMVars (← inferType value))
    unless facts.any (·.type == type) do
      facts := facts.push { userName := ← mkFreshUserName `law, type, value }
  let (_, goal) ← goal.assertHypotheses facts
  goal.tryClearMany (hypotheses.map (·.fvarId!))

/-- Whether an attempt succeeds. If not, it leaves no trace. -/
private def succeeds (attempt : ProveM Unit) : ProveM Bool := do
  let saved ← Term.saveState
  tryCatchRuntimeEx (attempt *> pure true) fun _ => saved.restore *> pure false

private def runTactic (goal : MVarId) (tactic : Syntax) : ProveM Unit := do
  if (← IO.getNumHeartbeats) > (← read).deadline then throwError "out of heartbeats"
  let run := Term.withoutErrToSorry <| Tactic.run goal (Tactic.withoutRecover (Tactic.evalTactic tactic))
  let bounded (context : Core.Context) := { context with maxHeartbeats := tacticHeartbeats * 1000 }
  let left ← withCurrHeartbeats (withTheReader Core.Context bounded run)
  unless left.isEmpty do throwError "goals are left"

/-- The user's propositions and tests that a goal's hypotheses use, and that can be unfolded for good. -/
private def predicatesOf (goal : MVarId) : MetaM (Array Ident) := goal.withContext do
  let env ← getEnv
  let used ← (← getLocalHyps).flatMapM fun h => return (← instantiateMVars (← inferType h)).getUsedConstants
  let isUnfoldable (info : ConstantInfo) :=
    let result := info.type.getForallBody
    info.isDefinition && !isTrusted env info.name && !isRecursive env info.name &&
      !(attachedModels env).contains info.name && (result.isProp || result.isConstOf ``Bool)
  let reached := used.toList.eraseDups.flatMap fun name => (closure env isUnfoldable name).toList
  return (reached.eraseDups.filter fun name => (env.find? name).any isUnfoldable).toArray.map mkCIdent

/-- Step 5. -/
private def finish (goal : MVarId) : ProveM Unit := do
  let predicates ← predicatesOf goal
  let mut tactics := #[
    -- With none of Lean's lemmas, `grind` ends soon. That is enough where the laws give the answer outright.
    ← `(tactic| grind only [= withoutMessage_ok, = withoutMessage_error, = withoutMessage_result_ok,
      = withoutMessage_result_error, = toPyErr_self]),
    ← `(tactic| simp_all [append_codePoints, Except.map, Except.isOk, Except.toBool, Except.toOption, ToPyErr.toPyErr,
      $[$predicates:ident],*] <;> first | omega | grind),
    ← `(tactic| grind [Except.isOk, Except.toBool])]
  if (← goal.getType).eq?.any (·.1.isAppOf ``List) then
    tactics := tactics.push (← `(tactic| apply List.ext_getElem? <;> grind))
  for tactic in tactics do
    if ← succeeds (runTactic goal tactic) then return
  throwError "no tactic proves the goal"

/-- Steps 2 to 5, for a goal that is about given arguments. -/
private def proveByCases (patterns : Array (Array Expr)) (goal : MVarId) : ProveM Unit := do
  let (_, goal) ← goal.intros
  for goal in ← splitArguments patterns goal deepestSplit do
    let calls ← comparedCalls goal
    let some call := calls[0]?.bind (← read).call? | throwError "the goal has no call"
    for goal in ← calls.foldlM (fun goals call => goals.flatMapM (splitOutcome call ·)) [goal] do
      finish (← instantiateLaws goal call)

/-- The function that gives the size of an argument, for the types that have one. -/
private def sizeFunction? (type : Expr) : MetaM (Option Expr) := withLocalDeclD `a type fun a => do
  let size ← match (← whnfR type).getAppFn.constName with
    | ``Nat => pure a
    | ``Int => mkAppM ``Int.natAbs #[a]
    | ``List => mkAppM ``List.length #[a]
    | ``Array => mkAppM ``Array.size #[a]
    | ``PyStr => mkAppM ``List.length #[← mkAppM ``PyStr.codePoints #[a]]
    | _ => return none
  mkLambdaFVars #[a] size

/-- Step 1. The other arguments may differ in the hypothesis of the induction. -/
private def byInduction (goal : MVarId) (arity index : Nat) : MetaM MVarId := goal.withContext do
  let outer ← getLCtx
  forallBoundedTelescope (← goal.getType) arity fun arguments conclusion => do
    let (argument, others) := (arguments[index]!, arguments.eraseIdxIfInBounds index)
    let type ← inferType argument
    let some size ← sizeFunction? type | throwError "the argument has no size"
    let motive ← mkLambdaFVars #[argument] (← mkForallFVars others conclusion)
    let rule := mkApp3 (mkConst ``induction_on_size) type motive size
    let step ← mkFreshExprMVarAt outer #[] (← Core.betaReduce (← inferType rule).bindingDomain!)
    goal.assign (← mkLambdaFVars arguments (mkAppN (mkApp2 rule step argument) others))
    return step.mvarId!

/-- Proves that the first unknowns agree, from the laws in the local context. -/
private def proveAgreement (goal : MVarId) (arity : Nat) : ProveM Unit := goal.withContext do
  let byLaw ← (← localLaws).mapM patternsOf
  let patterns := byLaw.flatten
  -- Induction is of use only on an argument in which two calls of one law differ.
  let varied ← forallBoundedTelescope (← goal.getType) arity fun arguments conclusion => do
    let some call := ((← read).callsIn conclusion.getForallBody)[0]? | return #[]
    (Array.range arity).filterM fun index => do
      let some position := call.args.idxOf? arguments[index]! | return false
      let differs := byLaw.any fun calls => calls.any (·[position]? != calls[0]![position]?)
      return differs && (← sizeFunction? (← inferType arguments[index]!)).isSome
  if varied.isEmpty then return ← proveByCases patterns goal
  for index in varied do
    if ← succeeds (do proveByCases patterns (← byInduction goal arity index)) then return
  throwError "no attempt proves the goal"

/-- A proposition in which each call stands by itself, with the state as its last argument. -/
private def withPlainCalls (p : Expr) : MetaM Expr := do
  let unfolded ← deltaExpand p [``EStateM.run, ``StateT.run, ``ExceptT.run, ``Id.run].contains
  Core.transform (← zetaReduce unfolded) (post := fun e => return .done e.cleanupAnnotations.headBeta)

/--
A proof, if one is found, that two sets of functions which meet the laws agree. It takes the first set, the second set,
the laws of the first and the laws of the second.
-/
def Specification.uniqueness? (specification : Specification) : TermElabM (Option Expr) := do
  let models := specification.models
  let statement ← withUnknowns models "₁" fun ones => withUnknowns models "₂" fun others => do
    let agree := specification.agree.beta #[ones[0]!, others[0]!]
    mkForallFVars (ones ++ others) (specification.assuming ones (specification.assuming others agree))
  let proof ← mkFreshExprSyntheticOpaqueMVar (← withPlainCalls statement)
  let (ones, goal) ← proof.mvarId!.introN models.size
  let (others, goal) ← goal.introN models.size
  let (_, goal) ← goal.introN (2 * specification.laws.size)
  let deadline := (← IO.getNumHeartbeats) + totalHeartbeats * 1000
  let context : Context := { ones := ones.map .fvar, others := others.map .fvar, deadline }
  unless ← (succeeds (proveAgreement goal specification.arity)).run context do return none
  instantiateMVars proof

end LeanDiff.Internal
