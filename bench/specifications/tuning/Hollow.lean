import LeanDiff
open LeanDiff

/-! Ten faithful models whose proven statements leave the function open. The labels are model-labelled. -/

abbrev Byte := Fin 256

/-- `a ^ b` on naturals. Let `p` exchange 3 and 5 and fix the rest. Then `p (p a ^^^ p b)` meets every statement,
and gives 5 for `1 ^ 2`. -/
@[model "operator.xor"]
def bitXor (a b : Nat) : Nat := a ^^^ b

@[property] theorem bitXor_comm (a b : Nat) : bitXor a b = bitXor b a := Nat.xor_comm a b
@[property] theorem bitXor_assoc (a b c : Nat) : bitXor (bitXor a b) c = bitXor a (bitXor b c) := Nat.xor_assoc a b c
@[property] theorem bitXor_zero (a : Nat) : bitXor a 0 = a := by simp [bitXor]
@[property] theorem bitXor_self (a : Nat) : bitXor a a = 0 := by simp [bitXor]
@[property] theorem bitXor_parity (a b : Nat) : bitXor a b % 2 = (a + b) % 2 := by
  have := @Nat.xor_mod_two_eq_one a b
  unfold bitXor; omega

/-- `a // b`. Division that rounds up, `-((-a) // b)`, meets every statement, and gives 1 for `1 // 2`. -/
@[model "operator.floordiv"]
def floorDiv (a b : Int) : Py Int :=
  if b = 0 then .error ⟨"ZeroDivisionError", some "division by zero"⟩ else .ok (a.fdiv b)

@[property] theorem floorDiv_by_zero (a : Int) :
    floorDiv a 0 = .error ⟨"ZeroDivisionError", some "division by zero"⟩ := by simp [floorDiv]
@[property] theorem floorDiv_zero (b : Int) (h : b ≠ 0) : floorDiv 0 b = .ok 0 := by simp [floorDiv, h]
@[property] theorem floorDiv_step (a b q : Int) (h : floorDiv a b = .ok q) : floorDiv (a + b) b = .ok (q + 1) := by
  by_cases hb : b = 0
  · simp [floorDiv, hb] at h
  · have := Int.add_mul_fdiv_right a 1 hb
    simp_all [floorDiv]
@[property] theorem floorDiv_neg_neg (a b : Int) : floorDiv (-a) (-b) = floorDiv a b := by simp [floorDiv]
@[property] theorem floorDiv_mono (a c b q r : Int) (hb : 0 < b) (h : a ≤ c)
    (hq : floorDiv a b = .ok q) (hr : floorDiv c b = .ok r) : q ≤ r := by
  have hn : b ≠ 0 := by omega
  simp only [floorDiv, hn, if_false, Except.ok.injEq, Int.fdiv_eq_ediv_of_nonneg _ (Int.le_of_lt hb)] at hq hr
  subst hq hr
  exact Int.ediv_le_ediv hb h

/-- `list.reverse`. A function that exchanges only the first and last items meets every statement, and turns
`[1, 2, 3, 4]` into `[4, 2, 3, 1]`. -/
@[model "list.reverse"]
def turnRound : PyM (List Int) Unit := modify List.reverse

theorem turnRound_run (xs : List Int) : turnRound.run xs = .ok () xs.reverse := rfl

@[property] theorem turnRound_perm (xs : List Int) : ∃ ys, turnRound.run xs = .ok () ys ∧ ys.Perm xs :=
  ⟨_, turnRound_run xs, List.reverse_perm xs⟩
@[property] theorem turnRound_twice (xs ys : List Int) (h : turnRound.run xs = .ok () ys) :
    turnRound.run ys = .ok () xs := by
  rw [turnRound_run] at h; cases h; simp [turnRound_run]
@[property] theorem turnRound_ends (xs ys : List Int) (h : turnRound.run xs = .ok () ys) :
    ys.head? = xs.getLast? := by
  rw [turnRound_run] at h; cases h; simp
@[property] theorem turnRound_shift (xs ys : List Int) (k : Int) (h : turnRound.run xs = .ok () ys) :
    turnRound.run (xs.map (· + k)) = .ok () (ys.map (· + k)) := by
  rw [turnRound_run] at h; cases h; simp [turnRound_run]

/-- `round(n, -1)`. Sending each tie to the odd multiple of ten meets every statement, and gives 10 for 5. -/
@[model "round" (call := "lambda n: round(n, -1)")]
def roundTens (n : Int) : Int :=
  if n % 10 < 5 ∨ (n % 10 = 5 ∧ n / 10 % 2 = 0) then n - n % 10 else n - n % 10 + 10

@[property] theorem roundTens_near (n : Int) : roundTens n % 10 = 0 ∧ (roundTens n - n).natAbs ≤ 5 := by
  unfold roundTens; omega
@[property] theorem roundTens_neg (n : Int) : roundTens (-n) = -roundTens n := by unfold roundTens; omega
@[property] theorem roundTens_period (n : Int) : roundTens (n + 20) = roundTens n + 20 := by unfold roundTens; omega
@[property] theorem roundTens_mono (m n : Int) (h : m ≤ n) : roundTens m ≤ roundTens n := by unfold roundTens; omega

def hexDigit (n : Nat) : Byte := Fin.ofNat 256 (if n < 10 then 48 + n else 87 + n)

def digitValue (c : Byte) : Option Nat :=
  if 48 ≤ c.val ∧ c.val ≤ 57 then some (c.val - 48)
  else if 97 ≤ c.val ∧ c.val ≤ 102 then some (c.val - 87)
  else if 65 ≤ c.val ∧ c.val ≤ 70 then some (c.val - 55)
  else none

def readPairs : List Byte → Option (List Byte)
  | a :: b :: rest => do return Fin.ofNat 256 (16 * (← digitValue a) + (← digitValue b)) :: (← readPairs rest)
  | [a] => (digitValue a).map fun _ => []
  | [] => some []

/-- `binascii.hexlify`. Writing the low digit of each byte first, with an `unhexlify` that reads it first, meets every
statement, and gives `b'10'` for `b'\x01'`. -/
@[model "binascii.hexlify" (signature := "bytes -> bytes")]
def hexlify (bs : List Byte) : List Byte := bs.flatMap fun b => [hexDigit (b.val / 16), hexDigit (b.val % 16)]

/-- `binascii.unhexlify`, auxiliary to `hexlify`. -/
@[model "binascii.unhexlify" (signature := "bytes -> bytes") (examples := ["b'00ff'", "b'1aB2c3'"])]
def unhexlify (cs : List Byte) : Py (List Byte) :=
  match readPairs cs with
  | none => .error ⟨"binascii.Error", some "Non-hexadecimal digit found"⟩
  | some bs => if cs.length % 2 = 1 then .error ⟨"binascii.Error", some "Odd number of hexadecimal digits"⟩ else .ok bs

theorem digitValue_hexDigit : ∀ n < 16, digitValue (hexDigit n) = some n := by decide +kernel
theorem hexDigit_range : ∀ n < 16,
    (48 ≤ (hexDigit n).val ∧ (hexDigit n).val ≤ 57) ∨ (97 ≤ (hexDigit n).val ∧ (hexDigit n).val ≤ 102) := by
  decide +kernel
theorem hexlify_cons (b : Byte) (bs : List Byte) :
    hexlify (b :: bs) = hexDigit (b.val / 16) :: hexDigit (b.val % 16) :: hexlify bs := rfl
theorem readPairs_hexlify (bs : List Byte) : readPairs (hexlify bs) = some bs := by
  induction bs with
  | nil => rfl
  | cons b bs ih =>
    rw [hexlify_cons, readPairs, digitValue_hexDigit _ (by omega), digitValue_hexDigit _ (by omega), ih]
    simp [Nat.div_add_mod]

@[property] theorem hexlify_length (bs : List Byte) : (hexlify bs).length = 2 * bs.length := by
  induction bs with
  | nil => rfl
  | cons b bs ih => simp [hexlify_cons, ih]; omega
@[property] theorem hexlify_append (xs ys : List Byte) : hexlify (xs ++ ys) = hexlify xs ++ hexlify ys := by
  simp [hexlify]
@[property] theorem hexlify_alphabet (bs : List Byte) (c : Byte) (h : c ∈ hexlify bs) :
    (48 ≤ c.val ∧ c.val ≤ 57) ∨ (97 ≤ c.val ∧ c.val ≤ 102) := by
  simp only [hexlify, List.mem_flatMap, List.mem_cons, List.not_mem_nil, or_false] at h
  obtain ⟨b, _, rfl | rfl⟩ := h <;> exact hexDigit_range _ (by omega)
@[property] theorem hexlify_round_trip (bs : List Byte) : unhexlify (hexlify bs) = .ok bs := by
  simp [unhexlify, hexlify_length, readPairs_hexlify]

def swapByte (c : Byte) : Byte :=
  if 97 ≤ c.val ∧ c.val ≤ 122 then c - 32 else if 65 ≤ c.val ∧ c.val ≤ 90 then c + 32 else c

/-- `bytes.swapcase`. A function that pairs `a` with `A` and `z` with `Z`, but the letters between them in reverse
(`b` with `Y`, `c` with `X`, and so on), meets every statement. -/
@[model "bytes.swapcase" (signature := "bytes -> bytes")]
def swapCase (bs : List Byte) : List Byte := bs.map swapByte

theorem swapByte_twice : ∀ c, swapByte (swapByte c) = c := by decide +kernel

@[property] theorem swapCase_twice (bs : List Byte) : swapCase (swapCase bs) = bs := by
  simp [swapCase, Function.comp_def, swapByte_twice]
@[property] theorem swapCase_append (xs ys : List Byte) : swapCase (xs ++ ys) = swapCase xs ++ swapCase ys := by
  simp [swapCase]
@[property] theorem swapCase_other :
    ∀ c : Byte, ¬ (97 ≤ c.val ∧ c.val ≤ 122) → ¬ (65 ≤ c.val ∧ c.val ≤ 90) → swapCase [c] = [c] := by decide +kernel
@[property] theorem swapCase_lower :
    ∀ c : Byte, 97 ≤ c.val → c.val ≤ 122 → ∀ d ∈ swapCase [c], 65 ≤ d.val ∧ d.val ≤ 90 := by decide +kernel
@[property] theorem swapCase_ends : swapCase [97, 122] = [65, 90] := by decide

def nextRow (left : Nat) : List Nat → List Nat
  | [] => [left]
  | x :: xs => (left + x) :: nextRow x xs

def pascalRow : Nat → List Nat
  | 0 => [1]
  | n + 1 => nextRow 0 (pascalRow n)

/-- `math.comb`. Nothing gives the row `n = 0` beyond `k = 1`. The function that adds `comb(n, k - 2)` wherever
`2 ≤ k` meets every statement, and gives 7 for `comb(4, 2)`. -/
@[model "math.comb" (domain := fun n k => n ≤ 60 && k ≤ 60)]
def choose (n k : Nat) : Nat := (pascalRow n).getD k 0

theorem nextRow_getD (p : Nat) (xs : List Nat) (k : Nat) :
    (nextRow p xs).getD k 0 = (p :: xs).getD k 0 + xs.getD k 0 := by
  induction xs generalizing p k with
  | nil => simp [nextRow]
  | cons x xs ih => cases k <;> simp only [nextRow, List.getD_cons_zero, List.getD_cons_succ, ih]

@[property] theorem choose_pascal (n k : Nat) : choose (n + 1) (k + 1) = choose n k + choose n (k + 1) := by
  simp only [choose, pascalRow, nextRow_getD, List.getD_cons_succ]
@[property] theorem choose_zero (n : Nat) : choose n 0 = 1 := by
  induction n with
  | zero => rfl
  | succ n ih => simpa only [choose, pascalRow, nextRow_getD, List.getD_cons_zero, Nat.zero_add] using ih
@[property] theorem choose_one (n : Nat) : choose n 1 = n := by
  induction n with
  | zero => rfl
  | succ n ih => have := choose_pascal n 0; have := choose_zero n; simp_all; omega

/-- `list.index`. A function that gives 0 if the list starts with `x`, and otherwise the last position of `x`, meets
every statement. It gives 2 for `[0, 1, 1].index(1)`. -/
@[model "list.index"]
def position (xs : List Int) (x : Int) : Py Nat :=
  if x ∈ xs then .ok (xs.idxOf x) else .error ⟨"ValueError", some "list.index(x): x not in list"⟩

@[property] theorem position_found (xs : List Int) (x : Int) (h : x ∈ xs) :
    ∃ i, position xs x = .ok i ∧ xs[i]? = some x := by
  refine ⟨xs.idxOf x, by simp [position, h], ?_⟩
  induction xs with
  | nil => simp at h
  | cons y ys ih => grind
@[property] theorem position_absent (xs : List Int) (x : Int) (h : x ∉ xs) :
    position xs x = .error ⟨"ValueError", some "list.index(x): x not in list"⟩ := by simp [position, h]
@[property] theorem position_first (xs : List Int) (x : Int) : position (x :: xs) x = .ok 0 := by simp [position]

/-- `calendar.isleap`. A calendar whose only common century years are those equal to 300 modulo 400 meets every
statement, and makes 2100 a leap year. -/
@[model "calendar.isleap"]
def isLeap (y : Int) : Bool := y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)

@[property] theorem isLeap_cycle (y : Int) : isLeap (y + 400) = isLeap y := by grind [isLeap]
@[property] theorem isLeap_ordinary (y : Int) (h : y % 100 ≠ 0) : isLeap y = true ↔ y % 4 = 0 := by grind [isLeap]
@[property] theorem isLeap_centuries : isLeap 1900 = false ∧ isLeap 2000 = true := by decide

/-- `max` of a list. A function that raises `IndexError` on the empty list, and is otherwise the same, meets every
statement. -/
@[model "max"]
def largest : List Int → Py Int
  | [] => .error ⟨"ValueError", some "max() iterable argument is empty"⟩
  | x :: xs => .ok (xs.foldl max x)

theorem foldl_max_max (a b : Int) (xs : List Int) : xs.foldl max (max a b) = max a (xs.foldl max b) := by
  induction xs generalizing b with
  | nil => rfl
  | cons x xs ih => simp only [List.foldl_cons]; rw [← ih]; congr 1; omega

@[property] theorem largest_succeeds (xs : List Int) : (largest xs).isOk = !xs.isEmpty := by cases xs <;> rfl
@[property] theorem largest_single (x : Int) : largest [x] = .ok x := rfl
@[property] theorem largest_append (xs ys : List Int) (a b : Int) (ha : largest xs = .ok a) (hb : largest ys = .ok b) :
    largest (xs ++ ys) = .ok (max a b) := by
  cases xs <;> cases ys <;> cases ha <;> cases hb
  simp only [largest, List.cons_append, List.foldl_append, List.foldl_cons, foldl_max_max]
