import LeanDiff
open LeanDiff

namespace CheckOutput.Copy1

def isBlank (s : List Char) : Bool :=
  s.all fun c => c == ' ' || (9 ≤ c.toNat && c.toNat ≤ 13) || (28 ≤ c.toNat && c.toNat ≤ 31)

/-- From `OutputChecker.check_output` in `Lib/doctest.py`, for ASCII text and no option flags. -/
@[model "doctest.OutputChecker.check_output"
  (call := "lambda want, got: doctest.OutputChecker().check_output(want, got, 0)")
  (domain := fun want got => (want ++ got).toList.all (·.toNat < 128))]
def checkOutput (want got : String) : Bool :=
  let wanted := (want.splitOn "\n").map fun line =>
    if line.startsWith "<BLANKLINE>" && isBlank (line.toList.drop 11) then "" else line
  let given := (got.splitOn "\n").map fun line => if isBlank line.toList then "" else line
  got == want || given == wanted

end CheckOutput.Copy1

namespace CheckOutput.Copy2

def isBlank (s : List Char) : Bool :=
  s.all fun c => c == ' ' || (9 ≤ c.toNat && c.toNat ≤ 13) || (28 ≤ c.toNat && c.toNat ≤ 31)

/-- From `OutputChecker.check_output` in `Lib/doctest.py`, for ASCII text and no option flags. -/
@[model "doctest.OutputChecker.check_output"
  (call := "lambda want, got: doctest.OutputChecker().check_output(want, got, 0)")
  (domain := fun want got => (want ++ got).toList.all (·.toNat < 128))]
def checkOutput (want got : String) : Bool :=
  let wanted := want.splitOn "\n"
  let given := (got.splitOn "\n").map fun line => if isBlank line.toList then "" else line
  got == want || [("True\n", "1\n"), ("False\n", "0\n")].contains (got, want) || given == wanted

end CheckOutput.Copy2
