import LeanDiff
open LeanDiff

namespace TzOffset.Copy1

def number (digits : List Char) : Int := digits.foldl (fun n d => 10 * n + (d.toNat - 48 : Nat)) 0

def seconds (s : List Char) : Option Int := do
  let (hours, minutes) ← match s.span Char.isDigit with
    | (digits, []) => some (digits.splitAt (if digits.length > 2 then digits.length - 2 else 2))
    | (digits, ':' :: rest) => some (digits, rest)
    | _ => none
  guard (1 ≤ hours.length && hours.length ≤ 2 && (minutes.isEmpty || minutes.length == 2) && minutes.all Char.isDigit)
  return 3600 * number hours + 60 * number minutes

/-- From `offset_from_tz_string` in `Lib/http/cookiejar.py`. -/
@[model "http.cookiejar.offset_from_tz_string"]
def offset (zone : String) : Option Int :=
  if ["UTC", "UT", "Z"].contains zone then some 0 else
  match if zone.endsWith "\n" then zone.toList.dropLast else zone.toList with
  | '-' :: s => (seconds s).map (- ·)
  | '+' :: s | s => seconds s

end TzOffset.Copy1
