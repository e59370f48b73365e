version: 1
function: datetime.date.weekday
model: Models.Date.weekday
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: 'Compared with a copy of _datetimemodule.c from before 3.15: is_leap, the two tables of months, days_before_year, ymd_to_ord, weekday and check_date_args, and with date_weekday in an older one. The three conversions to a C int come first, as in the argument parser of a later copy; the messages are those that the audit compared on 3.15.1. The statement fixes the answer for every date by Zeller''s congruence, which uses neither the ordinal nor the tables, and datetime.rst promises 0 for Monday. Any other three integers get a fixed class of exception, which comes from the constructor in the call.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:31.606122604Z
audit: pass
covers: 30c2c7ea70033d50
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
