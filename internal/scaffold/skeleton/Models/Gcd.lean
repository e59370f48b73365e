import LeanDiff
open LeanDiff

/-! A first model. `leandiff run` tests it against CPython; break it, and run it again. -/

/-- Euclid's algorithm. -/
def euclid (a b : Nat) : Nat :=
  if b = 0 then a else euclid b (a % b)
termination_by b
decreasing_by exact Nat.mod_lt _ (by omega)

/-- `math.gcd` of two arguments, from `math_gcd` in `Modules/mathmodule.c`. -/
@[model "math.gcd"]
def gcd (a b : Int) : Int :=
  euclid a.natAbs b.natAbs
