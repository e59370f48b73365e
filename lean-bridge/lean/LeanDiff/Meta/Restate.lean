import LeanDiff.Meta.Redirect

/-!
Finds the statements that only say a model's definition again. Such a statement tells every mutant
from the model, and would be as easy to prove of any of them.

A statement restates a definition if it has a call of the model, and also a copy of what the
definition gives for that call. How it relates the two makes no difference. Take

    def count (xs : List Int) (x : Int) := xs.foldl (fun n y => if y = x then n + 1 else n) 0

and a `reference` with the same body. Then `count xs x ≤ reference xs x` restates it, and so does
`¬ reference xs x < count xs x`. But `count (xs ++ ys) x = count xs x + count ys x` has no copy.
-/

namespace LeanDiff.Internal
open Lean Meta

/-- A term that a model's definition gives for a call. -/
private structure Original where
  term : Expr
  /-- Whether it is the whole outcome, and not just the value that is returned, or a field of that. -/
  isWhole : Bool

/-- The terms that a definition's body can return, by `pure` or `.ok`. -/
private partial def returnedBy (e : Expr) : Array Expr :=
  match e with
  | .lam _ _ body _ | .mdata _ body => returnedBy body
  | .letE _ _ value body _ => returnedBy (body.instantiate1 value)
  | .app .. =>
    if e.isAppOfArity ``Pure.pure 4 || e.isAppOfArity ``Except.ok 3 then
      if e.appArg!.isAppOf ``PUnit.unit || e.appArg!.isAppOf ``Unit.unit then #[] else #[e.appArg!]
    else if e.isHeadBetaTarget then returnedBy e.headBeta
    else e.getAppArgs.flatMap returnedBy
  | _ => #[]

/-- Whether a term is one operation of Lean's own on variables, as `a + b` is. Anyone may write that by chance. -/
private def isThin (env : Environment) (e : Expr) : Bool :=
  e.getAppFn.constName?.all (isTrusted env) && e.getAppArgs.all fun arg => arg.isFVar || !arg.hasFVar

/-- A term with each field of an object's state taken for a variable, which to a statement it is. -/
private def withFieldsAsVariables (e : Expr) : MetaM Expr :=
  Meta.transform e fun part => do
    let isProjection := part.getAppFn.constName?.any (← getEnv).isProjectionFn && part.isApp
    let whole := if part.isProj then part.projExpr! else if isProjection then part.appArg! else part
    if whole == part || !whole.isFVar then return .continue
    return if (← objectIn? (← inferType whole)).isSome then .done whole else .continue

/-- The value of one of the user's definitions on some arguments, unless it is recursive or a model. -/
private def unfoldHelper? (models : NameSet) (e : Expr) : MetaM (Option Expr) := do
  let env ← getEnv
  let .const name levels := e.getAppFn | return none
  let some info@(.defnInfo _) := env.find? name | return none
  if isTrusted env name || isRecursive env name || isMatcherCore env name || models.contains name then return none
  return (← instantiateValueLevelParams info levels).beta e.getAppArgs

/-- A term with its `let`s written out, and with the user's definitions at its head unfolded. -/
private partial def unwrapped (e : Expr) : MetaM Expr := do
  let e ← zetaReduce e.consumeMData
  (← unfoldHelper? {} e).elim (pure e) unwrapped

/--
The fields of a tuple or another structure, but for those that hand on a part of the arguments with little change, as
`step.getD 1` does.
-/
private partial def computedFields (value : Expr) : MetaM (Array Expr) := do
  let env ← getEnv
  let some (.ctorInfo constructor) := value.getAppFn.constName?.bind env.find? | return #[]
  unless isStructure env constructor.induct do return #[]
  -- No caller sees the fields of an object's state, so `(new xs).length = xs.length` says more than any one definition.
  if (← objectIn? (← inferType value)).isSome then return #[]
  let isPassedOn (field : Expr) := field.isFVar || field.getAppFn.constName?.any fun name =>
    (env.getProjectionFnInfo? name).any (!·.fromClass) && field.getAppArgs.back?.any (·.isFVar)
  let isSlight (field : Expr) := isThin env field && value.hasAnyFVar (!field.containsFVar ·)
  let fields := value.getAppArgs.extract constructor.numParams
  let fields := fields.filter fun field => !isPassedOn field && !isSlight field
  return fields ++ (← fields.flatMapM computedFields)

/-- What the equations of a recursive model give for a call, where that is in terms of another call. -/
private def recursiveSteps (model : Name) (call : Expr) : MetaM (Array Expr) := do
  unless isRecursive (← getEnv) model do return #[]
  ((← getEqnsFor? model).getD #[]).filterMapM fun name => withNewMCtxDepth do
    let (_, _, equation) ← forallMetaTelescope (← inferType (← mkConstWithFreshMVarLevels name))
    let some (_, left, right) := equation.eq? | return none
    unless ← withTransparency .instances (isDefEq left call) do return none
    let right ← instantiateMVars right
    return if right.hasMVar || (callsIn {model} right).isEmpty then none else some right

/-- All that a model's definition gives for a call. -/
private def originalsOf (model : Name) (call : Expr) : MetaM (Array Original) := do
  let env ← getEnv
  let some body ← definitionOf? call | return #[⟨call, true⟩]
  let inner ← unwrapped body
  let tested := if inner.isAppOfArity ``decide 2 then #[inner.appFn!.appArg!].filter (!isThin env ·) else #[]
  let wholes := #[call, body, inner] ++ tested ++ (← recursiveSteps model call)
  -- One value among several is a case of what the documentation says, unless a recursive helper makes it.
  let returned := returnedBy body
  let values := returned.filter fun value => returned.all (· == value) || value.getUsedConstants.any (isRecursive env)
  let values ← (values.filter fun value => !value.isFVar && !value.hasLooseBVars).mapM unwrapped
  let parts := values ++ (← (values.push inner).flatMapM computedFields)
  let originals := wholes.toList.eraseDups.toArray.map (Original.mk · true) ++ parts.map (Original.mk · false)
  return originals.filter (·.term.hasFVar)

/-- Whether a test succeeds within 2,000 heartbeats. Terms that are alike are seen to be so at once. -/
private def soonHolds (test : MetaM Bool) : MetaM Bool :=
  tryCatchRuntimeEx (withCurrHeartbeats <| withTheReader Core.Context ({ · with maxHeartbeats := 2000000 }) test)
    fun _ => pure false

/-- Whether two calls are of recursive functions that have the same equations, once their arguments are reordered. -/
private def isReordered (original copy : Expr) : MetaM Bool := do
  let env ← getEnv
  let (.const function _, .const other _) := (original.getAppFn, copy.getAppFn) | return false
  unless function != other && isRecursive env function && isRecursive env other do return false
  let arity := original.getAppNumArgs
  let some order := copy.getAppArgs.mapM original.getAppArgs.idxOf? | return false
  let some equations ← getEqnsFor? function | return false
  soonHolds <| equations.allM fun name => do
    let equation ← inferType (.const name original.getAppFn.constLevels!)
    let renamed ← Core.transform equation (post := fun e => do
      unless e.isAppOfArity function arity do return .done e
      return .done (mkAppN copy.getAppFn (order.map (e.getArg! ·))))
    forallTelescope renamed fun _ renamed => do
      let some (_, left, right) := renamed.eq? | return false
      isDefEq ((← definitionOf? left).getD left) right

/-- Whether a call's arguments are distinct variables, so that it stands for every call. -/
private def isGeneral (call : Expr) : MetaM Bool := do
  let arguments ← call.getAppArgs.filterM fun arg => do
    let type ← inferType arg
    let isWarnings := type.isAppOfArity ``Array 1 && type.appArg!.isConstOf ``PyErr
    return !type.isSort && !isWarnings && (← isClass? type).isNone
  return arguments.all (·.isFVar) && arguments.toList.eraseDups.length = arguments.size

/-- The search of a proposition for a copy of what a definition gives for one call. -/
private structure Search where
  models : NameSet
  model : Name
  call : Expr
  isGeneral : Bool
  originals : Array Original

private def Search.isCopy (search : Search) (original copy : Expr) : MetaM Bool := do
  let env ← getEnv
  if copy.isAppOf search.model || original.hasAnyFVar (!copy.containsFVar ·) then return false
  unless ← soonHolds (do isDefEq (← inferType original) (← inferType copy)) do return false
  -- `s.length = s.toList.length` holds by computing, and yet it only relates two methods of an object.
  let isOfObject ← copy.getUsedConstants.anyM fun name => do
    let .forallE _ first _ _ := (← getConstInfo name).type | return false
    pure (name != search.model && search.models.contains name) <&&> Option.isSome <$> objectIn? first
  if isOfObject then return false
  let callsModel (e : Expr) := !(modelsIn env {search.model} e).isEmpty
  if callsModel copy then
    -- `f x + 0` computes to `f x`, and is no copy. Only a step of a recursion is.
    if original == search.call || !callsModel original then return false
    return meaningOf env {} original == meaningOf env {} copy ||
      (← soonHolds (withTransparency .instances (isDefEq original copy)))
  if meaningOf env {} original == meaningOf env {} copy then return true
  -- A special case, such as `total [x] = x`, may well hold by computing.
  pure search.isGeneral <&&> soonHolds (isDefEq original copy) <||> isReordered original copy

/--
Whether a term has a copy. A guard is a proposition about the call's arguments alone, as `a + b < 256` is in
`a + b < 256 → (add a b).isOk`. It may have the value that is returned, or a thin body, without saying what the call
gives.
-/
private partial def Search.findsIn (search : Search) (inGuard : Bool) (e : Expr) :
    StateRefT (Std.HashSet (Expr × Bool)) MetaM Bool := do
  if !e.hasFVar || e.isFVar || e.isAppOf search.model || (← get).contains (e, inGuard) then return false
  modify (·.insert (e, inGuard))
  let env ← getEnv
  let isOfArguments := !e.hasLooseBVars && !e.hasAnyFVar (!search.call.containsFVar ·)
  if ← pure isOfArguments <&&> isProof e then return false
  let inGuard ← pure inGuard <||> pure (isOfArguments && (callsIn search.models e).isEmpty) <&&> isProp e
  let counts (original : Original) : MetaM Bool := do
    if original.term.isFVar then return false
    if !inGuard then return true
    let isTest := (← inferType original.term).isConstOf ``Bool
    return original.isWhole && (isTest || !isThin env (← withFieldsAsVariables (← unwrapped original.term)))
  let isCopy (original : Original) := counts original <&&> search.isCopy original.term e
  if ← pure isOfArguments <&&> search.originals.anyM (isCopy ·) then return true
  -- A model that returns its argument has a variable for its body. Only an equation makes a copy of that.
  let isOwnBody (side : Expr) := search.isGeneral && search.originals.any (·.term == side)
  if (sidesOf e).any fun (left, right) => left == search.call && isOwnBody right && right != left then return true
  let parts := match e with
    | .app .. => e.getAppArgs.push e.getAppFn
    | .lam _ type body _ | .forallE _ type body _ => #[type, body]
    | .letE _ _ value body _ => #[body.instantiate1 value]
    | .mdata _ inner | .proj _ _ inner => #[inner]
    | _ => #[]
  (parts ++ (← unfoldHelper? search.models e).toArray).anyM (search.findsIn inGuard)

/-- Whether a proposition has a copy of what a model's definition gives for a call. -/
private def hasCopy (models : NameSet) (p call : Expr) : MetaM Bool := do
  let model := call.getAppFn.constName!
  let search : Search := { models, model, call, isGeneral := ← isGeneral call, originals := ← originalsOf model call }
  (search.findsIn false p).run' {}

/-- Whether a proposition uses one of the user's functions that is a model over again, on whatever arguments. -/
private def usesCopyOf (models : NameSet) (p : Expr) (model : Name) : MetaM Bool := do
  let env ← getEnv
  let isHelper (info : ConstantInfo) := info.isDefinition && !isTrusted env info.name && !models.contains info.name
  let reached := p.getUsedConstants.flatMap (closure env isHelper · |>.toArray)
  reached.toList.eraseDups.anyM fun name => do
    -- A field is no copy of the method that returns it, unless the two are related, which `hasCopy` finds.
    if env.isProjectionFn name then return false
    unless (env.find? name).any isHelper && (modelsIn env models (mkConst name)).isEmpty do return false
    soonHolds <| withNewMCtxDepth do
      let (original, copy) := (← mkConstWithFreshMVarLevels model, ← mkConstWithFreshMVarLevels name)
      let type ← inferType original
      unless (← whnf type).isForall && (← isDefEq type (← inferType copy)) do return false
      pure (meaningOf env {} original == meaningOf env {} copy) <||> isDefEq original copy

/-- A proposition in which each equation between functions is one between their values. -/
private def pointwise (p : Expr) : MetaM Expr :=
  Meta.transform p fun e => do
    let some (type, left, right) := e.eq? | return .continue
    let .forallE name domain _ _ ← whnf type | return .continue
    withLocalDeclD name domain fun x => do
      return .visit (← mkForallFVars #[x] (← mkEq (left.beta #[x]) (right.beta #[x])))

/--
A model whose definition a proposition restates. `subject` counts as called wherever another model is: if `f x = g x`
is one statement, then `g x = …` with the body of `f` is no better than `f x = …`.
-/
partial def restatedIn? (models : NameSet) (subject : Name) (p : Expr) : MetaM (Option Name) := do
  let copied ← (#[subject] ++ modelsIn (← getEnv) models p).findM? (usesCopyOf models p)
  if copied.isSome then return copied
  (inScope (← pointwise p) fun _ => true).run
where
  /-- Looks at the calls that have just come into scope, and then under each binder. -/
  inScope (p : Expr) (isNew : Expr → Bool) : OptionT MetaM Name := do
    for call in callsIn models p do
      if call.hasLooseBVars || !isNew call then continue
      if ← hasCopy models p call then return call.getAppFn.constName!
      if call.isAppOf subject then continue
      let detour := mkAppN (← mkConstWithLevelParams subject) call.getAppArgs
      if ← isTypeCorrect detour <&&> (do isDefEq (← inferType detour) (← inferType call)) then
        if ← hasCopy models (p.replace fun e => guard (e == call) *> some detour) detour then return subject
    underBinders p
  underBinders (e : Expr) : OptionT MetaM Name := do
    guard ((callsIn models e).any (·.hasLooseBVars))
    match e with
    | .lam name type body info | .forallE name type body info =>
      underBinders type <|> withLocalDecl name info type fun x => inScope (body.instantiate1 x) x.occurs
    | .letE _ _ value body _ => inScope (body.instantiate1 value) fun _ => true
    | .app function argument => underBinders function <|> underBinders argument
    | .mdata _ inner | .proj _ _ inner => underBinders inner
    | _ => failure

/-- Whether a conclusion, given its hypotheses, only restates the definition of a model. -/
def restates (standIn : StandIn) (hypotheses : Array Expr) (conclusion : Expr) : MetaM Bool := do
  let models := attachedModels (← getEnv)
  Option.isSome <$> restatedIn? models standIn.model.name (← mkArrowN hypotheses conclusion)

end LeanDiff.Internal
