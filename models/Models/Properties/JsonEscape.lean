import Models.Properties.JsonString

/-! The two encoders of strings write each character by itself, and the grammar reads it back. -/

open LeanDiff

namespace Models.Json

/-- What stands between the quotes. -/
def inside (literal : PyStr) : Text := literal.codePoints.tail.dropLast

/-- `\uXXXX` for a code unit, in lower case. -/
def spellUnit (unit : Nat) : Text :=
  text%"\\u" ++ [3, 2, 1, 0].map fun place => (unit / 16 ^ place % 16).digitChar.toNat

/-- The code units of a character in UTF-16. -/
def utf16 (c : Nat) : List Nat :=
  if c < 0x10000 then [c] else [0xD800 + (c - 0x10000) / 0x400, 0xDC00 + (c - 0x10000) % 0x400]

/-- How a character is spelled: as itself if it `isPlain`, or else by its short escape, or else by its code units. -/
def spelling (isPlain : Bool) (c : Nat) : Text :=
  if isPlain ∧ c ≠ ord%'"' ∧ c ≠ ord%'\\' then [c]
  else ((escapes.find? (·.2 = c)).map fun escape => [ord%'\\', escape.1]).getD ((utf16 c).flatMap spellUnit)

private theorem spellUnit_eq (unit : Nat) : spellUnit unit = unitEscape unit := by
  have digit (n : Nat) : (n % 16).digitChar.toNat = hexDigit (n % 16) :=
    (by decide : ∀ d < 16, d.digitChar.toNat = hexDigit d) _ (Nat.mod_lt _ (by omega))
  simp [spellUnit, unitEscape, digit]

private theorem escapeLetter_large (large : 128 ≤ c) : escapeLetter? c = none := by
  unfold escapeLetter?; grind

theorem escapeAscii_large (large : 128 ≤ c) : escapeAscii c = (utf16 c).flatMap unitEscape := by
  rw [escapeAscii, if_neg (by omega), escapeLetter_large large, utf16]
  by_cases small : c < 0x10000
  · simp [small, Nat.not_le.2 small]
  · rw [if_neg small, show 0xD800 + (c - 0x10000) / 0x400 = 0xD7C0 + c / 1024 by omega,
      show (c - 0x10000) % 0x400 = c % 1024 by omega]
    simp [Nat.le_of_not_lt small]

theorem escapeUnicode_large (large : 128 ≤ c) : escapeUnicode c = [c] := by
  simp only [escapeUnicode, escapeLetter_large large]
  exact if_neg (by omega)

private theorem inside_quote : inside ⟨quote escape [c]⟩ = escape c := by simp [inside, quote]

/-- The result is between quotes, and each character is written by itself. -/
@[property]
theorem encodeBasestringAscii_each (s : PyStr) : (encodeBasestringAscii s).codePoints =
    text%"\"" ++ s.codePoints.flatMap (fun c => inside (encodeBasestringAscii ⟨[c]⟩)) ++ text%"\"" := by
  simp only [encodeBasestringAscii, inside_quote]; rfl

/-- Only printable ASCII may stand for itself. -/
@[property]
theorem encodeBasestringAscii_char (s : PyStr) :
    ∀ c ∈ s.codePoints, inside (encodeBasestringAscii ⟨[c]⟩) = spelling (0x20 ≤ c ∧ c ≤ 0x7E) c := by
  rintro c -
  rw [encodeBasestringAscii, inside_quote]
  by_cases small : c < 128
  · revert c; decide +kernel
  have : escapes.find? (·.2 = c) = none := by simp [escapes]; omega
  rw [escapeAscii_large (by omega), spelling, if_neg (by simp; omega), this, funext spellUnit_eq]
  rfl

@[property]
theorem encodeBasestringAscii_determined :
    determines% encodeBasestringAscii [encodeBasestringAscii_each, encodeBasestringAscii_char] := by
  intro f each char s
  have same (c : Nat) := (char ⟨[c]⟩ c (by simp)).trans (encodeBasestringAscii_char ⟨[c]⟩ c (by simp)).symm
  exact congrArg PyStr.mk ((each s).trans (by simp only [same, ← encodeBasestringAscii_each]; rfl))

/-- The result is between quotes, and each character is written by itself. -/
@[property]
theorem encodeBasestring_each (s : PyStr) : (encodeBasestring s).codePoints =
    text%"\"" ++ s.codePoints.flatMap (fun c => inside (encodeBasestring ⟨[c]⟩)) ++ text%"\"" := by
  simp only [encodeBasestring, inside_quote]; rfl

/-- Only the characters that RFC 8259 forbids in a string are escaped. -/
@[property]
theorem encodeBasestring_char (s : PyStr) :
    ∀ c ∈ s.codePoints, inside (encodeBasestring ⟨[c]⟩) = spelling (0x20 ≤ c) c := by
  rintro c -
  rw [encodeBasestring, inside_quote]
  by_cases small : c < 128
  · revert c; decide +kernel
  rw [escapeUnicode_large (by omega), spelling, if_pos (by simp; omega)]

@[property]
theorem encodeBasestring_determined : determines% encodeBasestring [encodeBasestring_each, encodeBasestring_char] := by
  intro f each char s
  have same (c : Nat) := (char ⟨[c]⟩ c (by simp)).trans (encodeBasestring_char ⟨[c]⟩ c (by simp)).symm
  exact congrArg PyStr.mk ((each s).trans (by simp only [same, ← encodeBasestring_each]; rfl))

/-! ## Reading back -/

/-- A text that survives being written in ASCII. A high surrogate just before a low one does not: the two are read back
as one character. -/
def Survives : Text → Prop
  | [] => True
  | c :: s => c ≤ 0x10FFFF ∧ (∀ next ∈ s.head?, ¬(IsHigh c ∧ IsLow next)) ∧ Survives s

private theorem codeUnit_unitEscape (fits : u < 0x10000) : CodeUnit (unitEscape u ++ rest) u rest := by
  have digit (n : Nat) : hexValue? (hexDigit (n % 16)) = some (n % 16) :=
    (by decide : ∀ d < 16, hexValue? (hexDigit d) = some d) _ (Nat.mod_lt _ (by omega))
  have unit := CodeUnit.mk (rest := rest) (digit (u / 4096)) (digit (u / 256)) (digit (u / 16)) (digit u)
  rwa [show 4096 * (u / 4096 % 16) + 256 * (u / 256 % 16) + 16 * (u / 16 % 16) + u % 16 = u by omega] at unit

private theorem CodeUnit.unique (one : CodeUnit s u rest) (other : CodeUnit s v after) : u = v := by
  grind [codeUnit_iff]

/-- The three ways in which a character of ASCII is written. -/
private abbrev IsShort (written : Text) (c : Nat) : Prop :=
  written = [c] ∧ c ≠ 34 ∧ c ≠ 92 ∧ 32 ≤ c ∨ (∃ e ∈ escapes, written = [92, e.1] ∧ e.2 = c ∧ e.1 ≠ 117) ∨
    written = unitEscape c

private theorem isShort_escapes : ∀ c < 128, IsShort (escapeAscii c) c ∧ IsShort (escapeUnicode c) c := by
  decide +kernel

private theorem IsShort.letter (short : IsShort written c) (small : c < 128) :
    Letter strict (written ++ rest) c rest := by
  rcases short with ⟨rfl, notQuote, notBackslash, printable⟩ | ⟨_, isIn, rfl, rfl, -⟩ | rfl
  · exact .plain notQuote notBackslash fun _ => printable
  · exact .escape isIn
  · exact .unit (codeUnit_unitEscape (by omega)) (by omega)

private theorem isLow_of_codeUnit (fits : c ≤ 0x10FFFF) (unit : CodeUnit (escapeAscii c ++ rest) low after)
    (isLow : IsLow low) : IsLow c := by
  by_cases small : c < 128
  · rcases (isShort_escapes c small).1 with ⟨eq, _⟩ | ⟨_, -, eq, _⟩ | eq <;> rw [eq] at unit
    · grind [codeUnit_iff]
    · grind [codeUnit_iff]
    · rwa [(codeUnit_unitEscape (by omega)).unique unit]
  rw [escapeAscii_large (by omega), utf16] at unit
  split at unit <;> rw [List.flatMap_cons, List.append_assoc] at unit <;>
    have := (codeUnit_unitEscape (by omega)).unique unit <;> omega

theorem chars_escapeUnicode (s : Text) : Chars strict (s.flatMap escapeUnicode ++ 34 :: rest) s rest := by
  induction s with
  | nil => exact .close
  | cons c s ih =>
    rw [List.flatMap_cons, List.append_assoc]
    refine .more ?_ ih
    by_cases small : c < 128
    · exact (isShort_escapes c small).2.letter small
    · rw [escapeUnicode_large (by omega)]
      exact .plain (by omega) (by omega) (by omega)

theorem chars_escapeAscii (survives : Survives s) : Chars strict (s.flatMap escapeAscii ++ 34 :: rest) s rest := by
  induction s with
  | nil => exact .close
  | cons c s ih =>
    obtain ⟨fits, noPair, survives⟩ := survives
    rw [List.flatMap_cons, List.append_assoc]
    refine .more ?_ (ih survives)
    by_cases small : c < 128
    · exact (isShort_escapes c small).1.letter small
    rw [escapeAscii_large (by omega), utf16]
    split <;> simp only [List.flatMap_cons, List.flatMap_nil, List.append_nil, List.append_assoc]
    · refine .unit (codeUnit_unitEscape ‹_›) fun isHigh low after unit isLow => ?_
      rcases s with _ | ⟨next, s⟩
      · simp [codeUnit_iff] at unit
      · rw [List.flatMap_cons, List.append_assoc] at unit
        exact noPair next rfl ⟨isHigh, isLow_of_codeUnit survives.1 unit isLow⟩
    · have joined : c = 0x10000 + (0xD800 + (c - 0x10000) / 0x400 - 0xD800) * 0x400 +
          (0xDC00 + (c - 0x10000) % 0x400 - 0xDC00) := by omega
      conv => arg 3; rw [joined]
      exact .pair (codeUnit_unitEscape (by omega)) (codeUnit_unitEscape (by omega)) (by omega) (by omega)

private theorem scanstring_quote (chars : Chars strict (s.flatMap escape ++ [34]) s []) :
    scanstring ⟨quote escape s⟩ 1 strict = .ok (⟨s⟩, (quote escape s).length) := by
  have one : (1 : Int64).toInt = 1 := rfl
  simp only [scanstring, one]
  rw [if_neg (by simp only [quote, List.length_cons]; omega)]
  simp [quote, scanString_ok.2 chars]

/-- `scanstring` reads back every text that `encode_basestring` writes. -/
@[property]
theorem scanstring_encodeBasestring (s : PyStr) (strict : Bool) :
    scanstring (encodeBasestring s) 1 strict = .ok (s, (encodeBasestring s).length) :=
  scanstring_quote (chars_escapeUnicode _)

/-- `scanstring` reads back what `encode_basestring_ascii` writes, unless two surrogates in it make a pair. -/
@[property]
theorem scanstring_encodeBasestringAscii (s : PyStr) (strict : Bool) (survives : Survives s.codePoints) :
    scanstring (encodeBasestringAscii s) 1 strict = .ok (s, (encodeBasestringAscii s).length) :=
  scanstring_quote (chars_escapeAscii survives)

end Models.Json
