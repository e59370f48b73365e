import LeanDiff

/-! IPv4 addresses, read from an integer, from four bytes, or from text. -/

open LeanDiff

namespace Models.Ipv4

/-- `repr` of ASCII text, and of `bytes` after the `b`, from `unicode_repr` in
`Objects/unicodeobject.c` and `PyBytes_Repr` in `Objects/bytesobject.c`. -/
def quoted (text : List Nat) : String :=
  let mark := if text.contains '\''.toNat ∧ ¬text.contains '"'.toNat then '"' else '\''
  let shown (code : Nat) : List Char :=
    match Char.ofNat code with
    | '\t' => ['\\', 't']
    | '\n' => ['\\', 'n']
    | '\r' => ['\\', 'r']
    | c =>
      if c = mark ∨ c = '\\' then ['\\', c]
      else if ' ' ≤ c ∧ c ≤ '~' then [c]
      else ['\\', 'x', (code / 16).digitChar, (code % 16).digitChar]
  .ofList (mark :: text.flatMap shown ++ [mark])

/-- The number that has these digits, the most significant first. -/
def fromDigits (base : Nat) (digits : List Nat) : Nat := digits.foldl (base * · + ·) 0

/-- An octet's value, or what is wrong with it, from `_parse_octet` in `Lib/ipaddress.py`. -/
def parseOctet (octet : List Nat) : Except String Nat :=
  if octet = [] then .error "Empty octet not permitted"
  else if ¬octet.all fun c => '0'.toNat ≤ c ∧ c ≤ '9'.toNat then
    .error s!"Only decimal digits permitted in {quoted octet}"
  else if octet.length > 3 then .error s!"At most 3 characters permitted in {quoted octet}"
  else if octet ≠ ['0'.toNat] ∧ octet.head? = some '0'.toNat then
    .error s!"Leading zeros are not permitted in {quoted octet}"
  else
    let value := fromDigits 10 (octet.map (· - '0'.toNat))
    if value > 255 then .error s!"Octet {value} (> 255) not permitted" else .ok value

/-- The error for a text that is no address. A message that quotes a character outside ASCII goes
unchecked, because `repr` looks such a character up in Unicode's tables. -/
def badText (problem : String) (text : List Nat) : PyErr :=
  ⟨"AddressValueError", if text.all (· < 128) then some s!"{problem} in {quoted text}" else none⟩

/-- An address in dotted notation, from `_ip_int_from_string` in `Lib/ipaddress.py`. -/
def parseDotted (text : List Nat) : Py Nat :=
  let octets := text.splitOn '.'.toNat
  if text = [] then raise "AddressValueError" "Address cannot be empty"
  else if octets.length ≠ 4 then .error (badText "Expected 4 octets" text)
  else match octets.mapM parseOctet with
    | .error problem => .error (badText problem text)
    | .ok values => .ok (fromDigits 256 values)

/-- The least number that has too many digits for `str`, by default. -/
@[irreducible] def digitLimit : Nat := 10 ^ 4300

/-- The error for a number that is no address, from `_check_int_address` in `Lib/ipaddress.py`. The
message shows the number, so writing it fails if the number is long enough. -/
def badNumber (problem : String) (n : Int) : PyErr :=
  if n.natAbs < digitLimit then
    ⟨"AddressValueError", some s!"{n} ({problem}) is not permitted as an IPv4 address"⟩
  else
    ⟨"ValueError", some ("Exceeds the limit (4300 digits) for integer string conversion; " ++
      "use sys.set_int_max_str_digits() to increase the limit")⟩

/-- `ipaddress.IPv4Address` as an integer, from `IPv4Address.__init__` and
`_check_packed_address` in `Lib/ipaddress.py`. -/
@[model "ipaddress.IPv4Address" (call := "lambda address: int(ipaddress.IPv4Address(address))")
  (examples := ["'192.168.0.1'", "'255.0.10.249'", "3232235521", "b'\\xc0\\xa8\\x00\\x01'",
    "10**4300 - 1", "10**4300"])]
def address : Int ⊕ ByteArray ⊕ PyStr → Py Nat
  | .inl n =>
    if n < 0 then .error (badNumber "< 0" n)
    else if n > 0xFFFFFFFF then .error (badNumber ">= 2**32" n)
    else .ok n.toNat
  | .inr (.inl packed) =>
    let octets := packed.data.toList.map UInt8.toNat
    if octets.length ≠ 4 then
      raise "AddressValueError"
        s!"b{quoted octets} (len {octets.length} != 4) is not permitted as an IPv4 address"
    else .ok (fromDigits 256 octets)
  | .inr (.inr text) =>
    if '/'.toNat ∈ text.codePoints then .error (badText "Unexpected '/'" text.codePoints)
    else parseDotted text.codePoints

end Models.Ipv4
