import LeanDiff.Error

/-! Python values that have no counterpart among Lean's own types. -/

namespace LeanDiff

/-- A Python `str`. Unlike `String`, it can hold a lone surrogate. -/
structure PyStr where
  /-- Each is at most `0x10FFFF`. -/
  codePoints : List Nat
  deriving DecidableEq, Repr, Inhabited

namespace PyStr

/-- The `str` with the same characters. -/
@[coe] def ofString (s : String) : PyStr := ⟨s.toList.map Char.toNat⟩

/-- The `String` with the same characters, unless one is a surrogate. -/
def toString? (s : PyStr) : Option String :=
  if s.codePoints.all (·.isValidChar) then some (.ofList (s.codePoints.map Char.ofNat)) else none

/-- Python's `len`. -/
@[simp] def length (s : PyStr) : Nat := s.codePoints.length

instance : Coe String PyStr := ⟨ofString⟩
instance : Append PyStr := ⟨fun s t => ⟨s.codePoints ++ t.codePoints⟩⟩

end PyStr

-- The model host reads and builds this type by constructor index: keep the order.
/-- Any Python value. -/
inductive PyVal where
  | none
  | bool (b : Bool)
  | int (n : Int)
  | float (x : Float)
  | str (s : PyStr)
  | bytes (b : ByteArray)
  | tuple (items : List PyVal)
  | list (items : List PyVal)
  | dict (items : List (PyVal × PyVal))
  | set (items : List PyVal)
  | frozenset (items : List PyVal)
  /-- An instance of any other class, with what can be observed of it. -/
  | object (cls : String) (observed : PyVal)
  deriving BEq, Inhabited

/-- A `dict`, in insertion order. Drawn keys are distinct. -/
structure PyDict (κ α : Type) where
  items : List (κ × α)
  deriving DecidableEq, Repr, Inhabited

/-- A `set`. The order of `items` is not compared, and is not CPython's order of iteration. -/
structure PySet (α : Type) where
  items : List α
  deriving DecidableEq, Repr, Inhabited

/-- A `tuple` of any length. -/
structure PyTuple (α : Type) where
  items : List α
  deriving DecidableEq, Repr, Inhabited

/-- A finite iterator: its items, then how it ended. -/
structure PyIter (α : Type) where
  items : List α
  /-- What it raised after the last item, or `none` if it was exhausted. -/
  error : Option PyErr := none
  deriving DecidableEq, Repr, Inhabited

/-- An argument that may be left out. Only a model's last arguments can be. -/
inductive PyOptional (α : Type) where
  | omitted
  | given (value : α)
  deriving DecidableEq, Repr, Inhabited

/-- The argument, or `default` if it was left out. -/
@[simp] def PyOptional.getD : PyOptional α → (default : α) → α
  | .omitted, default => default
  | .given value, _ => value

end LeanDiff
