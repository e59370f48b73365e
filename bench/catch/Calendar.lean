import LeanDiff

/-! Arithmetic in the proleptic Gregorian calendar. -/

open LeanDiff

namespace Catch

/-- `isleap` in `Lib/calendar.py`. -/
def isLeap (year : Int) : Bool := year % 4 = 0 && (year % 100 ≠ 0 || year % 400 = 0)

/-- The length of a month from 1 to 12. -/
def daysInMonth (year : Int) : (month : Nat) → Nat
  | 2 => if isLeap year then 29 else 28
  | 4 | 6 | 9 | 11 => 30
  | _ => 31

/-- The number of a day, where 1 January of year 1 is 1. This is `ymd_to_ord` in
`Modules/_datetimemodule.c`. -/
def ordinal (year : Int) (month day : Nat) : Int :=
  let past := year - 1
  let beforeYear := 365 * past + past / 4 - past / 100 + past / 400
  let beforeMonth := ((List.range' 1 (month - 1)).map (daysInMonth year)).sum
  beforeYear + beforeMonth + day

/-- `calendar.monthrange`, from `monthrange` and `weekday` in `Lib/calendar.py`, with the weekday
as a plain integer. The message goes unchecked for a month too long for `repr`. -/
@[model "calendar.monthrange"
  (call := "lambda year, month: tuple(map(int, calendar.monthrange(year, month)))")]
def monthrange (year month : Int) : Py (Int × Nat) := do
  if month < 1 ∨ month > 12 then
    if month.natAbs ≥ 10 ^ 4300 then raiseAny "IllegalMonthError"
    else raise "IllegalMonthError" s!"bad month number {month}; must be 1-12"
  let likeYear := if 1 ≤ year ∧ year ≤ 9999 then year else 2000 + year % 400
  return ((ordinal likeYear month.toNat 1 + 6) % 7, daysInMonth year month.toNat)

end Catch
