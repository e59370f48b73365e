version: 1
function: bisect.bisect_left
model: Models.bisectLeft
verdict: accepted
reviewer: review-model-4
model_labelled: true
reason: 'Follows internal_bisect_left in a copy of _bisectmodule.c from before 3.15: a hi of -1, the midpoint that cannot overflow, and the test of item < x. That copy checks lo later and with another message, so I checked on 3.15.1 that a negative lo is refused before hi is converted. bisectLeft_partition is what the docstring promises for a sorted range. bisectLeft_halves repeats the loop, and is needed only for an unsorted range or a hi past the end. The model takes a list of integers and an explicit lo, so it says nothing of key, other sequences or a comparison that raises.'
answers:
  mirror: "yes"
  property: "yes"
  settled: "yes"
at: 2026-12-26T23:56:32.349729066Z
audit: pass
covers: bf25685a31c4f2a5
authors:
  - Leandiff maintainers <maintainers@users.noreply.leandiff.example>
