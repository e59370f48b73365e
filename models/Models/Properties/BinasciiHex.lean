import Models.BinasciiHex
import Models.Properties.ByteLemmas
import Models.Properties.Groups

/-! What `binascii.hexlify` writes, and what `binascii.unhexlify` reads. -/

open LeanDiff

namespace Models.Binascii

/-- The digits of each byte in base 16, the high one first. -/
def digitsOf (data : List UInt8) : List Nat := data.flatMap fun c => [c.toNat / 16, c.toNat % 16]

/-- The data in hexadecimal, with small letters. -/
def hexOf (data : List UInt8) : List UInt8 := (digitsOf data).map (·.digitChar.toNat.toUInt8)

/-- The characters of a `bytes` or a `str`, as numbers. -/
def codesOf : ByteArray ⊕ PyStr → List Nat
  | .inl bytes => bytes.data.toList.map UInt8.toNat
  | .inr text => text.codePoints

/-! ## `binascii.hexlify` -/

/-- The groups of `|size|` bytes, counted from the right, or from the left if `size` is negative. -/
def groupsOf (size : Int) (data : List UInt8) : List (List UInt8) :=
  if size = 0 then [data]
  else if size < 0 then piecesOf size.natAbs data
  else ((piecesOf size.natAbs data.reverse).map List.reverse).reverse

/-- The byte for a separator of one character, which must be in Latin-1. -/
def sepByte? (sep : ByteArray ⊕ PyStr) : Option UInt8 :=
  match codesOf sep with
  | [c] => if c < 256 then some c.toUInt8 else none
  | _ => none

private theorem writeHex_eq : writeHex = hexOf := by
  funext data
  simp only [writeHex, hexOf, digitsOf, List.map_flatMap]
  exact congrArg data.flatMap (funext (forall_byte (by decide +kernel)))

private theorem separator_spec (sep : ByteArray ⊕ PyStr) :
    match sepByte? sep with
    | some c => separator sep = .ok c
    | none => ∃ e, separator sep = .error e ∧ e.cls = "ValueError" := by
  rcases sep with ⟨⟨_ | ⟨c, _ | _⟩⟩⟩ | ⟨_ | ⟨c, _ | _⟩⟩ <;> simp [sepByte?, codesOf, separator]
  · simp [c.toNat_lt]
  · by_cases narrow : c < 256 <;> simp [narrow]

private theorem reverse_intercalate (sep : UInt8) (pieces : List (List UInt8)) :
    ([sep].intercalate pieces).reverse = [sep].intercalate (pieces.map List.reverse).reverse := by
  have concat (last : List UInt8) (pieces : List (List UInt8)) (nonempty : pieces ≠ []) :
      [sep].intercalate (pieces ++ [last]) = [sep].intercalate pieces ++ sep :: last := by
    induction pieces with
    | nil => contradiction
    | cons first rest ih => cases rest <;> simp_all
  induction pieces with
  | nil => rfl
  | cons first rest ih =>
    by_cases empty : rest = []
    · simp [empty]
    · rw [List.intercalate_cons_of_ne_nil empty, List.map_cons, List.reverse_cons,
        concat _ _ (by simpa), ← ih]
      simp

/-- With no separator, each byte becomes its two digits. -/
@[property (promisedBy := "Doc/library/binascii.rst, b2a_hex")]
theorem hexlify_plain (data : List UInt8) : hexlify data .omitted .omitted = .ok (hexOf data) := by
  rw [← writeHex_eq]
  rfl

/-- The separator comes between the groups. The documentation is silent on size 0. -/
@[property (promisedBy := "Doc/library/binascii.rst, b2a_hex")]
theorem hexlify_groups (data : List UInt8) (sep : ByteArray ⊕ PyStr) (size : PyOptional Int)
    (c : UInt8) (single : sepByte? sep = some c) (fits : fitsSsize (size.getD 1)) :
    hexlify data (.given sep) size =
      .ok ([c].intercalate ((groupsOf (size.getD 1) data).map hexOf)) := by
  have byte := separator_spec sep
  simp only [single] at byte
  simp only [hexlify, asSsize, fits, byte, writeHex_eq, groupsOf, if_true, bind, Except.bind, pure,
    Except.pure]
  split
  · simp
  split
  · rw [writeGroups_eq _ _ (by omega)]
  · rw [← List.length_reverse (as := data), writeGroups_eq _ _ (by omega), reverse_intercalate]
    simp [Function.comp_def]

/-- A size that no `Py_ssize_t` holds raises `OverflowError`. -/
@[property]
theorem hexlify_overflow (data : List UInt8) (sep : ByteArray ⊕ PyStr) (size : Int)
    (huge : fitsSsize size = false) :
    ∃ e, hexlify data (.given sep) (.given size) = .error e ∧ e.cls = "OverflowError" := by
  simp [hexlify, asSsize, huge, bind, Except.bind]

/-- Any other separator raises `ValueError`. -/
@[property]
theorem hexlify_bad_sep (data : List UInt8) (sep : ByteArray ⊕ PyStr) (size : PyOptional Int)
    (bad : sepByte? sep = none) (fits : fitsSsize (size.getD 1)) :
    ∃ e, hexlify data (.given sep) size = .error e ∧ e.cls = "ValueError" := by
  have byte := separator_spec sep
  simp only [bad] at byte
  obtain ⟨e, raises, cls⟩ := byte
  refine ⟨e, ?_, cls⟩
  simp only [hexlify, asSsize, fits, raises, if_true, bind, Except.bind, pure, Except.pure]

/-! ## `binascii.unhexlify` -/

/-- A `str` that has a character outside ASCII. -/
def isWide (hexstr : ByteArray ⊕ PyStr) : Bool := hexstr.isRight && !(codesOf hexstr).all (· < 128)

/-- The digits are even in number, and all other characters are to be ignored. -/
abbrev PairsUp (ignored text : List Nat) (waiting : Nat := 0) : Prop :=
  (waiting + (text.filterMap hexDigit?).length) % 2 = 0 ∧
    ∀ c ∈ text, (hexDigit? c).isSome ∨ c ∈ ignored

private theorem hexDigit?_lt {c n : Nat} (digit : hexDigit? c = some n) : n < 16 := by
  simp [hexDigit?] at digit
  grind

private theorem readHex_spec (ignored : List Nat) (high : Option Nat) (text : List Nat)
    (small : ∀ n ∈ high, n < 16) :
    match readHex ignored high text with
    | .ok r => PairsUp ignored text high.toList.length ∧
        digitsOf r = high.toList ++ text.filterMap hexDigit?
    | .error e => ¬PairsUp ignored text high.toList.length ∧ e.cls = "binascii.Error" := by
  induction text generalizing high with
  | nil => cases high <;> simp [readHex, PairsUp, digitsOf]
  | cons c rest ih =>
    cases digit : hexDigit? c with
    | none =>
      by_cases skip : c ∈ ignored
      · simpa [readHex, PairsUp, digit, skip] using ih high small
      · simp [readHex, PairsUp, digit, skip]
    | some low =>
      have lt := hexDigit?_lt digit
      cases high with
      | none => simpa [readHex, PairsUp, digit, Nat.add_comm] using ih (some low) (by simpa)
      | some high =>
        have ih := ih none nofun
        have even (n : Nat) : (1 + (n + 1)) % 2 = n % 2 := by omega
        have pair (r) :
            digitsOf ((16 * high + low).toUInt8 :: r) = high :: low :: digitsOf r := by
          have := small high rfl
          simp [digitsOf]
          omega
        simp only [readHex, digit]
        cases eq : readHex ignored none rest <;> simp only [eq, Except.map, pair] at ih ⊢ <;>
          simpa [PairsUp, digit, even] using ih

private theorem unhexlify_eq (hexstr : ByteArray ⊕ PyStr) (ignorechars : List UInt8) :
    unhexlify hexstr ignorechars =
      if isWide hexstr then
        raise "ValueError" "string argument should contain only ASCII characters"
      else readHex (ignorechars.map UInt8.toNat) none (codesOf hexstr) := by
  rcases hexstr with bytes | text
  · rfl
  · cases narrow : text.codePoints.all (· < 128) <;>
      simp only [unhexlify, asciiBuffer, isWide, codesOf, narrow] <;> rfl

/-- The input is read exactly when it has an even number of digits, and only ignored characters
besides. -/
@[property]
theorem unhexlify_accepts (hexstr : ByteArray ⊕ PyStr) (ignorechars : List UInt8) :
    (unhexlify hexstr ignorechars).isOk ↔
      ¬isWide hexstr ∧ PairsUp (ignorechars.map UInt8.toNat) (codesOf hexstr) := by
  have spec := readHex_spec (ignorechars.map UInt8.toNat) none (codesOf hexstr) nofun
  rw [unhexlify_eq]
  split
  · simp [*, Except.isOk, Except.toBool]
  split at spec <;> rename_i narrow _ _ eq <;> rw [eq]
  · exact iff_of_true rfl ⟨narrow, spec.1⟩
  · exact iff_of_false nofun fun both => spec.1 both.2

/-- The result has the digits of the input, in their order. A digit counts even if it is among
`ignorechars`. -/
@[property]
theorem unhexlify_digits (hexstr : ByteArray ⊕ PyStr) (ignorechars r : List UInt8)
    (returns : unhexlify hexstr ignorechars = .ok r) :
    digitsOf r = (codesOf hexstr).filterMap hexDigit? := by
  have spec := readHex_spec (ignorechars.map UInt8.toNat) none (codesOf hexstr) nofun
  rw [unhexlify_eq] at returns
  split at returns
  · cases returns
  · rw [returns] at spec
    exact spec.2

/-- The exception is `binascii.Error`, except for a `str` that is not ASCII. -/
@[property]
theorem unhexlify_raises (hexstr : ByteArray ⊕ PyStr) (ignorechars : List UInt8) (e : PyErr)
    (raises : unhexlify hexstr ignorechars = .error e) :
    e.cls = if isWide hexstr then "ValueError" else "binascii.Error" := by
  have spec := readHex_spec (ignorechars.map UInt8.toNat) none (codesOf hexstr) nofun
  rw [unhexlify_eq] at raises
  split at raises <;> rename_i wide
  · cases raises
    rw [if_pos wide]
  · rw [raises] at spec
    rw [if_neg wide, spec.2]

end Models.Binascii
