import Lean.Compiler.ImplementedByAttr
import LeanDiff.Callee
import LeanDiff.Meta.Entry

/-!
The attribute `@[cpython]`.

Lean compiles `f._unsafe_rec` in the place of `f`, if there is one. So before `opaque pyRepr : PyStr → PyStr` is
compiled, the attribute declares

    unsafe def pyRepr._unsafe_rec := fun text => callCPython "repr" [toPy text]

Unlike an `implemented_by`, that cannot be changed later in the file. Digests follow it, so they cover the name.
-/

namespace LeanDiff.Internal
open Lean Meta

/--
`@[cpython "repr"] opaque pyRepr : PyStr → PyStr` assumes a callee. CPython answers for it in runs and audits, and
proofs know nothing of it. Its explicit arguments are passed by position. If it may raise, return `Py α`.
-/
syntax (name := cpython) "cpython " str : attr

/-- The declarations that `@[cpython]` has given their code. -/
initialize calleesExt : SimplePersistentEnvExtension Name (Array Name) ←
  registerSimplePersistentEnvExtension { addEntryFn := Array.push, addImportedFn := Array.flatten }

/-- The dotted name that a declaration stands for, if it is an assumed callee. No name makes it one. -/
def callableOf? (env : Environment) (name : Name) : Option String := do
  let isOurs := name.getPrefix == `LeanDiff.Assumed && isTrusted env name
  guard (isOurs || (calleesExt.getState env).contains name)
  let codeName ← if isOurs then Compiler.getImplementedBy? env name else Compiler.mkUnsafeRecName name
  let code ← (← env.find? codeName).value?
  let call ← code.find? (·.isAppOfArity ``callCPython 6)
  let .lit (.strVal callable) := call.appFn!.appArg! | none
  return callable

/-- Whether a declaration is an assumed callee. -/
def isCallee (env : Environment) (name : Name) : Bool := (callableOf? env name).isSome

/-- Python itself says which names exist. This only keeps out every other expression. -/
private def isDottedName (text : String) : Bool :=
  let isInName (c : Char) := c.isAlphanum || c == '_' || c.toNat > 127
  (text.splitOn ".").all fun part => !part.isEmpty && !part.front.isDigit && part.all isInName

/-- A type's instance of `PyType`, with the type as far as it had to be unfolded for that. -/
private def pyTypeOf? (declared : Expr) : MetaM (Option (Expr × Expr)) := do
  for type in [declared, ← unfoldUserDefinitions declared] do
    let wanted := mkApp (mkConst ``PyType) type
    unless ← isTypeCorrect wanted do continue
    if let some pyType ← synthInstance? wanted then return some (type, pyType)
  return none

/-- The `PyVal` of each argument that Python is given. Types, instances and proofs are left out. -/
private def argumentsOf (callee : Name) (vars : Array Expr) : MetaM (Array Expr) := do
  let mut values := #[]
  for var in vars do
    if (← var.fvarId!.getBinderInfo).isInstImplicit || (← isType var) || (← isProof var) then continue
    let declared := (← inferType var).cleanupAnnotations
    if (← whnfR declared).isForall then
      throwError "callee {callee}: argument {values.size + 1} is a function, which Lean cannot give to Python\n  \
        write this callee in Lean"
    let some (type, pyType) ← pyTypeOf? declared
      | throwError "callee {callee}: argument {values.size + 1} has type {declared}, which has no Python form\n  \
          use a type that has one; see docs/models.md#types"
    values := values.push (mkApp3 (mkConst ``PyType.toPy) type pyType var)
  return values

/-- `callCPython` at a callee's result type, which still takes the name and the arguments. -/
private def callFor (callee : Name) (declared : Expr) : MetaM Expr := do
  let reduced ← whnfR (← unfoldUserDefinitions declared)
  let raising? := reduced.app2? ``Except
  let some (returned, _) ← pyTypeOf? (raising?.elim declared (·.2))
    | throwError "callee {callee}: it returns {declared}, which has no Python form\n  \
        return a type that has one, plainly or in Py; see docs/callees.md"
  let type := if raising?.isSome then mkApp reduced.appFn! returned else returned
  let some inhabited ← synthInstance? (← mkAppM ``Inhabited #[type])
    | throwError "callee {callee}: it returns {declared}, which has no default value\n  add `deriving Inhabited`"
  let answerable ← synthInstance (mkApp2 (mkConst ``Answerable) type (mkConst ``PyNoState))
  let wantsInstance ← synthInstance (mkApp (mkConst ``WantsInstance) type)
  return mkApp4 (mkConst ``callCPython) type inhabited answerable wantsInstance

private def addCallee (name : Name) (callable : String) : MetaM Unit := do
  let env ← getEnv
  let isCompiled := (env.getModuleIdxFor? name).isSome || (IR.findEnvDecl env name).isSome
  let (.opaqueInfo info, false) := (← getConstInfo name, isCompiled)
    | throwError "callee {name}: @[cpython] goes before an `opaque`, where that is declared\n  \
        write it like @[cpython \"repr\"] opaque pyRepr : PyStr → PyStr"
  unless isDottedName callable do
    throwError "callee {name}: {repr callable} is no dotted name\n  \
      give one such as \"math.isqrt\"; a callee takes no lambda"
  let value ← withReducible <| forallTelescopeReducing info.type fun vars result => Meta.withDefault do
    let arguments ← mkListLit (mkConst ``PyVal) (← argumentsOf name vars).toList
    mkLambdaFVars vars (mkApp2 (← callFor name result) (mkStrLit callable) arguments)
  addDecl <| .defnDecl {
    name := Compiler.mkUnsafeRecName name, levelParams := info.levelParams, type := info.type
    value := ← instantiateMVars value, hints := .opaque, safety := .unsafe }
  modifyEnv (calleesExt.addEntry · name)

initialize registerBuiltinAttribute {
  name := `cpython
  descr := "a callee that CPython answers for"
  add := fun name stx _ => (addCallee name (stx[1].isStrLit?.getD "")).run'
}

end LeanDiff.Internal
