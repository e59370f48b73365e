version: 1
function: datetime.date.isoweekday
model: Models.Date.isoWeekday
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: 'Compared with a copy of _datetimemodule.c from before 3.15: is_leap, the two tables of months, days_before_year, ymd_to_ord, weekday and check_date_args, and with date_isoweekday in an older one, which adds 1 to weekday. The three conversions to a C int come first, as in the argument parser of a later copy; the messages are those that the audit compared on 3.15.1. The statement fixes the answer for every date by Zeller''s congruence, and datetime.rst promises 1 for Monday and 7 for Sunday. Any other three integers get a fixed class of exception, which comes from the constructor in the call.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:32.024988446Z
audit: pass
covers: badf145815353864
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
