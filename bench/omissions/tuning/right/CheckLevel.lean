import LeanDiff
open LeanDiff

namespace CheckLevel.Right

def levels : List (String × Int) :=
  [("CRITICAL", 50), ("FATAL", 50), ("ERROR", 40), ("WARNING", 30), ("WARN", 30), ("INFO", 20), ("DEBUG", 10),
   ("NOTSET", 0)]

/-- From `_checkLevel` in `Lib/logging/__init__.py`. -/
@[model "logging._checkLevel" (examples := ["'FATAL'"])]
def checkLevel (level : Int ⊕ String) : Py Int :=
  match level with
  | .inl n => pure n
  | .inr name =>
    match levels.lookup name with
    | some n => pure n
    | none => raiseAny "ValueError"

end CheckLevel.Right
