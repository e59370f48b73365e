import Lean.Meta.Eqns
import LeanDiff.Meta.Solve
import LeanDiff.Meta.Steps

/-! Takes a proposition apart into variables, hypotheses and a conclusion. -/

namespace LeanDiff.Internal
open Lean Meta

/-- An instance that decides a proposition by computing. -/
def decider? (p : Expr) : MetaM (Option Expr) := do
  let found ← tryCatchRuntimeEx (synthInstance? (mkApp (mkConst ``Decidable) p)) fun _ => pure none
  let env ← getEnv
  let isClassical (name : Name) := name == ``Classical.propDecidable || isNoncomputable env name
  return found.filter (!·.getUsedConstants.any isClassical)

/-- The instance of `PyType` for a variable's type. -/
def pyTypeOf? (type : Expr) : MetaM (Option Expr) := do
  if type.hasFVar || (← getLevel type).normalize != 1 then return none
  [type, ← unfoldUserDefinitions type].findSomeM? fun type => synthInstance? (mkApp (mkConst ``PyType) type)

/--
Shows a proposition's outermost connective. One of the user's own stays folded if it is recursive,
or if the user says how to decide it.
-/
partial def expose (p : Expr) : MetaM Expr := do
  let p := p.cleanupAnnotations.headBeta
  if let .letE _ _ value body _ := p then return ← expose (body.instantiate1 value)
  if let some (_, a, b) := p.ne? then return mkNot (← mkEq a b)
  if let some (type, a, b) := p.eq? then
    if type.isProp then return mkIff a b
    if ← isLazyType type then return ← equalAtEachStep a b
    if let .forallE name domain _ _ ← whnf type then
      return ← withLocalDeclD name domain fun x => do mkForallFVars #[x] (← mkEq (mkApp a x) (mkApp b x))
  let env ← getEnv
  let .const name levels := p.getAppFn | return p
  let some info@(.defnInfo _) := env.find? name | return p
  if isTrusted env name || isRecursive env name || isMatcherCore env name || (← decider? p).isSome then return p
  expose ((← instantiateValueLevelParams info levels).beta p.getAppArgs)

/-- Variables and hypotheses, as local declarations. -/
abbrev Binders := Array Expr

/-- A Lean term with gaps: a variable's value, or `none` for a proof that is found by computing. -/
abbrev Script := Array (String ⊕ Option Expr)

variable {m : Type → Type} {α : Type} [Monad m] [MonadControlT MetaM m] [MonadLiftT MetaM m]

mutual

/--
Goes on with a term of `type`, made of new binders, and with its script. A conjunction, an
existence and a structure with no Python form come in parts. A type is `Int`, as in a model.
-/
partial def assume [Inhabited (m α)] (name : Name) (type : Expr) (binders : Binders)
    (k : Expr → Script → Binders → m α) : m α := do
  if type.isSort && !type.isProp then return ← k (mkConst ``Int) #[.inl "Int"] binders
  if (← (isClass? type : MetaM _)).isSome then
    let found ← (decider? <$> type.app1? ``Decidable).getD (synthInstance? type)
    if let some found := found then return ← k found #[.inl "inferInstance"] binders
  let isHypothesis ← (isProp type : MetaM _)
  let type ← if isHypothesis then (expose type : MetaM _) else pure type.cleanupAnnotations
  let folded ← if isHypothesis then pure type else (whnfR type : MetaM _)
  let env ← (getEnv : MetaM _)
  if let .const head levels := folded.getAppFn then
    let hasParts ← if isHypothesis then pure (head == ``And || head == ``Exists)
      else pure (isStructure env head && ![``Fin, ``PyLazy].contains head && (← (pyTypeOf? type : MetaM _)).isNone)
    if let (true, some (.inductInfo { ctors := [ctor], .. })) := (hasParts, env.find? head) then
      let name := if head == ``Exists && folded.appArg!.isLambda then folded.appArg!.bindingName! else name
      return ← assumeFields (head == ``Exists) name (mkAppN (.const ctor levels) folded.getAppArgs) #[] binders k
  withLocalDeclD name type fun x => k x #[.inr (if isHypothesis then none else some x)] (binders.push x)

private partial def assumeFields [Inhabited (m α)] (isExistence : Bool) (name : Name) (made : Expr) (script : Script)
    (binders : Binders) (k : Expr → Script → Binders → m α) : m α := do
  let isFirst := script.isEmpty
  let .forallE field type _ _ ← (inferType made : MetaM _)
    | k made (script.push (.inl (if isFirst then "⟨⟩" else "⟩"))) binders
  let fieldName := if !isExistence then name.eraseMacroScopes ++ field.eraseMacroScopes
    else if isFirst then name else `h
  assume fieldName type.headBeta binders fun value part binders =>
    let script := script.push (.inl (if isFirst then "⟨" else ", ")) ++ part
    assumeFields isExistence name (mkApp made value) script binders k

end

/-- Goes on with what is left of `p` once all that it takes is assumed, and with the script of those arguments. -/
partial def assumeAll [Inhabited (m α)] (p : Expr) (binders : Binders) (k : Expr → Script → Binders → m α)
    (script : Script := #[]) : m α := do
  let p ← (expose p : MetaM _)
  let .forallE name type body _ := p | k p script binders
  assume name type binders fun value part binders =>
    assumeAll (body.instantiate1 value) binders k (script ++ #[.inl " ("] ++ part ++ #[.inl ")"])

/-- An inductive proposition as the ways in which it can hold. -/
private def inversionOf (p : Expr) (info : InductiveVal) : MetaM Expr := do
  let (params, indices) := (p.getAppArgs.extract 0 info.numParams, p.getAppArgs.extract info.numParams)
  info.ctors.foldrM (init := mkConst ``False) fun ctor others => do
    let type ← inferType (mkAppN (.const ctor p.getAppFn.constLevels!) params)
    let never ← forallTelescope type fun fields result => do
      let patterns := result.getAppArgs.extract info.numParams
      let equations ← (indices.zip patterns).mapM fun (index, pattern) => mkEq index pattern
      mkForallFVars fields (← mkArrowN equations (mkConst ``False))
    return mkOr (mkNot never) others

/-- What a named proposition stands for, with its recursion left as it is. -/
def definitionOf? (p : Expr) : MetaM (Option Expr) := do
  let .const name levels := p.getAppFn | return none
  if let .inductInfo info ← getConstInfo name then return ← inversionOf p info
  let some equation ← getUnfoldEqnFor? name (nonRec := true) | unfoldDefinition? p
  let equation ← inferType (.const equation levels)
  let arity := min equation.getForallArity p.getAppNumArgs
  let some (_, _, body) := (← instantiateForall equation (p.getAppArgs.extract 0 arity)).eq? | return none
  return body.beta (p.getAppArgs.extract arity)

end LeanDiff.Internal
