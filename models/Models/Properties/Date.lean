import Models.Properties.Gregorian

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
