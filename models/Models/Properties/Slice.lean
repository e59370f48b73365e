import Models.Slice

/-! `sliceIndices` follows the rules that Python documents for the slice `s[i:j:k]`. -/

open LeanDiff

namespace Models

/-- The position that an index names: a negative index counts from the end. -/
def indexPosition (length index : Int) : Int := if 0 ≤ index then index else length + index

/-- Of the integers from `low` to `high`, `x` is the nearest to `target`. -/
abbrev NearestWithin (low high target x : Int) : Prop :=
  low ≤ x ∧ x ≤ high ∧ (x < target → x = high) ∧ (target < x → x = low)

/-- A walk in the direction of `step` reaches `p` before `q`. -/
abbrev ComesBefore (step p q : Int) : Prop := (0 < step ∧ p < q) ∨ (step < 0 ∧ q < p)

private theorem sliceIndices_eq (start stop step : Option Int) (length : Int) :
    sliceIndices start stop step length =
      if length < 0 then raise "ValueError" "length should not be negative"
      else if step.getD 1 = 0 then raise "ValueError" "slice step cannot be zero"
      else if step.getD 1 < 0 then
        .ok ((start.map (clipIndex length (-1) (length - 1))).getD (length - 1),
          (stop.map (clipIndex length (-1) (length - 1))).getD (-1), step.getD 1)
      else
        .ok ((start.map (clipIndex length 0 length)).getD 0,
          (stop.map (clipIndex length 0 length)).getD length, step.getD 1) := by
  by_cases backward : step.getD 1 < 0 <;>
    simp [sliceIndices, backward, bind, Except.bind, pure, Except.pure, Int.sub_eq_add_neg]

private theorem clipIndex_nearest {length low high : Int} (index : Int) (low_le : low ≤ 0)
    (le_high : length - 1 ≤ high) (le : low ≤ high) :
    NearestWithin low high (indexPosition length index) (clipIndex length low high index) := by
  grind [indexPosition, clipIndex]

/-- Only a negative length or a step of zero raises, and either raises `ValueError`. -/
@[property]
theorem sliceIndices_error (start stop step : Option Int) (length : Int) (e : PyErr)
    (raises : sliceIndices start stop step length = .error e) :
    e.cls = "ValueError" ∧ (length < 0 ∨ step = some 0) := by
  cases step <;> grind [sliceIndices_eq, raise]

/-- The step comes back as it is, or as 1 if it is left out. Nothing is returned for a step of zero
or a negative length. -/
@[property]
theorem sliceIndices_step (start stop step : Option Int) (length i j k : Int)
    (returns : sliceIndices start stop step length = .ok (i, j, k)) :
    k = step.getD 1 ∧ k ≠ 0 ∧ 0 ≤ length := by
  grind [sliceIndices_eq, raise]

/-- Going forward, each bound is the nearest to the one asked for, from 0 to the length. Bounds
that are left out ask for the whole sequence. -/
@[property]
theorem sliceIndices_forward (start stop step : Option Int) (length i j k : Int)
    (returns : sliceIndices start stop step length = .ok (i, j, k)) (forward : 0 < k) :
    NearestWithin 0 length (start.elim 0 (indexPosition length)) i ∧
      NearestWithin 0 length (stop.elim length (indexPosition length)) j := by
  obtain ⟨rfl, nonzero, nonneg⟩ := sliceIndices_step _ _ _ _ _ _ _ returns
  rw [sliceIndices_eq, if_neg (by omega), if_neg nonzero, if_neg (by omega)] at returns
  cases returns
  constructor
  · cases start with
    | none => simp [NearestWithin, nonneg]
    | some index => exact clipIndex_nearest index (by omega) (by omega) (by omega)
  · cases stop with
    | none => simp [NearestWithin, nonneg]
    | some index => exact clipIndex_nearest index (by omega) (by omega) (by omega)

/-- Going backward, each bound is the nearest to the one asked for, from -1 to the last position.
Bounds that are left out ask for the whole sequence, from its end. -/
@[property]
theorem sliceIndices_backward (start stop step : Option Int) (length i j k : Int)
    (returns : sliceIndices start stop step length = .ok (i, j, k)) (backward : k < 0) :
    NearestWithin (-1) (length - 1) (start.elim (length - 1) (indexPosition length)) i ∧
      NearestWithin (-1) (length - 1) (stop.elim (-1) (indexPosition length)) j := by
  obtain ⟨rfl, nonzero, nonneg⟩ := sliceIndices_step _ _ _ _ _ _ _ returns
  rw [sliceIndices_eq, if_neg (by omega), if_neg nonzero, if_pos backward] at returns
  cases returns
  constructor
  · cases start with
    | none => simp [NearestWithin]; omega
    | some index => exact clipIndex_nearest index (by omega) (by omega) (by omega)
  · cases stop with
    | none => simp [NearestWithin]; omega
    | some index => exact clipIndex_nearest index (by omega) (by omega) (by omega)

/-- The bounds that come back enclose just those positions of the sequence that the bounds asked
for enclose. So `range(i, j, k)` never leaves the sequence. -/
@[property]
theorem sliceIndices_encloses (start stop step : Option Int) (length i j k p : Int)
    (returns : sliceIndices start stop step length = .ok (i, j, k)) :
    ¬ComesBefore k p i ∧ ComesBefore k p j ↔
      0 ≤ p ∧ p < length ∧ (∀ index ∈ start.toList, ¬ComesBefore k p (indexPosition length index)) ∧
        ∀ index ∈ stop.toList, ComesBefore k p (indexPosition length index) := by
  obtain ⟨-, nonzero, nonneg⟩ := sliceIndices_step _ _ _ _ _ _ _ returns
  obtain backward | forward := Int.lt_or_gt_of_ne nonzero
  · have := sliceIndices_backward _ _ _ _ _ _ _ returns backward
    cases start <;> cases stop <;>
      simp [NearestWithin, ComesBefore, backward, Int.lt_asymm backward] at this ⊢ <;> omega
  · have := sliceIndices_forward _ _ _ _ _ _ _ returns forward
    cases start <;> cases stop <;>
      simp [NearestWithin, ComesBefore, forward, Int.lt_asymm forward] at this ⊢ <;> omega

end Models
