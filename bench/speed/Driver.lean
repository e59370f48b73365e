import Lean.Data.Json
import Speed.Integer
import Speed.List
import Speed.Text

/-! The baseline's Lean side: it reads a case as a line of JSON, and writes its outcome as one. -/

open Lean

/-- The outcome of one case. -/
def answer (case : Json) : Except String Json := do
  let ok (result : Json) := Json.mkObj [("ok", result)]
  let args ← case.getObjVal? "args"
  let (first, second) := (args.getArrVal? 0, args.getArrVal? 1)
  match ← case.getObjValAs? String "fn" with
  | "isqrt" =>
    match isqrt (← first >>= fromJson?) with
    | .ok root => return ok (toJson root)
    | .error message => return .mkObj [("exc", "ValueError"), ("msg", message)]
  | "bisect_left" => return ok (toJson (bisectLeft (← first >>= fromJson?) (← second >>= fromJson?)))
  | "expandtabs" => return ok (toJson (expandtabs (← first >>= fromJson?) (← second >>= fromJson?)))
  | other => throw s!"unknown function {other}"

/-- Answers lines until there are no more. -/
def main : IO Unit := do
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    output.putStrLn (← IO.ofExcept (Json.parse line >>= answer)).compress
    output.flush
