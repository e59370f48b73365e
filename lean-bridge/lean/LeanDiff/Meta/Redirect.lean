import LeanDiff.Meta.Alias
import LeanDiff.Meta.Copy
import LeanDiff.Meta.Decide
import LeanDiff.Meta.State

/-! Puts stand-ins in the place of the models that a statement calls. -/

namespace LeanDiff.Internal
open Lean Meta Elab

/-- The function that stands in for a model. -/
structure StandIn where
  model : Model
  /-- The model's arguments: `none` for an explicit one, and else the type or instance that it is run with. -/
  params : Array (Option Expr)
  /-- It takes the explicit arguments. -/
  function : Expr
  /-- Whether it takes a state, and whether it takes that of an object in either way. -/
  hasState : Bool
  isMethod : Bool
  /-- Whether its answers may have parts that CPython's do not carry. -/
  hasAliases : Bool
  /-- Whether the model returns a `PyLazy`. -/
  isLazy : Bool

/-- An unsafe definition, which the kernel does not see. -/
def addUnchecked (name : Name) (type value : Expr) : MetaM Unit := withOptions (debug.skipKernelTC.set · true) do
  let value ← instantiateMVars value
  addDecl (.defnDecl { name, levelParams := [], type, value, hints := .opaque, safety := .unsafe })

/-- Compiles a function of some variables. With none it takes `()`, since a constant is computed only once. -/
private def addFunction (name : Name) (vars : Array Expr) (type value : Expr) : MetaM Expr := do
  if vars.isEmpty then addUnchecked name (← mkArrow (mkConst ``Unit) type) (mkSimpleThunk value)
  else addUnchecked name (← mkForallFVars vars type) (← mkLambdaFVars vars value)
  compileDecls #[name]
  return if vars.isEmpty then mkApp (mkConst name) (mkConst ``Unit.unit) else mkConst name

/-- A test, after one that leaves the statement undecided if it takes too many steps of an iterator. -/
private def withinMaxSteps (count test : Expr) : MetaM Expr := do
  let bool := mkConst ``Bool
  choose bool (mkApp2 (mkConst ``Nat.ble) count (mkNatLit maxSteps)) test (← stop bool 2)

/-- Compiles the stand-in for a model. Its mutants answer through `redirect`. It may be a member of `object`. -/
def mkStandIn (index : Nat) (model : Model) (redirect : Expr → Expr) (object : Option StateType := none) :
    TermElabM StandIn :=
  withApplied model.name fun applied => do
    let #[type, state, shape, call, stateValue] := applied.outcome.getAppArgs | unreachable!
    if model.texts.any (·.1 == `terminal) then throwError "{model.name} is a model on a terminal"
    let isMethod ← applied.arguments.anyM (Option.isSome <$> objectIn? ·.type)
    if object.isNone && (isMethod || (← objectMadeBy? applied).isSome) then
      throwError "{model.name} belongs to an object, and only the audit of that object can call it"
    let explicit := applied.arguments.filter (·.var != stateValue)
    let args := explicit.toList.map fun a => mkApp3 (mkConst ``argumentToPy) a.type a.pyType a.var
    let inDomain := model.domain.elim (toExpr true) (·.1.beta (applied.arguments.map (·.var)))
    let isLazy ← applied.isLazy
    let inDomain ← if isLazy then withinMaxSteps stateValue inDomain else pure inDomain
    let inDomain := inDomain.abstract (if applied.hasState then #[stateValue] else #[])
    let own ← choose type (mkApp (mkConst `leandiff_mutant) (mkRawNatLit 0)) call (redirect call)
    let answerable ← synthInstance (mkApp2 (mkConst ``Answerable) type state)
    let answer := mkAppN (mkConst ``standIn) #[
      type, state, shape, answerable, mkNatLit index, ← mkListLit (mkConst ``PyVal) args,
      .lam `state state inDomain .default, mkSimpleThunk own, mkSimpleThunk call, mkSimpleThunk (← stop type 1)]
    let hasAliases := mayHaveAliases (← getEnv) (← object.elim (pure shape) (·.erasedFrom shape))
    let value ← if hasAliases then withAliases type state shape answerable answer else pure answer
    let vars := explicit.map (·.var)
    let function ← addFunction (.num `leandiffStandIn index) vars type value
    let params := call.getAppArgs.map fun arg => if vars.contains arg then none else some arg
    return { model, function, params, hasAliases, hasState := applied.hasState, isMethod, isLazy }

/--
A call's explicit arguments, and its state if it is given one. It has none if it is at other types than those that are
run.
-/
def StandIn.arguments? (standIn : StandIn) (call : Expr) : MetaM (Option (Array Expr)) := do
  let args := call.getAppArgs
  unless call.isAppOf standIn.model.name && args.size ≥ standIn.params.size do return none
  for (param, arg) in standIn.params.zip args do
    if let some fixed := param then
      unless !arg.hasLooseBVars && (← isDefEq fixed arg) do return none
  return some ((args.zipIdx.filter fun (_, i) => standIn.params[i]?.join.isNone).map (·.1))

/-- The copies of the user's definitions that call a model, which are made once for all statements. -/
abbrev RedirectM := StateRefT (NameMap Name × Array Name) MetaM

/-- The term with stand-ins for its models, in the user's definitions too. -/
partial def redirectCalls (standIns : Array StandIn) (e : Expr) : RedirectM Expr := do
  let models := NameSet.ofArray (standIns.map (·.model.name))
  let env ← getEnv
  Meta.transform e (skipConstInApp := true) fun e => do
    let .const name levels := e.getAppFn | return .continue
    if let some standIn := standIns.find? (·.model.name == name) then
      if e.getAppNumArgs < standIn.params.size then return .visit (← etaExpand e)
      let some args ← standIn.arguments? e | throwError "it calls {name} at other types than Int, at which that is run"
      return .continue (mkAppN standIn.function args)
    let name := (Compiler.isUnsafeRecName? name).getD name
    if (env.find? name).any (·.isTheorem) then return .done e
    let some code := userDefinition? env name | return .continue
    if (modelsIn env models code.value).isEmpty || (← isTypeFormerType code.type) then return .continue
    let copy := `leandiffCaller ++ name.eraseMacroScopes
    -- An earlier clause may have made the copy.
    unless (← get).1.contains name || env.contains copy do
      modify fun (made, added) => (made.insert name copy, added)
      let value ← redirectCalls standIns code.value
      let definition := { code with name := copy, value, safety := .unsafe, hints := .opaque, all := [copy] }
      withOptions (debug.skipKernelTC.set · true) <| addDecl (.defnDecl definition)
      modify fun (made, added) => (made, added.push copy)
    return .continue (mkAppN (.const copy levels) e.getAppArgs)

end LeanDiff.Internal
