import Models.Endless

/-! `count`, `repeat` and `cycle` yield what Python documents at every step, and `cycle` reads its
source only as it goes. -/

open LeanDiff LeanDiff.Run

namespace Models

variable {α : Type}

/-! ## `itertools.count` -/

private theorem count_eq (start step : Int) :
    count start step = .ofFn fun n => .ok (start + n * step) := by
  refine PyLazy.ofNext_eq_ofFn (fun n =>
    if fitsSsize start ∧ step = 1 ∧ start + n ≤ maxsize then (start + n, none)
    else (maxsize, some (start + n * step))) ?_ fun n => ?_
  · grind [fitsSsize]
  · split <;> simp [countNext] <;> grind

/-- The items are evenly spaced from `start` on, and never end. -/
@[property (promisedBy := "Doc/library/itertools.rst, count")]
theorem count_next (start step : Int) (n : Nat) :
    (count start step).next n = .ok (start + n * step) := by
  simp [count_eq]

/-- It has no iterator to pull. -/
@[property]
theorem count_pulls (start step : Int) (n : Nat) : (count start step).pulls n = [] := by
  simp [count_eq]

/-! ## `itertools.repeat` -/

private theorem repeated_omitted (object : α) :
    repeated object .omitted = .ok (.ofFn fun _ => .ok object) :=
  congrArg Except.ok <| PyLazy.ofNext_eq_ofFn (fun _ => -1) rfl fun _ => by simp [repeatNext]

private theorem repeated_given (object : α) (times : Int) (h : fitsSsize times) :
    repeated object (.given times) =
      .ok (.ofFn fun n => if n < times then .ok object else .error .stop) := by
  simp only [repeated, asSsize, h, if_true, pure_eq_ok, ok_bind, Except.ok.injEq]
  refine PyLazy.ofNext_eq_ofFn (fun n => max (times - n) 0) (by grind) fun n => ?_
  simp [repeatNext]
  grind

/-- With no `times`, it yields the object without end. -/
@[property (promisedBy := "Doc/library/itertools.rst, repeat")]
theorem repeated_forever (object : α) (n : Nat) :
    (repeated object .omitted).map (·.next n) = .ok (.ok object) := by
  simp [repeated_omitted, Except.map]

/-- It yields the object `times` times, which may be negative, and then stays at its end. -/
@[property (promisedBy := "Doc/library/itertools.rst, repeat")]
theorem repeated_times (object : α) (times : Int) (n : Nat)
    (h : -2 ^ 63 ≤ times ∧ times < 2 ^ 63) :
    (repeated object (.given times)).map (·.next n) =
      .ok (if n < times then .ok object else .error .stop) := by
  simp [repeated_given object times (by grind [fitsSsize, maxsize]), Except.map]

/-- A `times` that no `Py_ssize_t` holds is refused at the call. -/
@[property]
theorem repeated_overflow (object : α) (times : Int) (h : times < -2 ^ 63 ∨ 2 ^ 63 ≤ times) :
    repeated object (.given times) =
      raise "OverflowError" "Python int too large to convert to C ssize_t" := by
  have : fitsSsize times = false := by grind [fitsSsize, maxsize]
  simp [repeated, asSsize, this]

/-- It has no iterator to pull. -/
@[property]
theorem repeated_pulls (object : α) (times : PyOptional Int) (iterator : PyLazy α) (n : Nat)
    (h : repeated object times = .ok iterator) : iterator.pulls n = [] := by
  cases times with
  | omitted => grind [repeated_omitted]
  | given times =>
    by_cases fits : fitsSsize times
    · grind [repeated_given]
    · simp [repeated, asSsize, fits] at h

@[property]
theorem repeated_determined :
    determines% repeated [repeated_forever, repeated_times, repeated_overflow, repeated_pulls] := by
  intro f forever finite overflow pulls n object times
  have agree (item : Py Int) (one : (f object times).map (·.next n) = .ok item)
      (other : (repeated object times).map (·.next n) = .ok item) :
      ((f object times).map (·.withoutMessage n)).withoutMessage =
        ((repeated object times).map (·.withoutMessage n)).withoutMessage := by
    have := pulls object times
    have := repeated_pulls object times
    cases _ : f object times <;> cases _ : repeated object times <;> simp_all [Except.map]
  cases times with
  | omitted => exact agree _ (forever ..) (repeated_forever ..)
  | given times =>
    by_cases h : -2 ^ 63 ≤ times ∧ times < 2 ^ 63
    · exact agree _ (finite _ _ _ h) (repeated_times _ _ _ h)
    · rw [overflow _ _ (by omega), repeated_overflow _ _ (by omega)]

/-! ## `itertools.cycle` -/

/-- How many steps a source takes before its end: one for each item, and one for its exception. -/
def stepsToEnd (source : PyIter α) : Nat :=
  source.items.length + if source.error.any (·.cls ≠ "StopIteration") then 1 else 0

private theorem cycle_eq (source : PyIter α) :
    cycle source = .ofFn
      (fun n =>
        if n < stepsToEnd source then source.next n
        else source.items[(n - stepsToEnd source) % source.items.length]?.elim (.error .stop) .ok)
      (fun n => [min n (stepsToEnd source + 1)]) := by
  have ends : source.items.length ≤ stepsToEnd source := by simp [stepsToEnd]
  refine PyLazy.ofNext_eq_ofFn (fun n =>
    if n ≤ stepsToEnd source then ⟨source.items.take n, none⟩
    else ⟨source.items, some (if source.items.length = 0 then 0
      else (n - stepsToEnd source) % source.items.length)⟩) (by simp) fun n => ?_
  rcases Nat.lt_trichotomy n (stepsToEnd source) with h | rfl | h
  · have pulled : min n (stepsToEnd source + 1) = n := by omega
    simp only [h, Nat.le_of_lt h, Nat.succ_le_of_lt h, pulled, if_true]
    by_cases inside : n < source.items.length
    · simp [cycleNext, PyIter.next, inside, Nat.le_of_lt h]
    · obtain ⟨e, raises, other⟩ : ∃ e, source.error = some e ∧ e.cls ≠ "StopIteration" := by
        cases _ : source.error <;> grind [stepsToEnd]
      obtain rfl : n = source.items.length := by grind [stepsToEnd]
      simp [cycleNext, PyIter.next, raises, other, ends, List.take_of_length_le]
  · obtain ⟨e, stops, ended⟩ :
        ∃ e, source.next (stepsToEnd source) = .error e ∧ e.cls = "StopIteration" := by
      cases raises : source.error with
      | none => simp [stepsToEnd, PyIter.next, PyErr.stop, raises]
      | some e =>
        by_cases ended : e.cls = "StopIteration" <;>
          simp [stepsToEnd, PyIter.next, PyErr.stop, raises, ended]
    simp [cycleNext, stops, ended, List.take_of_length_le ends]
    rcases source.items with _ | ⟨a, _ | ⟨b, rest⟩⟩ <;> simp
  · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_lt h
    have later (k : Nat) : ¬stepsToEnd source + (k + 1) ≤ stepsToEnd source := by omega
    simp only [Nat.add_assoc, later, if_false, Nat.add_sub_cancel_left]
    by_cases empty : source.items = []
    · simp [cycleNext, empty]
      omega
    · have inside := Nat.mod_lt (k + 1) (List.length_pos_iff.mpr empty)
      have wraps : (k + 1 + 1) % source.items.length =
          if (k + 1) % source.items.length + 1 < source.items.length
          then (k + 1) % source.items.length + 1 else 0 := by
        rw [← Nat.mod_add_mod]
        split
        · exact Nat.mod_eq_of_lt ‹_›
        · rw [show (k + 1) % source.items.length + 1 = source.items.length by omega, Nat.mod_self]
      simp [cycleNext, empty, inside, wraps]
      omega

/-- At first it does as its source does, an exception included. -/
@[property]
theorem cycle_first_pass (source : PyIter α) (n : Nat) (h : n < stepsToEnd source) :
    (cycle source).next n = source.next n := by
  simp [cycle_eq, h]

/-- After that it yields the items again and again. With no items, it stays at its end. -/
@[property (promisedBy := "Doc/library/itertools.rst, cycle")]
theorem cycle_again (source : PyIter α) (n : Nat) (h : stepsToEnd source ≤ n) :
    (cycle source).next n =
      source.items[(n - stepsToEnd source) % source.items.length]?.elim (.error .stop) .ok := by
  simp [cycle_eq, Nat.not_lt.mpr h]

/-- The call pulls nothing. Each step pulls once, until a pull has met the end. -/
@[property]
theorem cycle_pulls (source : PyIter α) (n : Nat) :
    (cycle source).pulls n = [min n (stepsToEnd source + 1)] := by
  simp [cycle_eq]

@[property]
theorem cycle_determined : determines% cycle [cycle_first_pass, cycle_again, cycle_pulls] := by
  intro f first again pulls n source
  simp only [PyLazy.withoutMessage, pulls, cycle_pulls]
  rcases Nat.lt_or_ge n (stepsToEnd source) with h | h
  · rw [first _ _ h, cycle_first_pass _ _ h]
  · rw [again _ _ h, cycle_again _ _ h]

end Models
