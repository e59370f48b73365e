import Models.Bisect

/-! What `bisect.bisect_left` does. `bisectLeft_partition` is the documented promise, for a sorted
range. The other properties fix the outcome on every input, whether the list is sorted or not, as
long as its length is one that Python allows. -/

open LeanDiff

namespace Models

private theorem fitsSsize_iff_bounds (n : Int) :
    fitsSsize n ↔ -(maxsize : Int) - 1 ≤ n ∧ n ≤ maxsize := by
  simp [fitsSsize]

private theorem bisectLeft_of_fits (a : Array Int) (x : Int) {lo : Int} {hi : Option Int}
    (hlo : 0 ≤ lo ∧ lo ≤ maxsize) (hhi : fitsSsize (hi.getD (-1))) :
    bisectLeft a x lo hi =
      bisectBetween a x lo.toNat (if hi.getD (-1) = -1 then a.size else (hi.getD (-1)).toNat) := by
  have : fitsSsize lo := by rw [fitsSsize_iff_bounds]; omega
  simp [bisectLeft, asSsize, asIndex, this, hhi, Int.not_lt.2 hlo.1]

private theorem bisectLeft_natCast (a : Array Int) (x : Int) {lo hi : Nat}
    (hlo : lo ≤ maxsize) (hhi : hi ≤ maxsize) :
    bisectLeft a x lo (some hi) = bisectBetween a x lo hi := by
  rw [bisectLeft_of_fits a x (by omega) (by rw [fitsSsize_iff_bounds, Option.getD_some]; omega)]
  simp [show (hi : Int) ≠ -1 by omega]

/-- A `lo` that does not fit a `Py_ssize_t` raises `OverflowError`, and any other negative one
`ValueError`. After that, a `hi` that does not fit raises `OverflowError`. -/
@[property]
theorem bisectLeft_bad_bounds (a : Array Int) (x lo : Int) (hi : Option Int)
    (h : lo < 0 ∨ ¬fitsSsize lo ∨ ¬hi.all fitsSsize) :
    ∃ e, bisectLeft a x lo hi = .error e ∧
      e.cls = if fitsSsize lo ∧ lo < 0 then "ValueError" else "OverflowError" := by
  by_cases fits : fitsSsize lo
  · by_cases neg : lo < 0
    · simp [bisectLeft, asSsize, fits, neg, bind, Except.bind, pure, Except.pure]
    · cases hi <;>
        simp_all [bisectLeft, asSsize, asIndex, bind, Except.bind, pure, Except.pure, -Int.not_lt]
  · simp [bisectLeft, asSsize, fits, bind, Except.bind]

/-- A `hi` of `None` or -1 stands for the length of the list. -/
@[property]
theorem bisectLeft_default_hi (a : Array Int) (x lo : Int) (hi : Option Int)
    (hsize : a.size ≤ maxsize) (h : hi = none ∨ hi = some (-1)) :
    bisectLeft a x lo hi = bisectLeft a x lo (some a.size) := by
  have size : fitsSsize a.size := by rw [fitsSsize_iff_bounds]; omega
  have one : fitsSsize (-1) := by decide
  rcases h with rfl | rfl <;> simp [bisectLeft, asIndex, size, one]

/-- An empty range gives `lo`, even past the end of the list. Apart from -1, a negative `hi` does
not count from the end: it makes the range empty. -/
@[property]
theorem bisectLeft_empty_range (a : Array Int) (x : Int) (lo : Nat) (hi : Int)
    (hlo : lo ≤ maxsize) (hhi : fitsSsize hi) (hne : hi ≠ -1) (h : hi ≤ lo) :
    bisectLeft a x lo (some hi) = .ok lo := by
  rw [bisectLeft_of_fits a x (by omega) (by simpa), bisectBetween, if_neg (by simp [hne]; omega)]
  rfl

/-- In any list, the item in the middle of a range decides which half of the range has the answer.
If that middle is past the end of the list, the call raises `IndexError`. -/
@[property]
theorem bisectLeft_halves (a : Array Int) (x : Int) (lo hi : Nat)
    (h : lo < hi) (hhi : hi ≤ maxsize) :
    let mid := (lo + hi) / 2
    if mid < a.size then
      bisectLeft a x lo (some hi) =
        if a[mid]! < x then bisectLeft a x (mid + 1 : Nat) (some hi)
        else bisectLeft a x lo (some mid)
    else ∃ e, bisectLeft a x lo (some hi) = .error e ∧ e.cls = "IndexError" := by
  intro mid
  rw [bisectLeft_natCast a x (by omega) hhi, bisectLeft_natCast a x (by omega) hhi,
    bisectLeft_natCast a x (by omega) (by omega), bisectBetween.eq_1 a x lo hi, if_pos h]
  by_cases inside : (lo + hi) / 2 < a.size <;> simp [mid, inside]

/-- Sorted or not, the search ends between an item below `x` and one that is not. -/
private theorem bisectBetween_boundary (a : Array Int) (x : Int) (lo hi : Nat)
    (h : lo ≤ hi) (hhi : hi ≤ a.size) :
    ∃ r, bisectBetween a x lo hi = .ok r ∧ lo ≤ r ∧ r ≤ hi ∧
      (lo < r → a[r - 1]! < x) ∧ (r < hi → x ≤ a[r]!) := by
  fun_induction bisectBetween a x lo hi with
  | case1 lo hi _ mid none => simp at none; omega
  | case2 lo hi _ mid item found less ih =>
    obtain ⟨r, eq, _⟩ := ih (by omega) hhi
    exact ⟨r, eq, by by_cases r = mid + 1 <;> grind⟩
  | case3 lo hi _ mid item found less ih =>
    obtain ⟨r, eq, _⟩ := ih (by omega) (by omega)
    exact ⟨r, eq, by by_cases r = mid <;> grind⟩
  | case4 lo hi => exact ⟨lo, rfl, by omega⟩

private theorem le_of_sorted_extract {a : Array Int} {lo hi : Nat} (hhi : hi ≤ a.size)
    (sorted : (a.extract lo hi).toList.Pairwise (· ≤ ·)) {i j : Nat}
    (h : lo ≤ i ∧ i ≤ j ∧ j < hi) : a[i]! ≤ a[j]! := by
  by_cases same : i = j
  · simp [same]
  have := List.pairwise_iff_getElem.1 sorted (i - lo) (j - lo)
    (by simp; omega) (by simp; omega) (by omega)
  simp only [Array.getElem_toList, Array.getElem_extract] at this
  grind

/-- If `a[lo:hi]` is sorted and lies within the list, the result `r` cuts it in two: the items of
`a[lo:r]` are below `x`, and those of `a[r:hi]` are not. -/
@[property]
theorem bisectLeft_partition (a : Array Int) (x : Int) (lo : Nat) (hi : Option Int)
    (hsize : a.size ≤ maxsize) :
    let stop := hi.getD a.size
    lo ≤ stop → stop ≤ a.size → (a.extract lo stop.toNat).toList.Pairwise (· ≤ ·) →
      ∃ r, bisectLeft a x lo hi = .ok r ∧ lo ≤ r ∧ r ≤ stop ∧
        (∀ v ∈ (a.extract lo r).toList, v < x) ∧
        ∀ v ∈ (a.extract r stop.toNat).toList, x ≤ v := by
  intro stop hlo hstop sorted
  have explicit : bisectLeft a x lo hi = bisectLeft a x lo (some stop) := by
    cases hi
    · exact bisectLeft_default_hi a x lo none hsize (.inl rfl)
    · rfl
  obtain ⟨n, hn⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ stop by omega)
  rw [hn] at hlo hstop sorted explicit ⊢
  rw [Int.toNat_natCast] at sorted ⊢
  obtain ⟨r, eq, _, _, below, above⟩ := bisectBetween_boundary a x lo n (by omega) (by omega)
  rw [explicit, bisectLeft_natCast a x (by omega) (by omega)]
  refine ⟨r, eq, by omega, by omega, ?_, ?_⟩ <;> intro v hv <;>
    obtain ⟨k, hk, rfl⟩ := Array.mem_extract_iff_getElem.1 (Array.mem_toList_iff.1 hv) <;>
    rw [← getElem!_pos]
  · have := le_of_sorted_extract (by omega) sorted (i := lo + k) (j := r - 1) (by omega)
    omega
  · have := le_of_sorted_extract (by omega) sorted (i := r) (j := r + k) (by omega)
    omega

end Models
