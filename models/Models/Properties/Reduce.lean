import Models.Reduce

/-! `reduce` applies its function cumulatively, from left to right. -/

open LeanDiff

namespace Models

variable {α : Type}

/-- The initial value is placed before the items. -/
@[property (promisedBy := "Doc/library/functools.rst, reduce")]
theorem reduce_initial (function : α → α → Py α) (items : List α) (initial : α) :
    reduce function items (.given initial) = reduce function (initial :: items) .omitted := rfl

/-- A lone item is returned as it is. -/
@[property (promisedBy := "Doc/library/functools.rst, reduce")]
theorem reduce_single (function : α → α → Py α) (item : α) :
    reduce function [item] .omitted = .ok item := rfl

/-- With no item and no initial value, it raises `TypeError`. -/
@[property]
theorem reduce_empty (function : α → α → Py α) :
    ∃ e, reduce function [] .omitted = .error e ∧ e.cls = "TypeError" := ⟨_, rfl, rfl⟩

/-- The last item is combined with the result for those before it, which is the left argument. The
first exception is passed on. -/
@[property (promisedBy := "Doc/library/functools.rst, reduce")]
theorem reduce_last (function : α → α → Py α) (items : List α) (last : α) (nonempty : items ≠ []) :
    reduce function (items ++ [last]) .omitted =
      (reduce function items .omitted).bind (function · last) := by
  obtain _ | ⟨first, rest⟩ := items
  · contradiction
  · simp [reduce]; rfl

end Models
