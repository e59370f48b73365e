import Models.Float

/-! `asIntegerRatio` and `round`, held to the exact value of a float as a rational number. -/

open LeanDiff

namespace Models

/-- The rational number that a finite float stands for. -/
def exactValue (x : Float) : Rat :=
  let parts := FloatParts.ofFloat x
  (if parts.negative then -1 else 1) * parts.mantissa * 2 ^ parts.exponent

private theorem cast_signed (parts : FloatParts) (m : Nat) :
    (parts.signed m : Rat) = (if parts.negative then -1 else 1) * m := by
  unfold FloatParts.signed
  split <;> simp [Rat.neg_mul, Rat.intCast_natCast]

private theorem natAbs_signed (parts : FloatParts) (m : Nat) : (parts.signed m).natAbs = m := by
  unfold FloatParts.signed
  split <;> simp

private theorem exactValue_whole {x : Float} {parts : FloatParts}
    (eq : FloatParts.ofFloat x = parts) (whole : 0 ≤ parts.exponent) :
    exactValue x = parts.signed (parts.mantissa <<< parts.exponent.toNat) := by
  obtain ⟨k, k_eq⟩ := Int.eq_ofNat_of_zero_le whole
  simp [exactValue, eq, cast_signed, k_eq, Nat.shiftLeft_eq, Rat.zpow_natCast, Rat.mul_assoc]

private theorem exactValue_fraction {x : Float} {parts : FloatParts}
    (eq : FloatParts.ofFloat x = parts) (fraction : parts.exponent ≤ 0) :
    exactValue x * 2 ^ parts.exponent.natAbs = parts.signed parts.mantissa := by
  obtain ⟨k, k_eq⟩ := Int.exists_eq_neg_ofNat fraction
  have : (2 : Rat) ^ k ≠ 0 := Rat.ne_of_gt (Rat.pow_pos (by decide))
  simp [exactValue, eq, cast_signed, k_eq, Rat.zpow_neg, Rat.zpow_natCast, Rat.mul_assoc,
    Rat.inv_mul_cancel _ this]

private theorem cancelTwos_spec (mantissa shift : Nat) :
    (cancelTwos mantissa shift).1 * 2 ^ shift = mantissa * 2 ^ (cancelTwos mantissa shift).2 ∧
      Nat.Coprime (cancelTwos mantissa shift).1 (2 ^ (cancelTwos mantissa shift).2) := by
  fun_induction cancelTwos mantissa shift with
  | case1 => simp
  | case2 mantissa shift even ih =>
    refine ⟨?_, ih.2⟩
    rw [Nat.pow_succ, ← Nat.mul_assoc, ih.1, Nat.mul_right_comm,
      Nat.div_mul_cancel (Nat.dvd_of_mod_eq_zero even)]
  | case3 mantissa shift odd =>
    refine ⟨rfl, Nat.Coprime.pow_right _ ?_⟩
    show Nat.gcd mantissa 2 = 1
    rw [Nat.gcd_comm, Nat.gcd_rec, show mantissa % 2 = 1 by omega]
    rfl

private theorem asIntegerRatio_finite {x : Float} (notInf : ¬x.isInf) (notNaN : ¬x.isNaN) :
    ∃ n d, asIntegerRatio x = .ok (n, d) ∧ n / d = exactValue x ∧ 0 < d ∧ n.natAbs.gcd d = 1 := by
  simp only [asIntegerRatio, notInf, notNaN, Bool.false_eq_true, if_false]
  generalize eq : FloatParts.ofFloat x = parts
  split
  · refine ⟨_, _, rfl, ?_, by simp⟩
    rw [exactValue_whole eq (by omega)]
    grind
  · have value := exactValue_fraction eq (by omega)
    obtain ⟨same, coprime⟩ := cancelTwos_spec parts.mantissa parts.exponent.natAbs
    generalize cancelTwos _ _ = cancelled at *
    obtain ⟨m, k⟩ := cancelled
    refine ⟨_, _, rfl, ?_⟩
    rw [Nat.one_shiftLeft, natAbs_signed]
    refine ⟨?_, Nat.two_pow_pos _, coprime⟩
    have same := congrArg (Nat.cast (R := Rat)) same
    have : (2 : Rat) ^ k ≠ 0 := Rat.ne_of_gt (Rat.pow_pos (by decide))
    have : (2 : Rat) ^ parts.exponent.natAbs ≠ 0 := Rat.ne_of_gt (Rat.pow_pos (by decide))
    simp only [cast_signed, Rat.natCast_mul, Rat.natCast_pow, Rat.natCast_ofNat] at same value ⊢
    grind

private theorem asIntegerRatio_cases (x : Float) :
    match asIntegerRatio x with
    | .ok (n, d) => (¬x.isInf ∧ ¬x.isNaN) ∧ n / d = exactValue x ∧ 0 < d ∧ n.natAbs.gcd d = 1
    | .error e => (x.isInf ∧ e.cls = "OverflowError") ∨ (x.isNaN ∧ e.cls = "ValueError") := by
  by_cases inf : x.isInf
  · simp [asIntegerRatio, inf, bind, Except.bind]
  by_cases nan : x.isNaN
  · simp [asIntegerRatio, inf, nan, bind, Except.bind]
  obtain ⟨n, d, returns, rest⟩ := asIntegerRatio_finite inf nan
  rw [returns]
  exact ⟨⟨inf, nan⟩, rest⟩

/-- Only a finite float has a ratio, and the ratio is exactly its value. -/
@[property]
theorem asIntegerRatio_exact (x : Float) (n : Int) (d : Nat)
    (returns : asIntegerRatio x = .ok (n, d)) :
    ¬x.isInf ∧ ¬x.isNaN ∧ (n / d : Rat) = exactValue x := by
  obtain ⟨finite, exact, -⟩ := returns ▸ asIntegerRatio_cases x
  exact ⟨finite.1, finite.2, exact⟩

/-- The ratio is in lowest terms, and has a positive denominator. -/
@[property]
theorem asIntegerRatio_lowest_terms (x : Float) (n : Int) (d : Nat)
    (returns : asIntegerRatio x = .ok (n, d)) : 0 < d ∧ n.natAbs.gcd d = 1 := by
  obtain ⟨-, -, lowest⟩ := returns ▸ asIntegerRatio_cases x
  exact lowest

/-- An exception is `OverflowError` for an infinity, or `ValueError` for a NaN. -/
@[property]
theorem asIntegerRatio_error (x : Float) (e : PyErr) (raises : asIntegerRatio x = .error e) :
    (x.isInf ∧ e.cls = "OverflowError") ∨ (x.isNaN ∧ e.cls = "ValueError") := by
  simpa only [raises] using asIntegerRatio_cases x

/-- `r` is a nearest integer to `value`, and the even one if there are two. -/
private def RoundsTo (value : Rat) (r : Int) : Prop :=
  (r - 1 / 2 ≤ value ∧ value ≤ r + 1 / 2) ∧ (value = r - 1 / 2 ∨ value = r + 1 / 2 → r % 2 = 0)

private theorem RoundsTo.neg {value : Rat} {r : Int} (rounds : RoundsTo (-value) r) :
    RoundsTo value (-r) := by
  simp only [RoundsTo, Rat.intCast_neg] at *
  grind

/-- Rounding `m / (2 * half)`, in terms of integers alone. -/
private theorem roundsTo_of_scaled {value : Rat} {m half r : Nat} (half_pos : 0 < half)
    (scaled : value * (2 * half) = m) (lower : 2 * half * r ≤ m + half)
    (upper : m ≤ 2 * half * r + half)
    (tie : 2 * half * r = m + half ∨ m = 2 * half * r + half → r % 2 = 0) : RoundsTo value r := by
  have pos : (0 : Rat) < half := mod_cast half_pos
  have lower : (2 * half * r : Rat) ≤ m + half := mod_cast lower
  have upper : (m : Rat) ≤ 2 * half * r + half := mod_cast upper
  have tie : (2 * half * r : Rat) = m + half ∨ (m : Rat) = 2 * half * r + half → r % 2 = 0 :=
    mod_cast tie
  rw [RoundsTo, Rat.intCast_natCast]
  refine ⟨⟨Rat.le_of_mul_le_mul_right ?_ pos, Rat.le_of_mul_le_mul_right ?_ pos⟩, ?_⟩ <;> grind

private theorem roundsTo_half_even {value : Rat} {m half : Nat} (half_pos : 0 < half)
    (scaled : value * (2 * half) = m) :
    let away := (m + half) / (2 * half)
    RoundsTo value (if m % (2 * half) = half ∧ away % 2 = 1 then away - 1 else away : Nat) := by
  intro away
  have divides : 2 * half * away + (m + half) % (2 * half) = m + half := Nat.div_add_mod ..
  have small : m % (2 * half) < 2 * half := Nat.mod_lt _ (by omega)
  have rest : (m + half) % (2 * half) =
      if m % (2 * half) < half then m % (2 * half) + half else m % (2 * half) - half := by
    rw [Nat.add_mod_eq_ite, Nat.mod_eq_of_lt (a := half) (by omega)]
    split <;> split <;> omega
  clear_value away
  have previous : 2 * half * (away - 1) = 2 * half * away - 2 * half := Nat.mul_sub_one ..
  have : 0 < away → 2 * half ≤ 2 * half * away := Nat.le_mul_of_pos_right _
  split <;> apply roundsTo_of_scaled half_pos scaled <;> split at rest <;> omega

private theorem round_finite {x : Float} (notInf : ¬x.isInf) (notNaN : ¬x.isNaN) :
    ∃ r, round x = .ok r ∧ RoundsTo (exactValue x) r := by
  simp only [round, notInf, notNaN, Bool.false_eq_true, if_false]
  generalize eq : FloatParts.ofFloat x = parts
  split <;> refine ⟨_, rfl, ?_⟩
  · rw [exactValue_whole eq ‹_›, RoundsTo]
    grind
  · have value := exactValue_fraction eq (by omega)
    obtain ⟨k, k_eq⟩ : ∃ k, parts.exponent.natAbs = k + 1 := ⟨parts.exponent.natAbs - 1, by omega⟩
    rw [k_eq, cast_signed] at value
    rw [k_eq, Nat.one_shiftLeft, Nat.pow_succ', Nat.mul_div_cancel_left _ Nat.two_pos,
      FloatParts.signed]
    split at value
    · rw [if_pos ‹_›]
      exact .neg (roundsTo_half_even (Nat.two_pow_pos k) (by push_cast; grind))
    · rw [if_neg ‹_›]
      exact roundsTo_half_even (Nat.two_pow_pos k) (by push_cast; grind)

private theorem round_cases (x : Float) :
    match round x with
    | .ok r => (¬x.isInf ∧ ¬x.isNaN) ∧ RoundsTo (exactValue x) r
    | .error e => (x.isInf ∧ e.cls = "OverflowError") ∨ (x.isNaN ∧ e.cls = "ValueError") := by
  by_cases inf : x.isInf
  · simp [round, inf, bind, Except.bind]
  by_cases nan : x.isNaN
  · simp [round, inf, nan, bind, Except.bind]
  obtain ⟨r, returns, rounds⟩ := round_finite inf nan
  rw [returns]
  exact ⟨⟨inf, nan⟩, rounds⟩

/-- Only a finite float is rounded, and to an integer that is within a half of its value. -/
@[property]
theorem round_nearest (x : Float) (r : Int) (returns : round x = .ok r) :
    ¬x.isInf ∧ ¬x.isNaN ∧ r - 1 / 2 ≤ exactValue x ∧ exactValue x ≤ r + 1 / 2 := by
  obtain ⟨finite, near, -⟩ := returns ▸ round_cases x
  exact ⟨finite.1, finite.2, near⟩

/-- A tie goes to the even integer: the result is even, or less than a half from the value. -/
@[property]
theorem round_ties_to_even (x : Float) (r : Int) (returns : round x = .ok r) :
    r % 2 = 0 ∨ (r - 1 / 2 < exactValue x ∧ exactValue x < r + 1 / 2) := by
  obtain ⟨-, near, tie⟩ := returns ▸ round_cases x
  grind

/-- An exception is `OverflowError` for an infinity, or `ValueError` for a NaN. -/
@[property]
theorem round_error (x : Float) (e : PyErr) (raises : round x = .error e) :
    (x.isInf ∧ e.cls = "OverflowError") ∨ (x.isNaN ∧ e.cls = "ValueError") := by
  simpa only [raises] using round_cases x

end Models
