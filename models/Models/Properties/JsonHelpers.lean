import Models.JsonHelpers
import Models.Properties.JsonEscape
import Models.Properties.JsonGrammar

/-! `JSONDecoder.decode` follows the grammar, and the encoders in Python write what those in C do. -/

open LeanDiff

namespace Models.Json

/-- What is returned is what the text denotes. -/
@[property]
theorem decodeText_sound (self : PlainDecoder) (s : PyStr) (value : Json) (returns : decodeText self s = .ok value) :
    Document { strict := self.strict } s.codePoints value := by
  unfold decodeText at returns
  split at returns <;> cases returns
  exact decode_ok.1 ‹_›

/-- An exception is the first fault of the text, with its message and its place. A byte order mark is a fault like any
other. -/
@[property]
theorem decodeText_raises (self : PlainDecoder) (s : PyStr) (e : DecodeError ⊕ PyErr)
    (raises : decodeText self s = .error e) :
    BadDocument { strict := self.strict } s.codePoints (stopOf e) ∧ IsAbout s.codePoints e := by
  unfold decodeText at raises
  split at raises <;> cases raises
  exact ⟨by rw [stopOf_exception]; exact decode_error.1 ‹_›, isAbout_exception _⟩

@[property]
theorem decodeText_determined : determines% decodeText [decodeText_sound, decodeText_raises] := by
  intro f sound raises self s
  congr 1
  rcases outcome : f self s with e | value
  · obtain ⟨bad, about⟩ := raises _ _ _ outcome
    simp only [decodeText, bad.decode, exception_stopOf about]
  · simp only [decodeText, (sound _ _ _ outcome).decode]

private theorem tabledEscape_large (large : 128 ≤ c) : tabledEscape? c = none := by
  simp [tabledEscape?]; omega

/-- It writes what the encoder in C does. -/
@[property]
theorem pyEncodeBasestring_same (s : PyStr) : pyEncodeBasestring s = encodeBasestring s := by
  have same (c : Nat) : replaceUnicode c = escapeUnicode c := by
    by_cases small : c < 128
    · revert c; decide +kernel
    · rw [replaceUnicode, tabledEscape_large (by omega), escapeUnicode_large (by omega)]; rfl
  rw [pyEncodeBasestring, funext same]; rfl

@[property]
theorem pyEncodeBasestring_determined :
    determines% pyEncodeBasestring [pyEncodeBasestring_same, encodeBasestring_each, encodeBasestring_char] :=
  fun _ inC same each char s =>
    (same s).trans ((encodeBasestring_determined inC each char s).trans (pyEncodeBasestring_same s).symm)

/-- It writes what the encoder in C does. Every `str` meets the hypothesis. -/
@[property]
theorem pyEncodeBasestringAscii_same (s : PyStr) (isStr : ∀ c ∈ s.codePoints, c ≤ 0x10FFFF) :
    pyEncodeBasestringAscii s = encodeBasestringAscii s := by
  have same (c : Nat) (fits : c ≤ 0x10FFFF) : replaceAscii c = escapeAscii c := by
    by_cases small : c < 128
    · exact (by decide +kernel : ∀ c < 128, replaceAscii c = escapeAscii c) c small
    rw [replaceAscii, if_pos (by omega), tabledEscape_large (by omega), escapeAscii_large (by omega), utf16,
      Nat.mod_eq_of_lt (a := (c - 0x10000) / 0x400) (by omega)]
    by_cases single : c < 0x10000 <;> simp [single]
  simp only [pyEncodeBasestringAscii, encodeBasestringAscii, quote, List.flatMap_def,
    List.map_congr_left fun c isIn => same c (isStr c isIn)]

@[property]
theorem pyEncodeBasestringAscii_determined : determines% pyEncodeBasestringAscii
    [pyEncodeBasestringAscii_same, encodeBasestringAscii_each, encodeBasestringAscii_char] := by
  intro f inC same each char s inDomain
  have isStr : ∀ c ∈ s.codePoints, c ≤ 0x10FFFF := by simpa using inDomain
  rw [same s isStr, encodeBasestringAscii_determined inC each char s, pyEncodeBasestringAscii_same s isStr]

end Models.Json
