import Models.Accumulate

/-! `accumulate` yields the running totals, and pulls one item for each. -/

open LeanDiff LeanDiff.Run

namespace Models

/-- The total of some items with one more, by `func` or else by `+`. The first is its own total. -/
def totalWith (func : Option (Int → Int → Py Int)) (before : Option Int) (item : Int) : Py Int :=
  before.elim (.ok item) fun total => func.elim (.ok (total + item)) (· total item)

/-- The total of `initial` and some items. An item on which `func` raises is left out. -/
def totalOf (func : Option (Int → Int → Py Int)) (initial : Option Int) (items : List Int) :
    Option Int :=
  items.foldl (fun total item => (totalWith func total item).toOption.or total) initial

/-- The step that pulls item `k`. -/
private theorem accumulateNext_run (source : PyIter Int) (func initial) (k : Nat) :
    (accumulateNext source func).run ⟨none, totalOf func initial (source.items.take k)⟩ [k] =
      (source.next k >>= totalWith func (totalOf func initial (source.items.take k)),
        ⟨none, totalOf func initial (source.items.take (k + 1))⟩, [k + 1]) := by
  simp only [totalOf, List.take_add_one, List.foldl_append]
  generalize List.foldl _ initial (source.items.take k) = total
  cases h : source.items[k]? with
  | none => simp [accumulateNext, PyIter.next, h]
  | some item =>
    rcases total with _ | total <;> rcases func with _ | func <;>
      simp [accumulateNext, PyIter.next, h, totalWith, Except.toOption]
    cases func total item <;> simp

private theorem accumulate_none (source : PyIter Int) (func) :
    accumulate source func none = .ofFn
      (fun n => source.next n >>= totalWith func (totalOf func none (source.items.take n)))
      (fun n => [n]) :=
  PyLazy.ofNext_eq_ofFn (fun n => ⟨none, totalOf func none (source.items.take n)⟩) rfl
    (accumulateNext_run source func none)

private theorem accumulate_some (source : PyIter Int) (func) (initial : Int) :
    accumulate source func (some initial) = .ofFn
      (fun
        | 0 => .ok initial
        | k + 1 => source.next k >>= totalWith func (totalOf func initial (source.items.take k)))
      (fun n => [n - 1]) :=
  PyLazy.ofNext_eq_ofFn
    (fun
      | 0 => ⟨initial, none⟩
      | k + 1 => ⟨none, totalOf func initial (source.items.take k)⟩)
    rfl
    fun
      | 0 => rfl
      | k + 1 => accumulateNext_run source func initial k

/-- Each step raises as the source does, or yields the total with the source's next item. -/
@[property]
theorem accumulate_totals (source : PyIter Int) (func) (n : Nat) :
    (accumulate source func none).next n =
      source.next n >>= totalWith func (totalOf func none (source.items.take n)) := by
  simp [accumulate_none]

/-- An `initial` comes first. -/
@[property (promisedBy := "Doc/library/itertools.rst, accumulate")]
theorem accumulate_initial (source : PyIter Int) (func) (initial : Int) :
    (accumulate source func (some initial)).next 0 = .ok initial := by
  simp [accumulate_some]

/-- The totals follow it, and start from it. -/
@[property]
theorem accumulate_after_initial (source : PyIter Int) (func) (initial : Int) (n : Nat) :
    (accumulate source func (some initial)).next (n + 1) =
      source.next n >>= totalWith func (totalOf func initial (source.items.take n)) := by
  simp [accumulate_some]

/-- The call pulls nothing, and neither does the step that yields `initial`. Each other step pulls
once, even after the end. -/
@[property]
theorem accumulate_pulls (source : PyIter Int) (func) (initial : Option Int) (n : Nat) :
    (accumulate source func initial).pulls n = [if initial.isSome then n - 1 else n] := by
  cases initial <;> simp [accumulate_none, accumulate_some]

@[property]
theorem accumulate_determined : determines% accumulate
    [accumulate_totals, accumulate_initial, accumulate_after_initial, accumulate_pulls] := by
  intro f totals first later pulls n source func initial
  cases initial <;> cases n <;>
    simp only [PyLazy.withoutMessage, totals, first, later, pulls, accumulate_totals,
      accumulate_initial, accumulate_after_initial, accumulate_pulls]

end Models
