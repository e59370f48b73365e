/-! Python's exceptions and warnings, and the monads that models raise them in. -/

namespace LeanDiff

/-- A Python exception or warning. -/
structure PyErr where
  /-- The exact class's name, with or without its module. -/
  cls : String
  /-- `str(e)`, or `none` to leave it unchecked. -/
  msg : Option String
  deriving DecidableEq, Repr, Inhabited

/-- The model gave up, for instance out of fuel. The input is not compared. -/
def PyErr.limit : PyErr := ⟨"<limit>", none⟩

/-- The model predicts undefined behaviour. The input is not compared. -/
def PyErr.undefined : PyErr := ⟨"<undefined>", none⟩

/-- A call that returns an `α` or raises. -/
abbrev Py := Except PyErr

/-- Raises an exception whose message is checked. -/
@[simp] def raise {α : Type u} (cls msg : String) : Py α := .error ⟨cls, some msg⟩

/-- Raises an exception whose message goes unchecked. -/
@[simp] def raiseAny {α : Type u} (cls : String) : Py α := .error ⟨cls, none⟩

instance instDecidableEqExcept [DecidableEq ε] [DecidableEq α] : DecidableEq (Except ε α)
  | .ok a, .ok b => decidable_of_iff (a = b) (by simp)
  | .error a, .error b => decidable_of_iff (a = b) (by simp)
  | .ok _, .error _ | .error _, .ok _ => isFalse nofun

instance instDecidableEqResult [DecidableEq ε] [DecidableEq σ] [DecidableEq α] : DecidableEq (EStateM.Result ε σ α)
  | .ok a s, .ok b t => decidable_of_iff (a = b ∧ s = t) (by simp)
  | .error a s, .error b t => decidable_of_iff (a = b ∧ s = t) (by simp)
  | .ok .., .error .. | .error .., .ok .. => isFalse nofun

/-- An error type that stands for Python exceptions. -/
class ToPyErr (ε : Type) where
  /-- The exception that an error stands for. -/
  toPyErr : ε → PyErr

instance : ToPyErr PyErr := ⟨id⟩

/-- A call that may change its first argument, a `σ`. The change survives an exception. -/
abbrev PyM (σ : Type) := EStateM PyErr σ

instance : MonadLift Py (PyM σ) where
  monadLift
    | .ok a => pure a
    | .error e => throw e

/-- A call that may warn and may change its first argument, a `σ`. Both survive an exception. -/
abbrev PyWarnM (σ : Type) := ExceptT PyErr (StateT (Array PyErr) (StateM σ))

/-- A call that may warn, and changes no argument. Warnings survive an exception. -/
abbrev PyWarn := ExceptT PyErr (StateM (Array PyErr))

instance [Monad m] : MonadLift Py (ExceptT PyErr (StateT (Array PyErr) m)) where
  monadLift result := ExceptT.mk (pure result)

/-- Emits a warning, in `PyWarn` or `PyWarnM`. Pass `none` to leave its message unchecked. -/
def warn [Monad m] (cls : String) (msg : Option String) :
    ExceptT PyErr (StateT (Array PyErr) m) Unit :=
  modifyThe (Array PyErr) (·.push ⟨cls, msg⟩)

end LeanDiff
