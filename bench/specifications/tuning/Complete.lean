import LeanDiff
open LeanDiff

/-! Ten faithful models whose proven statements fix the function on its domain. The labels are model-labelled. -/

/-- `math.gcd`. Read in both directions, the shear law reduces `b` modulo a nonzero `a`, whatever their signs. With
symmetry that is Euclid's algorithm, which ends at the base case. -/
@[model "math.gcd"]
def commonDivisor (a b : Int) : Nat := Nat.gcd a.natAbs b.natAbs

@[property] theorem commonDivisor_comm (a b : Int) : commonDivisor a b = commonDivisor b a := Nat.gcd_comm _ _
@[property] theorem commonDivisor_zero (a : Int) : commonDivisor a 0 = a.natAbs := by simp [commonDivisor]
@[property] theorem commonDivisor_shear (a b : Int) : commonDivisor a (b + a) = commonDivisor a b := by
  show Int.gcd a (b + a) = Int.gcd a b
  simp

/-- `sorted`. A list of integers has exactly one ascending permutation. -/
@[model "sorted"]
def ascending (xs : List Int) : List Int := xs.mergeSort fun a b => decide (a ≤ b)

@[property] theorem ascending_perm (xs : List Int) : (ascending xs).Perm xs := List.mergeSort_perm _ _
@[property] theorem ascending_ordered (xs : List Int) : (ascending xs).Pairwise (· ≤ ·) := by
  have := List.pairwise_mergeSort (le := fun a b : Int => decide (a ≤ b)) (by grind) (by grind) xs
  simpa [ascending] using this

/-- `math.factorial`. Negative arguments raise. The rest follow by induction from 0, with no call outside the domain. -/
@[model "math.factorial" (domain := fun n => -500 ≤ n && n ≤ 500)]
def factorial (n : Int) : Py Nat :=
  if n < 0 then .error ⟨"ValueError", some "factorial() not defined for negative values"⟩
  else .ok ((List.range n.toNat).foldl (fun p i => (i + 1) * p) 1)

@[property] theorem factorial_negative (n : Nat) :
    factorial (-1 - n) = .error ⟨"ValueError", some "factorial() not defined for negative values"⟩ :=
  if_pos (by omega)
@[property] theorem factorial_zero : factorial 0 = .ok 1 := rfl
@[property] theorem factorial_step (n : Int) (r : Nat) (h : factorial n = .ok r) :
    factorial (n + 1) = .ok ((n.toNat + 1) * r) := by
  unfold factorial at *
  split at h
  · cases h
  · cases h
    rw [if_neg (by omega), show (n + 1).toNat = n.toNat + 1 by omega]
    simp [List.range_succ]

/-- `a * b`. For each `a`, the map is additive in `b`, so its value at 1 fixes it on all integers. That value is `a`,
by symmetry and the unit law. -/
@[model "operator.mul"]
def times (a b : Int) : Int := a * b

@[property] theorem times_comm (a b : Int) : times a b = times b a := Int.mul_comm a b
@[property] theorem times_unit (a : Int) : times 1 a = a := Int.one_mul a
@[property] theorem times_add (a b c : Int) : times a (b + c) = times a b + times a c := Int.mul_add a b c

/-- `bytes.count` of one byte. Additivity gives 0 for the empty string, and reduces any other to single bytes. A single
byte counts 1 if it is the one sought, and 0 if not. -/
@[model "bytes.count" (signature := "bytes, int -> int")]
def tally (bs : List UInt8) (b : UInt8) : Nat := (bs.filter (· == b)).length

@[property] theorem tally_append (xs ys : List UInt8) (b : UInt8) : tally (xs ++ ys) b = tally xs b + tally ys b := by
  simp [tally]
@[property] theorem tally_same (b : UInt8) : tally [b] b = 1 := by simp [tally]
@[property] theorem tally_other (b c : UInt8) (h : c ≠ b) : tally [c] b = 0 := by simp [tally, h]

def root (n : Nat) : Nat :=
  if n = 0 then 0 else
    let r := 2 * root (n / 4)
    if (r + 1) * (r + 1) ≤ n then r + 1 else r
decreasing_by omega

theorem root_bounds (n : Nat) : root n * root n ≤ n ∧ n < (root n + 1) * (root n + 1) := by
  induction n using Nat.strongRecOn with
  | _ n ih =>
    rw [root]
    split
    · omega
    · have := ih (n / 4) (by omega)
      generalize root (n / 4) = r at *
      dsimp only
      have lo : 2 * r * (2 * r) = 4 * (r * r) := by clear ih this; grind
      have hi : (2 * r + 1 + 1) * (2 * r + 1 + 1) = 4 * ((r + 1) * (r + 1)) := by clear ih this; grind
      split <;> omega

/-- `math.isqrt`. A negative argument raises. For any other, just one natural `r` has `r² ≤ n < (r + 1)²`. -/
@[model "math.isqrt" (domain := fun n => n.natAbs < 2 ^ 400)]
def intSqrt (n : Int) : Py Nat :=
  if n < 0 then .error ⟨"ValueError", some "isqrt() argument must be nonnegative"⟩ else .ok (root n.toNat)

@[property] theorem intSqrt_negative (n : Nat) :
    intSqrt (-1 - n) = .error ⟨"ValueError", some "isqrt() argument must be nonnegative"⟩ := if_pos (by omega)
@[property] theorem intSqrt_bounds (n : Nat) : ∃ r, intSqrt n = .ok r ∧ r * r ≤ n ∧ n < (r + 1) * (r + 1) :=
  ⟨root n, by rw [intSqrt, if_neg (by omega)]; simp, root_bounds n⟩

def afterPrefix : List Char → List Char → Option (List Char)
  | s, [] => some s
  | [], _ :: _ => none
  | a :: s, b :: p => if a = b then afterPrefix s p else none

theorem afterPrefix_eq (s p t : List Char) : afterPrefix s p = some t ↔ s = p ++ t := by
  fun_induction afterPrefix s p <;> simp_all

/-- `str.removeprefix`. Either the text is `p ++ t` for one `t`, which is then the answer, or it is left as it is. -/
@[model "str.removeprefix" (signature := "str, str -> str") (examples := ["'abc', 'ab'", "'abc', 'ac'"])]
def removePrefix (s p : List Char) : List Char := (afterPrefix s p).getD s

@[property] theorem removePrefix_present (p t : List Char) : removePrefix (p ++ t) p = t := by
  simp [removePrefix, (afterPrefix_eq (p ++ t) p t).2 rfl]
@[property] theorem removePrefix_absent (s p : List Char) (h : ¬ p <+: s) : removePrefix s p = s := by
  unfold removePrefix
  cases e : afterPrefix s p with
  | none => rfl
  | some t => exact absurd ⟨t, ((afterPrefix_eq s p t).1 e).symm⟩ h

/-- `list.extend`. Any state `xs` is what extending `[]` by `xs` leaves. So extending it by `ys` has the outcome of
extending `[]` by `xs ++ ys`, which the base case gives. -/
@[model "list.extend"]
def extend (ys : List Int) : PyM (List Int) Unit := modify (· ++ ys)

theorem extend_run (xs ys : List Int) : (extend ys).run xs = .ok () (xs ++ ys) := rfl

@[property] theorem extend_empty (ys : List Int) : (extend ys).run [] = .ok () ys := rfl
@[property] theorem extend_twice (xs ys zs mid : List Int) (h : (extend ys).run xs = .ok () mid) :
    (extend zs).run mid = (extend (ys ++ zs)).run xs := by
  rw [extend_run] at h; cases h; simp [extend_run]

/-- `~n`. An involution is a bijection, and a strictly decreasing bijection of the integers goes down by exactly 1 at
each step. So its value at 0 fixes it. -/
@[model "operator.invert"]
def invert (n : Int) : Int := -(n + 1)

@[property] theorem invert_twice (n : Int) : invert (invert n) = n := by unfold invert; omega
@[property] theorem invert_decreasing (m n : Int) (h : m < n) : invert n < invert m := by unfold invert; omega
@[property] theorem invert_zero : invert 0 = -1 := rfl

/-- `a <= b`. Reflexivity, the step and transitivity make it true wherever `a ≤ b`. Antisymmetry then makes it false
everywhere else. -/
@[model "operator.le"]
def atMost (a b : Int) : Bool := decide (0 ≤ b - a)

@[property] theorem atMost_refl (a : Int) : atMost a a = true := by grind [atMost]
@[property] theorem atMost_step (a : Int) : atMost a (a + 1) = true := by grind [atMost]
@[property] theorem atMost_trans (a b c : Int) (h : atMost a b = true) (k : atMost b c = true) : atMost a c = true := by
  grind [atMost]
@[property] theorem atMost_antisymm (a b : Int) (h : atMost a b = true) (k : atMost b a = true) : a = b := by
  grind [atMost]
