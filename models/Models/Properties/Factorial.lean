import Models.Factorial

/-! `factorial` is the product of the numbers from 1 to its argument. -/

open LeanDiff

namespace Models.Factorial

/-- `1 * 2 * ⋯ * n`. -/
def productUpTo : Nat → Nat
  | 0 => 1
  | n + 1 => productUpTo n * (n + 1)

private theorem runProduct_add (start a b : Nat) :
    runProduct start a * runProduct (start + 2 * a) b = runProduct start (a + b) := by
  induction b with
  | zero => simp [runProduct]
  | succ b ih => rw [← Nat.add_assoc, runProduct, runProduct, ← ih]; grind

private theorem splitProduct_eq (start count : Nat) :
    splitProduct start count = runProduct start count := by
  fun_induction splitProduct start count with
  | case1 => rfl
  | case2 start count long half left right =>
    rw [left, right, runProduct_add]
    congr 1; omega

/-- The factors of `n!` are the odd numbers up to `n`, and the doubles of those up to `n / 2`. -/
private theorem productUpTo_halve (n : Nat) :
    productUpTo n = runProduct 1 ((n + 1) / 2) * productUpTo (n / 2) * 2 ^ (n / 2) := by
  induction n with
  | zero => rfl
  | succ n ih =>
    rw [productUpTo, ih, show (n + 1 + 1) / 2 = n / 2 + 1 by omega]
    by_cases even : n % 2 = 0
    · rw [show (n + 1) / 2 = n / 2 by omega, runProduct, show 1 + 2 * (n / 2) = n + 1 by omega]
      ac_rfl
    · rw [show (n + 1) / 2 = n / 2 + 1 by omega, productUpTo, Nat.pow_succ,
        show n + 1 = 2 * (n / 2 + 1) by omega]
      generalize n / 2 + 1 = k
      ac_rfl

private theorem setBits_le (n : Nat) : setBits n ≤ n := by
  fun_induction setBits n <;> omega

private theorem oddParts_spec (n : Nat) : (oddParts n).1 = runProduct 1 ((n + 1) / 2) ∧
    (oddParts n).2 * 2 ^ (n - setBits n) = productUpTo n := by
  induction n using Nat.strongRecOn with
  | ind n ih =>
    rw [oddParts]
    split
    · obtain rfl | rfl | rfl : n = 0 ∨ n = 1 ∨ n = 2 := by omega
      all_goals simp [setBits, runProduct, productUpTo]
    · obtain ⟨inner, outer⟩ := ih (n / 2) (by omega)
      have twos : n - setBits n = n / 2 - setBits (n / 2) + n / 2 := by
        have := setBits_le (n / 2)
        rw [setBits, if_neg (by omega)]
        omega
      simp only [inner, splitProduct_eq, runProduct_add]
      rw [Nat.add_sub_cancel' (by omega), twos, Nat.pow_add, productUpTo_halve n, ← outer]
      exact ⟨rfl, by ac_rfl⟩

/-- A number that is not negative, and fits a C `long`, gives the product of the numbers up to it. -/
@[property (promisedBy := "Doc/library/math.integer.rst, factorial")]
theorem factorial_product (n : Int) (nonneg : 0 ≤ n) (fits : n ≤ maxsize) :
    ∃ r, factorial n = .ok r ∧ r = productUpTo n.toNat := by
  rw [factorial, if_neg (by omega), if_neg (by omega), Nat.shiftLeft_eq]
  exact ⟨_, rfl, (oddParts_spec _).2⟩

/-- A negative number raises `ValueError`. -/
@[property]
theorem factorial_negative (n : Int) (negative : n < 0) :
    ∃ e, factorial n = .error e ∧ e.cls = "ValueError" := by
  simp [factorial, negative, show ¬n > maxsize by omega]

/-- A number too large for a C `long` raises `OverflowError`. -/
@[property]
theorem factorial_huge (n : Int) (huge : n > maxsize) :
    ∃ e, factorial n = .error e ∧ e.cls = "OverflowError" := by
  simp [factorial, huge]

end Models.Factorial
