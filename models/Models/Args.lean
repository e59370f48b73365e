import LeanDiff

/-! The conversions from `int` to C's integer types that a function's arguments go through. -/

open LeanDiff

namespace Models

/-- `sys.maxsize` on a 64-bit build. -/
def maxsize : Nat := 2 ^ 63 - 1

/-- Whether `n` fits a `Py_ssize_t`. -/
def fitsSsize (n : Int) : Bool := -(maxsize : Int) - 1 ≤ n && n ≤ maxsize

/-- `PyLong_AsSsize_t` in `Objects/longobject.c`. -/
def asSsize (n : Int) : Py Int :=
  if fitsSsize n then pure n
  else raise "OverflowError" "Python int too large to convert to C ssize_t"

/-- `PyNumber_AsSsize_t` in `Objects/abstract.c`, when it is told to raise `OverflowError`. -/
def asIndex (n : Int) : Py Int :=
  if fitsSsize n then pure n
  else raise "OverflowError" "cannot fit 'int' into an index-sized integer"

/-- `_PyEval_SliceIndex` in `Python/ceval.c`, which saturates and never raises. -/
def asSliceIndex (n : Int) : Int := max (-(maxsize : Int) - 1) (min n maxsize)

/-- `PyLong_AsInt` in `Objects/longobject.c`. -/
def asCInt (n : Int) : Py Int :=
  if -2 ^ 31 ≤ n ∧ n < 2 ^ 31 then pure n
  else raise "OverflowError" "Python int too large to convert to C int"

end Models
