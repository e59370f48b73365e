import Models.Calendar
import Models.Properties.Gregorian

/-! `isLeap`, `leapDays` and `monthRange` follow the Gregorian calendar, extended without end in both
directions. -/

open LeanDiff

namespace Models.Calendar

open Date (LeapYear monthLength zeller)

/-- Just the leap years give `True`. -/
@[property (promisedBy := "Doc/library/calendar.rst, isleap")]
theorem isLeap_gregorian (year : Int) : isLeap year ↔ LeapYear year := Date.isLeap_iff year

/-- An empty span has no leap years. -/
@[property (promisedBy := "Doc/library/calendar.rst, leapdays")]
theorem leapDays_empty (year : Int) : leapDays year year = 0 := by simp [leapDays]

/-- Taking one more year into the span adds one just if it is a leap year. -/
@[property]
theorem leapDays_succ (first stop : Int) :
    leapDays first (stop + 1) = leapDays first stop + if LeapYear stop then 1 else 0 := by
  have := Date.quotient_step stop
  simp only [leapDays, Int.add_sub_cancel]
  generalize (if LeapYear stop then 1 else 0 : Int) = extra at *
  omega

/-- The counts of adjoining spans add up, so a span that runs backward counts as negative. -/
@[property]
theorem leapDays_add (a b c : Int) : leapDays a b + leapDays b c = leapDays a c := by
  simp only [leapDays]; omega

@[property]
theorem leapDays_determined : determines% leapDays [leapDays_empty, leapDays_succ, leapDays_add] := by
  intro f empty succ add first stop
  have forward (year : Int) (span : Nat) : f year (year + span) = leapDays year (year + span) := by
    induction span with
    | zero => simp [empty, leapDays_empty]
    | succ span ih => rw [Int.natCast_succ, ← Int.add_assoc, succ, leapDays_succ, ih]
  obtain le | le := Int.le_total first stop <;> obtain ⟨span, rfl⟩ := Int.le.dest le
  · exact forward first span
  · have := forward stop span
    have := empty stop ▸ add stop (stop + span) stop
    have := leapDays_empty stop ▸ leapDays_add stop (stop + span) stop
    omega

private theorem zeller_cycle (year cycles month day : Int) :
    zeller (year + 400 * cycles) month day = zeller year month day := by
  have shift (y : Int) : (y + 400 * cycles) / 4 = y / 4 + 100 * cycles ∧
      (y + 400 * cycles) / 100 = y / 100 + 4 * cycles ∧ (y + 400 * cycles) / 400 = y / 400 + cycles := by
    omega
  simp only [zeller]
  split
  · rw [show year + 400 * cycles - 1 = year - 1 + 400 * cycles by omega]
    simp only [shift]; omega
  · simp only [shift]; omega

private theorem anyWeekday_first (year : Int) {month : Int} (low : 1 ≤ month) (high : month ≤ 12) :
    anyWeekday year month 1 = .ok (zeller year month 1) := by
  have near (y : Int) (ok : 1 ≤ y ∧ y ≤ 9999) : Date.weekday y month 1 = .ok (zeller y month 1) := by
    have := Date.monthLength_bounds y month
    rw [Date.weekday, Date.check_date (by unfold Date.IsDate; omega), Date.dayOfWeek_eq y 1 low high]
    rfl
  unfold anyWeekday
  split
  · exact near _ ‹_›
  · rw [near _ (by omega), show 2000 + year % 400 = year + 400 * (5 - year / 400) by omega, zeller_cycle]

/-- A month of any year gives the day of the week on which it starts, and its length. -/
@[property (promisedBy := "Doc/library/calendar.rst, monthrange")]
theorem monthRange_month (year month : Int) (low : 1 ≤ month) (high : month ≤ 12) :
    monthRange year month = .ok (zeller year month 1, monthLength year month) := by
  simp only [monthRange, low, high, anyWeekday_first year low high, isLeap_gregorian]
  rcases Date.month_cases low high with h | h | h | h | h | h | h | h | h | h | h | h <;>
    simp [h, monthLength, Functor.map, Except.map]
  split <;> rfl

/-- Any other number for the month raises `IllegalMonthError`. -/
@[property]
theorem monthRange_other (year month : Int) (other : month < 1 ∨ 12 < month) :
    ∃ e, monthRange year month = .error e ∧ e.cls = "calendar.IllegalMonthError" := by
  simp only [monthRange, show ¬(1 ≤ month ∧ month ≤ 12) by omega]
  exact ⟨_, rfl, rfl⟩

end Models.Calendar
