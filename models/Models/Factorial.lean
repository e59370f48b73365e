import Models.Args
import Models.Int

/-! The factorial, computed as an odd number times a power of two. -/

open LeanDiff

namespace Models.Factorial

/-- The product of `count` numbers, from `start` in steps of 2, from `factorial_partial_product` in
`Modules/mathintegermodule.c`. -/
def runProduct (start : Nat) : (count : Nat) → Nat
  | 0 => 1
  | count + 1 => runProduct start count * (start + 2 * count)

/-- The same product, split in halves until each fits a word, from `factorial_partial_product` in
`Modules/mathintegermodule.c`. -/
def splitProduct (start count : Nat) : Nat :=
  if count ≤ 1 ∨ count * bitLength (start + 2 * count - 2) ≤ 64 then runProduct start count
  else
    let half := (count + 1) / 2
    splitProduct start half * splitProduct (start + 2 * half) (count - half)
termination_by count

/-- The product of the odd numbers up to `n`, and the odd part of `n!`, from `factorial_odd_part` in
`Modules/mathintegermodule.c`. Each call is one round of its loop. -/
def oddParts (n : Nat) : Nat × Nat :=
  if n ≤ 2 then (1, 1)
  else
    let (inner, outer) := oddParts (n / 2)
    let done := (n / 2 + 1) / 2
    let inner := inner * splitProduct (1 + 2 * done) ((n + 1) / 2 - done)
    (inner, outer * inner)

/-- The number of one bits, from `count_set_bits` in `Modules/mathintegermodule.c`. Where that clears
the lowest one bit, this shifts. -/
def setBits (n : Nat) : Nat := if n = 0 then 0 else n % 2 + setBits (n / 2)

/-- `math.factorial`, from `math_integer_factorial` in `Modules/mathintegermodule.c`
(`Modules/mathmodule.c` before 3.15). The table of the results that fit a word is left out.
The domain omits what is slow or fills the memory; there, the statements assume memory without end. -/
@[model "math.factorial" (domain := fun n => n ≤ 1000 ∨ n ≥ 2 ^ 63)]
def factorial (n : Int) : Py Nat :=
  if n > maxsize then raise "OverflowError" s!"factorial() argument should not exceed {maxsize}"
  else if n < 0 then raise "ValueError" "factorial() not defined for negative values"
  else pure ((oddParts n.toNat).2 <<< (n.toNat - setBits n.toNat))

end Models.Factorial
