import Models.Properties.Gregorian
import Models.Properties.Outcomes

/-! `toOrdinal` numbers the days one by one, and the days of the week follow Zeller's congruence. -/

open LeanDiff

namespace Models.Date

private theorem checked_date {year month day : Int} (date : IsDate year month day) (n : Int) :
    (do check year month day; return n) = Except.ok n := by
  rw [check_date date]; rfl

private theorem checked_other {year month day : Int} (other : ¬IsDate year month day) (n : Int) :
    ∃ e, (do check year month day; return n) = Except.error e ∧ e.cls = refusal year month day := by
  obtain ⟨e, raises, cls⟩ := check_other other
  exact ⟨e, by rw [raises]; rfl, cls⟩

private theorem toOrdinal_eq {year month day : Int} (date : IsDate year month day) :
    toOrdinal year month day = .ok (ordinal year month day) := checked_date date _

private theorem ordinal_year (year : Int) : ordinal (year + 1) 1 1 = ordinal year 12 31 + 1 := by
  have step := quotient_step year
  have january : daysBeforeMonth (year + 1) 1 = 0 := by simp [daysBeforeMonth]
  have december : daysBeforeMonth year 12 = 334 + if LeapYear year then 1 else 0 := by
    simp [daysBeforeMonth, isLeap_iff]
  rw [ordinal, ordinal, january, december, daysBeforeYear, daysBeforeYear, Int.add_sub_cancel]
  generalize (if LeapYear year then 1 else 0 : Int) = extra at *
  omega

/-- January 1 of year 1 has the ordinal 1. -/
@[property (promisedBy := "Doc/library/datetime.rst, date.toordinal")]
theorem toOrdinal_first : toOrdinal 1 1 1 = .ok 1 := toOrdinal_eq (by decide)

/-- Within a month, each day's ordinal is one more than the last. -/
@[property (promisedBy := "Doc/library/datetime.rst, date.toordinal")]
theorem toOrdinal_day (year month day : Int) (date : IsDate year month day) :
    ∃ n, toOrdinal year month day = .ok n ∧ toOrdinal year month 1 = .ok (n - (day - 1)) := by
  refine ⟨_, toOrdinal_eq date, (toOrdinal_eq (by unfold IsDate at *; omega)).trans ?_⟩
  congr 1; unfold ordinal; omega

/-- A month starts where the one before it ends. -/
@[property (promisedBy := "Doc/library/datetime.rst, date.toordinal")]
theorem toOrdinal_month (year month : Int) (date : IsDate year month 1) (early : month < 12) :
    ∃ n, toOrdinal year month 1 = .ok n ∧
      toOrdinal year (month + 1) 1 = .ok (n + monthLength year month) := by
  have := monthLength_bounds year (month + 1)
  have := daysBeforeMonth_succ year date.2.2.1 early
  refine ⟨_, toOrdinal_eq date, (toOrdinal_eq (by unfold IsDate at *; omega)).trans ?_⟩
  congr 1; unfold ordinal; omega

/-- January 1 follows December 31. -/
@[property (promisedBy := "Doc/library/datetime.rst, date.toordinal")]
theorem toOrdinal_year (year : Int) (low : 1 ≤ year) (high : year < 9999) :
    ∃ n, toOrdinal year 12 31 = .ok n ∧ toOrdinal (year + 1) 1 1 = .ok (n + 1) := by
  have last : IsDate year 12 31 := by simp [IsDate, monthLength]; omega
  have first : IsDate (year + 1) 1 1 := by simp [IsDate, monthLength]; omega
  exact ⟨ordinal year 12 31, toOrdinal_eq last, by rw [toOrdinal_eq first, ordinal_year]⟩

/-- What is no date raises `ValueError`, or `OverflowError` if a number does not fit a C `int`. -/
@[property]
theorem toOrdinal_other (year month day : Int) (other : ¬IsDate year month day) :
    ∃ e, toOrdinal year month day = .error e ∧ e.cls = refusal year month day :=
  checked_other other _

@[property]
theorem toOrdinal_determined :
    determines% toOrdinal [toOrdinal_first, toOrdinal_day, toOrdinal_month, toOrdinal_year, toOrdinal_other] := by
  intro f first nextDay nextMonth nextYear other year month day
  by_cases date : IsDate year month day
  case neg => exact both_raise (other _ _ _ date) (toOrdinal_other _ _ _ date)
  congr 1
  induction position : (year * 400 + month * 32 + day).toNat using Nat.strongRecOn generalizing year month day with
  | ind n ih =>
    have earlier (y m d : Int) (valid : IsDate y m d) (lt : y * 400 + m * 32 + d < year * 400 + month * 32 + day) :=
      ih _ (by omega) y m d valid rfl
    clear ih position
    by_cases laterDay : 1 < day
    · have := earlier year month 1 (by omega) (by omega)
      obtain ⟨_, _, _⟩ := nextDay year month day date
      obtain ⟨_, _, _⟩ := toOrdinal_day year month day date
      simp_all only [Except.ok.injEq, Int.sub_left_inj]
    obtain rfl : day = 1 := by omega
    by_cases laterMonth : 1 < month
    · have valid : IsDate year (month - 1) 1 := by have := monthLength_bounds year (month - 1); omega
      have := earlier _ _ _ valid (by omega)
      obtain ⟨_, _, _⟩ := nextMonth year (month - 1) valid (by omega)
      obtain ⟨_, _, _⟩ := toOrdinal_month year (month - 1) valid (by omega)
      simp_all only [Except.ok.injEq, Int.sub_add_cancel]
    obtain rfl : month = 1 := by omega
    by_cases laterYear : 1 < year
    · have := earlier (year - 1) 12 31 (by simp [IsDate, monthLength]; omega) (by omega)
      obtain ⟨_, _, _⟩ := nextYear (year - 1) (by omega) (by omega)
      obtain ⟨_, _, _⟩ := toOrdinal_year (year - 1) (by omega) (by omega)
      simp_all only [Except.ok.injEq, Int.sub_add_cancel]
    rw [show year = 1 by omega, first, toOrdinal_first]

/-- The day of the week counts from 0 for Monday. -/
@[property (promisedBy := "Doc/library/datetime.rst, date.weekday")]
theorem weekday_zeller (year month day : Int) (date : IsDate year month day) :
    weekday year month day = .ok (zeller year month day) :=
  dayOfWeek_eq year day date.2.2.1 date.2.2.2.1 ▸ checked_date date _

/-- What is no date raises `ValueError`, or `OverflowError` if a number does not fit a C `int`. -/
@[property]
theorem weekday_other (year month day : Int) (other : ¬IsDate year month day) :
    ∃ e, weekday year month day = .error e ∧ e.cls = refusal year month day :=
  checked_other other _

/-- The ISO day of the week counts from 1 for Monday. -/
@[property (promisedBy := "Doc/library/datetime.rst, date.isoweekday")]
theorem isoWeekday_zeller (year month day : Int) (date : IsDate year month day) :
    isoWeekday year month day = .ok (zeller year month day + 1) :=
  dayOfWeek_eq year day date.2.2.1 date.2.2.2.1 ▸ checked_date date _

/-- What is no date raises `ValueError`, or `OverflowError` if a number does not fit a C `int`. -/
@[property]
theorem isoWeekday_other (year month day : Int) (other : ¬IsDate year month day) :
    ∃ e, isoWeekday year month day = .error e ∧ e.cls = refusal year month day :=
  checked_other other _

end Models.Date
