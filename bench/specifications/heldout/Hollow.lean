import LeanDiff
open LeanDiff

/-! Ten faithful models whose proven statements leave the function open. The labels are model-labelled. -/

/-- `math.lcm` on naturals. The function that gives `b` if `a ∣ b`, `a` if `b ∣ a`, and otherwise `a * b`, meets every
statement. It gives 24 for `lcm(4, 6)`. -/
@[model "math.lcm"]
def commonMultiple (a b : Nat) : Nat := Nat.lcm a b

@[property] theorem commonMultiple_comm (a b : Nat) : commonMultiple a b = commonMultiple b a := Nat.lcm_comm a b
@[property] theorem commonMultiple_self (a : Nat) : commonMultiple a a = a := Nat.lcm_self a
@[property] theorem commonMultiple_absorb (a b : Nat) : commonMultiple a (commonMultiple a b) = commonMultiple a b := by
  unfold commonMultiple; rw [← Nat.lcm_assoc, Nat.lcm_self]
@[property] theorem commonMultiple_between (a b : Nat) : a ∣ commonMultiple a b ∧ commonMultiple a b ∣ a * b :=
  ⟨Nat.dvd_lcm_left a b, Nat.lcm_dvd (Nat.dvd_mul_right a b) (Nat.dvd_mul_left b a)⟩

/-- `a << n`. Multiplying by `4 ^ n`, with a right shift that divides by `4 ^ n`, meets every statement, and gives 4
for `1 << 1`. -/
@[model "operator.lshift" (domain := fun _ n => n ≤ 300)]
def shiftUp (a : Int) (n : Nat) : Int := a * 2 ^ n

/-- `a >> n`, auxiliary to `shiftUp`. -/
@[model "operator.rshift" (domain := fun _ n => n ≤ 300)]
def shiftDown (a : Int) (n : Nat) : Int := a / 2 ^ n

@[property] theorem shiftUp_zero (a : Int) : shiftUp a 0 = a := by simp [shiftUp]
@[property] theorem shiftUp_twice (a : Int) (m n : Nat) : shiftUp (shiftUp a m) n = shiftUp a (m + n) := by
  simp [shiftUp, Int.pow_add, Int.mul_assoc]
@[property] theorem shiftUp_add (a b : Int) (n : Nat) : shiftUp (a + b) n = shiftUp a n + shiftUp b n :=
  Int.add_mul _ _ _
@[property] theorem shiftUp_even (a : Int) (n : Nat) : shiftUp a (n + 1) % 2 = 0 := by
  simp [shiftUp, Int.pow_succ, ← Int.mul_assoc]
@[property] theorem shiftUp_round_trip (a : Int) (n : Nat) : shiftDown (shiftUp a n) n = a :=
  Int.mul_ediv_cancel a (Int.pow_ne_zero (by decide))

def isBlank (c : UInt8) : Bool := c.toNat == 32 || (9 ≤ c.toNat && c.toNat ≤ 13)

/-- `bytes.lstrip` with no argument. A function that strips only space, tab, line feed and carriage return meets every
statement, and leaves `b'\x0c'` as it is. -/
@[model "bytes.lstrip" (signature := "bytes -> bytes") (examples := ["b' \\t\\n\\r\\x0b\\x0ca '"])]
def trimLeft (bs : List UInt8) : List UInt8 := bs.dropWhile isBlank

@[property] theorem trimLeft_suffix (bs : List UInt8) : trimLeft bs <:+ bs := List.dropWhile_suffix _
@[property] theorem trimLeft_twice (bs : List UInt8) : trimLeft (trimLeft bs) = trimLeft bs := by
  unfold trimLeft
  induction bs with
  | nil => rfl
  | cons b bs ih => by_cases h : isBlank b <;> simp [h, ih]
@[property] theorem trimLeft_blank (bs : List UInt8) : ∀ c ∈ [32, 9, 10, 13], trimLeft (c :: bs) = trimLeft bs := by
  simp [trimLeft, isBlank]
@[property] theorem trimLeft_visible (c : UInt8) (bs : List UInt8) (h : 32 < c.toNat) :
    trimLeft (c :: bs) = c :: bs := by
  have : isBlank c = false := by grind [isBlank]
  simp [trimLeft, this]

def rotated (xs : List Int) (k : Int) : List Int :=
  let n := xs.length
  (List.range n).map fun (i : Nat) => xs.getD (((i : Int) - k) % (n : Int)).toNat 0

/-- `deque.rotate`. Rotating to the left meets every statement, and turns `[1, 2, 3]` by one step into `[2, 3, 1]`. -/
@[model "collections.deque.rotate" (signature := "deque[int], int")
  (domain := fun xs k => xs.length ≤ 200 && -100000 ≤ k && k ≤ 100000)]
def rotate (k : Int) : PyM (List Int) Unit := modify (rotated · k)

theorem rotate_run (xs : List Int) (k : Int) : (rotate k).run xs = .ok () (rotated xs k) := rfl
theorem rotated_length (xs : List Int) (k : Int) : (rotated xs k).length = xs.length := by simp [rotated]
theorem rotated_get (xs : List Int) (k : Int) (i : Nat) (h : i < (rotated xs k).length) :
    (rotated xs k)[i] = xs.getD (((i : Int) - k) % (xs.length : Int)).toNat 0 := by simp [rotated]
theorem rotated_add (xs : List Int) (j k : Int) : rotated (rotated xs j) k = rotated xs (j + k) := by
  refine List.ext_getElem (by simp [rotated_length]) fun i _ h => ?_
  rw [rotated_length] at h
  have lo := Int.emod_nonneg (i - k) (b := xs.length) (by omega)
  have hi := Int.emod_lt_of_pos (i - k) (b := xs.length) (by omega)
  rw [rotated_get, rotated_get, rotated_length, List.getD_eq_getElem?_getD,
    List.getElem?_eq_getElem (by rw [rotated_length]; omega), Option.getD_some, rotated_get, Int.toNat_of_nonneg lo,
    Int.emod_sub_emod, show (i : Int) - k - j = i - (j + k) by omega]

@[property] theorem rotate_zero (xs : List Int) : (rotate 0).run xs = .ok () xs := by
  rw [rotate_run]; congr 1
  refine List.ext_getElem (rotated_length _ _) fun i _ h => ?_
  rw [rotated_get, Int.sub_zero, Int.emod_eq_of_lt (by omega) (by omega)]
  simp [h]
@[property] theorem rotate_period (xs : List Int) (k : Int) : (rotate (k + xs.length)).run xs = (rotate k).run xs := by
  simp [rotate_run, rotated, ← Int.sub_sub]
@[property] theorem rotate_twice (xs ys : List Int) (j k : Int) (h : (rotate j).run xs = .ok () ys) :
    (rotate k).run ys = (rotate (j + k)).run xs := by
  rw [rotate_run] at h; cases h; simp [rotate_run, rotated_add]
@[property] theorem rotate_pair (a b : Int) : (rotate 1).run [a, b] = .ok () [b, a] := rfl

/-- `a ** n` for a natural exponent. `|a| ^ n` meets every statement, and gives 8 for `(-2) ** 3`. -/
@[model "operator.pow" (domain := fun a n => -1000000 ≤ a && a ≤ 1000000 && n ≤ 200)]
def power (a : Int) (n : Nat) : Int := a ^ n

@[property] theorem power_zero (a : Int) : power a 0 = 1 := Int.pow_zero a
@[property] theorem power_one (a : Nat) : power a 1 = a := Int.pow_one _
@[property] theorem power_add (a : Int) (m n : Nat) : power a (m + n) = power a m * power a n := Int.pow_add a m n
@[property] theorem power_mul (a b : Int) (n : Nat) : power (a * b) n = power a n * power b n := by
  simp [power, Int.mul_pow]
@[property] theorem power_square (a : Int) : power a 2 = a * a := by grind [power]

/-- `int.bit_length`. The recurrence ends at 1, and the base case is at 0. A function that is one too large on every
nonzero argument meets every statement. -/
@[model "int.bit_length"]
def bitLength (n : Int) : Nat := if n = 0 then 0 else n.natAbs.log2 + 1

@[property] theorem bitLength_zero (n : Int) : bitLength n = 0 ↔ n = 0 := by grind [bitLength]
@[property] theorem bitLength_neg (n : Int) : bitLength (-n) = bitLength n := by simp [bitLength]
@[property] theorem bitLength_half (n : Int) (h : 1 < n) : bitLength n = bitLength (n / 2) + 1 := by
  unfold bitLength
  rw [if_neg (by omega), if_neg (by omega), Nat.log2_def n.natAbs, if_pos (by omega),
    show (n / 2).natAbs = n.natAbs / 2 by omega]

def leftMargin (margin width : Nat) : Nat := margin / 2 + if margin % 2 = 1 ∧ width % 2 = 1 then 1 else 0

/-- `str.center`. A function that always puts the odd space on the right meets every statement, and gives `'ab '` for
`'ab'.center(3)`. -/
@[model "str.center" (signature := "str, int -> str") (domain := fun _ width => width ≤ 200)]
def center (s : List Char) (width : Nat) : List Char :=
  let left := leftMargin (width - s.length) width
  List.replicate left ' ' ++ s ++ List.replicate (width - s.length - left) ' '

@[property] theorem center_length (s : List Char) (width : Nat) : (center s width).length = max s.length width := by
  simp [center, leftMargin]; split <;> omega
@[property] theorem center_balanced (s : List Char) (width : Nat) :
    ∃ l, l < width + 1 ∧ 2 * l ≤ width - s.length + 1 ∧ width - s.length ≤ 2 * l + 1 ∧
      center s width = List.replicate l ' ' ++ s ++ List.replicate (width - s.length - l) ' ' := by
  refine ⟨leftMargin (width - s.length) width, ?_, ?_, ?_, rfl⟩ <;> unfold leftMargin <;> split <;> omega

/-- The keys of `dict.fromkeys`. A function that keeps the last occurrence of each item meets every statement, and
gives `[2, 1]` for `[1, 2, 1]`. -/
@[model "dict.fromkeys" (call := "lambda xs: list(dict.fromkeys(xs))") (domain := fun xs => xs.length ≤ 100)]
def distinct : List Int → List Int
  | [] => []
  | x :: xs => x :: (distinct xs).filter (· != x)

@[property] theorem distinct_mem (xs : List Int) (x : Int) : x ∈ distinct xs ↔ x ∈ xs := by
  induction xs <;> grind [distinct]
@[property] theorem distinct_nodup (xs : List Int) : (distinct xs).Nodup := by
  induction xs with
  | nil => simp [distinct]
  | cons x xs ih => exact List.nodup_cons.2 ⟨by simp, List.Pairwise.filter _ ih⟩
@[property] theorem distinct_in_order (xs : List Int) : (distinct xs).Sublist xs := by
  induction xs with
  | nil => simp [distinct]
  | cons x xs ih => exact List.cons_sublist_cons.2 (List.filter_sublist.trans ih)

/-- `xs < ys` on lists. The order that compares lengths first, and items only between lists of equal length, meets
every statement. It makes `[1] < [0, 0]` true. -/
@[model "list.__lt__"]
def before : List Int → List Int → Bool
  | _, [] => false
  | [], _ :: _ => true
  | a :: xs, b :: ys => if a = b then before xs ys else decide (a < b)

@[property] theorem before_irrefl (xs : List Int) : before xs xs = false := by induction xs <;> simp_all [before]
@[property] theorem before_total (xs ys : List Int) (h : xs ≠ ys) : before ys xs = !before xs ys := by
  induction xs generalizing ys <;> cases ys <;> grind [before]
@[property] theorem before_trans (xs ys zs : List Int) (h : before xs ys = true) (k : before ys zs = true) :
    before xs zs = true := by
  induction xs generalizing ys zs <;> cases ys <;> cases zs <;> grind [before]
@[property] theorem before_common (ps xs ys : List Int) : before (ps ++ xs) (ps ++ ys) = before xs ys := by
  induction ps <;> simp_all [before]
@[property] theorem before_nil (y : Int) (ys : List Int) : before [] (y :: ys) = true := by simp [before]
@[property] theorem before_head (a b : Int) (xs : List Int) : before (a :: xs) (b :: xs) = decide (a < b) := by
  have := before_irrefl xs
  grind [before]

def itemAt (xs : List Int) (i : Nat) : Py Int :=
  match xs[i]? with
  | some x => .ok x
  | none => .error ⟨"IndexError", some "list index out of range"⟩

/-- `xs[i]`. A function that gives the first item of a nonempty list whenever `i < -len(xs)` meets every statement.
It gives 7 for `[7][-2]`. -/
@[model "operator.getitem" (domain := fun _ i => -100000 ≤ i && i ≤ 100000)]
def item (xs : List Int) (i : Int) : Py Int :=
  if 0 ≤ i then itemAt xs i.toNat
  else if 0 ≤ i + xs.length then itemAt xs (i + xs.length).toNat
  else .error ⟨"IndexError", some "list index out of range"⟩

@[property] theorem item_empty (i : Int) : item [] i = .error ⟨"IndexError", some "list index out of range"⟩ := by
  simp [item, itemAt]
@[property] theorem item_head (x : Int) (xs : List Int) : item (x :: xs) 0 = .ok x := by simp [item, itemAt]
@[property] theorem item_tail (x : Int) (xs : List Int) (i : Int) (h : 0 ≤ i) : item (x :: xs) (i + 1) = item xs i := by
  rw [item, item, if_pos h, if_pos (by omega), show (i + 1).toNat = i.toNat + 1 by omega]
  simp [itemAt]
@[property] theorem item_from_end (xs : List Int) (i : Nat) (h : i < xs.length) :
    item xs (i - xs.length) = item xs i := by
  rw [item, item, if_neg (by omega), if_pos (by omega), if_pos (by omega), Int.sub_add_cancel]
