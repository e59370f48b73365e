/-! The list function of the speed benchmark. -/

/-- The loop of `internal_bisect_left`. -/
def narrow (items : Array Int) (x : Int) (lo hi : Nat) : Nat :=
  if lo < hi then
    let mid := (lo + hi) / 2
    if items.getD mid 0 < x then narrow items x (mid + 1) hi else narrow items x lo mid
  else lo
termination_by hi - lo

/-- `bisect.bisect_left`, from `Modules/_bisectmodule.c`. -/
def bisectLeft (items : Array Int) (x : Int) : Nat :=
  narrow items x 0 items.size
