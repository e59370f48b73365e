import Models.Date

/-! Leap years and the shape of a month, for any year. -/

open LeanDiff

namespace Models.Calendar

/-- `calendar.isleap`, from `isleap` in `Lib/calendar.py`. -/
@[model "calendar.isleap"]
def isLeap (year : Int) : Bool := year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)

/-- `calendar.leapdays`, from `leapdays` in `Lib/calendar.py`. -/
@[model "calendar.leapdays"]
def leapDays (first stop : Int) : Int :=
  let multiples (n : Int) := (stop - 1) / n - (first - 1) / n
  multiples 4 - multiples 100 + multiples 400

/-- The day of the week in any year, from `weekday` in `Lib/calendar.py`. A year that `date` refuses
is moved by whole cycles of 400 years. -/
def anyWeekday (year month day : Int) : Py Int :=
  Date.weekday (if 1 ≤ year ∧ year ≤ 9999 then year else 2000 + year % 400) month day

/-- `calendar.monthrange`, from `monthrange` and `_validate_month` in `Lib/calendar.py`. The day of
the week, a `calendar.Day`, is compared as its number. The domain leaves out a month of more than 4,300
digits, whose `IllegalMonthError` has no message: its `str` raises. -/
@[model "calendar.monthrange" (call := "lambda y, m: tuple(map(int, calendar.monthrange(y, m)))")
  (domain := fun _ month => month.natAbs < 10 ^ 4300)]
def monthRange (year month : Int) : Py (Int × Int) := do
  if ¬(1 ≤ month ∧ month ≤ 12) then
    raise "calendar.IllegalMonthError" s!"bad month number {month}; must be 1-12"
  let first ← anyWeekday year month 1
  let days := [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].getD (month - 1).toNat 0
  return (first, days + if month = 2 ∧ isLeap year then 1 else 0)

end Models.Calendar
