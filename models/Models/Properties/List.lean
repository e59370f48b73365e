import Models.List

/-! `list.insert`, `list.pop` and `operator.countOf` do what Python documents. -/

open LeanDiff LeanDiff.Run

namespace Models

variable {α : Type}

/-! ## `list.insert` -/

/-- Where the slice `s[index:index]` lies in a sequence of this length. -/
def emptySliceAt (length : Nat) (index : Int) : Nat :=
  if 0 ≤ index then min index.toNat length else length - index.natAbs

private theorem insertIdx_eq (items : List α) (item : α) (i : Nat) (le : i ≤ items.length) :
    items.insertIdx i item = items.take i ++ item :: items.drop i := by
  induction items generalizing i <;> cases i <;> simp_all

/-- `s.insert(i, x)` does what `s[i:i] = [x]` does. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, Mutable Sequence Types")]
theorem listInsert_splices (items : List α) (index : Int) (item : α) (fits : fitsSsize index) :
    (listInsert index item).run items =
      .ok () (items.take (emptySliceAt items.length index) ++
        item :: items.drop (emptySliceAt items.length index)) := by
  rw [← insertIdx_eq _ _ _ (by grind [emptySliceAt])]
  simp [listInsert, asSsize, fits]
  congr 1
  grind [emptySliceAt]

/-- An index that does not fit a `Py_ssize_t` raises `OverflowError`, and changes nothing. -/
@[property]
theorem listInsert_overflow (items : List α) (index : Int) (item : α) (huge : ¬fitsSsize index) :
    ∃ e, (listInsert index item).run items = .error e items ∧ e.cls = "OverflowError" := by
  simp [listInsert, asSsize, huge]

/-! ## `list.pop` -/

/-- It returns the item that the index names, from either end, and removes just that one. With no
index, that is the last. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, Mutable Sequence Types")]
theorem listPop_removes (items : List α) (index : PyOptional Int) (i : Nat)
    (fits : fitsSsize (index.getD (-1))) (inside : i < items.length)
    (names : index.getD (-1) = i ∨ index.getD (-1) = i - items.length) :
    (listPop index).run items = .ok items[i] (items.take i ++ items.drop (i + 1)) := by
  unfold listPop
  generalize index.getD (-1) = n at *
  have nonempty : items ≠ [] := by grind
  have place : (if n < 0 then n + items.length else n) = i := by omega
  simp [asSsize, fits, nonempty, place, inside, List.eraseIdx_eq_take_drop_succ]

/-- An index outside the list raises `IndexError`, and changes nothing. -/
@[property]
theorem listPop_outside (items : List α) (index : PyOptional Int)
    (fits : fitsSsize (index.getD (-1)))
    (outside : index.getD (-1) < -items.length ∨ items.length ≤ index.getD (-1)) :
    ∃ e, (listPop index).run items = .error e items ∧ e.cls = "IndexError" := by
  unfold listPop
  generalize index.getD (-1) = n at *
  have invalid : ¬(0 ≤ (if n < 0 then n + items.length else n) ∧
      (if n < 0 then n + items.length else n) < items.length) := by omega
  by_cases empty : items = [] <;> simp [asSsize, fits, empty, invalid]

/-- An index that does not fit a `Py_ssize_t` raises `OverflowError`, and changes nothing. -/
@[property]
theorem listPop_overflow (items : List α) (index : Int) (huge : ¬fitsSsize index) :
    ∃ e, (listPop (.given index)).run items = .error e items ∧ e.cls = "OverflowError" := by
  simp [listPop, asSsize, huge]

@[property]
theorem listPop_determined : determines% listPop [listPop_removes, listPop_outside, listPop_overflow] := by
  intro f removes outside overflow items index
  by_cases fits : fitsSsize (index.getD (-1))
  case neg =>
    obtain _ | index := index
    · exact absurd (by decide) fits
    obtain ⟨_, left, _⟩ := overflow items index fits
    obtain ⟨_, right, _⟩ := listPop_overflow items index fits
    simp only [withoutMessage_result_error, toPyErr_self, *]
  by_cases beyond : index.getD (-1) < -items.length ∨ items.length ≤ index.getD (-1)
  · obtain ⟨_, left, leftClass⟩ := outside items index fits beyond
    obtain ⟨_, right, rightClass⟩ := listPop_outside items index fits beyond
    simp only [left, right, withoutMessage_result_error, toPyErr_self, leftClass, rightClass]
  · let i := (if index.getD (-1) < 0 then index.getD (-1) + items.length else index.getD (-1)).toNat
    rw [removes items index i fits (by omega) (by omega), listPop_removes items index i fits (by omega) (by omega)]

/-! ## `operator.countOf` -/

/-- It is the number of occurrences. -/
@[property (promisedBy := "Doc/library/operator.rst, countOf")]
theorem countOf_occurrences [DecidableEq α] (items : List α) (wanted : α) :
    countOf items wanted = (items.filter (· = wanted)).length := by
  suffices ∀ n, items.foldl (fun count item => if item = wanted then count + 1 else count) n =
      n + (items.filter (· = wanted)).length by simpa [countOf] using this 0
  induction items <;> grind

/-- It is positive just if the item is there. -/
@[property]
theorem countOf_pos [DecidableEq α] (items : List α) (wanted : α) :
    0 < countOf items wanted ↔ wanted ∈ items := by
  simp [countOf_occurrences]

end Models
