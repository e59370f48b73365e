import LeanDiff

/-! Integer arithmetic: square roots and floor division. -/

open LeanDiff

namespace Models

/-- `int.bit_length`. -/
def bitLength (n : Nat) : Nat := if n = 0 then 0 else n.log2 + 1

/-- Refines `a`, which is within 1 of the root of `n >>> 2 * (c - (c >>> steps))`, until it is
within 1 of the root of `n`. Each Newton step about doubles the number of right bits. -/
def isqrtRefine (n c : Nat) : (steps a : Nat) → Nat
  | 0, a => a
  | s + 1, a =>
    let e := c >>> (s + 1)
    let d := c >>> s
    isqrtRefine n c s ((a <<< (d - e - 1)) + (n >>> (2 * c - e - d + 1)) / a)

/-- `math.isqrt`, from the algorithm described above `math_integer_isqrt` in
`Modules/mathintegermodule.c` (`Modules/mathmodule.c` before 3.15). The C's table and its path for
64 bits are left out. -/
@[model "math.isqrt"]
def isqrt (n : Int) : Py Nat := do
  if n < 0 then raise "ValueError" "isqrt() argument must be nonnegative"
  if n = 0 then return 0
  let n := n.toNat
  let c := (bitLength n - 1) / 2
  let a := isqrtRefine n c (bitLength c) 1
  return if a * a > n then a - 1 else a

/-- `divmod` on integers, from `l_divmod` and `long_divrem` in `Objects/longobject.c`: a division
that truncates, and then a step down if the remainder has the wrong sign. The paths for one digit
and for huge numbers are left out. -/
@[model "divmod"]
def divmod (a b : Int) : Py (Int × Int) := do
  if b = 0 then raise "ZeroDivisionError" "division by zero"
  let q := a.tdiv b
  let r := a.tmod b
  if (r < 0 ∧ b > 0) ∨ (r > 0 ∧ b < 0) then return (q - 1, r + b)
  return (q, r)

end Models
