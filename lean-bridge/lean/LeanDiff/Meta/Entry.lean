import Lean.Elab.Command
import LeanDiff.Shape

/-! Reads a model's type, and builds the function through which the host calls it. -/

namespace LeanDiff.Internal
open Lean Meta Elab

/-- Whether a declaration ships with Lean or with this library. -/
def isTrusted (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun index =>
    [`Init, `Std, `Lean, `Lake, `LeanDiff].contains env.header.modules[index]!.module.getRoot

/-- Replaces the user's own non-recursive definitions by their values. -/
def unfoldUserDefinitions (e : Expr) : MetaM Expr := do
  let env ← getEnv
  Core.transform e fun e => do
    let .const name levels := e.getAppFn | return .continue
    let some info@(.defnInfo _) := env.find? name | return .continue
    let recursive := env.contains (Compiler.mkUnsafeRecName name) || info.isUnsafe || info.isPartial
    if isTrusted env name || recursive || isMatcherCore env name then return .continue
    return .visit ((← instantiateValueLevelParams info levels).beta e.getAppArgs)

/-- One argument of the callable. -/
structure Argument where
  /-- The local variable that stands for it. -/
  var : Expr
  /-- Its type, unfolded as far as `pyType` needed. -/
  type : Expr
  /-- Its instance of `PyType`. -/
  pyType : Expr
  /-- The name by which it is passed as a keyword. It is empty for the state, and where the model gives none. -/
  name : String
  /-- Its default, which may mention the variables before it. -/
  default? : Option Expr
  /-- Whether its type is `PyArgs`. -/
  isStarred : Bool

/-- A model applied to variables. -/
structure Applied where
  /-- The state, if there is one, and then the explicit arguments. -/
  arguments : Array Argument
  hasState : Bool
  /-- A `PyOutcome` that mentions the variables. -/
  outcome : Expr
  /-- The `PyForm` of the returned value. -/
  resultForm : Expr
  /-- What it returns, once it has all its arguments. -/
  resultType : Expr

private def instanceOf? (type : Expr) : MetaM (Option Expr) := do
  if ← isTypeCorrect type then synthInstance? type else return none

private def mkArgument (model : Name) (position : Nat) (var : Expr) (isState : Bool) : MetaM Argument := do
  let annotated ← inferType var
  let declared := annotated.cleanupAnnotations
  let unfolded ← unfoldUserDefinitions declared
  let name := match ← var.fvarId!.getUserName with
    | .str .anonymous text => if isState then "" else text
    | _ => ""
  -- A `PyOptional` that is left out is `.omitted`, whatever its default.
  let default? := annotated.consumeMData.getOptParamDefault?.filter fun _ => !unfolded.isAppOf ``PyOptional
  for type in [declared, unfolded] do
    if type.hasFVar then continue
    if let some pyType ← instanceOf? (mkApp (mkConst ``PyType) type) then
      return { var, type, pyType, name, default?, isStarred := unfolded.isAppOf ``PyArgs }
  throwError "model {model}: argument {position} has type {declared}, which has no Python form\n  \
    use a type that has one, add `deriving PyType` to your own, or see docs/models.md#types"

/--
Whether an instance of `PyShape` takes a function type for that of a callback which is returned. Its arguments are
the model's own instead, even behind an `abbrev`. An instance of the user's has the last word.
-/
private def returnsCallback (type state shape : Expr) : MetaM Bool := do
  unless state.isConstOf ``PyNoState && (← whnfR type).isForall do return false
  let env ← getEnv
  let isOurs (e : Expr) := e.getAppFn.constName?.any (isTrusted env)
  return type.isForall || isOurs shape && isOurs shape.appArg!

/-- The instance of `PyShape` for a return type, with the type it is for and its state. -/
private def shapeOf? (declared : Expr) : MetaM (Option (Expr × Expr × Expr)) := do
  let unfolded ← unfoldUserDefinitions declared
  -- The one function type that is a shape is `σ → Except ε α × σ`.
  if declared.isForall && !unfolded.bindingBody!.cleanupAnnotations.isAppOf ``Prod then return none
  for type in [declared, unfolded] do
    let state ← mkFreshExprMVar (mkSort 1)
    let some shape ← instanceOf? (mkApp2 (mkConst ``PyShape) type state) | continue
    let state ← instantiateMVars state
    unless ← returnsCallback type state shape do return some (shape, type, state)
  return none

/-- The level at which a type parameter in `e` can be `Int`. -/
def levelOfInt (e : Expr) (param : Name) : Level := if (e.find? (· == .sort (.param param))).isSome then 1 else 0

/-- Applies a model to a variable for each argument. Type parameters become `Int`. -/
partial def withApplied (model : Name) (k : Applied → TermElabM α) : TermElabM α := do
  let info ← getConstInfo model
  go (mkConst model (info.levelParams.map (levelOfInt info.type))) #[]
where
  go (call : Expr) (vars : Array Expr) : TermElabM α := do
    let type := (← inferType call).cleanupAnnotations.headBeta
    if let some (shape, type, state) ← shapeOf? type then
      let finish (stateValue : Expr) (vars : Array Expr) (hasState : Bool) := do
        let arguments ← vars.mapIdxM fun i var => mkArgument model (i + 1) var (hasState && i == 0)
        k { arguments, hasState, resultType := type
            outcome := mkApp5 (mkConst ``PyShape.run) type state shape call stateValue
            resultForm := mkApp3 (mkConst ``PyShape.form) type state shape }
      if state.isConstOf ``PyNoState then
        finish (mkConst ``PyNoState.mk) vars false
      else
        withLocalDeclD `state state fun s => finish s (#[s] ++ vars) true
    else if let .forallE name domain _ info ← unfoldUserDefinitions type then
      let domain := if type.isForall then type.bindingDomain! else domain
      if domain.isSort then
        go (mkApp call (mkConst ``Int)) vars
      else if info.isInstImplicit then
        go (mkApp call (← synthInstance domain)) vars
      else if info.isExplicit then
        withLocalDeclD name domain fun var => go (mkApp call var) (vars.push var)
      else
        throwError "model {model}: nothing determines its implicit argument {name}\n  \
          make it explicit, or attach a definition that supplies it"
    else
      throwError "model {model}: it returns {type}, which has no Python form\n  \
        return a supported type, plainly or in Py or PyM; an error type of your own needs \
        `instance : ToPyErr _`; see docs/models.md#shapes"

/--
Elaborates a `domain` option as a `Bool` function of all the arguments. It may leave out the state.
-/
def elabDomain (applied : Applied) (stx : Term) : TermElabM Expr := do
  let all := applied.arguments.map (·.var)
  let over (vars : Array Expr) : TermElabM Expr := Term.withoutErrToSorry do
    let type ← mkForallFVars vars (mkConst ``Bool)
    let predicate ← instantiateMVars (← Term.withSynthesize (Term.elabTermEnsuringType stx type))
    if predicate.hasSyntheticSorry || (← Term.logUnassignedUsingErrorInfos (← getMVars predicate)) then
      throwAbortTerm
    mkLambdaFVars all (predicate.beta vars)
  if applied.hasState then
    let saved ← Term.saveState
    tryCatchRuntimeEx (return ← over (all.extract 1)) fun _ => do
      saved.restore
      over all
  else
    over all

/-- The type, if it is the state of an object. -/
def objectIn? (type : Expr) : MetaM (Option Expr) :=
  return (← instanceOf? (mkApp (mkConst ``PyObject) type)).map fun _ => type

/-- The state of the object that a model returns, plainly or in a monad. -/
def objectMadeBy? (applied : Applied) : MetaM (Option Expr) := do
  if let some type ← objectIn? applied.resultType then return type
  if applied.resultType.isApp then objectIn? applied.resultType.appArg! else return none

/-- Elaborates an `ifAllocFails` option: a function of all the arguments to a list of states. -/
def elabStates (applied : Applied) (stx : Term) : TermElabM Expr := Term.withoutErrToSorry do
  let some state := applied.arguments[0]?
    | throwErrorAt stx "ifAllocFails speaks of the first argument, and there is none\n  remove it"
  let type ← mkForallFVars (applied.arguments.map (·.var)) (← mkAppM ``List #[state.type])
  let states ← instantiateMVars (← Term.withSynthesize (Term.elabTermEnsuringType stx type))
  if states.hasSyntheticSorry || (← Term.logUnassignedUsingErrorInfos (← getMVars states)) then throwAbortTerm
  return states

/-- The `Entry` that reads the arguments, checks the domain and runs the model. -/
def mkEntry (applied : Applied) (domain : Option Expr) : MetaM Expr := do
  let inDomain := domain.elim (mkConst ``true) (·.beta (applied.arguments.map (·.var)))
  let answer := mkApp2 (mkConst ``answer) inDomain (mkSimpleThunk applied.outcome)
  applied.arguments.foldrM (init := answer) fun argument next => do
    let next ← mkLambdaFVars #[argument.var] next
    return match argument.default? with
      | none => mkApp3 (mkConst ``withArgument) argument.type argument.pyType next
      | some default => mkApp4 (mkConst ``withDefault) argument.type argument.pyType (mkSimpleThunk default) next

/-- The `Entry` that returns the states which an `ifAllocFails` option allows. -/
def mkStatesEntry (applied : Applied) (states : Expr) (domain : Option Expr) : MetaM Expr := do
  let allowed := states.beta (applied.arguments.map (·.var))
  mkEntry { applied with outcome := ← mkAppM ``PyShape.run #[allowed, mkConst ``PyNoState.mk] } domain

/-- Compiles an `Entry` under a name, and returns the name. -/
def addEntry (name : Name) (entry : Expr) : MetaM Name := do
  let value ← instantiateMVars (← etaExpand entry)
  addAndCompile <| .defnDecl {
    name, levelParams := [], type := mkConst ``Entry, value, hints := .opaque
    safety := if (← getEnv).hasUnsafe value then .unsafe else .safe }
  return name

end LeanDiff.Internal
