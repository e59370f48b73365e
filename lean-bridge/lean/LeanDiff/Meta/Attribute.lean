import Lean.Meta.Eval
import LeanDiff.Meta.Entry

/-! The attributes `@[model]` and `@[property]`. -/

namespace LeanDiff.Internal
open Lean Meta Elab

/-- An option of `@[model]` or `@[property]`, such as `(examples := ["1, 2"])`. -/
syntax option := "(" ident " := " term ")"

/--
`@[model "math.isqrt"]` says that a definition stands for a Python callable. Options follow the name:

* `(call := "lambda a, b: ...")`: how Python is called, where the name alone will not do.
* `(examples := ["1, 2"])`: argument lists, as Python expressions. They run first.
* `(signature := "bytes, int -> str")`: Python's types, where Lean's do not say.
* `(keywords := ["key"])`: the arguments that go by keyword, where Python has no signature that says so.
* `(stateAt := 2)`: the state is Python's second argument, and not its first.
* `(domain := fun n => n ≤ 5000)`: other inputs are not run.
* `(grammar := "file.ebnf")`: the first text argument is also drawn from this grammar.
* `(twin := true)`: the pure-Python twin answers for CPython.
* `(terminal := true)`: the call is made on a terminal, which is the first argument.
* `(ifAllocFails := fun old n => [old])`: the states that a `MemoryError` may leave the first argument in.
* `(promisedBy := "Doc/...")`: the model states what is promised, not what the source does.
-/
syntax (name := model) "model " str (ppSpace option)* : attr

/--
Marks a theorem, or a `Prop`, as a statement about a model, which `leandiff audit` checks. Options follow:

* `(promisedBy := "Doc/...")`: CPython promises this, so a counterexample is a bug.
* `(counterexample := "n=2**64, k=3")`: values of its variables, as Python's keyword arguments.
-/
syntax (name := property) "property" (ppSpace option)* : attr

/-- What `@[model]` records. -/
structure Model where
  name : Name
  callable : String
  module : Name
  line : Nat
  /-- The options whose value is a string. -/
  texts : Array (Name × String)
  examples : Array String
  /-- A function of all the arguments, and its source. -/
  domain : Option (Expr × String)
  /-- The same for `ifAllocFails`. -/
  allocFailure : Option (Expr × String)
  /-- The option `keywords`. Even an empty one says something: that Python has the model's defaults. -/
  keywords : Option (Array String)
  deriving Inhabited

/-- What `@[property]` records. -/
structure Property where
  name : Name
  module : Name
  line : Nat
  texts : Array (Name × String)
  deriving Inhabited

/-- What each file attaches. The state has that of the imports first. -/
abbrev Attached (α : Type) := SimplePersistentEnvExtension α (Array α)

initialize modelsExt : Attached Model ←
  registerSimplePersistentEnvExtension { addEntryFn := Array.push, addImportedFn := Array.flatten }

initialize propertiesExt : Attached Property ←
  registerSimplePersistentEnvExtension { addEntryFn := Array.push, addImportedFn := Array.flatten }

/-- The line at which some syntax begins. -/
def lineOf (stx : Syntax) : CoreM Nat := return ((← getFileMap).toPosition (stx.getPos?.getD 0)).line

/-- The options of an attribute, each of which must be allowed. -/
def parseOptions (allowed : List Name) (stx : Syntax) : CoreM (Array (Name × Term)) :=
  stx.getArgs.foldlM (init := #[]) fun options option => do
    let key := option[1].getId.eraseMacroScopes
    unless allowed.contains key do
      throwErrorAt option[1] "unknown option {key}\n  use one of {allowed}"
    if options.any (·.1 == key) then
      throwErrorAt option[1] "the option {key} is given twice\n  remove one"
    return options.push (key, ⟨option[3]⟩)

private def evalOption (α : Type) [Inhabited α] (type : Expr) (stx : Term) : TermElabM α := do
  let e ← Term.withoutErrToSorry <| Term.withSynthesize <| Term.elabTermEnsuringType stx type
  unsafe Meta.evalExpr α type (← instantiateMVars e)

/-- The value of an option that is a string. -/
def evalString (stx : Term) : TermElabM String :=
  stx.raw.isStrLit?.elim (evalOption String (mkConst ``String) stx) pure

private def evalStrings : Term → TermElabM (Array String)
  | `([$items,*]) => items.getElems.mapM evalString
  | stx => List.toArray <$> evalOption (List String) (toTypeExpr (List String)) stx

private def addModel (name : Name) (stx : Syntax) : TermElabM Unit := do
  if ← isProp (← getConstInfo name).type then
    throwError "{name} is a proof, so it cannot be a model\n  mark it @[property]"
  if isNoncomputable (← getEnv) name then
    throwError "model {name} is noncomputable, so it cannot be run\n  define it without choice"
  let options ← parseOptions (stx := stx[2])
    [`call, `examples, `signature, `keywords, `stateAt, `domain, `grammar, `twin, `terminal, `ifAllocFails, `promisedBy]
  let mut texts := #[]
  let mut examples := #[]
  let mut keywords := none
  for (key, value) in options do
    match key with
    | `examples => examples ← evalStrings value
    | `keywords => keywords := some (← evalStrings value)
    | `stateAt => texts := texts.push (key, toString (← evalOption Nat (mkConst ``Nat) value))
    | `twin | `terminal => if ← evalOption Bool (mkConst ``Bool) value then texts := texts.push (key, "true")
    | `domain | `ifAllocFails => pure ()
    | _ => texts := texts.push (key, ← evalString value)
  withApplied name fun applied => do
    let function (key : Name) (elaborate : Applied → Term → TermElabM Expr) :=
      (options.find? (·.1 == key)).mapM (m := TermElabM) fun (_, stx) => do
        let function ← elaborate applied stx
        let source ← match stx.raw.getPos?, stx.raw.getTailPos? with
          | some start, some stop => pure (Substring.Raw.mk (← getFileMap).source start stop).toString
          | _, _ => toString <$> ppExpr function
        return (function, source)
    let (domain, allocFailure) := (← function `domain elabDomain, ← function `ifAllocFails elabStates)
    let (module, line, callable) := (← getMainModule, ← lineOf stx, stx[1].isStrLit?.getD "")
    modifyEnv (modelsExt.addEntry · { name, callable, module, line, texts, examples, domain, allocFailure, keywords })

initialize registerBuiltinAttribute {
  name := `model
  descr := "a model of a Python callable"
  applicationTime := .afterCompilation
  add := fun name stx _ => do
    -- A definition that failed to elaborate has its own error already.
    unless ((← getConstInfo name).value?.any (·.hasSyntheticSorry)) do
      (addModel name stx).run'.run'
}

initialize registerBuiltinAttribute {
  name := `property
  descr := "a statement about a model"
  add := fun name stx _ => MetaM.run' <| Term.TermElabM.run' do
    let texts ← (← parseOptions [`promisedBy, `counterexample] stx[1]).mapM fun (key, value) => return (key, ← evalString value)
    let type := (← getConstVal name).type
    unless type.getForallBody.isProp || (← isProp type) do
      throwError "{name} is not a statement\n  mark a theorem, or a `def {name} : Prop`"
    let (module, line) := (← getMainModule, ← lineOf stx)
    modifyEnv (propertiesExt.addEntry · { name, module, line, texts })
}

end LeanDiff.Internal
