import Models.Args

/-! The ordinal and the day of the week of a date. -/

open LeanDiff

namespace Models.Date

/-- Whether February has 29 days, from `is_leap` in `Modules/_datetimemodule.c`. -/
def isLeap (year : Int) : Bool := year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)

/-- The length of a month, from `days_in_month` in `Modules/_datetimemodule.c`. -/
def daysInMonth (year month : Int) : Int :=
  if month = 2 ∧ isLeap year then 29
  else [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].getD (month - 1).toNat 0

/-- The days in the earlier months of a year, from `days_before_month` in
`Modules/_datetimemodule.c`. -/
def daysBeforeMonth (year month : Int) : Int :=
  [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334].getD (month - 1).toNat 0 +
    if month > 2 ∧ isLeap year then 1 else 0

/-- The days in all earlier years, from `days_before_year` in `Modules/_datetimemodule.c`. -/
def daysBeforeYear (year : Int) : Int :=
  let past := year - 1
  past * 365 + past / 4 - past / 100 + past / 400

/-- The number of a day, from `ymd_to_ord` in `Modules/_datetimemodule.c`. -/
def ordinal (year month day : Int) : Int := daysBeforeYear year + daysBeforeMonth year month + day

/-- The day of the week, with 0 for Monday, from `weekday` in `Modules/_datetimemodule.c`. -/
def dayOfWeek (year month day : Int) : Int := (ordinal year month day + 6) % 7

/-- What `date(year, month, day)` refuses, from `datetime_date_impl` and `check_date_args` in
`Modules/_datetimemodule.c`. -/
def check (year month day : Int) : Py Unit := do
  let year ← asCInt year
  let month ← asCInt month
  let day ← asCInt day
  if year < 1 ∨ year > 9999 then raise "ValueError" s!"year must be in 1..9999, not {year}"
  else if month < 1 ∨ month > 12 then raise "ValueError" s!"month must be in 1..12, not {month}"
  else if day < 1 ∨ day > daysInMonth year month then
    raise "ValueError"
      s!"day {day} must be in range 1..{daysInMonth year month} for month {month} in year {year}"

/-- `date.toordinal`, from `date_toordinal` in `Modules/_datetimemodule.c`. -/
@[model "datetime.date.toordinal" (call := "lambda y, m, d: datetime.date(y, m, d).toordinal()")
  (examples := ["2002, 3, 11", "2000, 2, 29", "1900, 2, 28", "2024, 12, 31"])]
def toOrdinal (year month day : Int) : Py Int := do
  check year month day
  return ordinal year month day

/-- `date.weekday`, from `date_weekday` in `Modules/_datetimemodule.c`. -/
@[model "datetime.date.weekday" (call := "lambda y, m, d: datetime.date(y, m, d).weekday()")
  (examples := ["2002, 12, 4", "2000, 2, 29", "1900, 2, 28"])]
def weekday (year month day : Int) : Py Int := do
  check year month day
  return dayOfWeek year month day

/-- `date.isoweekday`, from `date_isoweekday` in `Modules/_datetimemodule.c`. -/
@[model "datetime.date.isoweekday" (call := "lambda y, m, d: datetime.date(y, m, d).isoweekday()")
  (examples := ["2002, 12, 4", "2000, 2, 29", "1900, 2, 28"])]
def isoWeekday (year month day : Int) : Py Int := do
  check year month day
  return dayOfWeek year month day + 1

end Models.Date
