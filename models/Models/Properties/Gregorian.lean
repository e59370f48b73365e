import Models.Date

/-! The rules of the Gregorian calendar, and how the tables of `Models.Date` follow them. -/

open LeanDiff

namespace Models.Date

/-- Every fourth year is a leap year, but of the centuries only every fourth. -/
abbrev LeapYear (year : Int) : Prop := 400 ∣ year ∨ (4 ∣ year ∧ ¬100 ∣ year)

/-- April, June, September and November have 30 days, and all the rest but February have 31. -/
def monthLength (year month : Int) : Int :=
  if month = 2 then if LeapYear year then 29 else 28
  else if month = 4 ∨ month = 6 ∨ month = 9 ∨ month = 11 then 30 else 31

/-- Zeller's congruence for the day of the week, with 0 for Monday. It counts January and February
as months 13 and 14 of the year before. -/
def zeller (year month day : Int) : Int :=
  let y := if month < 3 then year - 1 else year
  let m := if month < 3 then month + 12 else month
  (day + 13 * (m + 1) / 5 + y + y / 4 - y / 100 + y / 400 + 5) % 7

/-- The calendar has this day, from `MINYEAR` to `MAXYEAR`. -/
abbrev IsDate (year month day : Int) : Prop :=
  1 ≤ year ∧ year ≤ 9999 ∧ 1 ≤ month ∧ month ≤ 12 ∧ 1 ≤ day ∧ day ≤ monthLength year month

/-- The class of the exception for three numbers that are no date. -/
def refusal (year month day : Int) : String :=
  if ∀ n ∈ [year, month, day], -2 ^ 31 ≤ n ∧ n < 2 ^ 31 then "ValueError" else "OverflowError"

theorem isLeap_iff (year : Int) : isLeap year ↔ LeapYear year := by
  simp [isLeap, LeapYear]; omega

theorem month_cases {m : Int} (low : 1 ≤ m) (high : m ≤ 12) :
    m = 1 ∨ m = 2 ∨ m = 3 ∨ m = 4 ∨ m = 5 ∨ m = 6 ∨ m = 7 ∨ m = 8 ∨ m = 9 ∨ m = 10 ∨ m = 11 ∨ m = 12 := by
  omega

theorem monthLength_bounds (year month : Int) :
    28 ≤ monthLength year month ∧ monthLength year month ≤ 31 := by
  unfold monthLength; split <;> split <;> omega

theorem daysInMonth_eq (year : Int) {month : Int} (low : 1 ≤ month) (high : month ≤ 12) :
    daysInMonth year month = monthLength year month := by
  rcases month_cases low high with h | h | h | h | h | h | h | h | h | h | h | h <;>
    simp [h, daysInMonth, monthLength, isLeap_iff]

theorem daysBeforeMonth_succ (year : Int) {month : Int} (low : 1 ≤ month) (high : month < 12) :
    daysBeforeMonth year (month + 1) = daysBeforeMonth year month + monthLength year month := by
  rcases month_cases low (by omega) with h | h | h | h | h | h | h | h | h | h | h | h <;>
    by_cases leap : LeapYear year <;> simp [h, daysBeforeMonth, monthLength, isLeap_iff, leap] at high ⊢

theorem quotient_step (year : Int) :
    year / 4 - year / 100 + year / 400 =
      (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400 + if LeapYear year then 1 else 0 := by
  split <;> unfold LeapYear at * <;> omega

theorem dayOfWeek_eq (year day : Int) {month : Int} (low : 1 ≤ month) (high : month ≤ 12) :
    dayOfWeek year month day = zeller year month day := by
  have step := quotient_step year
  rcases month_cases low high with h | h | h | h | h | h | h | h | h | h | h | h <;>
    simp only [h, dayOfWeek, ordinal, daysBeforeYear, daysBeforeMonth, zeller, isLeap_iff,
      Int.reduceLT, Int.reduceGT, Int.reduceSub, Int.reduceAdd, Int.reduceMul, Int.reduceDiv,
      Int.reduceToNat, if_true, if_false, true_and, false_and, List.getD_cons_succ,
      List.getD_cons_zero] <;>
    generalize (if LeapYear year then 1 else 0 : Int) = extra at * <;> omega

theorem check_date {year month day : Int} (date : IsDate year month day) :
    check year month day = .ok () := by
  have := monthLength_bounds year month
  have fits (n : Int) (low : 1 ≤ n) (high : n ≤ 9999) : asCInt n = .ok n := if_pos (by omega)
  obtain ⟨_, _, low, high, _, _⟩ := date
  simp only [check, fits year (by omega) (by omega), fits month low (by omega),
    fits day (by omega) (by omega), bind, Except.bind, daysInMonth_eq year low high]
  rw [if_neg (by omega), if_neg (by omega), if_neg (by omega)]
  rfl

theorem check_other {year month day : Int} (other : ¬IsDate year month day) :
    ∃ e, check year month day = .error e ∧ e.cls = refusal year month day := by
  simp only [check, asCInt, refusal, List.forall_mem_cons]
  by_cases y : -2 ^ 31 ≤ year ∧ year < 2 ^ 31
  case neg => rw [if_neg y]; exact ⟨_, rfl, (if_neg fun h => y h.1).symm⟩
  by_cases m : -2 ^ 31 ≤ month ∧ month < 2 ^ 31
  case neg => rw [if_pos y, if_neg m]; exact ⟨_, rfl, (if_neg fun h => m h.2.1).symm⟩
  by_cases d : -2 ^ 31 ≤ day ∧ day < 2 ^ 31
  case neg => rw [if_pos y, if_pos m, if_neg d]; exact ⟨_, rfl, (if_neg fun h => d h.2.2.1).symm⟩
  rw [if_pos y, if_pos m, if_pos d, if_pos ⟨y, m, d, nofun⟩]
  simp only [pure_bind]
  split
  · exact ⟨_, rfl, rfl⟩
  split
  · exact ⟨_, rfl, rfl⟩
  rw [daysInMonth_eq year (by omega) (by omega), if_pos (by unfold IsDate at other; omega)]
  exact ⟨_, rfl, rfl⟩

end Models.Date
