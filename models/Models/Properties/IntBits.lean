import Models.IntBits

/-! `intBitLength` and `fromBytes` meet the formulas that Python documents for them. -/

open LeanDiff

namespace Models.IntBits

private theorem lt_numBits (n i : Nat) : i < numBits n ↔ 2 ^ i ≤ n := by
  fun_induction numBits n generalizing i with
  | case1 n small =>
    unfold bitLength
    split
    · simp [*]
    · rw [Nat.lt_succ_iff, Nat.le_log2 ‹_›]
  | case2 n large ih =>
    by_cases low : i ≤ 30
    · have := Nat.pow_le_pow_right (n := 2) (by omega) low
      have := ih 0
      omega
    · obtain ⟨j, rfl⟩ : ∃ j, i = j + 30 := ⟨i - 30, by omega⟩
      have := ih j
      rw [Nat.pow_add]
      omega

/-- A number other than zero has the length `k` for which `2 ^ (k - 1) ≤ |n| < 2 ^ k`. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, int.bit_length")]
theorem intBitLength_bounds (n : Int) (nonzero : n ≠ 0) :
    2 ^ (intBitLength n - 1) ≤ n.natAbs ∧ n.natAbs < 2 ^ intBitLength n := by
  have := lt_numBits n.natAbs 0
  have := lt_numBits n.natAbs (numBits n.natAbs - 1)
  have := lt_numBits n.natAbs (numBits n.natAbs)
  unfold intBitLength
  omega

/-- Zero has no bits. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, int.bit_length")]
theorem intBitLength_zero : intBitLength 0 = 0 := by
  have := lt_numBits 0 0
  show numBits 0 = 0
  omega

@[property]
theorem intBitLength_determined : determines% intBitLength [intBitLength_bounds, intBitLength_zero] := by
  intro f bounds zero n
  by_cases nonzero : n = 0
  · rw [nonzero, zero, intBitLength_zero]
  have le {j k : Nat} (lower : 2 ^ (j - 1) ≤ n.natAbs) (upper : n.natAbs < 2 ^ k) : j ≤ k :=
    Nat.le_of_pred_lt ((Nat.pow_lt_pow_iff_right (by decide)).1 (Nat.lt_of_le_of_lt lower upper))
  have left := bounds n nonzero
  have right := intBitLength_bounds n nonzero
  exact Nat.le_antisymm (le left.1 right.2) (le right.1 left.2)

/-- The sum of the bytes, lowest first, each shifted to its place. In two's complement, a top bit
that is set takes `256 ^ length` off. -/
def placeValue (bytes : List UInt8) (signed : Bool) : Int :=
  ((bytes.zipIdx.map fun (byte, i) => byte.toNat <<< (8 * i)).sum : Nat) -
    if signed ∧ bytes.getLast?.any (128 ≤ ·.toNat) then ((256 ^ bytes.length : Nat) : Int) else 0

private theorem sum_shifted (bytes : List UInt8) (k : Nat) :
    ((bytes.zipIdx k).map fun (byte, i) => byte.toNat <<< (8 * i)).sum = gather bytes * 2 ^ (8 * k) := by
  induction bytes generalizing k with
  | nil => simp [gather]
  | cons byte higher ih =>
    rw [List.zipIdx_cons, List.map_cons, List.sum_cons, ih, Nat.mul_succ, Nat.pow_add]
    simp only [gather, Nat.shiftLeft_eq]
    generalize 2 ^ (8 * k) = place
    grind

private theorem le_gather {byte : UInt8} {bytes : List UInt8} (mem : byte ∈ bytes) :
    byte.toNat ≤ gather bytes := by
  induction mem <;> simp only [gather] <;> omega

private theorem gatherNegated_add (bytes : List UInt8) (carry : Nat) (bit : carry ≤ 1)
    (absorbed : carry ≤ gather bytes) :
    gatherNegated carry bytes + gather bytes + 1 = 256 ^ bytes.length + carry := by
  induction bytes generalizing carry with
  | nil => simp_all [gather, gatherNegated]
  | cons byte higher ih =>
    have := byte.toNat_lt
    simp only [gather, gatherNegated, List.length_cons, Nat.pow_succ] at absorbed ⊢
    have := ih ((255 - byte.toNat + carry) / 256) (by omega) (by omega)
    omega

private theorem fromLowestFirst_eq (bytes : List UInt8) (signed : Bool) :
    fromLowestFirst bytes signed = placeValue bytes signed := by
  rw [placeValue, sum_shifted, fromLowestFirst]
  cases last : bytes.getLast? with
  | none => simp [List.getLast?_eq_none_iff.1 last, gather]
  | some top =>
    have := le_gather (List.mem_of_getLast? last)
    have := gatherNegated_add bytes 1
    simp only [Option.any_some, decide_eq_true_eq, ge_iff_le]
    split <;> omega

/-- With `"little"`, the first byte is the lowest. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, int.from_bytes")]
theorem fromBytes_little (bytes : List UInt8) (signed : Bool) :
    fromBytes bytes (.ofString "little") signed = .ok (placeValue bytes signed) := by
  rw [fromBytes, if_pos rfl, fromLowestFirst_eq]; rfl

/-- With `"big"`, the first byte is the highest. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, int.from_bytes")]
theorem fromBytes_big (bytes : List UInt8) (signed : Bool) :
    fromBytes bytes (.ofString "big") signed = .ok (placeValue bytes.reverse signed) := by
  rw [fromBytes, if_neg (by decide), if_pos rfl, fromLowestFirst_eq]; rfl

/-- Any other order raises `ValueError`. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, int.from_bytes")]
theorem fromBytes_other (bytes : List UInt8) (order : PyStr) (signed : Bool)
    (notLittle : order ≠ .ofString "little") (notBig : order ≠ .ofString "big") :
    ∃ e, fromBytes bytes order signed = .error e ∧ e.cls = "ValueError" := by
  simp [fromBytes, notLittle, notBig]

end Models.IntBits
