import Models.Deque

/-! A deque is a stack at either end and a queue between them. A bounded one keeps its newest
items. -/

open LeanDiff LeanDiff.Run

namespace Models.Deque

/-- It holds no more items than its bound allows. -/
def WithinBound (self : Deque) : Prop := ∀ bound ∈ self.maxlen, self.items.length ≤ bound

/-- One more item fits within its bound. -/
def HasRoom (self : Deque) : Prop := ∀ bound ∈ self.maxlen, self.items.length < bound

private theorem foldl_unbounded (held items : List Int) :
    items.foldl pushRight ⟨held, none⟩ = ⟨held ++ items, none⟩ := by
  induction items generalizing held <;> simp_all [pushRight, needsTrim]

private theorem foldl_bounded (held items : List Int) (bound : Nat) (le : held.length ≤ bound) :
    items.foldl pushRight ⟨held, some bound⟩ =
      ⟨(held ++ items).drop (held.length + items.length - bound), some bound⟩ := by
  induction items generalizing held with
  | nil => simp [Nat.sub_eq_zero_of_le le]
  | cons item rest ih =>
    by_cases full : bound < held.length + 1
    · have step : pushRight ⟨held, some bound⟩ item = ⟨(held ++ [item]).drop 1, some bound⟩ := by
        simp [pushRight, needsTrim, full]
      rw [List.foldl_cons, step, ih _ (by simpa), ← List.drop_append_of_le_length (by simp),
        List.drop_drop]
      simp only [List.append_assoc, List.singleton_append]
      congr 2; simp; omega
    · have step : pushRight ⟨held, some bound⟩ item = ⟨held ++ [item], some bound⟩ := by
        simp [pushRight, needsTrim, full]
      rw [List.foldl_cons, step, ih _ (by simp; omega)]
      simp only [List.append_assoc, List.singleton_append]
      congr 2; simp; omega

/-- With no bound, a new deque has all the items in their order. -/
@[property (promisedBy := "Doc/library/collections.rst, deque")]
theorem new_unbounded (items : List Int) :
    ∃ self, new items none = .ok self ∧ self.toList = items ∧ self.maxlen = none := by
  simp only [new, pure_bind, foldl_unbounded]
  exact ⟨_, rfl, rfl, rfl⟩

/-- Its length is the number of the items. -/
@[property]
theorem new_counts (items : List Int) :
    ∃ self, new items none = .ok self ∧ self.length = items.length := by
  simp only [new, pure_bind, foldl_unbounded]
  exact ⟨_, rfl, rfl⟩

/-- With a bound, a new deque has the last items, as many as the bound allows. -/
@[property (promisedBy := "Doc/library/collections.rst, deque")]
theorem new_bounded (items : List Int) (bound : Nat) (fits : fitsSsize bound) :
    ∃ self, new items (some bound) = .ok self ∧
      self.toList = items.drop (items.length - bound) ∧ self.maxlen = some bound ∧
      self.WithinBound := by
  have nonneg : ¬(bound : Int) < 0 := by omega
  simp [new, asSsize, fits, nonneg, foldl_bounded, toList, WithinBound]
  omega

/-- Its length is the number of the items, up to the bound. -/
@[property]
theorem new_length (items : List Int) (bound : Nat) (fits : fitsSsize bound) :
    ∃ self, new items (some bound) = .ok self ∧ self.length = min items.length bound := by
  have nonneg : ¬(bound : Int) < 0 := by omega
  simp [new, asSsize, fits, nonneg, foldl_bounded, length]
  omega

/-- A bound that does not fit a `Py_ssize_t` raises `OverflowError`, and any other negative one
`ValueError`. -/
@[property]
theorem new_error (items : List Int) (bound : Int)
    (bad : bound < 0 ∨ ¬fitsSsize bound) :
    ∃ e, new items (some bound) = .error e ∧
      e.cls = if fitsSsize bound then "ValueError" else "OverflowError" := by
  by_cases fits : fitsSsize bound <;> simp_all [new, asSsize]

/-- While there is room, `append` adds one item on the right, and `pop` undoes that. -/
@[property (promisedBy := "Doc/library/collections.rst, deque.append")]
theorem append_pop (self : Deque) (item : Int) (room : self.HasRoom) :
    ∃ after, (append item).run self = .ok () after ∧ after.toList = self.toList ++ [item] ∧
      after.length = self.length + 1 ∧ pop.run after = .ok item self := by
  have kept : needsTrim { self with items := self.items ++ [item] } = false := by
    obtain ⟨_, _ | bound⟩ := self <;> simp_all [needsTrim, HasRoom] <;> omega
  simp [append, pushRight, kept, toList, length, pop]

/-- While there is room, `appendleft` adds one item on the left, and `popleft` undoes that. -/
@[property (promisedBy := "Doc/library/collections.rst, deque.appendleft")]
theorem appendleft_popleft (self : Deque) (item : Int) (room : self.HasRoom) :
    ∃ after, (appendleft item).run self = .ok () after ∧ after.toList = item :: self.toList ∧
      after.length = self.length + 1 ∧ popleft.run after = .ok item self := by
  have kept : needsTrim { self with items := item :: self.items } = false := by
    obtain ⟨_, _ | bound⟩ := self <;> simp_all [needsTrim, HasRoom] <;> omega
  simp [appendleft, kept, toList, length, popleft]

/-- Once it is full, `append` discards the leftmost item. -/
@[property (promisedBy := "Doc/library/collections.rst, deque")]
theorem append_full (self : Deque) (item : Int) (full : self.maxlen = some self.length) :
    ∃ after, (append item).run self = .ok () after ∧ after.toList = (self.toList ++ [item]).tail ∧
      after.length = self.length ∧ after.maxlen = self.maxlen := by
  simp [append, pushRight, needsTrim, full, toList, length]

/-- Once it is full, `appendleft` discards the rightmost item. -/
@[property (promisedBy := "Doc/library/collections.rst, deque")]
theorem appendleft_full (self : Deque) (item : Int) (full : self.maxlen = some self.length) :
    ∃ after, (appendleft item).run self = .ok () after ∧
      after.toList = (item :: self.toList).dropLast ∧ after.length = self.length ∧
      after.maxlen = self.maxlen := by
  simp [appendleft, needsTrim, full, toList, length]

/-- Neither way of adding an item takes it beyond its bound. -/
@[property (promisedBy := "Doc/library/collections.rst, deque")]
theorem adding_withinBound (self after : Deque) (item : Int) (within : self.WithinBound)
    (adds : (append item).run self = .ok () after ∨ (appendleft item).run self = .ok () after) :
    after.WithinBound := by
  obtain ⟨items, _ | bound⟩ := self <;> obtain adds | adds := adds <;> cases adds <;>
    simp [pushRight, needsTrim, WithinBound] at within ⊢ <;> split <;> simp <;> omega

/-- `pop` removes and returns the rightmost item. -/
@[property (promisedBy := "Doc/library/collections.rst, deque.pop")]
theorem pop_rightmost (self : Deque) (rest : List Int) (item : Int)
    (holds : self.toList = rest ++ [item]) : pop.run self = .ok item ⟨rest, self.maxlen⟩ := by
  simp_all [pop, toList]

/-- `popleft` removes and returns the leftmost item. -/
@[property (promisedBy := "Doc/library/collections.rst, deque.popleft")]
theorem popleft_leftmost (self : Deque) (rest : List Int) (item : Int)
    (holds : self.toList = item :: rest) : popleft.run self = .ok item ⟨rest, self.maxlen⟩ := by
  simp_all [popleft, toList]

/-- On an empty deque, `pop` and `popleft` raise `IndexError` and change nothing. -/
@[property (promisedBy := "Doc/library/collections.rst, deque.pop")]
theorem pop_empty (self : Deque) (empty : self.length = 0) :
    ∃ e, pop.run self = .error e self ∧ popleft.run self = .error e self ∧
      e.cls = "IndexError" := by
  simp_all [pop, popleft, length]

/-- `clear` leaves it with length 0, and with its bound. -/
@[property (promisedBy := "Doc/library/collections.rst, deque.clear")]
theorem clear_empties (self : Deque) :
    ∃ after, clear.run self = .ok () after ∧ after.length = 0 ∧ after.maxlen = self.maxlen :=
  ⟨_, rfl, rfl, rfl⟩

end Models.Deque
