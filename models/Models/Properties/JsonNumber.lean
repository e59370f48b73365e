import Models.JsonLoads

/-! The grammar of JSON's numbers, from section 6 of RFC 8259. The scanner takes the longest number that is there. -/

open LeanDiff

namespace Models.Json

/-- `1*DIGIT`. -/
def Digits (t : Text) : Prop := t ≠ [] ∧ ∀ c ∈ t, isDigit c

/-- `int`: no leading zero. -/
def Whole (t : Text) : Prop := t = text%"0" ∨ Digits t ∧ t.head? ≠ some ord%'0'

/-- `[ frac ]`. -/
def Fraction (t : Text) : Prop := t = [] ∨ ∃ digits, Digits digits ∧ t = ord%'.' :: digits

/-- `[ exp ]`. -/
def Exponent (t : Text) : Prop :=
  t = [] ∨ ∃ e sign digits, (e = ord%'e' ∨ e = ord%'E') ∧ (sign = [] ∨ sign = text%"-" ∨ sign = text%"+") ∧
    Digits digits ∧ t = e :: (sign ++ digits)

/-- `int [ frac ] [ exp ]`. -/
def Unsigned (t : Text) : Prop :=
  ∃ whole fraction exponent, Whole whole ∧ Fraction fraction ∧ Exponent exponent ∧ t = whole ++ (fraction ++ exponent)

/-- `number`. -/
def Number (t : Text) : Prop := Unsigned t ∨ ∃ size, Unsigned size ∧ t = ord%'-' :: size

/-- `t` is a number, and no part of `rest` would make it a longer one. -/
def LongestNumber (t rest : Text) : Prop := Number t ∧ ∀ u, Number u → u <+: t ++ rest → u.length ≤ t.length

theorem isDigit_iff : isDigit c = true ↔ 48 ≤ c ∧ c ≤ 57 := by simp [isDigit]

private theorem digits_takeWhile {s : Text} (some : s.takeWhile isDigit ≠ []) : Digits (s.takeWhile isDigit) :=
  ⟨some, List.all_eq_true.1 List.all_takeWhile⟩

private theorem digits_cons (s : Text) (digit : isDigit c) : Digits (c :: s.takeWhile isDigit) :=
  ⟨nofun, List.forall_mem_cons.2 ⟨digit, List.all_eq_true.1 List.all_takeWhile⟩⟩

private theorem wholePart_sound (s : Text) : wholePart s <+: s ∧ (wholePart s ≠ [] → Whole (wholePart s)) := by
  fun_cases wholePart s
  · exact ⟨by simp [List.takeWhile_prefix], fun _ => .inr ⟨digits_cons _ (isDigit_iff.2 (by omega)), by simp; omega⟩⟩
  all_goals simp [Whole]

private theorem fractionPart_sound (s : Text) : fractionPart s <+: s ∧ Fraction (fractionPart s) := by
  fun_cases fractionPart s
  · rename_i h
    exact ⟨by simp [List.takeWhile_prefix], .inr ⟨_, digits_takeWhile h.2, by rw [h.1]⟩⟩
  all_goals simp [Fraction]

private theorem exponentPart_sound (s : Text) : exponentPart s <+: s ∧ Exponent (exponentPart s) := by
  fun_cases exponentPart s
  case case1 e c s isE isSign some =>
    exact ⟨by simp [List.takeWhile_prefix], .inr ⟨e, [c], _, isE, by simpa using isSign, digits_takeWhile some, rfl⟩⟩
  case case3 e c s isE _ digit =>
    exact ⟨by simp [List.takeWhile_prefix], .inr ⟨e, [], _, isE, .inl rfl, digits_cons s digit, rfl⟩⟩
  all_goals exact ⟨List.nil_prefix, .inl rfl⟩

private theorem append_prefix {p q s : Text} (first : p <+: s) (second : q <+: s.drop p.length) : p ++ q <+: s := by
  obtain ⟨_, rfl⟩ := first
  simpa using second

private theorem unsignedPart_sound (some : unsignedPart s ≠ []) : unsignedPart s <+: s ∧ Unsigned (unsignedPart s) := by
  have whole : wholePart s ≠ [] := fun h => some (by simp [unsignedPart, h])
  simp only [unsignedPart, if_neg whole]
  exact ⟨append_prefix (wholePart_sound _).1 (append_prefix (fractionPart_sound _).1 (exponentPart_sound _).1),
    _, _, _, (wholePart_sound _).2 whole, (fractionPart_sound _).2, (exponentPart_sound _).2, rfl⟩

theorem matchNumber_sound (some : matchNumber s ≠ []) : matchNumber s <+: s ∧ Number (matchNumber s) := by
  revert some
  fun_cases matchNumber s
  · simp
  · rename_i minus some
    obtain ⟨s, rfl⟩ := List.head?_eq_some_iff.1 minus
    exact fun _ => ⟨by simpa using (unsignedPart_sound some).1, .inr ⟨_, (unsignedPart_sound some).2, rfl⟩⟩
  · exact fun some => ⟨(unsignedPart_sound some).1, .inl (unsignedPart_sound some).2⟩

private theorem Digits.cons (digits : Digits t) : ∃ c s, t = c :: s ∧ (48 ≤ c ∧ c ≤ 57) ∧ ∀ d ∈ s, isDigit d := by
  obtain ⟨c, s, rfl⟩ := List.exists_cons_of_ne_nil digits.1
  exact ⟨c, s, rfl, by simpa only [List.forall_mem_cons, isDigit_iff] using digits.2⟩

private theorem Whole.take (whole : Whole t) (rest : Text) :
    t <+: wholePart (t ++ rest) ∧ (rest.takeWhile isDigit = [] → wholePart (t ++ rest) = t) := by
  rcases whole with rfl | ⟨digits, notZero⟩
  · simp [wholePart]
  obtain ⟨c, s, rfl, _, all⟩ := digits.cons
  have : 49 ≤ c ∧ c ≤ 57 := by simp at notZero; omega
  simp [wholePart, this, List.takeWhile_append_of_pos all]

private theorem Exponent.take (exponent : Exponent t) (rest : Text) : t <+: exponentPart (t ++ rest) := by
  rcases exponent with rfl | ⟨e, sign, _, isE, isSign, digits, rfl⟩
  · simp
  rcases isSign with rfl | rfl | rfl
  · obtain ⟨c, s, rfl, range, all⟩ := digits.cons
    have : ¬(c = 45 ∨ c = 43) := by omega
    simp [exponentPart, isE, this, isDigit_iff.2 range, List.takeWhile_append_of_pos all]
  all_goals simp [exponentPart, isE, List.takeWhile_append_of_pos digits.2, digits.1]

private theorem Fraction.take (fraction : Fraction f) (exponent : Exponent e) (rest : Text) :
    let s := f ++ (e ++ rest)
    f ++ e <+: fractionPart s ++ exponentPart (s.drop (fractionPart s).length) := by
  have last := exponent.take rest
  rcases exponent with rfl | ⟨e, sign, _, isE, -, -, rfl⟩
  · rcases fraction with rfl | ⟨_, digits, rfl⟩
    · simp
    · simp [fractionPart, List.takeWhile_append_of_pos digits.2, digits.1]
  have notDigit : isDigit e = false := by rcases isE with rfl | rfl <;> rfl
  have notPoint : e ≠ 46 := by omega
  rcases fraction with rfl | ⟨_, digits, rfl⟩
  · simpa [fractionPart, notPoint] using last
  · simpa [fractionPart, List.takeWhile_append_of_pos digits.2, digits.1, notDigit] using last

theorem Unsigned.cons (unsigned : Unsigned t) : ∃ c s, t = c :: s ∧ 48 ≤ c ∧ c ≤ 57 := by
  obtain ⟨_, _, _, rfl | ⟨digits, -⟩, -, -, rfl⟩ := unsigned
  · exact ⟨48, _, rfl, by omega⟩
  · obtain ⟨c, s, rfl, range, -⟩ := digits.cons
    exact ⟨c, _, rfl, range⟩

private theorem Unsigned.take (unsigned : Unsigned t) (rest : Text) : t <+: unsignedPart (t ++ rest) := by
  obtain ⟨w, f, e, whole, fraction, exponent, rfl⟩ := unsigned
  obtain ⟨atLeast, exactly⟩ := whole.take (f ++ (e ++ rest))
  have some : wholePart (w ++ (f ++ (e ++ rest))) ≠ [] := fun none => by simp_all [Whole, Digits]
  simp only [unsignedPart, List.append_assoc, if_neg some]
  by_cases alone : f = [] ∧ e = []
  · rw [show w ++ (f ++ e) = w by simp [alone]]
    exact atLeast.trans (List.prefix_append ..)
  have stops : (f ++ (e ++ rest)).takeWhile isDigit = [] := by
    rcases fraction with rfl | ⟨_, -, rfl⟩
    · rcases exponent with rfl | ⟨_, _, _, rfl | rfl, -, -, rfl⟩
      · simp at alone
      all_goals rfl
    · rfl
  rw [exactly stops, List.drop_left, List.prefix_append_right_inj]
  exact fraction.take exponent rest

private theorem Number.take (number : Number t) (rest : Text) : t <+: matchNumber (t ++ rest) := by
  rcases number with unsigned | ⟨size, unsigned, rfl⟩ <;> have taken := unsigned.take rest <;>
    obtain ⟨c, s, rfl, _⟩ := unsigned.cons
  · rwa [matchNumber, if_neg (by simp; omega)]
  · have some : unsignedPart (c :: (s ++ rest)) ≠ [] := fun none => by simp [none] at taken
    simpa [matchNumber, some] using taken

theorem Number.ne_nil (number : Number t) : t ≠ [] := by
  rcases number with unsigned | ⟨_, -, rfl⟩
  · obtain ⟨_, _, rfl, -⟩ := unsigned.cons
    nofun
  · nofun

theorem LongestNumber.scan (longest : LongestNumber t rest) : matchNumber (t ++ rest) = t := by
  have taken := longest.1.take rest
  obtain ⟨starts, number⟩ := matchNumber_sound fun none => longest.1.ne_nil (List.prefix_nil.1 (none ▸ taken))
  exact (taken.eq_of_length_le (longest.2 _ number starts)).symm

theorem longest_matchNumber (some : matchNumber s ≠ []) :
    ∃ rest, matchNumber s ++ rest = s ∧ LongestNumber (matchNumber s) rest := by
  obtain ⟨⟨rest, whole⟩, number⟩ := matchNumber_sound some
  refine ⟨rest, whole, number, fun u other ⟨after, starts⟩ => ?_⟩
  have := (other.take after).length_le
  rwa [starts, whole] at this

instance : Decidable (Number t) := decidable_of_iff (t ≠ [] ∧ matchNumber t = t)
  ⟨fun ⟨_, all⟩ => all ▸ (matchNumber_sound (s := t) (by rwa [all])).2, fun number =>
    ⟨number.ne_nil, by simpa using LongestNumber.scan (rest := []) ⟨number, fun _ _ h => by simpa using h.length_le⟩⟩⟩

/-- No character at the start of a text could go on with a number. -/
def EndsNumber (rest : Text) : Prop := ∀ c ∈ rest.head?, ¬(isDigit c ∨ c ∈ text%"+-.eE")

theorem Number.longest (number : Number t) (ends : EndsNumber rest) : LongestNumber t rest := by
  refine ⟨number, fun u other starts => Nat.le_of_not_lt fun longer => ?_⟩
  have unsigned (u) (unsigned : Unsigned u) : ∀ c ∈ u, isDigit c ∨ c ∈ text%"+-.eE" := by
    obtain ⟨w, f, e, whole, fraction, exponent, rfl⟩ := unsigned
    simp only [List.forall_mem_append]
    refine ⟨?_, ?_, ?_⟩
    · rcases whole with rfl | ⟨digits, -⟩
      · decide
      · exact fun c isIn => .inl (digits.2 c isIn)
    · rcases fraction with rfl | ⟨_, ⟨-, digits⟩, rfl⟩ <;> grind
    · rcases exponent with rfl | ⟨_, _, _, _, _, ⟨-, digits⟩, rfl⟩ <;> grind
  have alphabet : ∀ c ∈ u, isDigit c ∨ c ∈ text%"+-.eE" := by
    rcases other with other | ⟨_, other, rfl⟩
    · exact unsigned _ other
    · exact List.forall_mem_cons.2 ⟨by decide, unsigned _ other⟩
  obtain ⟨more, rfl⟩ := List.prefix_of_prefix_length_le (List.prefix_append t rest) starts (by omega)
  obtain ⟨_, rfl⟩ := (List.prefix_append_right_inj _).1 starts
  rcases more with _ | ⟨c, more⟩
  · simp at longer
  · exact ends c rfl (alphabet c (by simp))

end Models.Json
