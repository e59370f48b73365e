import Models.Math

/-! `gcd` is the greatest common divisor, and `copySign` changes only the sign. -/

open LeanDiff

namespace Models.Math

private theorem euclid_eq (a b : Nat) : euclid a b = Nat.gcd a b := by
  fun_induction euclid a b with
  | case1 => simp
  | case2 a b _ ih => rw [ih, Nat.gcd_comm b, ← Nat.gcd_rec, Nat.gcd_comm]

private theorem dvd_gcd (d : Nat) (integers : List Int) :
    d ∣ gcd integers ↔ ∀ n ∈ integers, (d : Int) ∣ n := by
  have step (g n : Nat) : (if g = 1 then g else euclid g n) = Nat.gcd g n := by
    split <;> simp [euclid_eq, *]
  cases integers with
  | nil => simp [gcd]
  | cons first rest =>
    simp only [gcd, step, List.forall_mem_cons, Int.ofNat_dvd_left]
    generalize first.natAbs = g
    induction rest generalizing g with
    | nil => simp
    | cons n rest ih => simp [ih, Nat.dvd_gcd_iff, and_assoc]

/-- The result divides every argument. -/
@[property (promisedBy := "Doc/library/math.integer.rst, gcd")]
theorem gcd_divides (integers : List Int) : ∀ n ∈ integers, (gcd integers : Int) ∣ n :=
  (dvd_gcd _ _).1 (Nat.dvd_refl _)

/-- Whatever divides every argument divides the result. So that is the greatest such number, or is 0
if all the arguments are. -/
@[property (promisedBy := "Doc/library/math.integer.rst, gcd")]
theorem gcd_greatest (integers : List Int) (d : Nat) (common : ∀ n ∈ integers, (d : Int) ∣ n) :
    d ∣ gcd integers := (dvd_gcd _ _).2 common

/-- With no arguments, the result is 0. -/
@[property (promisedBy := "Doc/library/math.integer.rst, gcd")]
theorem gcd_nil : gcd [] = 0 := rfl

/-- One more argument leaves what it has in common with the divisor of the others. -/
@[property]
theorem gcd_cons (n : Int) (integers : List Int) :
    gcd (n :: integers) = Nat.gcd n.natAbs (gcd integers) := by
  have same (d : Nat) : d ∣ gcd (n :: integers) ↔ d ∣ Nat.gcd n.natAbs (gcd integers) := by
    simp [dvd_gcd, Nat.dvd_gcd_iff, Int.ofNat_dvd_left]
  exact Nat.dvd_antisymm ((same _).1 (Nat.dvd_refl _)) ((same _).2 (Nat.dvd_refl _))

/-- The result has the sign of `y`, also where that is a zero or a NaN. -/
@[property]
theorem copySign_sign (x y : BitVec 64) : (copySign x y).msb = y.msb :=
  BitVec.msb_cons (x := x.setWidth 63)

/-- The result has the magnitude of `x`: every bit of its exponent and its fraction. -/
@[property]
theorem copySign_magnitude (x y : BitVec 64) (i : Nat) (below : i < 63) :
    (copySign x y).getLsbD i = x.getLsbD i := by
  rw [copySign, BitVec.getLsbD_cons, if_neg (by omega), BitVec.getLsbD_setWidth]
  simp [below]

@[property]
theorem copySign_determined : determines% copySign [copySign_sign, copySign_magnitude] := by
  intro f sign magnitude x y
  refine BitVec.eq_of_getLsbD_eq fun i inside => ?_
  obtain below | rfl : i < 63 ∨ i = 63 := by omega
  · rw [magnitude x y i below, copySign_magnitude x y i below]
  · simpa only [BitVec.msb_eq_getLsbD_last] using (sign x y).trans (copySign_sign x y).symm

end Models.Math
