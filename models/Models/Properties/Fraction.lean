import Models.Fraction
import Models.Properties.Division
import Models.Properties.Float
import Models.Properties.Outcomes

/-!
`Fraction`'s operators are those of the rational numbers. A `Rat` is in lowest terms and has a positive denominator, so
each equation also says that the shortcuts with common factors leave nothing to cancel.
-/

open LeanDiff LeanDiff.Run

namespace Models.Fraction

/-- The value of a `Fraction` or an `int`. -/
def Operand.rational? : Operand → Option Rat
  | .fraction q => some q
  | .int n => some n
  | _ => Option.none

/-- The operand is a `float` or a `complex`. -/
def Operand.isInexact : Operand → Bool
  | .float _ | .complex _ => true
  | _ => false

/-- The operand is no real number by its class. -/
def Operand.isUnordered : Operand → Bool
  | .complex _ | .none => true
  | _ => false

private theorem Operand.by_class {P : Operand → Prop} (rational : ∀ b q, b.rational? = some q → P b)
    (inexact : ∀ b, b.isInexact → P b) (other : P .none) : ∀ b, P b
  | .fraction _ | .int _ => rational _ _ rfl
  | .float _ | .complex _ => inexact _ rfl
  | .none => other

private theorem Operand.by_order {P : Operand → Prop} (rational : ∀ b q, b.rational? = some q → P b)
    (float : ∀ x, P (.float x)) (other : ∀ b, b.isUnordered → P b) : ∀ b, P b
  | .fraction _ | .int _ => rational _ _ rfl
  | .float x => float x
  | .complex _ | .none => other _ rfl

private theorem fromCoprime_fields {n d : Int} {q : Rat} (num : n = q.num) (den : d = q.den) :
    fromCoprime n d = .ok q := by
  subst num den
  exact dif_pos ⟨Int.natCast_pos.2 q.den_pos, q.reduced⟩

private theorem fromCoprime_divInt {n d : Int} (positive : 0 < d) (lowest : n.natAbs.Coprime d.natAbs) :
    fromCoprime n d = .ok (Rat.divInt n d) := by
  rw [fromCoprime, dif_pos ⟨positive, lowest⟩, Rat.mk_eq_divInt, Int.natAbs_of_nonneg (by omega)]
  rfl

private theorem den_ne_zero (a : Rat) : (a.den : Int) ≠ 0 := Int.natCast_ne_zero.2 a.den_nz

/-! ## Arithmetic -/

private theorem exactAdd_eq (a b : Rat) : exactAdd a b = .ok (a + b) := by
  show _ = Except.ok (Rat.add a b)
  unfold Rat.add exactAdd
  simp only [Rat.maybeNormalize_eq]
  split
  · exact fromCoprime_fields (by rw [Int.mul_comm a.den]) rfl
  split
  next one => exact fromCoprime_fields (by simp only [one]; simp) (by simp only [one, Nat.div_one])
  next =>
    refine fromCoprime_fields rfl (congrArg Nat.cast (Nat.mul_div_assoc _ ?_).symm)
    exact Nat.dvd_trans (Nat.gcd_dvd_right ..) (Nat.gcd_dvd_right ..)

private theorem exactSub_eq (a b : Rat) : exactSub a b = .ok (a - b) := by
  rw [Rat.sub_eq_add_neg, ← exactAdd_eq]
  simp only [exactSub, exactAdd, Rat.neg_num, Rat.neg_den, Int.sub_eq_add_neg, Int.mul_neg, Int.neg_mul]

private theorem cancel_spec (x : Int) {y : Int} (nonzero : y ≠ 0) :
    ∃ g x' y', cancel x y = (x', y') ∧ 0 < g ∧ x = x' * g ∧ y = y' * g ∧ x'.natAbs.Coprime y'.natAbs := by
  have positive := Int.gcd_pos_of_ne_zero_right x nonzero
  simp only [cancel]
  split
  · exact ⟨x.gcd y, _, _, rfl, by omega, (Int.ediv_mul_cancel (Int.gcd_dvd_left ..)).symm,
      (Int.ediv_mul_cancel (Int.gcd_dvd_right ..)).symm, Int.gcd_ediv_gcd_ediv_gcd positive⟩
  · exact ⟨1, x, y, rfl, by omega, by omega, by omega, show x.gcd y = 1 by omega⟩

/-- Cancelling crosswise puts a product of two reduced pairs in lowest terms, and keeps the denominator's sign. -/
private theorem cancel_crosswise {n d m e : Int} (hd : d ≠ 0) (he : e ≠ 0) (left : n.natAbs.Coprime d.natAbs)
    (right : m.natAbs.Coprime e.natAbs) :
    ∃ n' e' m' d', cancel n e = (n', e') ∧ cancel m d = (m', d') ∧ (n' * m').natAbs.Coprime (e' * d').natAbs ∧
      Rat.divInt (n' * m') (e' * d') = Rat.divInt n d * Rat.divInt m e ∧ ∃ k, 0 < k ∧ e * d = e' * d' * k := by
  obtain ⟨g, n', e', first, hg, rfl, rfl, ne⟩ := cancel_spec n he
  obtain ⟨h, m', d', second, hh, rfl, rfl, md⟩ := cancel_spec m hd
  have k := Int.mul_pos hg hh
  refine ⟨n', e', m', d', first, second, ?_, ?_, g * h, k, by ac_rfl⟩
  · simp only [Int.natAbs_mul, Nat.coprime_mul_iff_left, Nat.coprime_mul_iff_right] at left right ⊢
    exact ⟨⟨ne, right.1.1⟩, left.1.1, md⟩
  · rw [Rat.divInt_mul_divInt, ← Rat.divInt_mul_right (Int.ne_of_gt k)]
    congr 1 <;> ac_rfl

private theorem exactMul_eq (a b : Rat) : exactMul a b = .ok (a * b) := by
  obtain ⟨n, e, m, d, first, second, lowest, value, k, hk, scaled⟩ :=
    cancel_crosswise (den_ne_zero a) (den_ne_zero b) a.reduced b.reduced
  have positive : 0 < e * d * k := scaled ▸ Int.natCast_pos.2 (Nat.mul_pos b.den_pos a.den_pos)
  simp only [exactMul, first, second]
  rw [fromCoprime_divInt (Int.pos_of_mul_pos_left positive hk) lowest, value, Rat.num_divInt_den, Rat.num_divInt_den]

private theorem exactDiv_eq (a : Rat) {b : Rat} (nonzero : b ≠ 0) : exactDiv a b = .ok (a / b) := by
  have nonzero := mt Rat.num_eq_zero.1 nonzero
  obtain ⟨n, e, m, d, first, second, lowest, value, k, -, scaled⟩ :=
    cancel_crosswise (m := b.den) (den_ne_zero a) nonzero a.reduced b.reduced.symm
  have : e * d ≠ 0 := (Int.mul_ne_zero_iff.1 (scaled ▸ Int.mul_ne_zero nonzero (den_ne_zero a))).1
  rw [Rat.num_divInt_den, ← Rat.inv_def, ← Rat.div_def] at value
  simp only [exactDiv, if_neg nonzero, first, second]
  split
  · rw [fromCoprime_divInt (by omega) (by simpa only [Int.natAbs_neg] using lowest), Rat.neg_divInt_neg, value]
  · rw [fromCoprime_divInt (by omega) lowest, value]

private theorem floor_div (a : Rat) {b : Rat} (nonzero : b ≠ 0) :
    (a.den * b.num : Int) ≠ 0 ∧ (a.num * b.den).fdiv (a.den * b.num) = (a / b).floor := by
  have divisor := Int.mul_ne_zero (den_ne_zero a) (mt Rat.num_eq_zero.1 nonzero)
  rw [← floor_divInt _ divisor, ← Rat.divInt_mul_divInt, Rat.num_divInt_den, ← Rat.inv_def]
  exact ⟨divisor, rfl⟩

private theorem exactFloorDiv_eq (a : Rat) {b : Rat} (nonzero : b ≠ 0) : exactFloorDiv a b = .ok (a / b).floor := by
  rw [exactFloorDiv, intFloorDiv, if_neg (floor_div a nonzero).1, (floor_div a nonzero).2]
  rfl

private theorem exactMod_eq (a : Rat) {b : Rat} (nonzero : b ≠ 0) : exactMod a b = .ok (a - b * (a / b).floor) := by
  rw [exactMod, intMod, Int.mul_comm b.num, if_neg (floor_div a nonzero).1, Int.fmod_def, (floor_div a nonzero).2]
  generalize (a / b).floor = k
  conv => rhs; rw [← Rat.mkRat_self a, ← Rat.mkRat_self b, ← Rat.mkRat_self k]
  simp only [← Rat.divInt_ofNat, Rat.num_intCast, Rat.den_intCast, Rat.divInt_mul_divInt, Int.natCast_one, Int.mul_one]
  rw [Rat.divInt_sub_divInt _ _ (den_ne_zero a) (den_ne_zero b), Int.mul_comm (b.num * k), Int.mul_assoc]
  rfl

private theorem forward_rational {exact fallback handleComplex a b q} (value : b.rational? = some q) :
    forward exact fallback handleComplex a b = exact a q := by
  cases b <;> cases value <;> rfl

/-- With a `Fraction` or an `int`, the sum is exact. -/
@[property] theorem add_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    add a b = .ok (.fraction (a + q)) := by
  rw [add, forward_rational value, exactAdd_eq]; rfl

/-- With a `float` or a `complex`, the fraction is first made a `float`. -/
@[property] theorem add_inexact (a : Rat) (b : Operand) (inexact : b.isInexact) :
    add a b = toFloat a >>= (floatAdd · b) := by
  cases b <;> first | contradiction | rfl

/-- Any other operand is declined. -/
@[property] theorem add_other (a : Rat) : add a .none = .ok (.declined {}) := rfl

@[property] theorem add_determined : determines% add [add_rational, add_inexact, add_other] := by
  intro f rational inexact other a b
  induction b using Operand.by_class with
  | rational b q value => rw [rational a b q value, add_rational a b q value]
  | inexact b h => rw [inexact a b h, add_inexact a b h]
  | other => rw [other, add_other]

/-- With a `Fraction` or an `int`, the difference is exact. -/
@[property] theorem sub_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    sub a b = .ok (.fraction (a - q)) := by
  rw [sub, forward_rational value, exactSub_eq]; rfl

/-- With a `float` or a `complex`, the fraction is first made a `float`. -/
@[property] theorem sub_inexact (a : Rat) (b : Operand) (inexact : b.isInexact) :
    sub a b = toFloat a >>= (floatSub · b) := by
  cases b <;> first | contradiction | rfl

/-- Any other operand is declined. -/
@[property] theorem sub_other (a : Rat) : sub a .none = .ok (.declined {}) := rfl

@[property] theorem sub_determined : determines% sub [sub_rational, sub_inexact, sub_other] := by
  intro f rational inexact other a b
  induction b using Operand.by_class with
  | rational b q value => rw [rational a b q value, sub_rational a b q value]
  | inexact b h => rw [inexact a b h, sub_inexact a b h]
  | other => rw [other, sub_other]

/-- With a `Fraction` or an `int`, the product is exact. -/
@[property] theorem mul_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    mul a b = .ok (.fraction (a * q)) := by
  rw [mul, forward_rational value, exactMul_eq]; rfl

/-- With a `float` or a `complex`, the fraction is first made a `float`. -/
@[property] theorem mul_inexact (a : Rat) (b : Operand) (inexact : b.isInexact) :
    mul a b = toFloat a >>= (floatMul · b) := by
  cases b <;> first | contradiction | rfl

/-- Any other operand is declined. -/
@[property] theorem mul_other (a : Rat) : mul a .none = .ok (.declined {}) := rfl

@[property] theorem mul_determined : determines% mul [mul_rational, mul_inexact, mul_other] := by
  intro f rational inexact other a b
  induction b using Operand.by_class with
  | rational b q value => rw [rational a b q value, mul_rational a b q value]
  | inexact b h => rw [inexact a b h, mul_inexact a b h]
  | other => rw [other, mul_other]

/-- With a `Fraction` or an `int`, the quotient is exact. -/
@[property] theorem div_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) (nonzero : q ≠ 0) :
    div a b = .ok (.fraction (a / q)) := by
  rw [div, forward_rational value, exactDiv_eq a nonzero]; rfl

/-- An exact zero raises. -/
@[property] theorem div_zero (a : Rat) (b : Operand) (zero : b.rational? = some 0) :
    ∃ e, div a b = .error e ∧ e.cls = "ZeroDivisionError" := by
  rw [div, forward_rational zero]
  exact ⟨_, rfl, rfl⟩

/-- With a `float` or a `complex`, the fraction is first made a `float`. -/
@[property] theorem div_inexact (a : Rat) (b : Operand) (inexact : b.isInexact) :
    div a b = toFloat a >>= (floatDiv · b) := by
  cases b <;> first | contradiction | rfl

/-- Any other operand is declined. -/
@[property] theorem div_other (a : Rat) : div a .none = .ok (.declined {}) := rfl

@[property] theorem div_determined : determines% div [div_rational, div_zero, div_inexact, div_other] := by
  intro f rational byZero inexact other a b
  induction b using Operand.by_class with
  | rational b q value =>
    by_cases zero : q = 0
    · exact both_raise (byZero a b (zero ▸ value)) (div_zero a b (zero ▸ value))
    · rw [rational a b q value zero, div_rational a b q value zero]
  | inexact b h => rw [inexact a b h, div_inexact a b h]
  | other => rw [other, div_other]

/-- With a `Fraction` or an `int`, the result is the floor of the exact quotient, as an `int`. -/
@[property] theorem floorDiv_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q)
    (nonzero : q ≠ 0) : floorDiv a b = .ok (.int (a / q).floor) := by
  rw [floorDiv, forward_rational value, exactFloorDiv_eq a nonzero]; rfl

/-- An exact zero raises. -/
@[property] theorem floorDiv_zero (a : Rat) (b : Operand) (zero : b.rational? = some 0) :
    ∃ e, floorDiv a b = .error e ∧ e.cls = "ZeroDivisionError" := by
  rw [floorDiv, forward_rational zero]
  simp [exactFloorDiv, intFloorDiv, Functor.map, Except.map]

/-- With a `float`, the fraction is first made a `float`. -/
@[property] theorem floorDiv_inexact (a : Rat) (x : Float) :
    floorDiv a (.float x) = toFloat a >>= (floatFloorDiv · (.float x)) := rfl

/-- Any other operand is declined, even a `complex`. -/
@[property] theorem floorDiv_other (a : Rat) (b : Operand) (other : b.isUnordered) :
    floorDiv a b = .ok (.declined {}) := by
  cases b <;> first | contradiction | rfl

@[property] theorem floorDiv_determined :
    determines% floorDiv [floorDiv_rational, floorDiv_zero, floorDiv_inexact, floorDiv_other] := by
  intro f rational byZero inexact other a b
  induction b using Operand.by_order with
  | rational b q value =>
    by_cases zero : q = 0
    · exact both_raise (byZero a b (zero ▸ value)) (floorDiv_zero a b (zero ▸ value))
    · rw [rational a b q value zero, floorDiv_rational a b q value zero]
  | float x => rw [inexact, floorDiv_inexact]
  | other b h => rw [other a b h, floorDiv_other a b h]

/-- With a `Fraction` or an `int`, the result is what the floor of the quotient leaves over. -/
@[property] theorem mod_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) (nonzero : q ≠ 0) :
    mod a b = .ok (.fraction (a - q * (a / q).floor)) := by
  rw [mod, forward_rational value, exactMod_eq a nonzero]; rfl

/-- An exact zero raises. -/
@[property] theorem mod_zero (a : Rat) (b : Operand) (zero : b.rational? = some 0) :
    ∃ e, mod a b = .error e ∧ e.cls = "ZeroDivisionError" := by
  rw [mod, forward_rational zero]
  simp [exactMod, intMod, Functor.map, Except.map]

/-- With a `float`, the fraction is first made a `float`. -/
@[property] theorem mod_inexact (a : Rat) (x : Float) :
    mod a (.float x) = toFloat a >>= (floatMod · (.float x)) := rfl

/-- Any other operand is declined, even a `complex`. -/
@[property] theorem mod_other (a : Rat) (b : Operand) (other : b.isUnordered) : mod a b = .ok (.declined {}) := by
  cases b <;> first | contradiction | rfl

@[property] theorem mod_determined : determines% mod [mod_rational, mod_zero, mod_inexact, mod_other] := by
  intro f rational byZero inexact other a b
  induction b using Operand.by_order with
  | rational b q value =>
    by_cases zero : q = 0
    · exact both_raise (byZero a b (zero ▸ value)) (mod_zero a b (zero ▸ value))
    · rw [rational a b q value zero, mod_rational a b q value zero]
  | float x => rw [inexact, mod_inexact]
  | other b h => rw [other a b h, mod_other a b h]

/-- `+a` is `a`. -/
@[property] theorem pos_value (a : Rat) : pos a = .ok a := fromCoprime_fields rfl rfl

/-- `-a` is the rational that makes 0 with `a`. -/
@[property] theorem neg_value (a : Rat) : neg a = .ok (0 - a) := by
  rw [Rat.sub_eq_add_neg, Rat.zero_add]
  exact fromCoprime_fields rfl rfl

/-- `abs(a)` is whichever of `a` and `-a` is not negative. -/
@[property] theorem abs_value (a : Rat) : abs a = .ok (if 0 ≤ a then a else -a) := by
  simp only [← Rat.num_nonneg]
  split
  · exact fromCoprime_fields (by omega) rfl
  · exact fromCoprime_fields (by rw [Rat.neg_num]; omega) rfl

/-! ## Comparison and truth -/

/-- `math.inf`. -/
def infinity : Float := 1.0 / 0.0

/-- `math.nan`. -/
def nan : Float := 0.0 / 0.0

private theorem fromFloat_finite {x : Float} (finite : ¬(x.isNaN ∨ x.isInf)) : fromFloat x = .ok (exactValue x) := by
  unfold fromFloat
  rcases ratio : asIntegerRatio x with e | ⟨n, d⟩
  · exact absurd ((asIntegerRatio_error x e ratio).symm.imp And.left And.left) finite
  · obtain ⟨positive, lowest⟩ := asIntegerRatio_lowest_terms x n d ratio
    rw [← (asIntegerRatio_exact x n d ratio).2.2, ← Rat.intCast_natCast, ← Rat.divInt_eq_div]
    exact fromCoprime_divInt (Int.natCast_pos.2 positive) lowest

private theorem sameFields_eq (a b : Rat) : sameFields a b = decide (a = b) := by
  cases a; cases b
  rw [Bool.eq_iff_iff]
  simp [sameFields]

/-- With a `Fraction` or an `int`, `==` compares the values. -/
@[property] theorem eq_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    eq a b = .ok (.inl (decide (a = q))) := by
  rw [← sameFields_eq]
  cases b <;> cases value <;> rfl

/-- A finite `float` counts as its exact value, and nothing is rounded. To an infinity or a NaN, every fraction is as
zero is. -/
@[property] theorem eq_float (a : Rat) (x : Float) :
    eq a (.float x) = .ok (.inl (if x.isNaN ∨ x.isInf then 0.0 == x else decide (a = exactValue x))) := by
  simp only [eq, equalsFloat]
  split
  · rfl
  next finite => rw [fromFloat_finite finite, ← sameFields_eq]; rfl

/-- No fraction equals an infinity or a NaN. -/
@[property] theorem eq_not_finite (a : Rat) : eq a (.float infinity) = .ok (.inl false) ∧
    eq a (.float (-infinity)) = .ok (.inl false) ∧ eq a (.float nan) = .ok (.inl false) := by
  refine ⟨?_, ?_, ?_⟩ <;> rw [eq_float, if_pos (by decide +kernel)] <;> decide +kernel

/-- A `complex` on the real line counts as its real part. -/
@[property] theorem eq_real (a : Rat) (z : Complex) (real : z.imag == 0) : eq a (.complex z) = eq a (.float z.real) :=
  if_pos real

/-- Any other `complex` is declined. -/
@[property] theorem eq_complex (a : Rat) (z : Complex) (notReal : ¬z.imag == 0) : eq a (.complex z) = .ok (.inr {}) :=
  if_neg notReal

/-- So is what is no number. -/
@[property] theorem eq_other (a : Rat) : eq a .none = .ok (.inr {}) := rfl

@[property] theorem eq_determined : determines% eq [eq_rational, eq_float, eq_real, eq_complex, eq_other] := by
  intro f rational float real complex other a b
  cases b
  case float x => rw [float, eq_float]
  case none => rw [other, eq_other]
  case complex z =>
    by_cases h : z.imag == 0
    · rw [real a z h, eq_real a z h, float, eq_float]
    · rw [complex a z h, eq_complex a z h]
  all_goals rw [rational a _ _ rfl, eq_rational a _ _ rfl]

section
variable {onInts : Int → Int → Bool} {onFloats : Float → Float → Bool} {a : Rat}

private theorem richCompare_rational {b : Operand} {q : Rat} (value : b.rational? = some q) :
    richCompare onInts onFloats a b = .ok (.inl (onInts (a.num * q.den) (q.num * a.den))) := by
  rw [Int.mul_comm q.num]
  cases b <;> cases value <;> rfl

private theorem richCompare_float (x : Float) :
    richCompare onInts onFloats a (.float x) = .ok (.inl (if x.isNaN ∨ x.isInf then onFloats 0.0 x
      else onInts (a.num * (exactValue x).den) ((exactValue x).num * a.den))) := by
  simp only [richCompare]
  split
  · rfl
  next finite => rw [fromFloat_finite finite, Int.mul_comm (exactValue x).num]; rfl

end

/-- With a `Fraction` or an `int`, `<` compares the values. -/
@[property] theorem lt_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    lt a b = .ok (.inl (decide (a < q))) := by
  simp only [lt, richCompare_rational value, Rat.lt_iff]

/-- A `float` counts as it does for `==`. -/
@[property] theorem lt_float (a : Rat) (x : Float) :
    lt a (.float x) = .ok (.inl (if x.isNaN ∨ x.isInf then decide (0.0 < x) else decide (a < exactValue x))) := by
  simp only [lt, richCompare_float, Rat.lt_iff]

/-- Every fraction lies between the infinities, however large it is, and is in no order with a NaN. -/
@[property] theorem lt_not_finite (a : Rat) : lt a (.float infinity) = .ok (.inl true) ∧
    lt a (.float (-infinity)) = .ok (.inl false) ∧ lt a (.float nan) = .ok (.inl false) := by
  refine ⟨?_, ?_, ?_⟩ <;> rw [lt_float, if_pos (by decide +kernel)] <;> decide +kernel

/-- Any other operand is declined. -/
@[property] theorem lt_other (a : Rat) (b : Operand) (other : b.isUnordered) : lt a b = .ok (.inr {}) := by
  cases b <;> first | contradiction | rfl

@[property] theorem lt_determined : determines% lt [lt_rational, lt_float, lt_other] := by
  intro f rational float other a b
  induction b using Operand.by_order with
  | rational b q value => rw [rational a b q value, lt_rational a b q value]
  | float x => rw [float, lt_float]
  | other b h => rw [other a b h, lt_other a b h]

/-- With a `Fraction` or an `int`, `<=` compares the values. -/
@[property] theorem le_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    le a b = .ok (.inl (decide (a ≤ q))) := by
  simp only [le, richCompare_rational value, Rat.le_iff]

/-- A `float` counts as it does for `==`. -/
@[property] theorem le_float (a : Rat) (x : Float) :
    le a (.float x) = .ok (.inl (if x.isNaN ∨ x.isInf then decide (0.0 ≤ x) else decide (a ≤ exactValue x))) := by
  simp only [le, richCompare_float, Rat.le_iff]

/-- Every fraction lies between the infinities, however large it is, and is in no order with a NaN. -/
@[property] theorem le_not_finite (a : Rat) : le a (.float infinity) = .ok (.inl true) ∧
    le a (.float (-infinity)) = .ok (.inl false) ∧ le a (.float nan) = .ok (.inl false) := by
  refine ⟨?_, ?_, ?_⟩ <;> rw [le_float, if_pos (by decide +kernel)] <;> decide +kernel

/-- Any other operand is declined. -/
@[property] theorem le_other (a : Rat) (b : Operand) (other : b.isUnordered) : le a b = .ok (.inr {}) := by
  cases b <;> first | contradiction | rfl

@[property] theorem le_determined : determines% le [le_rational, le_float, le_other] := by
  intro f rational float other a b
  induction b using Operand.by_order with
  | rational b q value => rw [rational a b q value, le_rational a b q value]
  | float x => rw [float, le_float]
  | other b h => rw [other a b h, le_other a b h]

/-- With a `Fraction` or an `int`, `>` compares the values. -/
@[property] theorem gt_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    gt a b = .ok (.inl (decide (a > q))) := by
  simp only [gt, richCompare_rational value, GT.gt, Rat.lt_iff]

/-- A `float` counts as it does for `==`. -/
@[property] theorem gt_float (a : Rat) (x : Float) :
    gt a (.float x) = .ok (.inl (if x.isNaN ∨ x.isInf then decide (0.0 > x) else decide (a > exactValue x))) := by
  simp only [gt, richCompare_float, GT.gt, Rat.lt_iff]

/-- Every fraction lies between the infinities, however large it is, and is in no order with a NaN. -/
@[property] theorem gt_not_finite (a : Rat) : gt a (.float infinity) = .ok (.inl false) ∧
    gt a (.float (-infinity)) = .ok (.inl true) ∧ gt a (.float nan) = .ok (.inl false) := by
  refine ⟨?_, ?_, ?_⟩ <;> rw [gt_float, if_pos (by decide +kernel)] <;> decide +kernel

/-- Any other operand is declined. -/
@[property] theorem gt_other (a : Rat) (b : Operand) (other : b.isUnordered) : gt a b = .ok (.inr {}) := by
  cases b <;> first | contradiction | rfl

@[property] theorem gt_determined : determines% gt [gt_rational, gt_float, gt_other] := by
  intro f rational float other a b
  induction b using Operand.by_order with
  | rational b q value => rw [rational a b q value, gt_rational a b q value]
  | float x => rw [float, gt_float]
  | other b h => rw [other a b h, gt_other a b h]

/-- With a `Fraction` or an `int`, `>=` compares the values. -/
@[property] theorem ge_rational (a : Rat) (b : Operand) (q : Rat) (value : b.rational? = some q) :
    ge a b = .ok (.inl (decide (a ≥ q))) := by
  simp only [ge, richCompare_rational value, GE.ge, Rat.le_iff]

/-- A `float` counts as it does for `==`. -/
@[property] theorem ge_float (a : Rat) (x : Float) :
    ge a (.float x) = .ok (.inl (if x.isNaN ∨ x.isInf then decide (0.0 ≥ x) else decide (a ≥ exactValue x))) := by
  simp only [ge, richCompare_float, GE.ge, Rat.le_iff]

/-- Every fraction lies between the infinities, however large it is, and is in no order with a NaN. -/
@[property] theorem ge_not_finite (a : Rat) : ge a (.float infinity) = .ok (.inl false) ∧
    ge a (.float (-infinity)) = .ok (.inl true) ∧ ge a (.float nan) = .ok (.inl false) := by
  refine ⟨?_, ?_, ?_⟩ <;> rw [ge_float, if_pos (by decide +kernel)] <;> decide +kernel

/-- Any other operand is declined. -/
@[property] theorem ge_other (a : Rat) (b : Operand) (other : b.isUnordered) : ge a b = .ok (.inr {}) := by
  cases b <;> first | contradiction | rfl

@[property] theorem ge_determined : determines% ge [ge_rational, ge_float, ge_other] := by
  intro f rational float other a b
  induction b using Operand.by_order with
  | rational b q value => rw [rational a b q value, ge_rational a b q value]
  | float x => rw [float, ge_float]
  | other b h => rw [other a b h, ge_other a b h]

/-- Only zero is false. -/
@[property] theorem isTrue_value (a : Rat) : isTrue a = decide (a ≠ 0) := by
  rw [Bool.eq_iff_iff]
  simp [isTrue]

/-! ## Hash

These are the rules of "Hashing of numeric types" in `Doc/library/stdtypes.rst`. The modulus is prime, so a denominator
is coprime to it unless it is a multiple of it.
-/

private theorem euclid_spec (p d : Int) (a n : Nat) (b c : Int) (first : p ∣ b * d - a) (second : p ∣ c * d - n) :
    (euclid a n b c).1 = a.gcd n ∧ p ∣ (euclid a n b c).2 * d - a.gcd n := by
  fun_induction euclid a n b c with
  | case1 a b c => simpa using first
  | case2 a n b c nonzero ih =>
    rw [Nat.gcd_comm a, Nat.gcd_rec n, Nat.gcd_comm _ n]
    refine ih second ?_
    have step : (b - (a / n : Nat) * c) * d - (a % n : Nat) = b * d - a - (a / n : Nat) * (c * d - n) := by
      rw [Int.natCast_emod, Int.emod_def, Int.natCast_ediv]
      generalize (a / n : Int) = k
      grind
    exact step ▸ Int.dvd_sub first (Int.dvd_mul_of_dvd_right second)

private theorem inverse_spec (d : Nat) :
    (d.gcd modulus ≠ 1 ∧ inverse d = none) ∨ (d.gcd modulus = 1 ∧ ∃ i, inverse d = some i ∧ i * d % modulus = 1) := by
  obtain ⟨divisor, factor⟩ := euclid_spec modulus d d modulus 1 0 (by simp) (by simp)
  simp only [inverse, divisor]
  by_cases coprime : d.gcd modulus = 1
  · refine .inr ⟨coprime, _, if_pos coprime, ?_⟩
    rw [Int.mul_emod, Int.emod_emod, ← Int.mul_emod]
    rw [coprime] at factor
    generalize (euclid d modulus 1 0).2 * d = product at *
    unfold modulus at *
    omega
  · exact .inl ⟨coprime, if_neg coprime⟩

/-- `h` is the hash of `a`, which is not negative. It is the residue that gives the numerator when it is multiplied by
the denominator. If the denominator has no inverse, it is `sys.hash_info.inf`. -/
def IsResidue (h : Int) (a : Rat) : Prop :=
  (a.den.gcd modulus = 1 ∧ 0 ≤ h ∧ h < modulus ∧ h * a.den % modulus = a.num % modulus) ∨
    (a.den.gcd modulus ≠ 1 ∧ h = 314159)

private theorem hash_magnitude (a : Rat) (nonneg : 0 ≤ a.num) :
    IsResidue (hash a) a ∧ (a.num ≠ 0 → hash (-a) = if hash a = 1 then -2 else -hash a) := by
  have positive : (0 : Int) < modulus := by decide
  simp only [hash, Rat.neg_num, Rat.neg_den, Int.natAbs_neg, Int.natAbs_of_nonneg nonneg, ge_iff_le, if_pos nonneg]
  rcases inverse_spec a.den with ⟨shared, none⟩ | ⟨coprime, i, some, inverts⟩
  · simp only [none]
    exact ⟨.inr ⟨shared, rfl⟩, by omega⟩
  · simp only [some]
    have low := Int.emod_nonneg (a.num % modulus * i) (Int.ne_of_gt positive)
    rw [if_neg (by omega)]
    refine ⟨.inl ⟨coprime, low, Int.emod_lt_of_pos _ positive, ?_⟩, by omega⟩
    rw [Int.mul_emod, Int.emod_emod, ← Int.mul_emod, Int.mul_assoc, Int.mul_emod, inverts]
    simp

/-- A fraction that is not negative hashes to its value modulo the prime. So a whole one hashes as the `int` does. -/
@[property] theorem hash_nonneg (a : Rat) (nonneg : 0 ≤ a) : IsResidue (hash a) a :=
  (hash_magnitude a (Rat.num_nonneg.2 nonneg)).1

/-- A negative one has the negated hash of its magnitude, but -1 becomes -2. -/
@[property] theorem hash_negative (a : Rat) (negative : a < 0) :
    hash a = if hash (-a) = 1 then -2 else -hash (-a) := by
  have := mt Rat.num_nonneg.1 (Rat.not_le.2 negative)
  simpa only [Rat.neg_neg] using (hash_magnitude (-a) (by rw [Rat.neg_num]; omega)).2 (by rw [Rat.neg_num]; omega)

private theorem IsResidue.unique {h k : Int} {a : Rat} (left : IsResidue h a) (right : IsResidue k a) : h = k := by
  rcases left with ⟨coprime, h0, h1, hd⟩ | ⟨shared, rfl⟩ <;> rcases right with ⟨coprime, k0, k1, kd⟩ | ⟨shared, rfl⟩
  · obtain ⟨-, i, -, inverts⟩ := (inverse_spec a.den).resolve_left (·.1 coprime)
    have undo (x : Int) : x * a.den % modulus * (i % modulus) % modulus = x % modulus := by
      rw [← Int.mul_emod, Int.mul_assoc, Int.mul_comm _ i, Int.mul_emod, inverts]
      simp
    rw [← Int.emod_eq_of_lt h0 h1, ← undo, hd, ← kd, undo, Int.emod_eq_of_lt k0 k1]
  · exact absurd coprime shared
  · exact absurd coprime shared
  · rfl

@[property] theorem hash_determined : determines% hash [hash_nonneg, hash_negative] := by
  intro f nonneg negative a
  have same (a : Rat) (h : 0 ≤ a) : f a = hash a := IsResidue.unique (nonneg a h) (hash_nonneg a h)
  by_cases sign : 0 ≤ a
  · exact same a sign
  · have lt := Rat.not_le.1 sign
    rw [negative a lt, hash_negative a lt, same (-a) ((Rat.nonneg_total a).resolve_left sign)]

end Models.Fraction
