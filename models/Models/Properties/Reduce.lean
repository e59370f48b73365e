import Models.Properties.Outcomes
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

@[property]
theorem reduce_determined : determines% reduce [reduce_initial, reduce_single, reduce_empty, reduce_last] := by
  intro f initial single empty last function items start
  have nonempty (first : Int) (rest : List Int) :
      f function (first :: rest) .omitted = reduce function (first :: rest) .omitted := by
    rw [← rest.reverse_reverse]
    induction rest.reverse with
    | nil => exact single function first
    | cons item before ih =>
      rw [List.reverse_cons, ← List.cons_append, last _ _ _ (by simp), reduce_last _ _ _ (by simp), ih]
  match start, items with
  | .given first, rest => rw [initial, reduce_initial, nonempty]
  | .omitted, first :: rest => rw [nonempty]
  | .omitted, [] => exact both_raise (empty function) (reduce_empty function)

end Models
