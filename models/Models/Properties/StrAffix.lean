import Models.Properties.Outcomes
import Models.StrAffix

/-! What `str.removeprefix`, `str.removesuffix` and `str.partition` do. The properties of each fix
its outcome on every input. -/

open LeanDiff

namespace Models.Str

/-! ## `str.removeprefix` -/

/-- A prefix is removed once: putting it back gives the text. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.removeprefix")]
theorem removeprefix_present (self affix : PyStr) (h : affix.codePoints <+: self.codePoints) :
    affix.codePoints ++ (removeprefix self affix).codePoints = self.codePoints := by
  simpa [removeprefix, h] using List.prefix_iff_eq_append.1 h

/-- A text that does not start with the prefix stays as it is. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.removeprefix")]
theorem removeprefix_absent (self affix : PyStr) (h : ¬affix.codePoints <+: self.codePoints) :
    removeprefix self affix = self := by
  simp [removeprefix, h]

@[property]
theorem removeprefix_determined : determines% removeprefix [removeprefix_present, removeprefix_absent] := by
  intro f present absent self affix
  by_cases h : affix.codePoints <+: self.codePoints
  · exact congrArg PyStr.mk (List.append_cancel_left ((present _ _ h).trans (removeprefix_present _ _ h).symm))
  · rw [absent _ _ h, removeprefix_absent _ _ h]

/-! ## `str.removesuffix` -/

/-- A suffix is removed once: putting it back gives the text. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.removesuffix")]
theorem removesuffix_present (self affix : PyStr) (h : affix.codePoints <:+ self.codePoints) :
    (removesuffix self affix).codePoints ++ affix.codePoints = self.codePoints := by
  simpa [removesuffix, h] using List.suffix_iff_eq_append.1 h

/-- A text that does not end with the suffix stays as it is. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.removesuffix")]
theorem removesuffix_absent (self affix : PyStr) (h : ¬affix.codePoints <:+ self.codePoints) :
    removesuffix self affix = self := by
  simp [removesuffix, h]

@[property]
theorem removesuffix_determined : determines% removesuffix [removesuffix_present, removesuffix_absent] := by
  intro f present absent self affix
  by_cases h : affix.codePoints <:+ self.codePoints
  · exact congrArg PyStr.mk (List.append_cancel_right ((present _ _ h).trans (removesuffix_present _ _ h).symm))
  · rw [absent _ _ h, removesuffix_absent _ _ h]

/-! ## `str.partition` -/

/-- `sep` occurs in `text`, and starts there at position `i`. -/
abbrev OccursAt (sep text : List Nat) (i : Nat) : Prop := sep <+: text.drop i

private theorem firstOccurrence_none {sep text : List Nat}
    (h : ∀ i < text.length, ¬OccursAt sep text i) : firstOccurrence sep text = none := by
  induction text with
  | nil => rfl
  | cons c rest ih =>
    have here : ¬sep <+: c :: rest := h 0 (by simp)
    simp [firstOccurrence, here, ih fun i hi => h (i + 1) (by simpa using hi)]

private theorem firstOccurrence_some {sep : List Nat} (nonempty : sep ≠ []) (before after : List Nat)
    (first : ∀ i < before.length, ¬OccursAt sep (before ++ (sep ++ after)) i) :
    firstOccurrence sep (before ++ (sep ++ after)) = some before.length := by
  induction before with
  | nil => cases sep <;> simp_all [firstOccurrence]
  | cons c rest ih =>
    have here : ¬sep <+: c :: (rest ++ (sep ++ after)) := first 0 (by simp)
    simp [firstOccurrence, here, ih fun i hi => first (i + 1) (by simpa using hi)]

/-- An empty separator raises `ValueError`. -/
@[property]
theorem partition_empty (self : PyStr) :
    ∃ e, partition self ⟨[]⟩ = .error e ∧ e.cls = "ValueError" :=
  ⟨_, rfl, rfl⟩

/-- If the separator occurs nowhere, the text comes back with two empty ones. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.partition")]
theorem partition_absent (self sep : PyStr) (nonempty : sep.codePoints ≠ [])
    (absent : ∀ i < self.codePoints.length, ¬OccursAt sep.codePoints self.codePoints i) :
    partition self sep = .ok (self, ⟨[]⟩, ⟨[]⟩) := by
  simp [partition, nonempty, firstOccurrence_none absent]

/-- The text is cut around the first occurrence of the separator. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, str.partition")]
theorem partition_first (self sep : PyStr) (before after : List Nat)
    (nonempty : sep.codePoints ≠ [])
    (parts : self.codePoints = before ++ (sep.codePoints ++ after))
    (first : ∀ i < before.length, ¬OccursAt sep.codePoints self.codePoints i) :
    partition self sep = .ok (⟨before⟩, sep, ⟨after⟩) := by
  rw [parts] at first
  simp [partition, nonempty, parts, firstOccurrence_some nonempty before after first]

private theorem first_or_nowhere (sep text : List Nat) : (∀ i < text.length, ¬OccursAt sep text i) ∨
    ∃ before after, text = before ++ (sep ++ after) ∧ ∀ i < before.length, ¬OccursAt sep text i := by
  induction text with
  | nil => simp
  | cons c rest ih =>
    by_cases here : sep <+: c :: rest
    · obtain ⟨after, parts⟩ := here
      exact .inr ⟨[], after, parts.symm, nofun⟩
    obtain nowhere | ⟨before, after, parts, first⟩ := ih
    · exact .inl (Nat.forall_lt_succ_left.2 ⟨here, nowhere⟩)
    · exact .inr ⟨c :: before, after, congrArg _ parts, Nat.forall_lt_succ_left.2 ⟨here, first⟩⟩

@[property]
theorem partition_determined : determines% partition [partition_empty, partition_absent, partition_first] := by
  intro f empty absent found self ⟨sep⟩
  by_cases nonempty : sep = []
  · exact nonempty ▸ both_raise (empty self) (partition_empty self)
  obtain nowhere | ⟨before, after, parts, first⟩ := first_or_nowhere sep self.codePoints
  · rw [absent _ _ nonempty nowhere, partition_absent _ _ nonempty nowhere]
  · rw [found _ _ before after nonempty parts first, partition_first _ _ before after nonempty parts first]

end Models.Str
