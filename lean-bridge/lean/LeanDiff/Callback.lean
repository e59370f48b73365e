import LeanDiff.PyType

/-! Arguments that act, terminals, and objects whose state only their methods can see. -/

namespace LeanDiff
open PyType (toPy ofPy)

/-- What the hook of a hostile object does, to the call's other arguments. -/
inductive PyAction where
  /-- Empties them. -/
  | clear
  /-- Appends 64 copies of its first item to each sequence that has one. -/
  | grow
  /-- Raises `ZeroDivisionError("from a hook")`. -/
  | raise
  deriving DecidableEq, Repr, Inhabited

/-- An object whose `hook` takes `actions` when it is first called, and always answers for `value`. -/
structure PyHostile (hook : String) (α : Type) where
  actions : List PyAction
  value : α
  deriving DecidableEq, Repr, Inhabited

/-- An object whose `__index__` acts, and then gives an `int`. -/
abbrev PyIndex := PyHostile "__index__" Int

/-- Calls the hook, where the state is the list that it acts on. -/
def PyHostile.perform (object : PyHostile hook α) : PyM (List β) α := do
  object.actions.forM fun
    | .clear => set ([] : List β)
    | .grow => modify fun items => items ++ (items.take 1).flatMap (List.replicate 64)
    | .raise => throw ⟨"ZeroDivisionError", some "from a hook"⟩
  return object.value

instance [PyType α] : PyType (PyHostile hook α) where
  form := .hostile hook (PyType.form α)
  toPy object := .object "<hostile>" <| toPy (hook, object.actions.map (fun
    | .clear => "clear" | .grow => "grow" | .raise => "raise"), toPy object.value)
  ofPy
    | .object "<hostile>" (.tuple [_, names, value]) => do
      let actions ← (← ofPy (α := List String) names).mapM
        ([("clear", PyAction.clear), ("grow", .grow), ("raise", .raise)].lookup ·)
      return ⟨actions, ← ofPy value⟩
    | _ => none

/-- A terminal, as the state of a model with `(terminal := true)`. -/
structure PyTerminal where
  /-- What is typed once the call waits for it. The end of input follows. -/
  typed : List UInt8
  /-- What the screen has been sent, the echo included. -/
  screen : List UInt8 := []
  deriving DecidableEq, Repr, Inhabited

instance : PyType PyTerminal :=
  PyType.via (fun terminal => ByteArray.mk terminal.screen.toArray) fun typed => some { typed := typed.toList }

/-- Marks the state of an object that Python cannot be shown: `instance : PyObject Buffer := {}`. -/
class PyObject (σ : Type) where

namespace Internal

/-- Whether two values are the same to Python's side of a table, where `0.0` is not `-0.0` and NaN is itself. -/
partial def sameValue : PyVal → PyVal → Bool
  | .float x, .float y => x.toBits == y.toBits
  | .tuple xs, .tuple ys | .list xs, .list ys => xs.isEqv ys sameValue
  | a, b => a == b

/-- The type of a callback, or what is left of it after some arguments. -/
class Callback (φ : Type) where
  /-- The forms of its arguments, and then of its result. -/
  forms : List PyForm
  mayRaise : Bool
  /-- The function that gives `answer`'s answers, after arguments that are `given`, in reverse. -/
  ofTable : (answer : List PyVal → PyVal) → (given : List PyVal) → φ

instance (priority := low) [PyType β] [Inhabited β] : Callback β where
  forms := [PyType.form β]
  mayRaise := false
  ofTable answer given := match answer given.reverse with
    | .tuple [_, value] => (ofPy value).get!
    | _ => default

instance [PyType β] [Inhabited β] : Callback (Py β) where
  forms := [PyType.form β]
  mayRaise := true
  ofTable answer given := match answer given.reverse with
    | .tuple [.bool true, message] => .error ⟨"ValueError", ofPy message⟩
    | .tuple [_, value] => .ok (ofPy value).get!
    | _ => default

instance [PyType α] [Callback φ] : Callback (α → φ) where
  forms := PyType.form α :: Callback.forms φ
  mayRaise := Callback.mayRaise φ
  ofTable answer given a := Callback.ofTable answer (toPy a :: given)

private unsafe def hideImpl {σ : Type} (state : σ) : PyVal := .object "<state>" (unsafeCast state)

private unsafe def revealImpl {σ : Type} : PyVal → Option σ
  | .object "<state>" state => some (unsafeCast state)
  | _ => none

/-- Carries a state from one method to the next. It never leaves the model, and only a method of its own type is given it. -/
@[implemented_by hideImpl] opaque hide {σ : Type} (state : σ) : PyVal
/-- Undoes `hide`. -/
@[implemented_by revealImpl] opaque reveal {σ : Type} (hidden : PyVal) : Option σ

end Internal

open Internal in
/-- A function argument is drawn as a finite table, with an answer for all other arguments. -/
instance [PyType α] [Callback φ] : PyType (α → φ) where
  form := .function (Callback.forms (α → φ)) (Callback.mayRaise φ)
  toPy _ := .object "function" .none
  ofPy
    | .object "<function>" (.tuple [.list rows, otherwise]) =>
      let answer (args : List PyVal) := rows.findSome? fun
        | .tuple [key, answer] => if sameValue key (.tuple args) then some answer else none
        | _ => none
      some (Callback.ofTable (fun args => (answer args).getD otherwise) [])
    | _ => none

instance (priority := low) [PyObject σ] : PyType σ := ⟨.state, Internal.hide, Internal.reveal⟩

end LeanDiff
