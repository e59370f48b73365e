import LeanDiff
open LeanDiff

namespace ScanString.Right

def hexDigit (c : Char) : Option Nat :=
  if c.isDigit then some (c.toNat - 48)
  else if 'a' ≤ c.toLower && c.toLower ≤ 'f' then some (c.toLower.toNat - 87)
  else none

def simple : List (Char × Nat) :=
  [('"', 34), ('\\', 92), ('/', 47), ('b', 8), ('f', 12), ('n', 10), ('r', 13), ('t', 9)]

def fourDigits (s : List Char) : Option Nat :=
  if (s.take 4).length < 4 then none else (s.take 4).foldlM (fun n c => (16 * n + ·) <$> hexDigit c) 0

def go : Nat → List Char → List Nat → Py (List Nat × Nat)
  | 0, _, _ | _, [], _ => raiseAny "JSONDecodeError"
  | _, '"' :: rest, out => pure (out.reverse, rest.length)
  | fuel + 1, '\\' :: 'u' :: rest, out => do
    let some n := fourDigits rest | raiseAny "JSONDecodeError"
    let rest := rest.drop 4
    if 0xd800 ≤ n && n ≤ 0xdbff && rest.take 2 == ['\\', 'u'] then
      let low := (fourDigits (rest.drop 2)).getD 0
      if 0xdc00 ≤ low && low ≤ 0xdfff then
        return ← go fuel (rest.drop 6) ((0x10000 + (n - 0xd800) * 1024 + (low - 0xdc00)) :: out)
    go fuel rest (n :: out)
  | fuel + 1, '\\' :: c :: rest, out =>
    match simple.lookup c with
    | some n => go fuel rest (n :: out)
    | none => raiseAny "JSONDecodeError"
  | fuel + 1, c :: rest, out => if c.toNat < 32 then raiseAny "JSONDecodeError" else go fuel rest (c.toNat :: out)

/-- From `scanstring_unicode` in `Modules/_json.c`. -/
@[model "_json.scanstring" (examples := ["r'\"a\\n\\u00e9\"', 1", "r'\\ud83d\\ude00\"', 0", "r'\\/\"', 0"])]
def scan (s : String) (start : Fin 4) : Py (PyStr × Nat) := do
  if start.val > s.length then raise "ValueError" "end is out of bounds"
  let (out, left) ← go s.length (s.toList.drop start) []
  return (⟨out⟩, s.length - left)

end ScanString.Right
