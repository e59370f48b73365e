import LeanDiff
open LeanDiff

namespace ReservedName.Right

def upper (c : Char) : Char := if c == 'ı' then 'I' else c.toUpper

def devices : List String :=
  ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"] ++
    ["COM", "LPT"].flatMap fun port => "123456789¹²³".toList.map port.push

/-- From `_isreservedname` in `Lib/ntpath.py`. -/
@[model "ntpath._isreservedname" (examples := ["'CONIN$'", "'COM²'", "'NUL .txt'"])]
def isReserved (name : String) : Bool :=
  let s := name.toList
  if s.getLast? == some '.' || s.getLast? == some ' ' then name != "." && name != ".."
  else if s.any (fun c => c.toNat < 32 || "\"*:<>?|/\\".toList.contains c) then true
  else
    let stem := s.takeWhile (· != '.')
    let stem := (stem.reverse.dropWhile (· == ' ')).reverse
    devices.contains (String.ofList (stem.map upper))

end ReservedName.Right
