version: 1
function: calendar.monthrange
model: Models.Calendar.monthRange
verdict: rejected
reviewer: review-model-4
model_labelled: true
reason: 'The branches follow monthrange, _validate_month and weekday in calendar.py of 3.15.1, and both statements hold. But the audit fails on the message: for a month of more than 4,300 digits, such as monthrange(0, 10**4300), CPython raises an IllegalMonthError whose str() raises ValueError, while the model gives a message with all the digits. Leave the message unchecked from that size on, or bound the month in a domain, and say why in the docstring.'
answers:
  mirror: "no"
  property: '-'
  settled: '-'
at: 2026-12-26T23:56:41.704531868Z
audit: fail
covers: 6606e53175e2c414
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
