import LeanDiff

/-! The positions that a slice selects. -/

open LeanDiff

namespace Models

/-- Counts a negative `index` from the end, and keeps the result from `lower` to `upper`. -/
def clipIndex (length lower upper index : Int) : Int :=
  if index < 0 then max (index + length) lower else min index upper

/-- `slice.indices`, from `slice_indices` and `_PySlice_GetLongIndices` in
`Objects/sliceobject.c`. -/
@[model "slice.indices" (call := "lambda start, stop, step, n: slice(start, stop, step).indices(n)")]
def sliceIndices (start stop step : Option Int) (length : Int) : Py (Int × Int × Int) := do
  if length < 0 then raise "ValueError" "length should not be negative"
  let step := step.getD 1
  if step = 0 then raise "ValueError" "slice step cannot be zero"
  let lower := if step < 0 then -1 else 0
  let upper := length + lower
  let clip := clipIndex length lower upper
  let start := (start.map clip).getD (if step < 0 then upper else lower)
  let stop := (stop.map clip).getD (if step < 0 then lower else upper)
  return (start, stop, step)

end Models
