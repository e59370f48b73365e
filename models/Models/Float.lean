import LeanDiff

/-!
Floats turned into integers.

Lean's logic knows little of float arithmetic, so these models take a float apart once and do the
rest exactly, on integers.
-/

open LeanDiff

namespace Models

/-- A finite float, whose magnitude is `mantissa * 2 ^ exponent`. -/
structure FloatParts where
  negative : Bool
  mantissa : Nat
  exponent : Int

/-- The fields of a finite IEEE 754 double. -/
def FloatParts.ofFloat (x : Float) : FloatParts :=
  let bits := x.toBits.toNat
  let negative := bits.testBit 63
  let biased : Nat := (bits >>> 52) % 2 ^ 11
  let fraction := bits % 2 ^ 52
  if biased = 0 then ⟨negative, fraction, -1074⟩
  else ⟨negative, 2 ^ 52 + fraction, (biased : Int) - 1075⟩

/-- `magnitude`, with the float's sign. -/
def FloatParts.signed (parts : FloatParts) (magnitude : Nat) : Int :=
  if parts.negative then -magnitude else magnitude

/-- Writes `mantissa / 2 ^ shift` with the smallest shift that keeps the mantissa whole. -/
def cancelTwos (mantissa : Nat) : (shift : Nat) → Nat × Nat
  | 0 => (mantissa, 0)
  | shift + 1 => if mantissa % 2 = 0 then cancelTwos (mantissa / 2) shift else (mantissa, shift + 1)

/-- `float.as_integer_ratio`, from `float_as_integer_ratio_impl` in `Objects/floatobject.c`. Where
that doubles a fraction until it is whole, this halves the whole mantissa while it is even. -/
@[model "float.as_integer_ratio"]
def asIntegerRatio (x : Float) : Py (Int × Nat) := do
  if x.isInf then raise "OverflowError" "cannot convert Infinity to integer ratio"
  if x.isNaN then raise "ValueError" "cannot convert NaN to integer ratio"
  let parts := FloatParts.ofFloat x
  if parts.exponent > 0 then return (parts.signed (parts.mantissa <<< parts.exponent.toNat), 1)
  let (numerator, shift) := cancelTwos parts.mantissa parts.exponent.natAbs
  return (parts.signed numerator, 1 <<< shift)

/-- `round` of a float with no `ndigits`, from `float___round___impl` in `Objects/floatobject.c`
and `PyLong_FromDouble` in `Objects/longobject.c`. It rounds a half away from zero, as C does, and
then takes that back if the result is odd. -/
@[model "round"]
def round (x : Float) : Py Int := do
  if x.isInf then raise "OverflowError" "cannot convert float infinity to integer"
  if x.isNaN then raise "ValueError" "cannot convert float NaN to integer"
  let parts := FloatParts.ofFloat x
  if parts.exponent ≥ 0 then return parts.signed (parts.mantissa <<< parts.exponent.toNat)
  let one := 1 <<< parts.exponent.natAbs
  let away := (parts.mantissa + one / 2) / one
  let halfway := parts.mantissa % one = one / 2
  return parts.signed (if halfway ∧ away % 2 = 1 then away - 1 else away)

end Models
