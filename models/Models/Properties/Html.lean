import Models.Html

/-! `html.escape` escapes each character once, and leaves none that could end a text or an
attribute. -/

open LeanDiff

namespace Models.Html

/-- The character reference for `c`, or `c` itself if it needs none. -/
def escaped (quote : Bool) (c : Nat) : PyStr :=
  if c = '&'.toNat then "&amp;"
  else if c = '<'.toNat then "&lt;"
  else if c = '>'.toNat then "&gt;"
  else if quote ∧ c = '"'.toNat then "&quot;"
  else if quote ∧ c = '\''.toNat then "&#x27;"
  else ⟨[c]⟩

/-- Each character is escaped by itself: no later replacement touches the `&` of an earlier one. -/
@[property]
theorem escape_each (s : PyStr) (quote : PyOptional Bool) :
    (escape s quote).codePoints =
      s.codePoints.flatMap fun c => (escaped (quote.getD true) c).codePoints := by
  unfold escape
  cases quote.getD true <;>
    simp only [replaceChar, List.flatMap_assoc, Bool.false_eq_true, if_true, if_false] <;>
    congr 1 <;> funext c <;>
    (by_cases special : c = 38 ∨ c = 60 ∨ c = 62 ∨ c = 34 ∨ c = 39
     · rcases special with rfl | rfl | rfl | rfl | rfl <;> decide +kernel
     · simp only [not_or] at special
       simp [escaped, special])

/-- No angle bracket is left, and no quotation mark unless `quote` is false. -/
@[property (promisedBy := "Doc/library/html.rst, escape")]
theorem escape_safe (s : PyStr) (quote : PyOptional Bool) :
    ∀ c ∈ (escape s quote).codePoints,
      c ≠ '<'.toNat ∧ c ≠ '>'.toNat ∧ (quote.getD true → c ≠ '"'.toNat ∧ c ≠ '\''.toNat) := by
  rw [escape_each, List.forall_mem_flatMap]
  intro c _
  generalize quote.getD true = flag
  by_cases special : c = 38 ∨ c = 60 ∨ c = 62 ∨ c = 34 ∨ c = 39
  · cases flag <;> rcases special with rfl | rfl | rfl | rfl | rfl <;> decide +kernel
  · simp only [not_or] at special
    simp [escaped, special]

end Models.Html
