import LeanDiff.Meta.Deriving
import LeanDiff.Meta.Premise

/-!
Gives an object's hidden state a Python form, for the length of an audit.

    structure Deque where (items : List Int) (maxlen : Option Nat)

travels as the tuple `(items, maxlen)`. A maker is then a function that returns such a value, and a method one that
takes it, so stand-ins, mutants and drawn variables work on them as on any model. Python is never given the form.
-/

namespace LeanDiff.Internal
open Lean Meta Elab

/-- A type's Python form, unless that is only the one that hides an object's state. -/
private def visibleForm? (type : Expr) : MetaM (Option Expr) := do
  let some pyType ← pyTypeOf? type | return none
  let isHidden ← pyType.getAppArgs.anyM fun arg => return (← inferType arg).isAppOf ``PyObject
  return if isHidden then none else some pyType

private def addForm (type pyType : Expr) : MetaM Expr := do
  let name ← mkFreshUserName `leandiffForm
  let value ← instantiateMVars pyType
  addAndCompile <| .defnDecl {
    name, levelParams := [], type := mkApp (mkConst ``PyType) type, value, hints := .abbrev, safety := .safe }
  setReducibleAttribute name
  addInstance name .global (eval_prio default)
  resetCache
  return mkConst name

/-- The constructor of a type that travels as the tuple of its fields, applied to the type's parameters. -/
private def tupleConstructor? (type : Expr) : MetaM (Option Expr) := do
  let some { ctors := [ctor], isRec := false, .. } ← plainInductive? type | return none
  return mkAppN (.const ctor type.getAppFn.constLevels!) type.getAppArgs

/-- Reads a structure from the tuple `value`. A field that is a proof is decided, so that no invariant can be broken. -/
private def readerOf (type made value : Expr) (fields data pyTypes : Array Expr) : MetaM Expr := do
  fields.foldrM (init := ← mkSome type made) fun field rest => do
    let fieldType ← inferType field
    let rest ← mkLambdaFVars #[field] rest
    if let some index := data.idxOf? field then
      return ← mkAppM ``Option.bind #[mkApp4 (mkConst ``itemOfPy) fieldType pyTypes[index]! value (toExpr index), rest]
    let some decider ← decider? (← unfoldUserDefinitions fieldType)
      | throwError "its invariant {fieldType} has no instance of Decidable"
    let refuse := Expr.lam `_ (mkNot fieldType) (← mkNone type) .default
    return mkApp5 (mkConst ``dite [1]) (← mkAppM ``Option #[type]) fieldType decider rest refuse

/-- The form of a structure: the tuple of its fields, but for the proofs. `formOf` gives each of those its own. -/
private def tupleForm (type ctor : Expr) (formOf : Expr → MetaM Expr) : MetaM Expr := do
  forallTelescope (← inferType ctor) fun fields _ => do
    let data ← fields.filterM (not <$> isProof ·)
    let types ← data.mapM (inferType ·)
    let pyTypes ← types.mapM formOf
    let each (function : Name) := (types.zip pyTypes).map fun (type, pyType) => mkApp2 (mkConst function) type pyType
    let form := mkApp (mkConst ``PyForm.tuple) (← mkListLit (mkConst ``PyForm) (each ``PyType.form).toList)
    let items ← mkListLit (mkConst ``PyVal) (Array.zipWith mkApp (each ``PyType.toPy) data).toList
    let writer ← withLocalDeclD `state type fun state => do
      mkLambdaFVars #[state] <| ← byConstructor state (mkConst ``PyVal) fun _ given =>
        return mkApp (mkConst ``PyVal.tuple) (items.replaceFVars fields given)
    let reader ← withLocalDeclD `value (mkConst ``PyVal) fun value => do
      mkLambdaFVars #[value] (← readerOf type (mkAppN ctor fields) value fields data pyTypes)
    return mkApp4 (mkConst ``PyType.mk) type form writer reader

/-- The types of the fields of an inductive type's constructors. -/
private def fieldTypesOf (type : Expr) (info : InductiveVal) : MetaM (Array Expr) :=
  info.ctors.toArray.flatMapM fun ctor => do
    let ctorType ← inferType (mkAppN (.const ctor type.getAppFn.constLevels!) type.getAppArgs)
    forallTelescope ctorType fun fields _ => fields.mapM (inferType ·)

/-- Returns a type's instance of `PyType`. It adds one if there is none, and one for each type that this is made of. -/
private partial def giveForm (declared : Expr) : MetaM Expr := withIncRecDepth do
  let type ← whnf declared
  let refuse : MetaM Expr := throwError "it has a part of type {declared}, which cannot be written as a value"
  if type.isForall || type.hasFVar then return ← refuse
  (← type.getAppArgs.filterM isType).forM (discard <| giveForm ·)
  if let some pyType ← visibleForm? declared then return pyType
  if type != declared then return ← addForm declared (← giveForm type)
  if let some ctor ← tupleConstructor? type then return ← addForm type (← tupleForm type ctor giveForm)
  let some info ← plainInductive? type | refuse
  let isOfOthers (field : Expr) := !field.getUsedConstants.any info.all.contains
  ((← fieldTypesOf type info).filter isOfOthers).forM (discard <| giveForm ·)
  liftCommandElabM (applyDerivingHandlers ``PyType #[info.name])
  resetCache
  (← visibleForm? type).getDM refuse

/-- The type of an object's state, while it has a Python form. -/
structure StateType where
  type : Expr
  /-- Whether it travels as the tuple of its fields, and not in a form that the user gave it. -/
  isTuple : Bool

/-- Runs an action while the state of an object has a Python form, or with the reason why it can have none. -/
def withStateForm (type : Expr) (action : Except String StateType → TermElabM α) : TermElabM α := do
  let instances := instanceExtension.getState (← getEnv)
  let saved ← Term.saveState
  let expose : TermElabM StateType := do
    let isTuple := (← visibleForm? type).isNone && (← tupleConstructor? type).isSome
    discard <| giveForm type
    return { type, isTuple }
  let state ← tryCatchRuntimeEx (.ok <$> expose) fun error => do
    let reason ← m!"the state of {type} cannot be run: {error.toMessageData}".toString
    saved.restore
    return .error reason
  let result ← action state
  modifyEnv (instanceExtension.modifyState · fun _ => instances)
  resetCache
  return result

/-- The fields of a term that builds a state, as its form has them. -/
def StateType.fieldsOf? (state : StateType) (e : Expr) : MetaM (Option (Array Expr)) := do
  let some ctor ← tupleConstructor? state.type | return none
  unless state.isTuple && e.getAppFn == ctor.getAppFn do return none
  forallTelescope (← inferType ctor) fun fields _ =>
    (fields.zip (e.getAppArgs.extract ctor.getAppNumArgs)).filterMapM fun (field, given) =>
      return if ← isProof field then none else some given

/-- A term without the state and its form, if that form is known to carry all of the state. -/
def StateType.erasedFrom (state : StateType) (e : Expr) : MetaM Expr := do
  let some pyType := (← pyTypeOf? state.type).filter fun _ => state.isTuple | return e
  return e.replace fun part => if part == state.type || part == pyType then some (mkConst ``Unit) else none

/-- Whether a term builds a state or takes one apart, itself or through the user's definitions other than `models`. -/
def StateType.isOpenedIn (state : StateType) (models : NameSet) (e : Expr) : MetaM Bool := do
  let env ← getEnv
  -- A state that is only another name for a type, such as a list, can be opened by any function.
  let some name := state.type.getAppFn.constName?.filter (isInductiveCore env ·) | return true
  let isHelper (info : ConstantInfo) := !isTrusted env info.name && !info.isTheorem && !models.contains info.name
  let helpers := (e.getUsedConstants.flatMap (closure env isHelper · |>.toArray)).filterMap env.find?
  let terms := #[e] ++ (helpers.filter isHelper).filterMap (·.value?)
  let opens (part : Expr) := match part with
    | .proj type _ _ => type == name
    | .const used _ =>
      used.getPrefix == name && (isCasesOnLike env used || isRecCore env used || (env.find? used).any (·.isCtor))
    | _ => false
  return terms.any fun term => (term.find? opens).isSome

end LeanDiff.Internal
