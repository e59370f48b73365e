import Models.Division
import Models.Float

/-!
The arithmetic, comparison and hash of `fractions.Fraction`.

The other operand is a `Fraction`, an `int`, a `float`, a `complex` or `None`, which stands for all that an operator
refuses. Left out are subclasses, such as `bool`, and other classes that are registered with `numbers`. Arithmetic with
a `float` or a `complex` is handed to that class, so it is assumed. Comparison with one is exact, and is copied.
-/

open LeanDiff

namespace Models.Fraction

@[pyclass "complex"] structure Complex where (real imag : Float)

/-- The other operand. -/
inductive Operand | fraction (q : Rat) | int (n : Int) | float (x : Float) | complex (z : Complex) | none
  deriving PyUnion

/-- What an arithmetic operator returns. -/
inductive Answer
  | fraction (q : Rat) | int (n : Int) | float (x : Float) | complex (z : Complex) | declined (_ : PyNotImplemented)
  deriving PyUnion, Inhabited

/-- `float(a)`, which raises `OverflowError` if `a` is too large. -/
@[cpython "float"] opaque toFloat : Rat → Py Float

@[cpython "operator.add"] opaque floatAdd : Float → Operand → Py Answer
@[cpython "operator.sub"] opaque floatSub : Float → Operand → Py Answer
@[cpython "operator.mul"] opaque floatMul : Float → Operand → Py Answer
@[cpython "operator.truediv"] opaque floatDiv : Float → Operand → Py Answer
@[cpython "operator.floordiv"] opaque floatFloorDiv : Float → Operand → Py Answer
@[cpython "operator.mod"] opaque floatMod : Float → Operand → Py Answer

/-- A fraction with just these fields, from `Fraction._from_coprime_ints` in `Lib/fractions.py`. That trusts its caller
for lowest terms and a positive denominator. No `Rat` has other fields, so they are undefined here, and the statements
prove that no operator passes them. -/
def fromCoprime (n d : Int) : Py Rat :=
  if lowest : 0 < d ∧ n.natAbs.Coprime d.natAbs then pure ⟨n, d.natAbs, by omega, lowest.2⟩ else throw PyErr.undefined

/-! ## Arithmetic -/

/-- An operator on any operand, from `Fraction._operator_fallbacks.<locals>.forward` in `Lib/fractions.py`. -/
def forward (exact : Rat → Rat → Py Answer) (fallback : Float → Operand → Py Answer) (handleComplex : Bool)
    (a : Rat) (b : Operand) : Py Answer :=
  match b with
  | .fraction q => exact a q
  | .int n => exact a n
  | .float _ => do fallback (← toFloat a) b
  | .complex _ => if handleComplex then do fallback (← toFloat a) b else pure (.declined {})
  | .none => pure (.declined {})

/-- The sum of two fractions, from `Fraction._add` in `Lib/fractions.py`. -/
def exactAdd (a b : Rat) : Py Rat :=
  let g := a.den.gcd b.den
  if g = 1 then fromCoprime (a.num * b.den + a.den * b.num) (a.den * b.den : Nat)
  else
    let s := a.den / g
    let t := a.num * (b.den / g : Nat) + b.num * s
    let g2 := t.natAbs.gcd g
    if g2 = 1 then fromCoprime t (s * b.den : Nat) else fromCoprime (t / g2) (s * (b.den / g2) : Nat)

/-- The difference of two fractions, from `Fraction._sub` in `Lib/fractions.py`. -/
def exactSub (a b : Rat) : Py Rat :=
  let g := a.den.gcd b.den
  if g = 1 then fromCoprime (a.num * b.den - a.den * b.num) (a.den * b.den : Nat)
  else
    let s := a.den / g
    let t := a.num * (b.den / g : Nat) - b.num * s
    let g2 := t.natAbs.gcd g
    if g2 = 1 then fromCoprime t (s * b.den : Nat) else fromCoprime (t / g2) (s * (b.den / g2) : Nat)

/-- Divides two numbers by their common factor, as a product and a quotient each do twice. -/
def cancel (x y : Int) : Int × Int :=
  let g := x.gcd y
  if g > 1 then (x / g, y / g) else (x, y)

/-- The product of two fractions, from `Fraction._mul` in `Lib/fractions.py`. -/
def exactMul (a b : Rat) : Py Rat :=
  let (na, db) := cancel a.num b.den
  let (nb, da) := cancel b.num a.den
  fromCoprime (na * nb) (db * da)

/-- The quotient of two fractions, from `Fraction._div` in `Lib/fractions.py`. -/
def exactDiv (a b : Rat) : Py Rat :=
  if b.num = 0 then raise "ZeroDivisionError" s!"Fraction({b.den}, 0)"
  else
    let (na, nb) := cancel a.num b.num
    let (db, da) := cancel b.den a.den
    if nb * da < 0 then fromCoprime (-(na * db)) (-(nb * da)) else fromCoprime (na * db) (nb * da)

/-- The whole part of a quotient, from `Fraction._floordiv` in `Lib/fractions.py`. -/
def exactFloorDiv (a b : Rat) : Py Int := intFloorDiv (a.num * b.den) (a.den * b.num)

/-- What that leaves over, from `Fraction._mod` in `Lib/fractions.py`. `mkRat` reduces a pair, as `Fraction` does. -/
def exactMod (a b : Rat) : Py Rat := do
  let rest ← intMod (a.num * b.den) (b.num * a.den)
  return mkRat rest (a.den * b.den)

/-- `a + b`, from `Fraction._add` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__add__" (examples := ["Fraction(1, 6), Fraction(1, 10)"])]
def add (a : Rat) (b : Operand) : Py Answer := forward (.fraction <$> exactAdd · ·) floatAdd true a b

/-- `a - b`, from `Fraction._sub` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__sub__" (examples := ["Fraction(1, 6), Fraction(1, 10)"])]
def sub (a : Rat) (b : Operand) : Py Answer := forward (.fraction <$> exactSub · ·) floatSub true a b

/-- `a * b`, from `Fraction._mul` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__mul__" (examples := ["Fraction(4, 9), Fraction(3, 10)"])]
def mul (a : Rat) (b : Operand) : Py Answer := forward (.fraction <$> exactMul · ·) floatMul true a b

/-- `a / b`, from `Fraction._div` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__truediv__" (examples := ["Fraction(4, 9), Fraction(-10, 3)"])]
def div (a : Rat) (b : Operand) : Py Answer := forward (.fraction <$> exactDiv · ·) floatDiv true a b

/-- `a // b`, from `Fraction._floordiv` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__floordiv__"]
def floorDiv (a : Rat) (b : Operand) : Py Answer := forward (.int <$> exactFloorDiv · ·) floatFloorDiv false a b

/-- `a % b`, from `Fraction._mod` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__mod__"]
def mod (a : Rat) (b : Operand) : Py Answer := forward (.fraction <$> exactMod · ·) floatMod false a b

/-- `+a`, from `Fraction.__pos__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__pos__"]
def pos (a : Rat) : Py Rat := fromCoprime a.num a.den

/-- `-a`, from `Fraction.__neg__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__neg__"]
def neg (a : Rat) : Py Rat := fromCoprime (-a.num) a.den

/-- `abs(a)`, from `Fraction.__abs__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__abs__"]
def abs (a : Rat) : Py Rat := fromCoprime a.num.natAbs a.den

/-! ## Comparison and truth -/

/-- What `Fraction.from_float` does with a `float`. -/
def fromFloat (x : Float) : Py Rat := do
  let (n, d) ← asIntegerRatio x
  fromCoprime n d

/-- The part of `==` for two rationals. -/
def sameFields (a b : Rat) : Bool := a.num == b.num && a.den == b.den

/-- The part of `==` for a `float`. -/
def equalsFloat (a : Rat) (x : Float) : Py Bool :=
  if x.isNaN ∨ x.isInf then pure (0.0 == x) else sameFields a <$> fromFloat x

/-- `a == b`, from `Fraction.__eq__` in `Lib/fractions.py`. A `float` is its own real part. -/
@[model "fractions.Fraction.__eq__"
  (examples := ["Fraction(1, 3), Fraction(1, 3)", "Fraction(3, 4), 0.75", "Fraction(1, 2), complex(0.5, 0)"])]
def eq (a : Rat) (b : Operand) : Py (Bool ⊕ PyNotImplemented) :=
  match b with
  | .int n => pure (.inl (a.num == n && a.den == 1))
  | .fraction q => pure (.inl (sameFields a q))
  | .complex z => if z.imag == 0 then .inl <$> equalsFloat a z.real else pure (.inr {})
  | .float x => .inl <$> equalsFloat a x
  | .none => pure (.inr {})

/-- Any ordering, from `Fraction._richcmp` in `Lib/fractions.py`. Its `op` is `onInts` and `onFloats` here. On two
fractions, `op` comes back to the branch for a rational. -/
def richCompare (onInts : Int → Int → Bool) (onFloats : Float → Float → Bool) (a : Rat) (b : Operand) :
    Py (Bool ⊕ PyNotImplemented) :=
  let withRational (q : Rat) := .inl (onInts (a.num * q.den) (a.den * q.num))
  match b with
  | .fraction q => pure (withRational q)
  | .int n => pure (withRational n)
  | .float x => if x.isNaN ∨ x.isInf then pure (.inl (onFloats 0.0 x)) else withRational <$> fromFloat x
  | _ => pure (.inr {})

/-- `a < b`, from `Fraction.__lt__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__lt__" (examples := ["Fraction(1, 3), Fraction(1, 3)", "Fraction(3, 4), 0.75"])]
def lt (a : Rat) (b : Operand) : Py (Bool ⊕ PyNotImplemented) := richCompare (· < ·) (· < ·) a b

/-- `a <= b`, from `Fraction.__le__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__le__" (examples := ["Fraction(1, 3), Fraction(1, 3)", "Fraction(3, 4), 0.75"])]
def le (a : Rat) (b : Operand) : Py (Bool ⊕ PyNotImplemented) := richCompare (· ≤ ·) (· ≤ ·) a b

/-- `a > b`, from `Fraction.__gt__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__gt__" (examples := ["Fraction(1, 3), Fraction(1, 3)", "Fraction(3, 4), 0.75"])]
def gt (a : Rat) (b : Operand) : Py (Bool ⊕ PyNotImplemented) := richCompare (· > ·) (· > ·) a b

/-- `a >= b`, from `Fraction.__ge__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__ge__" (examples := ["Fraction(1, 3), Fraction(1, 3)", "Fraction(3, 4), 0.75"])]
def ge (a : Rat) (b : Operand) : Py (Bool ⊕ PyNotImplemented) := richCompare (· ≥ ·) (· ≥ ·) a b

/-- `bool(a)`, from `Fraction.__bool__` in `Lib/fractions.py`. -/
@[model "fractions.Fraction.__bool__"]
def isTrue (a : Rat) : Bool := a.num != 0

/-! ## Hash -/

/-- `sys.hash_info.modulus` on a 64-bit build, which is the prime `2 ^ 61 - 1`. -/
def modulus : Nat := 2305843009213693951

/-- Euclid's algorithm, from `long_invmod` in `Objects/longobject.c`. From `b = 1` and `c = 0` it gives the greatest
common divisor, and what `a` must be multiplied by to be that, modulo `n`. -/
def euclid (a n : Nat) (b c : Int) : Nat × Int :=
  if n = 0 then (a, b) else euclid n (a % n) c (b - (a / n : Nat) * c)
termination_by n
decreasing_by exact Nat.mod_lt _ (by omega)

/-- `pow(d, -1, modulus)`, or `none` where that raises `ValueError`. -/
def inverse (d : Nat) : Option Int :=
  let (divisor, factor) := euclid d modulus 1 0
  if divisor = 1 then some (factor % modulus) else none

/-- `hash(a)`, from `Fraction.__hash__` and `_hash_algorithm` in `Lib/fractions.py`. The hash of an `int` that is not
negative is its remainder by the modulus. -/
@[model "fractions.Fraction.__hash__"
  (examples := ["Fraction(1, 2**61 - 1)", "Fraction(-3, 2**62 - 2)", "Fraction(-1, 2**61)", "Fraction(2**61 - 1, 2)"])]
def hash (a : Rat) : Int :=
  let magnitude : Int :=
    match inverse a.den with
    | none => 314159
    | some factor => (a.num.natAbs % modulus * factor) % modulus
  let result := if a.num ≥ 0 then magnitude else -magnitude
  if result = -1 then -2 else result

end Models.Fraction
