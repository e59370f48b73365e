version: 1
function: datetime.date.toordinal
model: Models.Date.toOrdinal
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: 'Compared with a copy of _datetimemodule.c from before 3.15: is_leap, the two tables of months, days_before_year, ymd_to_ord and check_date_args, and with date_toordinal in an older one. The three conversions to a C int come first, as in the argument parser of a later copy; the messages are those that the audit compared on 3.15.1. The first day and the steps by day, month and year fix the ordinal of every date, by month lengths that are defined apart from the tables, and datetime.rst promises that numbering. Any other three integers get a fixed class of exception, which comes from the constructor in the call.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:31.158843024Z
audit: pass
covers: 237e0f5eb1a88d9e
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
