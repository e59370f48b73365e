import LeanDiff.Lazy
import LeanDiff.Meta.Property

/-!
`determines% f [p, q]`: the proposition that `f` is the only function which meets `p` and `q`.

Take a model `half`, with the domain `n ≤ 100`, and a theorem `p : ∀ n, double (half n) ≤ n` that
calls the model `double` too. Then `determines% half [p]` is

    ∀ half' double', (∀ n, double' (half' n) ≤ n) → ∀ n, n ≤ 100 → half' n = half n

Every model in the statements becomes an unknown function, so that nothing is known of it but what
they say. The term is marked with the names that it was made from. The mark proves nothing: an audit
makes the term again from those names, and has the kernel check the user's proof against that.
-/

namespace LeanDiff.Internal
open Lean Meta Elab

/-- The names that `determines%` is given. -/
structure Determination where
  model : Name
  statements : Array Name

private def Determination.mark (determination : Determination) (p : Expr) : Expr :=
  let statements := determination.statements.toList.map fun name => (`determinedBy, DataValue.ofName name)
  .mdata ⟨(`determines, .ofName determination.model) :: statements⟩ p

/-- The names with which a proposition, or the definition that it names, says that it was made. -/
partial def determinationOf? (env : Environment) (p : Expr) : Option Determination :=
  match p with
  | .mdata ⟨(`determines, .ofName model) :: statements⟩ _ =>
    let name? | (_, DataValue.ofName name) => some name | _ => none
    some { model, statements := statements.toArray.filterMap name? }
  | .mdata _ inner | .forallE _ _ inner _ | .lam _ _ inner _ => determinationOf? env inner
  | _ => do
    let name ← p.getAppFn.constName?
    guard (!isRecursive env name)
    determinationOf? env (← userDefinition? env name).value

/-- A declaration at the universe levels at which its type parameters can be `Int`. -/
def constantAtInt (name : Name) : CoreM Expr := do
  let (env, info) := (← getEnv, ← getConstInfo name)
  let stated := if info.type.isProp then info.value?.getD info.type else spelledOut env info.type
  return mkConst name (info.levelParams.map (levelOfInt stated))

/-- The proposition that a theorem proves, or that a `def P : Prop` names. -/
def propositionOf (name : Name) : MetaM Expr := do
  let constant ← constantAtInt name
  let type ← inferType constant
  if type.getForallBody.isProp then
    return ← forallTelescope type fun variables _ => mkForallFVars variables (mkAppN constant variables)
  unless ← isProp type do throwError "{privateToUserName name} is not a statement"
  return type

/-- Those of `models` that a term depends on in any way, be it only through the type of a proof in it. -/
private partial def modelsBehind (env : Environment) (models : NameSet) (e : Expr) : Array Name :=
  (e.getUsedConstants.foldl visit {}).toArray.filter models.contains
where
  visit (seen : NameSet) (name : Name) : NameSet :=
    if seen.contains name || isTrusted env name then seen else
    let used := match env.find? name with
      | some (.thmInfo info) => info.type.getUsedConstants
      | some info => if models.contains name then #[] else info.getUsedConstantsAsSet.toArray
      | none => #[]
    used.foldl visit (seen.insert name)

/-- The field, if a term takes one from a structure that is written out. -/
private def projected? (e : Expr) : MetaM (Option Expr) := do
  let some function := e.getAppFn.constName? | return none
  let some info ← getProjectionFnInfo? function | return none
  let args := e.getAppArgs
  let some whole := args[info.numParams]?.filter (·.isAppOf info.ctorName) | return none
  let some field := whole.getAppArgs[info.numParams + info.i]? | return none
  return field.beta (args.extract (info.numParams + 1))

/-- A proposition with the user's definitions that call a model unfolded, but for the recursive ones. -/
def withModelsShown (models : NameSet) (p : Expr) : MetaM Expr := do
  let env ← getEnv
  let unfold (e : Expr) : MetaM TransformStep := do
    let .const name levels := e.getAppFn | return .continue
    let some info@(.defnInfo definition) := env.find? name | return .continue
    if isTrusted env name || models.contains name || isRecursive env name then return .continue
    if (modelsIn env models definition.value).isEmpty then return .continue
    return .visit ((← instantiateValueLevelParams info levels).beta e.getAppArgs)
  Core.transform p unfold fun e => return .done ((← projected? e).getD e.headBeta)

/-- What some statements say of unknown functions, and what it is for one of those to be the model. -/
structure Specification where
  /-- The models that the statements call. The first is the one that is to be determined. -/
  models : Array Expr
  /-- Each statement's name, with what it says as a function of the unknowns. -/
  laws : Array (Name × Expr)
  /-- The relation between two functions that are equal on the first model's domain, messages aside. -/
  agree : Expr
  /-- How many arguments `agree` quantifies over. -/
  arity : Nat

/-- Goes on with an unknown function for each of some models, named after it with a suffix. -/
def withUnknowns [Inhabited α] (models : Array Expr) (suffix : String) (k : Array Expr → MetaM α) : MetaM α := do
  let declarations ← models.mapM fun model => do
    return (Name.mkSimple (model.constName!.eraseMacroScopes.getString! ++ suffix), ← inferType model)
  withLocalDeclsDND declarations k

/-- A statement as a function of the models that it calls. It fails if anything of a model would be left in it. -/
private def abstractModels (attached : NameSet) (models : Array Expr) (name : Name) (p : Expr) : MetaM Expr :=
  withUnknowns models "'" fun unknowns => do
    let env ← getEnv
    let law := p.replace fun e => do unknowns[← models.findIdx? (e.isConstOf ·.constName!)]?
    for used in law.getUsedConstants do
      if let some model := (modelsBehind env attached (mkConst used))[0]? then
        throwError "{privateToUserName name} speaks of {privateToUserName model} inside {privateToUserName used}, \
          where no other function can take its place"
    unless ← isTypeCorrect law do
      throwError "{privateToUserName name} makes no sense for other functions than the models: \
        a proof or a type in it depends on one"
    mkLambdaFVars unknowns law

/--
The function that takes the messages out of a value, if its type has any. Of a `PyLazy` it keeps one step, whose number
is the `state`.
-/
private partial def messageRemover? (state type : Expr) : MetaM (Option Expr) := do
  let type ← whnf type
  let remover (remove : Expr → MetaM Expr) : MetaM (Option Expr) :=
    withLocalDeclD `outcome type fun outcome => do observing? (mkLambdaFVars #[outcome] (← remove outcome))
  let isException (error : Expr) := Option.isSome <$> synthInstance? (mkApp (mkConst ``ToPyErr) error)
  match type.getAppFnArgs with
  | (``PyIter, _) => remover (mkAppM ``PyIter.withoutMessage #[·])
  | (``PyLazy, _) => remover (mkAppM ``PyLazy.withoutMessage #[·, state])
  | (``Array, #[.const ``PyErr _]) => remover (mkAppM ``Array.map #[mkConst ``PyErr.cls, ·])
  | (``EStateM.Result, #[error, _, _]) =>
    if ← isException error then remover (mkAppM ``EStateM.Result.withoutMessage #[·]) else return none
  | (``Except, #[error, value]) =>
    unless ← isException error do return none
    let inner ← messageRemover? state value
    remover fun outcome => do
      mkAppM ``Except.withoutMessage #[← inner.elim (pure outcome) (mkAppM ``Except.map #[·, outcome])]
  | (``Prod, #[first, second]) =>
    let (left, right) := (← messageRemover? state first, ← messageRemover? state second)
    if left.isNone && right.isNone then return none
    remover fun pair => do
      let field (index : Name) (remove : Option Expr) : MetaM Expr := do
        let field ← mkAppM index #[pair]
        return remove.elim field (·.beta #[field])
      mkAppM ``Prod.mk #[← field ``Prod.fst left, ← field ``Prod.snd right]
  | _ => return none

/-- Runs an action of a model's monad on a state, and with no warnings so far. Any other value is left as it is. -/
private partial def outcomeOf (action state : Expr) (type : Expr) : MetaM Expr := do
  let run (function : Name) (args : Array Expr) : MetaM Expr := do
    let ran ← mkAppM function (#[← mkExpectedTypeHint action type] ++ args)
    let ran := ran.replace fun e => guard (e.isAppOfArity ``id 2 && e.appArg! == action) *> some action
    outcomeOf ran state (← inferType ran)
  match (← whnfR type).getAppFnArgs with
  | (``EStateM, _) => run ``EStateM.run #[state]
  | (``ExceptT, _) => run ``ExceptT.run #[]
  | (``Id, _) => run ``Id.run #[]
  | (``StateT, #[.app (.const ``Array _) (.const ``PyErr _), _, _]) =>
    run ``StateT.run #[← mkArrayLit (mkConst ``PyErr) []]
  | (``StateT, _) => run ``StateT.run #[state]
  | _ => return if (← whnf type).isForall then mkApp action state else action

/-- That the arguments are in the domain of a definition, under any of the `@[model]`s that it has. -/
private def inDomain? (model : Name) (arguments : Array Expr) : MetaM (Option Expr) := do
  let attached := (modelsExt.getState (← getEnv)).filter (·.name == model)
  let some domains := attached.mapM (·.domain) | return none
  let conditions ← domains.mapM fun (domain, _) => do
    let test := domain.beta arguments
    if test.isAppOfArity ``decide 2 then pure test.appFn!.appArg! else mkEq test (toExpr true)
  return conditions.back?.map (conditions.pop.foldr mkOr ·)

/-- That an argument is left out only if the next is too. Python has no call in which it is otherwise. -/
private def omittedLast (arguments : Array Expr) : MetaM (Array Expr) := do
  let isOmitted? (argument : Expr) : OptionT MetaM Expr := do
    let some type := (← whnfR (← inferType argument)).app1? ``PyOptional | failure
    mkEq argument (mkApp (mkConst ``PyOptional.omitted) type)
  (arguments.zip (arguments.extract 1)).filterMapM fun (argument, next) => OptionT.run do
    mkArrow (← isOmitted? argument) (← isOmitted? next)

/-- `Specification.agree` and `Specification.arity`. -/
private def agreement (model : Name) : TermElabM (Expr × Nat) := withApplied model fun applied => do
  let #[type, _, _, call, state] := applied.outcome.getAppArgs | unreachable!
  let arguments := applied.arguments.map (·.var)
  let functionType ← inferType call.getAppFn
  withLocalDeclsDND #[(`one, functionType), (`other, functionType)] fun functions => do
    let outcomes ← functions.mapM fun function => do
      let outcome ← outcomeOf (mkAppN function call.getAppArgs) state type
      return (← messageRemover? state (← inferType outcome)).elim outcome (·.beta #[outcome])
    let equal ← mkEq outcomes[0]! outcomes[1]!
    let onDomain ← mkArrowN ((← omittedLast arguments) ++ (← inDomain? model arguments).toArray) equal
    return (← instantiateMVars (← mkLambdaFVars functions (← mkForallFVars arguments onDomain)), arguments.size)

/-- The specification that a determination speaks of. -/
def Determination.specification (determination : Determination) : TermElabM Specification := do
  let attached := attachedModels (← getEnv)
  unless attached.contains determination.model do
    throwError "{privateToUserName determination.model} is not a model"
  let propositions ← determination.statements.mapM fun name => do withModelsShown attached (← propositionOf name)
  let called := propositions.flatMap (·.getUsedConstants) |>.filter attached.contains
  let models ← (determination.model :: called.toList).eraseDups.toArray.mapM (constantAtInt ·)
  let laws ← (determination.statements.zip propositions).mapM fun (name, p) =>
    return (name, ← abstractModels attached models name p)
  let (agree, arity) ← agreement determination.model
  return { models, laws, agree, arity }

/-- That some functions meet the laws only if a conclusion holds. Each hypothesis is named after its statement. -/
def Specification.assuming (specification : Specification) (functions : Array Expr) (conclusion : Expr) : Expr :=
  specification.laws.foldr (init := conclusion) fun (name, law) rest =>
    .forallE (.mkSimple name.eraseMacroScopes.getString!) (law.beta functions) rest .default

/-- That whatever meets the laws is the first model. -/
def Specification.determines (specification : Specification) : MetaM Expr :=
  withUnknowns specification.models "'" fun unknowns => do
    let agrees := specification.agree.beta #[unknowns[0]!, specification.models[0]!]
    let p ← mkForallFVars unknowns (specification.assuming unknowns agrees)
    -- Default values are of no use in a proof, and get in the way of tactics.
    Core.transform p (post := fun e => return .done e.consumeTypeAnnotations)

/--
`determines% f [p, q]` says that every function which meets the statements `p` and `q` equals the model `f` on its
domain, messages aside. Prove it, mark it `@[property]`, and `leandiff audit` reports the model as determined.
-/
elab "determines% " model:ident " [" statements:ident,* "]" : term => do
  let determination : Determination := {
    model := ← realizeGlobalConstNoOverloadWithInfo model
    statements := ← statements.getElems.mapM (realizeGlobalConstNoOverloadWithInfo ·) }
  return determination.mark (← (← determination.specification).determines)

end LeanDiff.Internal
