/-! The integer function of the speed benchmark. -/

/-- Newton's iteration from above. -/
def descend (n : Nat) : (fuel guess : Nat) → Nat
  | 0, guess => guess
  | fuel + 1, guess =>
    let next := (guess + n / guess) / 2
    if next < guess then descend n fuel next else guess

/-- `math.isqrt`, from `math_isqrt` in `Modules/mathmodule.c`. The error is a `ValueError`. -/
def isqrt (n : Int) : Except String Int :=
  if n < 0 then .error "isqrt() argument must be nonnegative"
  else if n = 0 then .ok 0
  else .ok (descend n.toNat 64 (1 <<< (n.toNat.log2 / 2 + 1)))
