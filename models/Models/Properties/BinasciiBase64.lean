import Models.BinasciiBase64
import Models.Properties.Groups

/-! `binascii.b2a_base64` writes the encoding of RFC 4648, in lines of whole groups. -/

open LeanDiff

namespace Models.Binascii

/-- The six bits of the data that begin at bit `6 * k`. Bits past the end are zero. -/
def sextet (data : List UInt8) (k : Nat) : Nat :=
  let byte (i : Nat) := (data.getD i 0).toNat
  (256 * byte (6 * k / 8) + byte (6 * k / 8 + 1)) / 2 ^ (10 - 6 * k % 8) % 64

/-- A digit for every six bits, and then as many `=` as make the length a multiple of four. -/
def base64Of (alphabet : List UInt8) (padded : Bool) (data : List UInt8) : List UInt8 :=
  let count := (8 * data.length + 5) / 6
  (List.range count).map (fun k => alphabet.getD (sextet data k) 0) ++
    if padded then List.replicate ((4 - count % 4) % 4) '='.toNat.toUInt8 else []

private theorem sextet_add (a b c : UInt8) (rest : List UInt8) (k : Nat) :
    sextet (a :: b :: c :: rest) (4 + k) = sextet rest k := by
  have byte : 6 * (4 + k) / 8 = 6 * k / 8 + 3 := by omega
  have bit : 6 * (4 + k) % 8 = 6 * k % 8 := by omega
  simp only [sextet, byte, bit, List.getD_cons_succ]

private theorem writeBase64_eq (alphabet : List UInt8) (padded : Bool) (data : List UInt8) :
    writeBase64 (alphabet.getD · 0) padded data = base64Of alphabet padded data := by
  have digit {m n : Nat} {xs ys : List UInt8} (same : m = n) (rest : xs = ys) :
      alphabet.getD m 0 :: xs = alphabet.getD n 0 :: ys := by rw [same, rest]
  fun_induction writeBase64 (alphabet.getD · 0) padded data with
  | case1 => simp [base64Of]
  | case2 a =>
    have := a.toNat_lt
    simp only [base64Of, List.length_cons, List.length_nil, Nat.reduceAdd, Nat.reduceMul,
      Nat.reduceDiv]
    refine digit ?_ (digit ?_ rfl) <;> simp [sextet] <;> omega
  | case3 a b n =>
    have := a.toNat_lt
    have := b.toNat_lt
    simp only [base64Of, List.length_cons, List.length_nil, Nat.reduceAdd, Nat.reduceMul,
      Nat.reduceDiv]
    refine digit ?_ (digit ?_ (digit ?_ rfl)) <;> simp [sextet, n] <;> omega
  | case4 a b c rest n ih =>
    have count : (8 * (a :: b :: c :: rest).length + 5) / 6 = 4 + (8 * rest.length + 5) / 6 := by
      simp only [List.length_cons]
      omega
    rw [ih]
    simp only [base64Of, count, List.range_add, List.map_append, List.map_map, Function.comp_def,
      sextet_add, Nat.add_mod_left]
    have := a.toNat_lt
    have := b.toNat_lt
    have := c.toNat_lt
    have := (rest[0]?.getD 0).toNat_lt
    refine digit ?_ (digit ?_ (digit ?_ (digit ?_ rfl))) <;> simp [sextet, n] <;> omega

/-- With no wrapping, the result is the encoding, and then the newline if one is asked for. -/
@[property (promisedBy := "Doc/library/binascii.rst, b2a_base64")]
theorem b2aBase64_line (data : List UInt8) (padded newline : Bool)
    (alphabet : PyOptional (List UInt8)) (full : (alphabet.getD base64Alphabet).length = 64) :
    b2aBase64 data padded 0 newline alphabet =
      .ok (base64Of (alphabet.getD base64Alphabet) padded data ++
        if newline then [10] else []) := by
  simp only [b2aBase64, writeBase64_eq, full]
  cases newline <;> simp

/-- Each line but the last has as many groups of four digits as fit, and at least one. -/
@[property]
theorem b2aBase64_wrapped (data : List UInt8) (padded newline : Bool) (wrapcol : Int)
    (alphabet : PyOptional (List UInt8)) (full : (alphabet.getD base64Alphabet).length = 64)
    (positive : 0 < wrapcol) (fits : wrapcol < 2 ^ 64) :
    let text := base64Of (alphabet.getD base64Alphabet) padded data
    b2aBase64 data padded wrapcol newline alphabet =
      .ok ([10].intercalate (piecesOf (4 * max 1 (wrapcol.toNat / 4)) text) ++
        if newline then [10] else []) := by
  have width : (if wrapcol < 4 then 4 else wrapcol.toNat / 4 * 4) =
      4 * max 1 (wrapcol.toNat / 4) := by split <;> omega
  simp only [b2aBase64, writeBase64_eq, full, width, if_neg (Int.ne_of_gt positive)]
  rw [if_neg (by omega), if_neg (by omega), writeGroups_eq _ _ (by omega)]
  cases newline <;> simp

/-- A width that no `size_t` holds raises, and so does an alphabet of another length. -/
@[property]
theorem b2aBase64_raises (data : List UInt8) (padded newline : Bool) (wrapcol : Int)
    (alphabet : PyOptional (List UInt8))
    (bad : wrapcol < 0 ∨ 2 ^ 64 ≤ wrapcol ∨ (alphabet.getD base64Alphabet).length ≠ 64) :
    ∃ e, b2aBase64 data padded wrapcol newline alphabet = .error e ∧
      e.cls = if 2 ^ 64 ≤ wrapcol then "OverflowError" else "ValueError" := by
  simp only [b2aBase64]
  by_cases negative : wrapcol < 0
  · exact ⟨_, if_pos negative, (if_neg (by omega)).symm⟩
  rw [if_neg negative]
  by_cases huge : 2 ^ 64 ≤ wrapcol
  · exact ⟨_, if_pos huge, (if_pos huge).symm⟩
  rw [if_neg huge]
  exact ⟨_, if_pos (by omega), (if_neg huge).symm⟩

/-- No line is longer than `wrapcol`. -/
@[property (promisedBy := "Doc/library/binascii.rst, b2a_base64")]
def LinesFitWrapcol : Prop :=
  ∀ (data : List UInt8) (wrapcol : Int) (r : List UInt8), 0 < wrapcol →
    b2aBase64 data true wrapcol true .omitted = .ok r → ∀ line ∈ r.splitOn 10, line.length ≤ wrapcol

theorem linesFitWrapcol_refuted : ¬LinesFitWrapcol := fun claim =>
  absurd (claim [0] 1 [65, 65, 61, 61, 10] (by decide) (by decide +kernel)) (by decide +kernel)

end Models.Binascii
