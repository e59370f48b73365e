import Models.Args

/-! The length of a range, and the search for an `int` in it. -/

open LeanDiff

namespace Models.Range

/-- Refuses a step of zero, from `validate_step` in `Objects/rangeobject.c`. -/
def validateStep (step : Int) : Py Unit :=
  if step = 0 then raise "ValueError" "range() arg 3 must not be zero" else pure ()

/-- How many items a range has, from `compute_range_length` in `Objects/rangeobject.c`. The fast
path for bounds that fit a C `long` is left out. -/
def itemCount (start stop step : Int) : Int :=
  let (low, high, stride) := if step > 0 then (start, stop, step) else (stop, start, -step)
  if low ≥ high then 0 else (high - low - 1) / stride + 1

/-- Whether `x` is an item, from `range_contains_long` in `Objects/rangeobject.c`. -/
def hasItem (start stop step x : Int) : Bool :=
  let between : Bool := if step > 0 then start ≤ x && x < stop else x ≤ start && stop < x
  between && (x - start).fmod step == 0

/-- `range.__len__`, from `range_length` in `Objects/rangeobject.c`. -/
@[model "range.__len__" (call := "lambda start, stop, step: range(start, stop, step).__len__()")]
def length (start stop step : Int) : Py Int := do
  validateStep step
  asSsize (itemCount start stop step)

/-- `range.__contains__` of an `int`, from `range_contains` in `Objects/rangeobject.c`. -/
@[model "range.__contains__"
  (call := "lambda start, stop, step, x: range(start, stop, step).__contains__(x)")
  (examples := ["1, 20, 3, 7", "20, 1, -3, 14"])]
def contains (start stop step x : Int) : Py Bool := do
  validateStep step
  return hasItem start stop step x

/-- `range.index` of an `int`, from `range_index` in `Objects/rangeobject.c`. The fast path for a
step of 1 is left out. -/
@[model "range.index" (call := "lambda start, stop, step, x: range(start, stop, step).index(x)")
  (examples := ["1, 20, 3, 7", "20, 1, -3, 14"])]
def index (start stop step x : Int) : Py Int := do
  validateStep step
  if hasItem start stop step x then return (x - start).fdiv step
  raise "ValueError" "range.index(x): x not in range"

end Models.Range
