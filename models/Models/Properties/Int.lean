import Models.Int
import Models.Properties.Outcomes

/-! `isqrt` is the floor of the square root, and `divmod` is division that rounds down. -/

open LeanDiff

namespace Models

private theorem square_le_square {x y : Int} (lower : -y ≤ x) (upper : x ≤ y) : x * x ≤ y * y := by
  have := Int.mul_nonneg (a := y - x) (b := y + x) (by omega) (by omega)
  grind

/-- Newton's step from `2 * t` to `t + q`, where `q` is `m / (4 * t)`, turns an error of `2 * u` in
the root of `m` into an error of 1. -/
private theorem newton_step {m t u q : Int} (u_pos : 0 < u) (u_small : u * u ≤ t) (q_nonneg : 0 ≤ q)
    (lower : 4 * ((t - u) * (t - u)) ≤ m) (upper : m < 4 * ((t + u) * (t + u)))
    (q_lower : 4 * t * q ≤ m) (q_upper : m < 4 * t * (q + 1)) :
    (t + q - 1) * (t + q - 1) ≤ m ∧ m < (t + q + 1) * (t + q + 1) := by
  have t_pos : 0 < t := Int.lt_of_lt_of_le (Int.mul_pos u_pos u_pos) u_small
  constructor
  · have : q < t + 2 * u + 1 := Int.lt_of_mul_lt_mul_left (a := 4 * t) (by grind) (by omega)
    by_cases far : q ≤ t - 2 * u
    · have := square_le_square (x := t + q - 1) (y := 2 * (t - u)) (by omega) (by omega)
      grind
    by_cases below : q ≤ t
    · have := square_le_square (x := t - q + 1) (y := 2 * u) (by omega) (by omega)
      grind
    · have := square_le_square (x := q - t) (y := 2 * u) (by omega) (by omega)
      grind
  · have := Int.sq_nonneg (t - q - 1)
    grind

/-- `a` is positive, and within 1 of the square root of `m`. -/
private def NearRoot (m a : Nat) : Prop := 0 < a ∧ (a - 1) * (a - 1) ≤ m ∧ m < (a + 1) * (a + 1)

private theorem NearRoot.step {m u a : Nat} (near : NearRoot (m / (4 * u * u)) a) (u_pos : 0 < u)
    (u_small : u ≤ a) : NearRoot m (a * u + m / (4 * u) / a) := by
  obtain ⟨a_pos, lower, upper⟩ := near
  have scale_pos : 0 < 4 * u * u := Nat.mul_pos (by omega) u_pos
  have t_pos : 0 < a * u := Nat.mul_pos a_pos u_pos
  rw [Nat.le_div_iff_mul_le scale_pos] at lower
  rw [Nat.div_lt_iff_lt_mul scale_pos] at upper
  rw [Nat.div_div_eq_div_mul, show 4 * u * a = 4 * (a * u) by ac_rfl]
  have q_lower := Nat.mul_div_le m (4 * (a * u))
  have q_upper := Nat.lt_mul_div_succ m (b := 4 * (a * u)) (by omega)
  generalize m / (4 * (a * u)) = q at *
  have lower := Int.ofNat_le.2 lower
  have upper := Int.ofNat_lt.2 upper
  push_cast [Int.natCast_sub a_pos] at lower upper
  have := newton_step (m := m) (t := a * u) (u := u) (q := q) (by omega)
    (mod_cast Nat.mul_le_mul_right u u_small) (by omega)
    (Int.le_trans (Int.le_of_eq (by grind only)) lower)
    (Int.lt_of_lt_of_le upper (Int.le_of_eq (by grind only))) (mod_cast q_lower) (mod_cast q_upper)
  refine ⟨by omega, Int.ofNat_le.1 ?_, mod_cast this.2⟩
  push_cast [Int.natCast_sub (show 1 ≤ a * u + q by omega)]
  exact this.1

private theorem lt_bitLength {n i : Nat} : i < bitLength n ↔ 2 ^ i ≤ n := by
  unfold bitLength
  split
  · simp [*]
  · rw [Nat.lt_succ_iff, Nat.le_log2 ‹_›]

private theorem two_pow_le_shiftRight {n i j : Nat} : 2 ^ i ≤ n >>> j ↔ i + j < bitLength n := by
  rw [lt_bitLength, Nat.shiftRight_eq_div_pow, Nat.le_div_iff_mul_le (Nat.two_pow_pos j),
    Nat.pow_add]

private theorem isqrtRefine_near {n c : Nat} (long : 2 * c < bitLength n) (steps a : Nat)
    (few : steps ≤ bitLength c) (near : NearRoot (n >>> (2 * (c - c >>> steps))) a) :
    NearRoot n (isqrtRefine n c steps a) := by
  induction steps generalizing a with
  | zero => simpa [isqrtRefine] using near
  | succ s ih =>
    refine ih _ (by omega) ?_
    have d_pos : 2 ^ 0 ≤ c >>> s := two_pow_le_shiftRight.2 (by omega)
    have d_le := Nat.shiftRight_le c s
    rw [Nat.shiftRight_succ c s] at near ⊢
    generalize c >>> s = d at *
    generalize k_eq : d - d / 2 - 1 = k
    have small : 2 ^ k < a + 1 := by
      refine Nat.mul_self_lt_mul_self_iff.1 (Nat.lt_of_le_of_lt ?_ near.2.2)
      rw [← Nat.pow_add, two_pow_le_shiftRight]
      omega
    rw [show 2 * (c - d / 2) = 2 * (c - d) + (2 + k + k) by omega, Nat.shiftRight_add] at near
    rw [show 2 * c - d / 2 - d + 1 = 2 * (c - d) + (2 + k) by omega, Nat.shiftRight_add]
    generalize n >>> (2 * (c - d)) = m at *
    simp only [Nat.shiftRight_eq_div_pow, Nat.shiftLeft_eq, Nat.pow_add] at near ⊢
    exact near.step (Nat.two_pow_pos k) (by omega)

private theorem isqrtRefine_one {n c : Nat} (n_pos : 0 < n) (c_eq : (bitLength n - 1) / 2 = c) :
    NearRoot n (isqrtRefine n c (bitLength c) 1) := by
  have : 0 < bitLength n := lt_bitLength.2 n_pos
  refine isqrtRefine_near (by omega) _ _ (Nat.le_refl _) ⟨by omega, by simp, ?_⟩
  have := two_pow_le_shiftRight (n := c) (i := 0) (j := bitLength c)
  have := two_pow_le_shiftRight (n := n) (i := 2) (j := 2 * (c - c >>> bitLength c))
  omega

private theorem isqrt_natCast (n : Nat) :
    ∃ r, isqrt n = .ok r ∧ r * r ≤ n ∧ n < (r + 1) * (r + 1) := by
  by_cases zero : n = 0
  · subst zero
    exact ⟨0, rfl, by decide⟩
  have near := isqrtRefine_one (n := n) (by omega) rfl
  simp only [isqrt, show ¬(n : Int) < 0 by omega, show ¬(n : Int) = 0 by omega, if_false,
    Int.toNat_natCast]
  generalize isqrtRefine _ _ _ _ = a at *
  obtain ⟨a_pos, lower, upper⟩ := near
  refine ⟨_, rfl, ?_⟩
  split
  · rw [Nat.sub_add_cancel a_pos]
    omega
  · omega

/-- A number that is not negative has a root: the largest integer whose square does not pass it. -/
@[property]
theorem isqrt_floor (n : Int) (nonneg : 0 ≤ n) :
    ∃ r, isqrt n = .ok r ∧ (r * r : Int) ≤ n ∧ n < (r + 1) * (r + 1) := by
  obtain ⟨n, rfl⟩ := Int.eq_ofNat_of_zero_le nonneg
  exact mod_cast isqrt_natCast n

/-- A negative number raises `ValueError`. -/
@[property]
theorem isqrt_negative (n : Int) (negative : n < 0) :
    ∃ e, isqrt n = .error e ∧ e.cls = "ValueError" := by
  simp [isqrt, negative, bind, Except.bind]

/-- A larger number has a root that is no smaller. -/
@[property]
theorem isqrt_monotone (m n : Int) (r s : Nat) (left : isqrt m = .ok r) (right : isqrt n = .ok s)
    (le : m ≤ n) : r ≤ s := by
  have nonneg : 0 ≤ m := Int.not_lt.1 fun negative => by
    simpa [left] using isqrt_negative m negative
  have lower := isqrt_floor m nonneg
  have upper := isqrt_floor n (by omega)
  simp only [left, right, Except.ok.injEq, exists_eq_left'] at lower upper
  have : (r * r : Int) < (s + 1) * (s + 1) := by omega
  exact Nat.le_of_lt_succ (Nat.mul_self_lt_mul_self_iff.1 (mod_cast this))

@[property]
theorem isqrt_determined : determines% isqrt [isqrt_floor, isqrt_negative] := by
  intro f floor negative n
  obtain below | nonneg := Int.lt_or_le n 0
  · exact both_raise (negative n below) (isqrt_negative n below)
  have le {r s : Nat} (lower : (r * r : Int) ≤ n) (upper : n < (s + 1) * (s + 1)) : r ≤ s :=
    Nat.le_of_lt_succ (Nat.mul_self_lt_mul_self_iff.1 (mod_cast Int.lt_of_le_of_lt lower upper))
  obtain ⟨r, left, r_lower, r_upper⟩ := floor n nonneg
  obtain ⟨s, right, s_lower, s_upper⟩ := isqrt_floor n nonneg
  rw [left, right, Nat.le_antisymm (le r_lower s_upper) (le s_lower r_upper)]

private theorem divmod_eq (a b : Int) : divmod a b =
    if b = 0 then raise "ZeroDivisionError" "division by zero"
    else if (a.tmod b < 0 ∧ b > 0) ∨ (a.tmod b > 0 ∧ b < 0) then .ok (a.tdiv b - 1, a.tmod b + b)
    else .ok (a.tdiv b, a.tmod b) := rfl

/-- The quotient and the remainder add up to the dividend. -/
@[property]
theorem divmod_identity (a b q r : Int) (returns : divmod a b = .ok (q, r)) : q * b + r = a := by
  have := Int.mul_tdiv_add_tmod a b
  grind [divmod_eq, raise]

/-- The remainder is smaller in magnitude than the divisor, and is zero or has the divisor's sign.
So nothing is returned for a divisor of zero. -/
@[property]
theorem divmod_remainder (a b q r : Int) (returns : divmod a b = .ok (q, r)) :
    (0 ≤ r ∧ r < b) ∨ (b < r ∧ r ≤ 0) := by
  have small (nonzero : b ≠ 0) : (a.tmod b).natAbs < b.natAbs :=
    Int.natAbs_tmod a b ▸ Nat.mod_lt _ (by omega)
  grind [divmod_eq, raise]

/-- Only a divisor of zero raises, and it raises `ZeroDivisionError`. -/
@[property]
theorem divmod_error (a b : Int) (e : PyErr) (raises : divmod a b = .error e) :
    e.cls = "ZeroDivisionError" ∧ b = 0 := by
  grind [divmod_eq, raise]

@[property]
theorem divmod_determined : determines% divmod [divmod_identity, divmod_remainder, divmod_error] := by
  intro f identity remainder error a b
  refine same_outcome (Returns := fun p => p.1 * b + p.2 = a ∧ (0 ≤ p.2 ∧ p.2 < b ∨ b < p.2 ∧ p.2 ≤ 0))
    (fun (q, r) h => ⟨identity a b q r h, remainder a b q r h⟩) (error a b)
    (fun (q, r) h => ⟨divmod_identity a b q r h, divmod_remainder a b q r h⟩) (divmod_error a b)
    ?_ (by grind) (by omega)
  intro (q, r) (q', r') left right
  have multiple : b ∣ r - r' := ⟨q' - q, by grind⟩
  have := Int.eq_zero_of_dvd_of_natAbs_lt_natAbs multiple (by omega)
  exact Prod.ext (Int.eq_of_mul_eq_mul_right (a := b) (by omega) (by omega)) (by omega)

end Models
