import LeanDiff
open LeanDiff

@[model "operator.mod"]
def pyMod (a b : Int) : Py Int := do
  if b = 0 then raise "ZeroDivisionError" "division by zero"
  return a.tmod b
