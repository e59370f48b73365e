import Models.Properties.Outcomes
import Models.Range

/-! `length`, `contains` and `index` agree with the formula that Python documents for the items of a
range: item `i` is `start + step * i`, for as long as that is short of `stop`. -/

open LeanDiff

namespace Models.Range

/-- A walk in the direction of `step` reaches `x` before `stop`. -/
abbrev ShortOf (stop step x : Int) : Prop := (0 < step ∧ x < stop) ∨ (step < 0 ∧ stop < x)

/-- The range has an item at position `i`. -/
abbrev HasPosition (start stop step i : Int) : Prop := 0 ≤ i ∧ ShortOf stop step (start + step * i)

private theorem lt_steps {low high stride i : Int} (pos : 0 < stride) (nonneg : 0 ≤ i) :
    i < (if low ≥ high then 0 else (high - low - 1) / stride + 1) ↔ low + stride * i < high := by
  have := Int.mul_nonneg (Int.le_of_lt pos) nonneg
  have := Int.le_ediv_iff_mul_le (a := i) (b := high - low - 1) pos
  rw [Int.mul_comm] at this
  split <;> omega

private theorem lt_itemCount (start stop : Int) {step i : Int} (nonzero : step ≠ 0) (nonneg : 0 ≤ i) :
    i < itemCount start stop step ↔ ShortOf stop step (start + step * i) := by
  by_cases up : step > 0 <;> simp only [itemCount, ShortOf, up, if_true, if_false]
  · rw [lt_steps up nonneg]; grind
  · rw [lt_steps (by omega) nonneg]; grind

private theorem itemCount_nonneg (start stop step : Int) : 0 ≤ itemCount start stop step := by
  have := @Int.ediv_nonneg (stop - start - 1) step
  have := @Int.ediv_nonneg (start - stop - 1) (-step)
  by_cases up : step > 0 <;> simp only [itemCount, up, if_true, if_false] <;> split <;> omega

private theorem hasItem_iff (start stop x : Int) {step : Int} (nonzero : step ≠ 0) :
    hasItem start stop step x ↔ ∃ i, x = step * i + start ∧ HasPosition start stop step i := by
  have sign (i : Int) : 0 ≤ i ↔ if step > 0 then 0 ≤ step * i else step * i ≤ 0 := by
    have := @Int.mul_nonneg step i
    have := @Int.mul_neg_of_pos_of_neg step i
    have := @Int.mul_nonpos_of_nonpos_of_nonneg step i
    have := @Int.mul_pos_of_neg_of_neg step i
    split <;> omega
  simp only [hasItem, Bool.and_eq_true, beq_iff_eq, HasPosition, ShortOf]
  constructor
  · rintro ⟨between, aligned⟩
    obtain ⟨i, eq⟩ := Int.dvd_of_fmod_eq_zero aligned
    have := sign i
    clear sign aligned
    exact ⟨i, by grind⟩
  · rintro ⟨i, rfl, position⟩
    have := sign i
    clear sign
    exact ⟨by grind, by simp⟩

private theorem length_eq (start stop step : Int) : length start stop step =
    if step = 0 then raise "ValueError" "range() arg 3 must not be zero"
    else if itemCount start stop step ≤ maxsize then .ok (itemCount start stop step)
    else raise "OverflowError" "Python int too large to convert to C ssize_t" := by
  have : -(maxsize : Int) - 1 ≤ itemCount start stop step := by
    have := itemCount_nonneg start stop step
    omega
  by_cases zero : step = 0 <;>
    simp [length, validateStep, asSsize, fitsSsize, zero, this, bind, Except.bind, pure, Except.pure]

/-- The length is the first position that has no item, and is at most `sys.maxsize`. -/
@[property]
theorem length_first_gap (start stop step n : Int) (returns : length start stop step = .ok n) :
    step ≠ 0 ∧ n ≤ maxsize ∧ ¬HasPosition start stop step n ∧
      (n = 0 ∨ HasPosition start stop step (n - 1)) := by
  have : step ≠ 0 ∧ n ≤ maxsize ∧ itemCount start stop step = n := by grind [length_eq, raise]
  have := itemCount_nonneg start stop step
  have := @lt_itemCount start stop step n
  have := @lt_itemCount start stop step (n - 1)
  simp only [HasPosition, ShortOf] at *
  omega

/-- Only a step of zero raises `ValueError`, and only a range of more than `sys.maxsize` items
raises anything else, which is `OverflowError`. -/
@[property]
theorem length_error (start stop step : Int) (e : PyErr) (raises : length start stop step = .error e) :
    (e.cls = "ValueError" ∧ step = 0) ∨
      (e.cls = "OverflowError" ∧ HasPosition start stop step maxsize) := by
  have := @lt_itemCount start stop step maxsize
  grind [length_eq, raise]

@[property]
theorem length_determined : determines% length [length_first_gap, length_error] := by
  intro f gap error start stop step
  have nonneg := itemCount_nonneg start stop step
  have position (i : Int) : HasPosition start stop step i ↔ step ≠ 0 ∧ 0 ≤ i ∧ i < itemCount start stop step := by
    have := @lt_itemCount start stop step i
    omega
  apply same_outcome (gap start stop step) (error start stop step) (length_first_gap start stop step)
    (length_error start stop step) <;> simp only [position] <;> grind only

private theorem contains_eq (start stop step x : Int) : contains start stop step x =
    if step = 0 then raise "ValueError" "range() arg 3 must not be zero"
    else .ok (hasItem start stop step x) := by
  by_cases zero : step = 0 <;> simp [contains, validateStep, zero, bind, Except.bind, pure, Except.pure]

/-- A range contains just the numbers that the formula gives. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, range")]
theorem contains_items (start stop step x : Int) (found : Bool)
    (returns : contains start stop step x = .ok found) :
    step ≠ 0 ∧ (found ↔ ∃ i, x = step * i + start ∧ HasPosition start stop step i) := by
  obtain ⟨nonzero, rfl⟩ : step ≠ 0 ∧ hasItem start stop step x = found := by grind [contains_eq, raise]
  exact ⟨nonzero, hasItem_iff start stop x nonzero⟩

/-- Only a step of zero raises, and it raises `ValueError`. -/
@[property]
theorem contains_error (start stop step x : Int) (e : PyErr)
    (raises : contains start stop step x = .error e) : e.cls = "ValueError" ∧ step = 0 := by
  grind [contains_eq, raise]

private theorem index_eq (start stop step x : Int) : index start stop step x =
    if step = 0 then raise "ValueError" "range() arg 3 must not be zero"
    else if hasItem start stop step x then .ok ((x - start).fdiv step)
    else raise "ValueError" "range.index(x): x not in range" := by
  by_cases zero : step = 0 <;> simp [index, validateStep, zero, bind, Except.bind, pure, Except.pure]

/-- The range has `x` at the position that is returned. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, Common Sequence Operations")]
theorem index_position (start stop step x i : Int) (returns : index start stop step x = .ok i) :
    HasPosition start stop step i ∧ start + step * i = x := by
  obtain ⟨nonzero, found, rfl⟩ : step ≠ 0 ∧ hasItem start stop step x ∧ (x - start).fdiv step = i := by
    grind [index_eq, raise]
  obtain ⟨i, rfl, position⟩ := (hasItem_iff start stop x nonzero).1 found
  rw [Int.add_sub_cancel, Int.mul_fdiv_cancel_left _ nonzero]
  exact ⟨position, Int.add_comm ..⟩

/-- Only a step of zero or a number that is no item raises, and either raises `ValueError`. -/
@[property]
theorem index_error (start stop step x : Int) (e : PyErr) (raises : index start stop step x = .error e) :
    e.cls = "ValueError" ∧
      (step = 0 ∨ ¬∃ i, x = step * i + start ∧ HasPosition start stop step i) := by
  by_cases zero : step = 0
  · grind [index_eq, raise]
  · rw [← hasItem_iff start stop x zero]
    grind [index_eq, raise]

@[property]
theorem index_determined : determines% index [index_position, index_error] := by
  intro f position error start stop step x
  apply same_outcome (position start stop step x) (error start stop step x) (index_position start stop step x)
    (index_error start stop step x)
  · exact fun i j left right => Int.eq_of_mul_eq_mul_left (a := step) (by omega) (by omega)
  · exact fun _ _ left right => left.1.trans right.1.symm
  · rintro i _ ⟨inside, item⟩ ⟨-, zero | absent⟩
    · omega
    · exact absent ⟨i, by omega, inside⟩

/-- A range contains just the numbers that have an index in it. -/
@[property]
theorem contains_index (start stop step x : Int) (nonzero : step ≠ 0) :
    contains start stop step x = .ok (index start stop step x).isOk := by
  rw [contains_eq, index_eq, if_neg nonzero, if_neg nonzero]
  cases hasItem start stop step x <;> rfl

end Models.Range
