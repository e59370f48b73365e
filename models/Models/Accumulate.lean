import LeanDiff

/-! Running totals, each computed when it is asked for. -/

open LeanDiff

namespace Models

/-- What `accumulate` remembers. -/
structure AccumulateState where
  /-- The first item, until it has been yielded. -/
  initial : Option Int
  /-- The last item that was yielded. -/
  total : Option Int := none

/-- One step of `accumulate`, from `accumulate_next` in `Modules/itertoolsmodule.c`. -/
def accumulateNext (source : PyIter Int) (func : Option (Int → Int → Py Int)) :
    PyNext AccumulateState Int := do
  let { initial, total } ← get
  if let some initial := initial then
    set (AccumulateState.mk none initial)
    return initial
  let item ← source.pull
  let total ← liftM (m := Py) <| match total, func with
    | none, _ => pure item
    | some total, none => pure (total + item)
    | some total, some func => func total item
  set (AccumulateState.mk none (some total))
  return total

/-- `itertools.accumulate` on integers, from `itertools_accumulate_impl` in
`Modules/itertoolsmodule.c`. -/
@[model "itertools.accumulate"]
def accumulate (iterable : PyIter Int) (func : Option (Int → Int → Py Int) := none)
    (initial : Option Int := none) : PyLazy Int :=
  .ofNext [0] { initial } (accumulateNext iterable func)

end Models
