import Ascii

/-! IPv4 addresses read from text. -/

open LeanDiff

namespace Catch

/-- An octet's value, or what is wrong with it. This is `_parse_octet` in `Lib/ipaddress.py`. -/
def parseOctet (octet : List Char) : Except String Nat := do
  if octet.isEmpty then throw "Empty octet not permitted"
  if !octet.all Char.isDigit then throw s!"Only decimal digits permitted in {asciiRepr octet}"
  if octet.length > 3 then throw s!"At most 3 characters permitted in {asciiRepr octet}"
  if octet ≠ ['0'] ∧ octet.head? = some '0' then
    throw s!"Leading zeros are not permitted in {asciiRepr octet}"
  let value := octet.foldl (fun n c => 10 * n + (c.toNat - '0'.toNat)) 0
  if value > 255 then throw s!"Octet {value} (> 255) not permitted"
  return value

/-- `ipaddress.IPv4Address` of a `str`, as an integer, from `IPv4Address.__init__` and
`_ip_int_from_string` in `Lib/ipaddress.py`. A message that quotes text outside ASCII goes
unchecked, because `repr` would need Unicode's tables. -/
@[model "ipaddress.IPv4Address" (call := "lambda text: int(ipaddress.IPv4Address(text))")
  (examples := ["'192.168.1.20'"])]
def parseIpv4 (address : String) : Py Nat := do
  let text := address.toList
  let invalid (problem : String) : Py Nat :=
    if isAscii text then raise "AddressValueError" s!"{problem} in {asciiRepr text}"
    else raiseAny "AddressValueError"
  if text.contains '/' then return ← invalid "Unexpected '/'"
  if text.isEmpty then raise "AddressValueError" "Address cannot be empty"
  let octets := text.splitOn '.'
  if octets.length ≠ 4 then return ← invalid "Expected 4 octets"
  match octets.mapM parseOctet with
  | .error problem => invalid problem
  | .ok values => return values.foldl (fun n value => 256 * n + value) 0

end Catch
