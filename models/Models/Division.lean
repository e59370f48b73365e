import LeanDiff

/-! Python's `//` and `%` on ints, for the classes that are built on them. -/

open LeanDiff

namespace Models

/-- `x // y`, which rounds down. -/
def intFloorDiv (x y : Int) : Py Int := if y = 0 then raise "ZeroDivisionError" "division by zero" else pure (x.fdiv y)

/-- `x % y`, which has the sign of `y`. -/
def intMod (x y : Int) : Py Int := if y = 0 then raise "ZeroDivisionError" "division by zero" else pure (x.fmod y)

end Models
