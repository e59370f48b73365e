import Models.Utf8

/-! `str.encode` agrees with Lean's own UTF-8, and treats surrogates as each handler says. -/

open LeanDiff

namespace Models.Utf8

/-- Whether the handler has nothing to write for `c`. -/
def refuses (errors : Handler) (c : Nat) : Bool :=
  isSurrogate c ∧ (errors = .strict ∨ errors = .surrogateescape ∧ (c < 0xDC80 ∨ 0xDCFF < c))

/-- The bytes for a code point that is not refused. -/
def bytesFor (errors : Handler) (c : Nat) : List UInt8 :=
  if ¬isSurrogate c then String.utf8EncodeChar (.ofNat c)
  else match errors with
    | .strict | .ignore => []
    | .replace => [0x3F]
    | .surrogatepass => [0xED, .ofNat ((c - 0xD800) / 64 + 0xA0), .ofNat (c % 64 + 0x80)]
    | .surrogateescape => [.ofNat (c - 0xDC00)]
    | .backslashreplace | .namereplace =>
      [0x5C, 0x75] ++ (Nat.toDigits 16 c).map (·.toNat.toUInt8)
    | .xmlcharrefreplace => [0x26, 0x23] ++ (Nat.toDigits 10 c).map (·.toNat.toUInt8) ++ [0x3B]

private theorem char_range (c : Char) : c.toNat ≤ 0x10FFFF ∧ isSurrogate c.toNat = false := by
  have : c.toNat < 0xD800 ∨ 0xDFFF < c.toNat ∧ c.toNat < 0x110000 := c.valid
  simp [isSurrogate]
  omega

private theorem units_char (c : Char) : units c.toNat = String.utf8EncodeChar c := by
  have bound := (char_range c).1
  simp only [units, String.utf8EncodeChar, Char.toNat_val, Nat.lt_succ_iff]
  generalize c.toNat = n at bound
  split
  · rfl
  split
  · rw [Nat.mod_eq_of_lt (a := n / 64) (by omega)]; rfl
  split
  · rw [Nat.mod_eq_of_lt (a := n / 4096) (by omega)]; rfl
  · rw [Nat.mod_eq_of_lt (a := n / 262144) (by omega)]; rfl

private theorem step_eq (errors : Handler) {c : Nat} (bound : c ≤ 0x10FFFF) :
    (if isSurrogate c then handle errors c else some (units c)) =
      if refuses errors c then none else some (bytesFor errors c) := by
  cases surrogate : isSurrogate c
  · have valid : c.isValidChar := by simp [isSurrogate] at surrogate; omega
    have same : (Char.ofNat c).toNat = c := by rw [Char.ofNat, dif_pos valid]; rfl
    simp [refuses, bytesFor, surrogate, ← units_char, same]
  · have range : 0xD800 ≤ c ∧ c ≤ 0xDFFF := by simpa [isSurrogate] using surrogate
    cases errors
    case surrogatepass =>
      have first : c / 4096 = 13 := by omega
      have second : c / 64 % 64 + 0x80 = (c - 0xD800) / 64 + 0xA0 := by omega
      rw [if_pos rfl, handle, units, if_neg (by omega), if_neg (by omega), if_pos (by omega), first,
        second]
      simp [refuses, bytesFor, surrogate]
    case surrogateescape =>
      by_cases byte : 0xDC80 ≤ c ∧ c ≤ 0xDCFF
      · simp [handle, refuses, bytesFor, surrogate, byte, show c % 256 = c - 0xDC00 by omega]
      · simp [handle, refuses, surrogate, byte]
    all_goals simp [handle, refuses, bytesFor, surrogate]

private theorem encodeFrom_spec (errors : Handler) (position : Nat) (text : List Nat)
    (bound : ∀ c ∈ text, c ≤ 0x10FFFF) :
    if text.any (refuses errors) then
      ∃ e, encodeFrom errors position text = .error e ∧ e.cls = "UnicodeEncodeError"
    else encodeFrom errors position text = .ok (text.flatMap (bytesFor errors)) := by
  induction text generalizing position with
  | nil => simp [encodeFrom]
  | cons c rest ih =>
    rw [List.forall_mem_cons] at bound
    have ih := ih (position + 1) bound.2
    rw [encodeFrom, step_eq errors bound.1, List.any_cons]
    cases refuses errors c
    · cases later : rest.any (refuses errors) <;> rw [later] at ih
      · simp_all [Except.map]
      · obtain ⟨e, raises, cls⟩ := ih
        simp [raises, cls, Except.map]
    · simp [refusal]

/-- Each character is encoded by itself, and each surrogate is replaced as the handler says. -/
@[property]
theorem encode_each (self : PyStr) (errors : Handler) (bound : ∀ c ∈ self.codePoints, c ≤ 0x10FFFF)
    (accepted : self.codePoints.any (refuses errors) = false) :
    encode self errors = .ok (self.codePoints.flatMap (bytesFor errors)) := by
  simpa only [accepted, Bool.false_eq_true, if_false, encode] using encodeFrom_spec errors 0 _ bound

/-- A surrogate that the handler refuses raises `UnicodeEncodeError`. -/
@[property]
theorem encode_raises (self : PyStr) (errors : Handler)
    (bound : ∀ c ∈ self.codePoints, c ≤ 0x10FFFF) (refused : self.codePoints.any (refuses errors)) :
    ∃ e, encode self errors = .error e ∧ e.cls = "UnicodeEncodeError" := by
  simpa only [refused, if_true, encode] using encodeFrom_spec errors 0 _ bound

/-- A text with no surrogate gets the bytes that Lean keeps for it, whatever the handler. -/
@[property]
theorem encode_string (text : String) (errors : Handler) :
    encode text errors = .ok text.toUTF8.data.toList := by
  rw [encode_each _ _ (by simp [PyStr.ofString, char_range])
    (by simp [PyStr.ofString, refuses, char_range])]
  simp [← String.utf8Encode_toList, List.utf8Encode, PyStr.ofString, List.flatMap_map, bytesFor,
    char_range]

end Models.Utf8
