import Models.Args

/-! The iterators of `itertools` that need not end. -/

open LeanDiff

namespace Models

variable {α : Type}

/-- One step of `count`, from `count_next` and `count_nextlong` in `Modules/itertoolsmodule.c`. The
state is a C integer, and the `int` that takes over once that is `sys.maxsize`. -/
def countNext (step : Int) : PyNext (Int × Option Int) Int := do
  let (fast, slow) ← get
  if fast = maxsize then
    let item := slow.getD maxsize
    set (fast, some (item + step))
    return item
  set (fast + 1, slow)
  return fast

/-- `itertools.count` on integers, from `itertools_count_impl` in `Modules/itertoolsmodule.c`. -/
@[model "itertools.count"]
def count (start : Int := 0) (step : Int := 1) : PyLazy Int :=
  let state := if fitsSsize start ∧ step = 1 then (start, none) else ((maxsize : Int), some start)
  .ofNext [] state (countNext step)

/-- One step of `repeat`, from `repeat_next` in `Modules/itertoolsmodule.c`. The state is how many
items are left, or -1 for no end. -/
def repeatNext (object : α) : PyNext Int α := do
  let left ← get
  if left = 0 then throw .stop
  if left > 0 then set (left - 1)
  return object

/-- `itertools.repeat`, from `repeat_new` in `Modules/itertoolsmodule.c`. -/
@[model "itertools.repeat"]
def repeated (object : α) (times : PyOptional Int) : Py (PyLazy α) := do
  let .given times := times | return .ofNext [] (-1) (repeatNext object)
  let times ← asSsize times
  return .ofNext [] (if times < 0 then 0 else times) (repeatNext object)

/-- What `cycle` remembers. -/
structure CycleState (α : Type) where
  /-- The items that the source has given. -/
  saved : List α := []
  /-- The place of the next of those. It is `none` until the source has ended. -/
  index : Option Nat := none

/-- One step of `cycle`, from `cycle_next` in `Modules/itertoolsmodule.c`. -/
def cycleNext (source : PyIter α) : PyNext (CycleState α) α := do
  let { saved, index } ← get
  let replay (index : Nat) : PyNext (CycleState α) α := do
    set (CycleState.mk saved (some (if index + 1 < saved.length then index + 1 else 0)))
    let some item := saved[index]? | throw .stop
    return item
  if let some index := index then
    replay index
  else
    try
      let item ← source.pull
      set (CycleState.mk (saved ++ [item]) none)
      pure item
    catch error =>
      if error.cls = "StopIteration" then replay 0 else throw error

/-- `itertools.cycle`, from `itertools_cycle_impl` in `Modules/itertoolsmodule.c`. -/
@[model "itertools.cycle"]
def cycle (iterable : PyIter α) : PyLazy α := .ofNext [0] {} (cycleNext iterable)

end Models
