import LeanDiff

/-! Two ways to show that two calls have the same outcome, messages aside. The `determines%` proofs share them. -/

open LeanDiff

namespace Models

variable {α : Type} {x y : Py α}

/-- Both calls raise the same class. -/
theorem both_raise {cls : String} (left : ∃ e, x = .error e ∧ e.cls = cls) (right : ∃ e, y = .error e ∧ e.cls = cls) :
    x.withoutMessage = y.withoutMessage := by
  obtain ⟨_, rfl, left⟩ := left
  obtain ⟨_, rfl, right⟩ := right
  simp [left, right]

/-- Both calls meet one condition if they return, and another if they raise. The conditions allow just one outcome. -/
theorem same_outcome {Returns : α → Prop} {Raises : PyErr → Prop}
    (leftReturns : ∀ a, x = .ok a → Returns a) (leftRaises : ∀ e, x = .error e → Raises e)
    (rightReturns : ∀ a, y = .ok a → Returns a) (rightRaises : ∀ e, y = .error e → Raises e)
    (oneValue : ∀ a b, Returns a → Returns b → a = b) (oneClass : ∀ e e', Raises e → Raises e' → e.cls = e'.cls)
    (notBoth : ∀ a e, Returns a → ¬Raises e) : x.withoutMessage = y.withoutMessage := by
  rcases x with e | a <;> rcases y with e' | b
  · simp [oneClass e e' (leftRaises e rfl) (rightRaises e' rfl)]
  · exact absurd (leftRaises e rfl) (notBoth b e (rightReturns b rfl))
  · exact absurd (rightRaises e' rfl) (notBoth a e' (leftReturns a rfl))
  · rw [oneValue a b (leftReturns a rfl) (rightReturns b rfl)]

end Models
