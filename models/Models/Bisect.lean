import Models.Args

/-! Binary search in a list. -/

open LeanDiff

namespace Models

/-- Halves the range from `lo` up to `hi` until it is empty. The list need not be sorted, and `hi`
may lie past its end. -/
def bisectBetween (a : Array Int) (x : Int) (lo hi : Nat) : Py Nat :=
  if lo < hi then
    let mid := (lo + hi) / 2
    match a[mid]? with
    | none => raise "IndexError" "list index out of range"
    | some item => if item < x then bisectBetween a x (mid + 1) hi else bisectBetween a x lo mid
  else pure lo
termination_by hi - lo

/-- `bisect.bisect_left`, from `internal_bisect_left` in `Modules/_bisectmodule.c`. There -1 stands
for a `hi` of `None`, so a caller's own -1 means the whole list too. A negative `lo` is
refused as it is converted, before `hi` is looked at. -/
@[model "bisect.bisect_left"]
def bisectLeft (a : Array Int) (x lo : Int) (hi : Option Int) : Py Nat := do
  let lo ← asSsize lo
  if lo < 0 then raise "ValueError" "lo cannot be negative"
  let hi ← asIndex (hi.getD (-1))
  bisectBetween a x lo.toNat (if hi = -1 then a.size else hi.toNat)

end Models
