import Models.Args
import Models.Division
import Models.Float

/-!
The arithmetic, comparison and hash of `datetime.timedelta`.

The other operand is a `timedelta`, an `int`, a `float` or `None`, which stands for all that every operator refuses.
Subclasses are left out. Each `domain` only says which fields an instance can have.
-/

open LeanDiff

namespace Models.Timedelta

@[pyclass "datetime.timedelta"] structure Delta where (days seconds microseconds : Int)

/-- The ranges that the documentation gives for the attributes. -/
abbrev Delta.Valid (a : Delta) : Prop :=
  -999999999 ≤ a.days ∧ a.days ≤ 999999999 ∧ 0 ≤ a.seconds ∧ a.seconds < 86400 ∧
    0 ≤ a.microseconds ∧ a.microseconds < 1000000

/-- The other operand. -/
inductive Operand | delta (b : Delta) | int (n : Int) | float (x : Float) | none
  deriving PyUnion

/-- Whether Python has such an operand. -/
def Operand.valid : Operand → Bool
  | .delta b => b.Valid
  | _ => true

/-- What an arithmetic operator returns. -/
inductive Answer | delta (r : Delta) | int (n : Int) | declined (_ : PyNotImplemented)
  deriving PyUnion

/-! ## Making a `timedelta` -/

/-- Carries from a low unit to a high one, from `normalize_pair` in `Modules/_datetimemodule.c`. -/
def carry (high low factor : Int) : Int × Int :=
  if low < 0 ∨ low ≥ factor then (high + low / factor, low % factor) else (high, low)

/-- Brings the two low fields into their ranges, from `normalize_d_s_us` in `Modules/_datetimemodule.c`. -/
def normalize (a : Delta) : Delta :=
  let (seconds, microseconds) :=
    if a.microseconds < 0 ∨ a.microseconds ≥ 1000000 then carry a.seconds a.microseconds 1000000
    else (a.seconds, a.microseconds)
  let (days, seconds) := if seconds < 0 ∨ seconds ≥ 86400 then carry a.days seconds 86400 else (a.days, seconds)
  ⟨days, seconds, microseconds⟩

/-- A new instance, from `new_delta_ex` and `check_delta_day_range` in `Modules/_datetimemodule.c`. Where that is told
to normalize the fields, the caller here does so first. -/
def newDelta (a : Delta) : Py Delta :=
  if -999999999 ≤ a.days ∧ a.days ≤ 999999999 then pure a
  else raise "OverflowError" s!"days={a.days}; must have magnitude <= 999999999"

/-- The whole duration, from `delta_to_microseconds` in `Modules/_datetimemodule.c`. -/
def toMicroseconds (a : Delta) : Int := (a.seconds + a.days * 86400) * 1000000 + a.microseconds

/-- The instance of a duration, from `microseconds_to_delta_ex` in `Modules/_datetimemodule.c`. That also checks
what `divmod` returns, which only a subclass of `int` can get wrong. -/
def ofMicroseconds (n : Int) : Py Delta := do
  let seconds := n / 1000000
  let days ← asCInt (seconds / 86400)
  newDelta ⟨days, seconds % 86400, n % 1000000⟩

/-! ## Arithmetic -/

/-- `a + b`, from `delta_add` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__add__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(999999999, 86399, 999999), timedelta(0, 0, 1)"])]
def add (a : Delta) (other : Operand) : Py Answer :=
  match other with
  | .delta b =>
    .delta <$> newDelta (normalize ⟨a.days + b.days, a.seconds + b.seconds, a.microseconds + b.microseconds⟩)
  | _ => pure (.declined {})

/-- `a - b`, from `delta_subtract` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__sub__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(-999999999), timedelta(0, 0, 1)"])]
def sub (a : Delta) (other : Operand) : Py Answer :=
  match other with
  | .delta b =>
    .delta <$> newDelta (normalize ⟨a.days - b.days, a.seconds - b.seconds, a.microseconds - b.microseconds⟩)
  | _ => pure (.declined {})

/-- `-a`, from `delta_negative` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__neg__" (domain := fun a => a.Valid) (examples := ["timedelta(999999999, 0, 1)"])]
def neg (a : Delta) : Py Delta := newDelta (normalize ⟨-a.days, -a.seconds, -a.microseconds⟩)

/-- `+a`, from `delta_positive` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__pos__" (domain := fun a => a.Valid)]
def pos (a : Delta) : Py Delta := newDelta a

/-- `abs(a)`, from `delta_abs` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__abs__" (domain := fun a => a.Valid) (examples := ["timedelta(-999999999)"])]
def abs (a : Delta) : Py Delta := if a.days < 0 then neg a else pos a

/-- The int nearest to `n / d`, for a positive `d`, from `divide_nearest` in `Modules/_datetimemodule.c`. -/
def divideNearest (n d : Int) : Int :=
  if 2 * (n % d) > d ∨ (2 * (n % d) = d ∧ n / d % 2 = 1) then n / d + 1 else n / d

/-- `a * n` and `a * x`, from `delta_multiply`, `multiply_int_timedelta` and `multiply_truedivide_timedelta_float` in
`Modules/_datetimemodule.c`. The branches with the `timedelta` on the right are those of `__rmul__`. -/
@[model "datetime.timedelta.__mul__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1), 10**9", "timedelta(1), 2**31", "timedelta(0, 0, 5), 0.5", "timedelta(0, 0, -3), 0.5"])]
def mul (a : Delta) (other : Operand) : Py Answer :=
  match other with
  | .int n => .delta <$> ofMicroseconds (n * toMicroseconds a)
  | .float x => do
    let (n, d) ← asIntegerRatio x
    .delta <$> ofMicroseconds (divideNearest (toMicroseconds a * n) d)
  | _ => pure (.declined {})

/-- `a // n` and `a // b`, from `delta_divide`, `divide_timedelta_int` and `divide_timedelta_timedelta` in
`Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__floordiv__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(999999999, 0, 1), -1", "timedelta(1), timedelta(0)"])]
def floorDiv (a : Delta) (other : Operand) : Py Answer :=
  match other with
  | .int n => do .delta <$> ofMicroseconds (← intFloorDiv (toMicroseconds a) n)
  | .delta b => .int <$> intFloorDiv (toMicroseconds a) (toMicroseconds b)
  | _ => pure (.declined {})

/-- `a % b`, from `delta_remainder` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__mod__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1), timedelta(0)"])]
def mod (a : Delta) (other : Operand) : Py Answer :=
  match other with
  | .delta b => do .delta <$> ofMicroseconds (← intMod (toMicroseconds a) (toMicroseconds b))
  | _ => pure (.declined {})

/-! ## Comparison, truth and hash -/

/-- The difference of the first fields that differ, from `delta_cmp` in `Modules/_datetimemodule.c`. -/
def difference (a b : Delta) : Int :=
  if a.days - b.days ≠ 0 then a.days - b.days
  else if a.seconds - b.seconds ≠ 0 then a.seconds - b.seconds
  else a.microseconds - b.microseconds

/-- Any comparison, from `delta_richcompare` in `Modules/_datetimemodule.c`. `test` compares the difference with 0. -/
def richCompare (a : Delta) (other : Operand) (test : Int → Bool) : Bool ⊕ PyNotImplemented :=
  match other with
  | .delta b => .inl (test (difference a b))
  | _ => .inr {}

/-- `a == b`, from `delta_richcompare` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__eq__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1, 2, 3), timedelta(1, 2, 3)"])]
def eq (a : Delta) (other : Operand) : Bool ⊕ PyNotImplemented := richCompare a other (· = 0)

/-- `a != b`, from `delta_richcompare` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__ne__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1, 2, 3), timedelta(1, 2, 3)"])]
def ne (a : Delta) (other : Operand) : Bool ⊕ PyNotImplemented := richCompare a other (· ≠ 0)

/-- `a < b`, from `delta_richcompare` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__lt__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1, 2, 3), timedelta(1, 2, 3)"])]
def lt (a : Delta) (other : Operand) : Bool ⊕ PyNotImplemented := richCompare a other (· < 0)

/-- `a <= b`, from `delta_richcompare` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__le__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1, 2, 3), timedelta(1, 2, 3)"])]
def le (a : Delta) (other : Operand) : Bool ⊕ PyNotImplemented := richCompare a other (· ≤ 0)

/-- `a > b`, from `delta_richcompare` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__gt__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1, 2, 3), timedelta(1, 2, 3)"])]
def gt (a : Delta) (other : Operand) : Bool ⊕ PyNotImplemented := richCompare a other (· > 0)

/-- `a >= b`, from `delta_richcompare` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__ge__" (domain := fun a b => a.Valid ∧ b.valid)
  (examples := ["timedelta(1, 2, 3), timedelta(1, 2, 3)"])]
def ge (a : Delta) (other : Operand) : Bool ⊕ PyNotImplemented := richCompare a other (· ≥ 0)

/-- `bool(a)`, from `delta_bool` in `Modules/_datetimemodule.c`. -/
@[model "datetime.timedelta.__bool__" (domain := fun a => a.Valid)
  (examples := ["timedelta(0)", "timedelta(0, 1)", "timedelta(0, 0, 1)"])]
def isTrue (a : Delta) : Bool := a.days != 0 || a.seconds != 0 || a.microseconds != 0

/-- `hash(a)`, from `delta_hash` and `delta_getstate` in `Modules/_datetimemodule.c`. The instance also remembers its
hash, which no caller can see. -/
@[model "datetime.timedelta.__hash__" (domain := fun a => a.Valid)]
def hash (a : Delta) : Int := Assumed.hash (a.days, a.seconds, a.microseconds)

end Models.Timedelta
