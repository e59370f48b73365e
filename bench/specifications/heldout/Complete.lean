import LeanDiff
open LeanDiff

/-! Ten faithful models whose proven statements fix the function on its domain. The labels are model-labelled. -/

/-- `a & b` on naturals. With symmetry, the two recurrences halve any pair of arguments. At `(0, 0)` the first says that
the value is its own double, so it is 0, and no base case is needed. -/
@[model "operator.and_"]
def bitAnd (a b : Nat) : Nat := a &&& b

@[property] theorem bitAnd_comm (a b : Nat) : bitAnd a b = bitAnd b a := Nat.and_comm a b
@[property] theorem bitAnd_even (a b : Nat) : bitAnd (2 * a) b = 2 * bitAnd a (b / 2) := by
  have h := @Nat.and_div_two (2 * a) b
  have k := @Nat.and_mod_two_eq_one (2 * a) b
  rw [show 2 * a / 2 = a by omega] at h
  unfold bitAnd; omega
@[property] theorem bitAnd_odd (a b : Nat) : bitAnd (2 * a + 1) (2 * b + 1) = 2 * bitAnd a b + 1 := by
  have h := @Nat.and_div_two (2 * a + 1) (2 * b + 1)
  have k := @Nat.and_mod_two_eq_one (2 * a + 1) (2 * b + 1)
  rw [show (2 * a + 1) / 2 = a by omega, show (2 * b + 1) / 2 = b by omega] at h
  unfold bitAnd; omega

/-- `calendar.leapdays`. Additivity gives 0 for an empty range and the negation for a reversed one. It splits any other
range into single years, which the second statement gives. -/
@[model "calendar.leapdays"]
def leapDays (a b : Int) : Int :=
  ((b - 1) / 4 - (a - 1) / 4) - ((b - 1) / 100 - (a - 1) / 100) + ((b - 1) / 400 - (a - 1) / 400)

@[property] theorem leapDays_add (a b c : Int) : leapDays a b + leapDays b c = leapDays a c := by
  unfold leapDays; omega
@[property] theorem leapDays_year (y : Int) :
    leapDays y (y + 1) = if y % 4 = 0 ∧ (y % 100 ≠ 0 ∨ y % 400 = 0) then 1 else 0 := by
  have h4 : y / 4 - (y - 1) / 4 = if y % 4 = 0 then 1 else 0 := by omega
  have h100 : y / 100 - (y - 1) / 100 = if y % 100 = 0 then 1 else 0 := by omega
  have h400 : y / 400 - (y - 1) / 400 = if y % 400 = 0 then 1 else 0 := by omega
  rw [leapDays, Int.add_sub_cancel, h4, h100, h400]
  clear h4 h100 h400
  omega

/-- `math.prod`. A nonempty list splits into single items. The empty list gives 1, because `[] ++ [1]` is `[1]`. -/
@[model "math.prod" (domain := fun xs => xs.length ≤ 60)]
def product (xs : List Int) : Int := xs.foldr (· * ·) 1

@[property] theorem product_single (x : Int) : product [x] = x := by simp [product]
@[property] theorem product_append (xs ys : List Int) : product (xs ++ ys) = product xs * product ys := by
  induction xs with
  | nil => simp [product]
  | cons x xs ih =>
    show x * product (xs ++ ys) = x * product xs * product ys
    rw [ih, Int.mul_assoc]

def runningFrom (total : Int) : List Int → List Int
  | [] => []
  | x :: xs => (total + x) :: runningFrom (total + x) xs

/-- `itertools.accumulate`. The length gives the empty case, and with the head it gives a single item. The merging law
gives the tail for any longer list from a list that is one shorter. -/
@[model "itertools.accumulate" (call := "lambda xs: list(itertools.accumulate(xs))")
  (domain := fun xs => xs.length ≤ 100)]
def running (xs : List Int) : List Int := runningFrom 0 xs

@[property] theorem running_length (xs : List Int) : (running xs).length = xs.length := by
  unfold running
  generalize (0 : Int) = t
  induction xs generalizing t <;> simp_all [runningFrom]
@[property] theorem running_head (xs : List Int) : (running xs).head? = xs.head? := by
  cases xs <;> simp [running, runningFrom]
@[property] theorem running_merge (x y : Int) (xs : List Int) :
    (running (x :: y :: xs)).tail = running ((x + y) :: xs) := by simp [running, runningFrom]

/-- `int.from_bytes`, big-endian and unsigned. The law for concatenation gives 0 for the empty string, and reduces any
other to single bytes. -/
@[model "int.from_bytes" (signature := "bytes -> int")]
def fromBytes (bs : List UInt8) : Nat := bs.foldl (fun n b => n * 256 + b.toNat) 0

theorem foldl_bytes (n : Nat) (bs : List UInt8) :
    bs.foldl (fun n b => n * 256 + b.toNat) n = n * 256 ^ bs.length + fromBytes bs := by
  induction bs generalizing n with
  | nil => simp [fromBytes]
  | cons b bs ih =>
    rw [fromBytes, List.foldl_cons, List.foldl_cons, ih, ih (0 * 256 + b.toNat), List.length_cons, Nat.pow_succ]
    clear ih
    grind

@[property] theorem fromBytes_single (b : UInt8) : fromBytes [b] = b.toNat := by simp [fromBytes]
@[property] theorem fromBytes_append (xs ys : List UInt8) :
    fromBytes (xs ++ ys) = fromBytes xs * 256 ^ ys.length + fromBytes ys := by
  rw [fromBytes, List.foldl_append, foldl_bytes]; rfl

/-- `xs * n`. Counts up to 0 give the empty list, and each larger count is a sum of ones, all within the domain. -/
@[model "list.__mul__" (domain := fun xs n => xs.length ≤ 100 && -50 ≤ n && n ≤ 50)]
def repeated (xs : List Int) (n : Int) : List Int := (List.replicate n.toNat xs).flatten

@[property] theorem repeated_none (xs : List Int) (n : Int) (h : n ≤ 0) : repeated xs n = [] := by
  simp [repeated, show n.toNat = 0 by omega]
@[property] theorem repeated_once (xs : List Int) : repeated xs 1 = xs := by simp [repeated]
@[property] theorem repeated_add (xs : List Int) (m n : Int) (hm : 0 ≤ m) (hn : 0 ≤ n) :
    repeated xs (m + n) = repeated xs m ++ repeated xs n := by
  unfold repeated
  rw [Int.toNat_add hm hn, ← List.flatten_append, List.replicate_append_replicate]

/-- `list.remove`. A list either lacks `x`, or splits in one way at the first `x`. Each case has its whole outcome
given, with the state. -/
@[model "list.remove"]
def remove (x : Int) : PyM (List Int) Unit := fun xs =>
  if (xs.erase x).length < xs.length then .ok () (xs.erase x)
  else .error ⟨"ValueError", some "list.remove(x): x not in list"⟩ xs

@[property] theorem remove_first (x : Int) (ys zs : List Int) (h : x ∉ ys) :
    (remove x).run (ys ++ x :: zs) = .ok () (ys ++ zs) := by
  simp [EStateM.run, remove, List.erase_append_right _ h]
@[property] theorem remove_absent (x : Int) (xs : List Int) (h : x ∉ xs) :
    (remove x).run xs = .error ⟨"ValueError", some "list.remove(x): x not in list"⟩ xs := by
  simp [EStateM.run, remove, List.erase_of_not_mem h]

/-- `min` with `default=None`. The answer is `None` just for the empty list. Any other list has exactly one member that
is a lower bound. -/
@[model "min" (call := "lambda xs: min(xs, default=None)")]
def least (xs : List Int) : Option Int := xs.min?

@[property] theorem least_none (xs : List Int) : least xs = none ↔ xs = [] := List.min?_eq_none_iff
@[property] theorem least_some (xs : List Int) (m : Int) (h : least xs = some m) : m ∈ xs ∧ ∀ x ∈ xs, m ≤ x :=
  List.min?_eq_some_iff.1 h

/-- `divmod`. A zero divisor raises. For a positive one, just one pair has `a = b * q + r` and `0 ≤ r < b`. The last
statement carries that pair over to each negative divisor. -/
@[model "divmod"]
def divMod (a b : Int) : Py (Int × Int) :=
  if b = 0 then .error ⟨"ZeroDivisionError", some "division by zero"⟩ else .ok (a.fdiv b, a.fmod b)

@[property] theorem divMod_zero (a : Int) : divMod a 0 = .error ⟨"ZeroDivisionError", some "division by zero"⟩ := by
  simp [divMod]
@[property] theorem divMod_positive (a b : Int) (h : 0 < b) :
    ∃ q r, divMod a b = .ok (q, r) ∧ a = b * q + r ∧ 0 ≤ r ∧ r < b :=
  ⟨a.fdiv b, a.fmod b, if_neg (by omega), by rw [Int.fmod_def]; omega, Int.fmod_nonneg_of_pos a h,
    Int.fmod_lt_of_pos a h⟩
@[property] theorem divMod_neg (a b q r : Int) (h : divMod a b = .ok (q, r)) : divMod (-a) (-b) = .ok (q, -r) := by
  by_cases hb : b = 0 <;> simp_all [divMod]

def pieces (sep : Char) : List Char → List Char × List (List Char)
  | [] => ([], [])
  | c :: s => let p := pieces sep s; if c = sep then ([], p.1 :: p.2) else (c :: p.1, p.2)

/-- `str.split` at one character. A text without the separator, even an empty one, is its only piece. Any other is cut
at a separator into two shorter texts. -/
@[model "str.split" (signature := "str, str -> list[str]") (examples := ["'a,b,,c', ','"])]
def splitAtChar (s : List Char) (sep : Char) : List (List Char) := let p := pieces sep s; p.1 :: p.2

@[property] theorem splitAtChar_whole (s : List Char) (sep : Char) (h : sep ∉ s) : splitAtChar s sep = [s] := by
  induction s <;> grind [splitAtChar, pieces]
@[property] theorem splitAtChar_cut (s t : List Char) (sep : Char) :
    splitAtChar (s ++ sep :: t) sep = splitAtChar s sep ++ splitAtChar t sep := by
  induction s with
  | nil => simp [splitAtChar, pieces]
  | cons c s ih => by_cases h : c = sep <;> simp_all [splitAtChar, pieces]
