import Models.Timedelta
import Models.Properties.Division
import Models.Properties.Float
import Models.Properties.Outcomes

/-!
A `timedelta` is a whole number of microseconds, its `length`. Each operator does to lengths what it does to ints, and
raises `OverflowError` just where no `timedelta` has the length of the result.
-/

open LeanDiff LeanDiff.Run

namespace Models.Timedelta

/-- A duration in microseconds. -/
def Delta.length (a : Delta) : Int := 86400000000 * a.days + 1000000 * a.seconds + a.microseconds

/-- Whether a length is from that of `timedelta.min` to that of `timedelta.max`. -/
abbrev InRange (n : Int) : Prop := -999999999 * 86400000000 ≤ n ∧ n < 1000000000 * 86400000000

/-- The outcome is the `timedelta` of length `n`, or `OverflowError` if there is none. `wrap` puts it in its type. -/
def HasLength {α : Type} (wrap : Delta → α) (outcome : Py α) (n : Int) : Prop :=
  (InRange n ∧ ∃ r, outcome = .ok (wrap r) ∧ r.Valid ∧ r.length = n) ∨
    (¬InRange n ∧ ∃ e, outcome = .error e ∧ e.cls = "OverflowError")

/-- The operand is no `timedelta`. -/
def Operand.isOther : Operand → Bool
  | .delta _ => false
  | _ => true

private theorem length_injective {a b : Delta} (va : a.Valid) (vb : b.Valid) (same : a.length = b.length) : a = b := by
  cases a; cases b
  simp only [Delta.Valid, Delta.length, Delta.mk.injEq] at *
  omega

private theorem length_inRange {a : Delta} (valid : a.Valid) : InRange a.length := by
  unfold Delta.length; omega

private theorem HasLength.unique {α : Type} {wrap : Delta → α} {x y : Py α} {n : Int} (left : HasLength wrap x n)
    (right : HasLength wrap y n) : x.withoutMessage = y.withoutMessage := by
  rcases left with ⟨inside, a, rfl, va, la⟩ | ⟨outside, left⟩ <;>
    rcases right with ⟨inside, b, rfl, vb, lb⟩ | ⟨outside, right⟩
  · rw [length_injective va vb (la.trans lb.symm)]
  · exact absurd inside outside
  · exact absurd inside outside
  · exact both_raise left right

private theorem HasLength.map {x : Py Delta} {n : Int} (has : HasLength id x n) :
    HasLength Answer.delta (.delta <$> x) n := by
  rcases has with ⟨inside, r, rfl, rest⟩ | ⟨outside, e, rfl, cls⟩
  · exact .inl ⟨inside, r, rfl, rest⟩
  · exact .inr ⟨outside, e, rfl, cls⟩

private theorem newDelta_length {a : Delta} {n : Int}
    (fields : 0 ≤ a.seconds ∧ a.seconds < 86400 ∧ 0 ≤ a.microseconds ∧ a.microseconds < 1000000 ∧ a.length = n) :
    HasLength id (newDelta a) n := by
  unfold Delta.length at fields
  unfold newDelta
  split
  · exact .inl ⟨by omega, a, rfl, by omega, fields.2.2.2.2⟩
  · exact .inr ⟨by omega, _, rfl, rfl⟩

private theorem carry_eq (high low factor : Int) :
    (if low < 0 ∨ low ≥ factor then carry high low factor else (high, low)) = (high + low / factor, low % factor) := by
  split
  next outside => rw [carry, if_pos outside]
  next => rw [Int.ediv_eq_zero_of_lt (by omega) (by omega), Int.emod_eq_of_lt (by omega) (by omega), Int.add_zero]

private theorem normalize_length {a : Delta} {n : Int} (length : a.length = n) :
    HasLength id (newDelta (normalize a)) n := by
  apply newDelta_length
  simp only [normalize, carry_eq, Delta.length] at *
  omega

private theorem toMicroseconds_eq (a : Delta) : toMicroseconds a = a.length := by
  unfold toMicroseconds Delta.length; omega

private theorem ofMicroseconds_length (n : Int) : HasLength id (ofMicroseconds n) n := by
  simp only [ofMicroseconds, asCInt]
  split
  · apply newDelta_length
    simp only [Delta.length]
    omega
  · exact .inr ⟨by omega, _, rfl, rfl⟩

/-! ## Arithmetic -/

/-- Lengths add up exactly. -/
@[property] theorem add_length (a b : Delta) (_ : a.Valid) (_ : b.Valid) :
    HasLength .delta (add a (.delta b)) (a.length + b.length) :=
  (normalize_length (by simp only [Delta.length]; omega)).map

/-- Any other operand is declined. -/
@[property] theorem add_other (a : Delta) (b : Operand) (other : b.isOther) : add a b = .ok (.declined {}) := by
  cases b <;> first | rfl | contradiction

@[property] theorem add_determined : determines% add [add_length, add_other] := by
  intro f length other a b valid
  cases b
  case delta b =>
    have vb := of_decide_eq_true valid.2
    exact HasLength.unique (length a b valid.1 vb) (add_length a b valid.1 vb)
  all_goals rw [other _ _ rfl, add_other _ _ rfl]

/-- Lengths are subtracted exactly. -/
@[property] theorem sub_length (a b : Delta) (_ : a.Valid) (_ : b.Valid) :
    HasLength .delta (sub a (.delta b)) (a.length - b.length) :=
  (normalize_length (by simp only [Delta.length]; omega)).map

/-- Any other operand is declined. -/
@[property] theorem sub_other (a : Delta) (b : Operand) (other : b.isOther) : sub a b = .ok (.declined {}) := by
  cases b <;> first | rfl | contradiction

@[property] theorem sub_determined : determines% sub [sub_length, sub_other] := by
  intro f length other a b valid
  cases b
  case delta b =>
    have vb := of_decide_eq_true valid.2
    exact HasLength.unique (length a b valid.1 vb) (sub_length a b valid.1 vb)
  all_goals rw [other _ _ rfl, sub_other _ _ rfl]

/-- Negation is exact. The range is not symmetric, so `-timedelta.max` overflows. -/
@[property] theorem neg_length (a : Delta) (_ : a.Valid) : HasLength (fun r => r) (neg a) (-a.length) :=
  normalize_length (by simp only [Delta.length]; omega)

@[property] theorem neg_determined : determines% neg [neg_length] :=
  fun _ length a valid => HasLength.unique (wrap := id) (length a valid) (neg_length a valid)

/-- `+a` is `a`. -/
@[property] theorem pos_same (a : Delta) (valid : a.Valid) : pos a = .ok a := if_pos ⟨valid.1, valid.2.1⟩

@[property] theorem pos_determined : determines% pos [pos_same] := by
  intro f same a valid
  rw [same a valid, pos_same a valid]

/-- `abs` drops the sign of the length, and never overflows. -/
@[property] theorem abs_length (a : Delta) (valid : a.Valid) :
    ∃ r, abs a = .ok r ∧ r.Valid ∧ r.length = a.length.natAbs := by
  unfold abs
  split
  · rcases neg_length a valid with ⟨-, r, returns, vr, length⟩ | ⟨outside, -⟩
    · exact ⟨r, returns, vr, by unfold Delta.length at *; omega⟩
    · unfold Delta.length at outside; omega
  · exact ⟨a, pos_same a valid, valid, by unfold Delta.length; omega⟩

@[property] theorem abs_determined : determines% abs [abs_length] := by
  intro f length a valid
  obtain ⟨r, left, vr, lr⟩ := length a valid
  obtain ⟨s, right, vs, ls⟩ := abs_length a valid
  rw [left, right, length_injective vr vs (lr.trans ls.symm)]

/-- The length is multiplied exactly, by an int of any size. -/
@[property] theorem mul_length (a : Delta) (n : Int) (_ : a.Valid) :
    HasLength .delta (mul a (.int n)) (a.length * n) := by
  rw [Int.mul_comm, ← toMicroseconds_eq]
  exact (ofMicroseconds_length _).map

/-- The nearest integer, and the even one if there are two. -/
def nearest (value : Rat) : Int :=
  let up := (value + 1 / 2).floor
  if up = value + 1 / 2 ∧ up % 2 = 1 then up - 1 else up

private theorem divideNearest_eq (n : Int) {d : Int} (positive : 0 < d) : divideNearest n d = nearest (n / d) := by
  have half : (n / d + 1 / 2 : Rat) = Rat.divInt (n * 2 + 1 * d) (d * 2) := by
    rw [← Rat.divInt_add_divInt _ _ (by omega) (by omega), Rat.divInt_eq_div, Rat.divInt_eq_div]; rfl
  have tie (k : Int) : k = Rat.divInt (n * 2 + 1 * d) (d * 2) ↔ k * (d * 2) = n * 2 + 1 * d := by
    rw [← Rat.num_divInt_den k, Rat.divInt_eq_divInt_iff (by simp) (by omega)]; simp
  have whole := Int.ediv_mul_add_emod n d
  have low := Int.emod_nonneg n (Int.ne_of_gt positive)
  have high := Int.emod_lt_of_pos n positive
  have up : (n * 2 + 1 * d).fdiv (d * 2) = if d ≤ 2 * (n % d) then n / d + 1 else n / d := by
    rw [Int.fdiv_eq_ediv_of_nonneg _ (by omega), Int.ediv_eq_iff_of_pos (by omega)]
    split <;> simp only [← Int.mul_assoc, Int.add_mul] <;> omega
  simp only [nearest, divideNearest, half, floor_divInt _ (show d * 2 ≠ 0 by omega), tie, up]
  by_cases upper : d ≤ 2 * (n % d) <;> simp only [upper, if_true, if_false, ← Int.mul_assoc, Int.add_mul] <;> omega

/-- With a finite `float`, the exact product is rounded once, to the nearest microsecond. -/
@[property] theorem mul_finite (a : Delta) (x : Float) (_ : a.Valid) (finite : ¬(x.isInf ∨ x.isNaN)) :
    HasLength .delta (mul a (.float x)) (nearest (a.length * exactValue x)) := by
  simp only [mul]
  rcases ratio : asIntegerRatio x with e | ⟨n, d⟩
  · exact absurd ((asIntegerRatio_error x e ratio).imp And.left And.left) finite
  · rw [← (asIntegerRatio_exact x n d ratio).2.2, Rat.div_def, ← Rat.mul_assoc, ← Rat.div_def, ← Rat.intCast_mul,
      ← Rat.intCast_natCast, ← divideNearest_eq _ (Int.natCast_pos.2 (asIntegerRatio_lowest_terms x n d ratio).1),
      ← toMicroseconds_eq]
    exact (ofMicroseconds_length _).map

/-- An infinity raises `OverflowError`, and a NaN `ValueError`, even with the duration zero. -/
@[property] theorem mul_not_finite (a : Delta) (x : Float) (special : x.isInf ∨ x.isNaN) :
    ∃ e, mul a (.float x) = .error e ∧ e.cls = if x.isInf then "OverflowError" else "ValueError" := by
  by_cases infinite : x.isInf
  · simp [mul, asIntegerRatio, infinite]
  · simp [mul, asIntegerRatio, infinite, special.resolve_left infinite]

/-- Any other operand is declined. -/
@[property] theorem mul_other (a b : Delta) :
    mul a (.delta b) = .ok (.declined {}) ∧ mul a .none = .ok (.declined {}) := ⟨rfl, rfl⟩

@[property] theorem mul_determined : determines% mul [mul_length, mul_finite, mul_not_finite, mul_other] := by
  intro f length finite notFinite other a b valid
  cases b with
  | int n => exact HasLength.unique (length a n valid.1) (mul_length a n valid.1)
  | float x =>
    by_cases special : x.isInf ∨ x.isNaN
    · exact both_raise (notFinite a x special) (mul_not_finite a x special)
    · exact HasLength.unique (finite a x valid.1 special) (mul_finite a x valid.1 special)
  | delta b => rw [(other a b).1]; rfl
  | none => rw [(other a a).2]; rfl

/-- Division by an int rounds the exact quotient down to a microsecond. `timedelta.max // -1` overflows. -/
@[property] theorem floorDiv_int (a : Delta) (n : Int) (_ : a.Valid) (nonzero : n ≠ 0) :
    HasLength .delta (floorDiv a (.int n)) (a.length / n : Rat).floor := by
  simp only [floorDiv, intFloorDiv, if_neg nonzero, floor_quotient _ nonzero, toMicroseconds_eq]
  exact (ofMicroseconds_length _).map

/-- Division by a `timedelta` gives the floor of the exact quotient, as an int. -/
@[property] theorem floorDiv_delta (a b : Delta) (nonzero : b.length ≠ 0) :
    floorDiv a (.delta b) = .ok (.int (a.length / b.length : Rat).floor) := by
  simp only [floorDiv, intFloorDiv, if_neg nonzero, floor_quotient _ nonzero, toMicroseconds_eq]
  rfl

/-- Either kind of zero raises. -/
@[property] theorem floorDiv_zero (a : Delta) :
    (∃ e, floorDiv a (.int 0) = .error e ∧ e.cls = "ZeroDivisionError") ∧
      ∃ e, floorDiv a (.delta ⟨0, 0, 0⟩) = .error e ∧ e.cls = "ZeroDivisionError" :=
  ⟨⟨_, rfl, rfl⟩, _, rfl, rfl⟩

/-- Any other operand is declined, even a `float`. -/
@[property] theorem floorDiv_other (a : Delta) (x : Float) :
    floorDiv a (.float x) = .ok (.declined {}) ∧ floorDiv a .none = .ok (.declined {}) := ⟨rfl, rfl⟩

@[property] theorem floorDiv_determined :
    determines% floorDiv [floorDiv_int, floorDiv_delta, floorDiv_zero, floorDiv_other] := by
  intro f byInt byDelta byZero other a b valid
  cases b with
  | int n =>
    by_cases zero : n = 0
    · exact zero ▸ both_raise (byZero a).1 (floorDiv_zero a).1
    · exact HasLength.unique (byInt a n valid.1 zero) (floorDiv_int a n valid.1 zero)
  | delta b =>
    by_cases zero : b.length = 0
    · obtain rfl : b = ⟨0, 0, 0⟩ := length_injective (of_decide_eq_true valid.2) (by decide) zero
      exact both_raise (byZero a).2 (floorDiv_zero a).2
    · rw [byDelta a b zero, floorDiv_delta a b zero]
  | float x => rw [(other a x).1]; rfl
  | none => rw [(other a 0).2]; rfl

/-- The remainder is what the floor of the quotient leaves over. It never overflows. -/
@[property] theorem mod_length (a b : Delta) (_ : a.Valid) (valid : b.Valid) (nonzero : b.length ≠ 0) :
    ∃ r, mod a (.delta b) = .ok (.delta r) ∧ r.Valid ∧
      r.length = a.length - b.length * (a.length / b.length : Rat).floor := by
  simp only [mod, intMod, if_neg nonzero, floor_quotient _ nonzero, toMicroseconds_eq, ← Int.fmod_def]
  rcases (ofMicroseconds_length (a.length.fmod b.length)).map with ⟨-, returns⟩ | ⟨outside, -⟩
  · exact returns
  · have := length_inRange valid
    have := Int.emod_nonneg a.length nonzero
    have := Int.emod_lt a.length nonzero
    rw [Int.fmod_eq_emod] at outside
    split at outside
    next divides =>
      have := divides.imp id Int.emod_eq_zero_of_dvd
      omega
    next => omega

/-- A zero divisor raises. -/
@[property] theorem mod_zero (a : Delta) : ∃ e, mod a (.delta ⟨0, 0, 0⟩) = .error e ∧ e.cls = "ZeroDivisionError" :=
  ⟨_, rfl, rfl⟩

/-- Any other operand is declined, even an int. -/
@[property] theorem mod_other (a : Delta) (b : Operand) (other : b.isOther) : mod a b = .ok (.declined {}) := by
  cases b <;> first | rfl | contradiction

@[property] theorem mod_determined : determines% mod [mod_length, mod_zero, mod_other] := by
  intro f length byZero other a b valid
  cases b
  case delta b =>
    have vb := of_decide_eq_true valid.2
    by_cases zero : b.length = 0
    · obtain rfl : b = ⟨0, 0, 0⟩ := length_injective vb (by decide) zero
      exact both_raise (byZero a) (mod_zero a)
    obtain ⟨r, left, vr, lr⟩ := length a b valid.1 vb zero
    obtain ⟨s, right, vs, ls⟩ := mod_length a b valid.1 vb zero
    rw [left, right, length_injective vr vs (lr.trans ls.symm)]
  all_goals rw [other _ _ rfl, mod_other _ _ rfl]

/-! ## Comparison, truth and hash -/

private theorem difference_sign {a b : Delta} (va : a.Valid) (vb : b.Valid) :
    (difference a b < 0 ↔ a.length < b.length) ∧ (difference a b = 0 ↔ a.length = b.length) := by
  unfold difference Delta.length
  omega

/-- `==` compares the lengths. -/
@[property] theorem eq_length (a b : Delta) (va : a.Valid) (vb : b.Valid) :
    eq a (.delta b) = .inl (decide (a.length = b.length)) :=
  congrArg Sum.inl (decide_eq_decide.2 (by have := difference_sign va vb; omega))

/-- Any other operand is declined. -/
@[property] theorem eq_other (a : Delta) (b : Operand) (other : b.isOther) : eq a b = .inr {} := by
  cases b <;> first | rfl | contradiction

@[property] theorem eq_determined : determines% eq [eq_length, eq_other] := by
  intro f length other a b ⟨va, vb⟩
  cases b
  case delta b => rw [length a b va (of_decide_eq_true vb), eq_length a b va (of_decide_eq_true vb)]
  all_goals exact other _ _ rfl

/-- `!=` compares the lengths. -/
@[property] theorem ne_length (a b : Delta) (va : a.Valid) (vb : b.Valid) :
    ne a (.delta b) = .inl (decide (a.length ≠ b.length)) :=
  congrArg Sum.inl (decide_eq_decide.2 (by have := difference_sign va vb; omega))

/-- Any other operand is declined. -/
@[property] theorem ne_other (a : Delta) (b : Operand) (other : b.isOther) : ne a b = .inr {} := by
  cases b <;> first | rfl | contradiction

@[property] theorem ne_determined : determines% ne [ne_length, ne_other] := by
  intro f length other a b ⟨va, vb⟩
  cases b
  case delta b => rw [length a b va (of_decide_eq_true vb), ne_length a b va (of_decide_eq_true vb)]
  all_goals exact other _ _ rfl

/-- `<` compares the lengths. -/
@[property] theorem lt_length (a b : Delta) (va : a.Valid) (vb : b.Valid) :
    lt a (.delta b) = .inl (decide (a.length < b.length)) :=
  congrArg Sum.inl (decide_eq_decide.2 (by have := difference_sign va vb; omega))

/-- Any other operand is declined. -/
@[property] theorem lt_other (a : Delta) (b : Operand) (other : b.isOther) : lt a b = .inr {} := by
  cases b <;> first | rfl | contradiction

@[property] theorem lt_determined : determines% lt [lt_length, lt_other] := by
  intro f length other a b ⟨va, vb⟩
  cases b
  case delta b => rw [length a b va (of_decide_eq_true vb), lt_length a b va (of_decide_eq_true vb)]
  all_goals exact other _ _ rfl

/-- `<=` compares the lengths. -/
@[property] theorem le_length (a b : Delta) (va : a.Valid) (vb : b.Valid) :
    le a (.delta b) = .inl (decide (a.length ≤ b.length)) :=
  congrArg Sum.inl (decide_eq_decide.2 (by have := difference_sign va vb; omega))

/-- Any other operand is declined. -/
@[property] theorem le_other (a : Delta) (b : Operand) (other : b.isOther) : le a b = .inr {} := by
  cases b <;> first | rfl | contradiction

@[property] theorem le_determined : determines% le [le_length, le_other] := by
  intro f length other a b ⟨va, vb⟩
  cases b
  case delta b => rw [length a b va (of_decide_eq_true vb), le_length a b va (of_decide_eq_true vb)]
  all_goals exact other _ _ rfl

/-- `>` compares the lengths. -/
@[property] theorem gt_length (a b : Delta) (va : a.Valid) (vb : b.Valid) :
    gt a (.delta b) = .inl (decide (a.length > b.length)) :=
  congrArg Sum.inl (decide_eq_decide.2 (by have := difference_sign va vb; omega))

/-- Any other operand is declined. -/
@[property] theorem gt_other (a : Delta) (b : Operand) (other : b.isOther) : gt a b = .inr {} := by
  cases b <;> first | rfl | contradiction

@[property] theorem gt_determined : determines% gt [gt_length, gt_other] := by
  intro f length other a b ⟨va, vb⟩
  cases b
  case delta b => rw [length a b va (of_decide_eq_true vb), gt_length a b va (of_decide_eq_true vb)]
  all_goals exact other _ _ rfl

/-- `>=` compares the lengths. -/
@[property] theorem ge_length (a b : Delta) (va : a.Valid) (vb : b.Valid) :
    ge a (.delta b) = .inl (decide (a.length ≥ b.length)) :=
  congrArg Sum.inl (decide_eq_decide.2 (by have := difference_sign va vb; omega))

/-- Any other operand is declined. -/
@[property] theorem ge_other (a : Delta) (b : Operand) (other : b.isOther) : ge a b = .inr {} := by
  cases b <;> first | rfl | contradiction

@[property] theorem ge_determined : determines% ge [ge_length, ge_other] := by
  intro f length other a b ⟨va, vb⟩
  cases b
  case delta b => rw [length a b va (of_decide_eq_true vb), ge_length a b va (of_decide_eq_true vb)]
  all_goals exact other _ _ rfl

/-- Only the duration zero is false. -/
@[property] theorem isTrue_length (a : Delta) (valid : a.Valid) : isTrue a = decide (a.length ≠ 0) := by
  rw [Bool.eq_iff_iff, decide_eq_true_eq]
  simp only [isTrue, Delta.length, Bool.or_eq_true, bne_iff_ne]
  omega

@[property] theorem isTrue_determined : determines% isTrue [isTrue_length] :=
  fun _ length a valid => (length a valid).trans (isTrue_length a valid).symm

/-- The hash depends on the length alone, so durations that are equal have one hash. It is that of the tuple of the
length's whole days, the seconds that they leave, and the microseconds that those leave. -/
@[property] theorem hash_length (a : Delta) (valid : a.Valid) :
    hash a = Assumed.hash (a.length / 86400000000, a.length / 1000000 % 86400, a.length % 1000000) := by
  refine congrArg Assumed.hash ?_
  simp only [Delta.length, Prod.mk.injEq]
  omega

@[property] theorem hash_determined : determines% hash [hash_length] :=
  fun _ length a valid => (length a valid).trans (hash_length a valid).symm

end Models.Timedelta
