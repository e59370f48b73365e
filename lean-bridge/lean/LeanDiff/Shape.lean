import LeanDiff.Callback

/-! The return types that a model may have, and the glue through which it is called. -/

namespace LeanDiff

/-- The arguments that a callable takes as `*args`. Each item is passed as an argument of its own. -/
abbrev PyArgs (α : Type) := List α

/--
The very object that is the state, or else the first argument, and not only an equal one. `list.__iadd__` returns it,
and in `xs.extend(xs)` it is passed again, which `PySelf ⊕ List Int` allows for.
-/
structure PySelf
  deriving DecidableEq, Repr, Inhabited

instance : PyType PySelf where
  form := .self
  toPy _ := .object "<self>" .none
  ofPy
    | .object "<self>" _ => some ⟨⟩
    | _ => none

-- The model host reads this structure by field index: keep the order.
/-- What a model says that a call does. -/
structure PyOutcome where
  /-- What it returns or raises. -/
  result : Py PyVal
  /-- Its first argument afterwards, if the model may change it. -/
  state : Option PyVal := none
  /-- What it warns of, in order. -/
  warnings : List PyErr := []

/-- The state of a model that changes no argument. -/
structure PyNoState

/-- A return type `ρ` of models. `σ` is the argument that they may change, or `PyNoState`. -/
class PyShape (ρ : Type) (σ : outParam Type) where
  /-- The form of the returned value. -/
  form : PyForm
  /-- Runs the model's answer on the state. -/
  run : ρ → σ → PyOutcome

open PyType (toPy)

private def result [ToPyErr ε] [PyType α] : Except ε α → Py PyVal
  | .ok a => .ok (toPy a)
  | .error e => .error (ToPyErr.toPyErr e)

instance (priority := low) [PyType α] : PyShape α PyNoState :=
  ⟨PyType.form α, fun a _ => { result := .ok (toPy a) }⟩

instance [ToPyErr ε] [PyType α] : PyShape (Except ε α) PyNoState :=
  ⟨PyType.form α, fun answer _ => { result := result answer }⟩

/-- A `str` that the model host sends as it is. A list of its code points would cost more than most models do. -/
def Internal.encoded (text : String) : PyVal := .object "<utf8>" (.bytes text.toUTF8)

instance : PyShape String PyNoState := ⟨PyType.form String, fun text _ => { result := .ok (Internal.encoded text) }⟩

instance [ToPyErr ε] : PyShape (Except ε String) PyNoState :=
  ⟨PyType.form String, fun answer _ => { result := result (answer.map Internal.encoded) }⟩

instance [ToPyErr ε] [PyType σ] [PyType α] : PyShape (EStateM ε σ α) σ where
  form := PyType.form α
  run action s := match action.run s with
    | .ok a s => { result := .ok (toPy a), state := toPy s }
    | .error e s => { result := .error (ToPyErr.toPyErr e), state := toPy s }

instance [PyType σ] [PyType α] : PyShape (StateM σ α) σ where
  form := PyType.form α
  run action s :=
    let (a, s) := action.run s
    { result := .ok (toPy a), state := toPy s }

/-- An exception leaves the state as it was. -/
instance [ToPyErr ε] [PyType σ] [PyType α] : PyShape (StateT σ (Except ε) α) σ where
  form := PyType.form α
  run action s := match action.run s with
    | .ok (a, after) => { result := .ok (toPy a), state := toPy after }
    | .error e => { result := .error (ToPyErr.toPyErr e), state := toPy s }

instance [ToPyErr ε] [PyType σ] [PyType α] : PyShape (σ → Except ε α × σ) σ where
  form := PyType.form α
  run action s :=
    let (answer, s) := action s
    { result := result answer, state := toPy s }

instance [PyType α] : PyShape (PyWarn α) PyNoState where
  form := PyType.form α
  run action _ :=
    let (answer, warnings) := action.run.run #[]
    { result := result answer, warnings := warnings.toList }

instance [PyType σ] [PyType α] : PyShape (PyWarnM σ α) σ where
  form := PyType.form α
  run action s :=
    let ((answer, warnings), s) := (action.run.run #[]).run s
    { result := result answer, state := toPy s, warnings := warnings.toList }

namespace Internal

/-- A model as the host calls it. The answer is `none` outside its domain. -/
abbrev Entry := List PyVal → Option PyOutcome

/-- Reads the next argument, and goes on with the rest. -/
def withArgument (α : Type) [PyType α] (next : α → Entry) : Entry
  | v :: rest => do next (← PyType.ofPy v) rest
  | [] => do next (← PyType.ofPy (.object "<omitted>" .none)) []

/-- `withArgument` for an argument that has a default, which it takes if it is left out. -/
def withDefault (α : Type) [PyType α] (default : Unit → α) (next : α → Entry) : Entry
  | .object "<omitted>" _ :: rest => next (default ()) rest
  | args => withArgument α next args

/-- The values that were drawn for an argument, or its default if it was left out. -/
def orDefault {α : Type} (default : Unit → α) (drawn : Array PyVal) (slot : Nat) (given : List α) : List α :=
  if drawn[slot]? matches some (.object "<omitted>" _) then [default ()] else given

/-- Runs the model once every argument is read, and only inside its domain. -/
def answer (inDomain : Bool) (outcome : Unit → PyOutcome) : Entry := fun _ =>
  if inDomain then some (outcome ()) else none

private def runStatements (methods : Array Entry) (state : PyVal) : List PyVal → Option (List PyVal)
  | .tuple (.int index :: args) :: rest => do
    let outcome ← (← methods[index.toNat]?) (state :: args)
    let describe (e : PyErr) := (e.cls, e.msg)
    let (value, error) := match outcome.result with
      | .ok value => (value, none)
      | .error e => (.none, some (describe e))
    return toPy (value, error, outcome.warnings.map describe) :: (← runStatements methods (outcome.state.getD state) rest)
  | _ => some []

/--
Runs a call sequence: the arguments of `make`, and then a list of statements. Each of those is a
method's index and arguments. The result has a value, an error and the warnings for each.
-/
def runSequence (make : Entry) (methods : Array Entry) : Entry := fun args => do
  let some (.list statements) := args.getLast? | none
  let made ← make args.dropLast
  let .ok state := made.result | return made
  return { made with result := .ok (.list (← runStatements methods state statements)) }

/-- Sends panic messages to `report`. A panic returns a default, so only its message shows it. -/
@[export leandiff_catch_panics]
def catchPanics (report : String → IO Unit) : IO Unit := do
  discard <| IO.setStderr { ← IO.getStderr with putStr := report }

end Internal

end LeanDiff
