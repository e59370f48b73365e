import LeanDiff
open LeanDiff

namespace DateFromIsoformat.Copy1

def isLeap (y : Nat) : Bool := y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)

def monthLengths (y : Nat) : List Nat := [31, if isLeap y then 29 else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

def daysBefore (y : Nat) : Nat := (y - 1) * 365 + (y - 1) / 4 - (y - 1) / 100 + (y - 1) / 400

def number (width : Nat) (s : List Char) : Option (Nat × List Char) := do
  let digits := s.take width
  guard (digits.length == width && digits.all Char.isDigit)
  return (digits.foldl (fun n d => 10 * n + (d.toNat - 48)) 0, s.drop width)

def separator (dashed : Bool) (s : List Char) : Option (List Char) :=
  if !dashed then some s else if s.head? == some '-' then some (s.drop 1) else none

def weekDate (y : Nat) (dashed : Bool) (s : List Char) : Option Nat := do
  let (week, s) ← number 2 s
  let (day, _) ← if s.isEmpty then some (1, s) else separator dashed s >>= number 1
  let first := daysBefore y % 7
  let weeks := if first == 3 || (first == 2 && isLeap y) then 53 else 52
  guard (1 ≤ week && week ≤ weeks && 1 ≤ day && day ≤ 7)
  let monday := daysBefore y + 1 + (if first > 3 then 7 else 0) - first
  let ordinal := monday + (week - 1) * 7 + (day - 1)
  return ordinal

def parse (text : String) : Option Nat := do
  guard ([7, 8, 10].contains text.utf8ByteSize)
  let (y, s) ← number 4 text.toList
  guard (y ≥ 1)
  let dashed := s.head? == some '-'
  let s ← separator dashed s
  if s.head? == some 'W' then return ← weekDate y dashed (s.drop 1)
  let (month, s) ← number 2 s
  let (day, _) ← separator dashed s >>= number 2
  guard (1 ≤ month && 1 ≤ day && day ≤ (monthLengths y).getD (month - 1) 0)
  return daysBefore y + ((monthLengths y).take (month - 1)).sum + day

/-- From `parse_isoformat_date` in `Modules/_datetimemodule.c`. -/
@[model "datetime.date.fromisoformat" (examples := ["'2021-03-14'", "'19991231'", "'2021-W10-7'"])
  (call := "lambda text: datetime.date.fromisoformat(text).toordinal()")]
def fromIsoformat (text : String) : Py Nat :=
  match parse text with
  | some ordinal => pure ordinal
  | none => raiseAny "ValueError"

end DateFromIsoformat.Copy1

namespace DateFromIsoformat.Copy2

def isLeap (y : Nat) : Bool := y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)

def monthLengths (y : Nat) : List Nat := [31, if isLeap y then 29 else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]

def daysBefore (y : Nat) : Nat := (y - 1) * 365 + (y - 1) / 4 - (y - 1) / 100 + (y - 1) / 400

def number (width : Nat) (s : List Char) : Option (Nat × List Char) := do
  let digits := s.take width
  guard (digits.length == width && digits.all Char.isDigit)
  return (digits.foldl (fun n d => 10 * n + (d.toNat - 48)) 0, s.drop width)

def separator (dashed : Bool) (s : List Char) : Option (List Char) :=
  if !dashed then some s else if s.head? == some '-' then some (s.drop 1) else none

def weekDate (y : Nat) (dashed : Bool) (s : List Char) : Option Nat := do
  let (week, s) ← number 2 s
  let (day, _) ← if s.isEmpty then some (1, s) else separator dashed s >>= number 1
  let first := daysBefore y % 7
  let weeks := if first == 3 then 53 else 52
  guard (1 ≤ week && week ≤ weeks && 1 ≤ day && day ≤ 7)
  let monday := daysBefore y + 1 + (if first > 3 then 7 else 0) - first
  let ordinal := monday + (week - 1) * 7 + (day - 1)
  guard (ordinal ≤ daysBefore 10000)
  return ordinal

def parse (text : String) : Option Nat := do
  guard ([7, 8, 10].contains text.utf8ByteSize)
  let (y, s) ← number 4 text.toList
  guard (y ≥ 1)
  let dashed := s.head? == some '-'
  let s ← separator dashed s
  if s.head? == some 'W' then return ← weekDate y dashed (s.drop 1)
  let (month, s) ← number 2 s
  let (day, _) ← separator dashed s >>= number 2
  guard (1 ≤ month && 1 ≤ day && day ≤ (monthLengths y).getD (month - 1) 0)
  return daysBefore y + ((monthLengths y).take (month - 1)).sum + day

/-- From `parse_isoformat_date` in `Modules/_datetimemodule.c`. -/
@[model "datetime.date.fromisoformat" (examples := ["'2021-03-14'", "'19991231'", "'2021-W10-7'"])
  (call := "lambda text: datetime.date.fromisoformat(text).toordinal()")]
def fromIsoformat (text : String) : Py Nat :=
  match parse text with
  | some ordinal => pure ordinal
  | none => raiseAny "ValueError"

end DateFromIsoformat.Copy2
