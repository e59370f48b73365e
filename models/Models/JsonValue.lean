import Models.JsonString

/-! The Python values that the models of `json` take and give. -/

open LeanDiff

namespace Models.Json

/-- A value that JSON writes as one token. -/
inductive Atom
  | null | bool (b : Bool) | int (n : Int) | float (x : Float) | str (s : PyStr)
  deriving PyUnion, DecidableEq, Inhabited

/-- A key of a `dict`. `bytes` stands for the types that JSON does not allow there. -/
inductive Key
  | atom (a : Atom) | bytes (b : ByteArray)
  deriving PyUnion, DecidableEq, Inhabited

/-- A finite tree of values. `bytes` stands for the types that JSON does not have. -/
inductive Json
  | atom (a : Atom) | bytes (b : ByteArray) | array (items : List Json) | object (members : PyDict Key Json)
  deriving PyUnion, Inhabited

/-- The most digits that `int` reads or writes, by default. -/
@[irreducible] def maxDigits : Nat := 4300

/-- The `ValueError` for an `int` with more digits than that. -/
def tooManyDigits (detail : String) : PyErr :=
  ⟨"ValueError", some s!"Exceeds the limit (4300 digits) for integer string conversion{detail}; \
    use sys.set_int_max_str_digits() to increase the limit"⟩

end Models.Json
