import Models.Args

/-! What the documentation of `itertools` promises. -/

open LeanDiff

namespace Models

/-- An argument of `islice`: `None`, or an integer from 0 to `sys.maxsize`. -/
abbrev IsliceArg := Option (Fin (maxsize + 1))

/-- `itertools.islice` takes the items that `items[start:stop:step]` takes, as
`Doc/library/itertools.rst` says. The code held to this is `islice_next` in
`Modules/itertoolsmodule.c`. -/
@[model "itertools.islice"
  (call := "lambda items, start, stop, step: list(itertools.islice(items, start, stop, step))")
  (promisedBy := "Doc/library/itertools.rst, islice")]
def islice (items : List Int) (start stop step : IsliceArg) : Py (List Int) := do
  let start := start.elim 0 Fin.val
  let stop := stop.elim items.length Fin.val
  let step := step.elim 1 Fin.val
  if step = 0 then raise "ValueError" "Step for islice() must be a positive integer or None."
  return items.zipIdx.filterMap fun (item, i) =>
    if start ≤ i ∧ i < stop ∧ (i - start) % step = 0 then some item else none

end Models
