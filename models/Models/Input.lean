import LeanDiff

/-! Reading a line from a terminal. -/

open LeanDiff

namespace Models

/-- What the terminal's driver makes of printable characters and DEL, up to the first line end:
the line that it hands on, and its echo. -/
def editLine (line echo : List UInt8) : List UInt8 → List UInt8 × List UInt8
  | [] => (line, echo)
  | 10 :: _ => (line ++ [10], echo ++ [13, 10])
  | 127 :: rest => editLine line.dropLast (if line.isEmpty then echo else echo ++ [8, 32, 8]) rest
  | c :: rest => editLine (line ++ [c]) (echo ++ [c]) rest

/-- `input` on a terminal, from `builtin_input_impl` in `Python/bltinmodule.c` and
`PyOS_StdioReadline` in `Parser/myreadline.c`. -/
@[model "input" (terminal := true) (examples := ["b'yes\\n', 'Sure? '"])
  (domain := fun terminal prompt =>
    (terminal.typed.dropLast ++ terminal.typed.filter (· ≠ 10)).all (fun c => 32 ≤ c && c ≤ 127)
      && !prompt.toList.any (fun c => c = '\n' || c = '\t'))]
def input (prompt : String) : PyM PyTerminal String := do
  if prompt.toList.contains '\x00' then
    raise "ValueError" "input: prompt string cannot contain null characters"
  let (line, echo) := editLine [] [] (← get).typed
  modify ({ · with screen := prompt.toUTF8.toList ++ echo })
  if line.isEmpty then raise "EOFError" ""
  -- The last character is taken for the line end, even where the input ended without one (gh-149495).
  return .ofList (line.dropLast.map (Char.ofNat ·.toNat))

end Models
