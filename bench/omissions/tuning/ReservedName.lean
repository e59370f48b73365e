import LeanDiff
open LeanDiff

namespace ReservedName.Copy1

def upper (c : Char) : Char := if c == 'ı' then 'I' else c.toUpper

def devices : List String :=
  ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"] ++
    ["COM", "LPT"].flatMap fun port => "123456789¹²³".toList.map port.push

/-- From `_isreservedname` in `Lib/ntpath.py`. -/
@[model "ntpath._isreservedname"]
def isReserved (name : String) : Bool :=
  let s := name.toList
  if s.getLast? == some '.' || s.getLast? == some ' ' then name != "." && name != ".."
  else if s.any (fun c => c.toNat < 32 || "\"*:<>?|/\\".toList.contains c) then true
  else
    let stem := s.takeWhile (· != '.')
    devices.contains (String.ofList (stem.map upper))

end ReservedName.Copy1
