import LeanDiff

/-! A function that takes a callback. -/

open LeanDiff

namespace Models

/-- `functools.reduce`, from `_functools_reduce_impl` in `Modules/_functoolsmodule.c`. -/
@[model "functools.reduce"]
def reduce (function : Int → Int → Py Int) (items : List Int) (initial : PyOptional Int) : Py Int :=
  match initial, items with
  | .given first, rest | .omitted, first :: rest => rest.foldlM function first
  | .omitted, [] => raise "TypeError" "reduce() of empty iterable with no initial value"

end Models
