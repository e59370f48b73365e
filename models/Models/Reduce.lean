import LeanDiff

/-! A function that takes a callback. -/

open LeanDiff

namespace Models

/-- `functools.reduce`, from `_functools_reduce_impl` in `Modules/_functoolsmodule.c`. -/
@[model "functools.reduce"]
def reduce {α : Type} (function : α → α → Py α) (items : List α) (initial : PyOptional α) : Py α :=
  match initial, items with
  | .given first, rest | .omitted, first :: rest => rest.foldlM function first
  | .omitted, [] => raise "TypeError" "reduce() of empty iterable with no initial value"

end Models
