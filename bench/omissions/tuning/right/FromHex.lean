import LeanDiff
open LeanDiff

namespace FromHex.Right

def isSpace (c : Char) : Bool := c == ' ' || (9 ≤ c.toNat && c.toNat ≤ 13)

def isHex (c : Char) : Bool := c.isDigit || ('a' ≤ c && c ≤ 'f')

def value (base : Nat) (digits : List Char) : Nat :=
  digits.foldl (fun n c => n * base + (if c.isDigit then c.toNat - 48 else c.toNat - 87)) 0

def sign : List Char → Bool × List Char
  | '-' :: r => (true, r)
  | '+' :: r => (false, r)
  | r => (false, r)

def invalid {α : Type} : Py α := raise "ValueError" "invalid hexadecimal floating-point string"

/-- `m * 2 ^ e`, rounded half to even. -/
def scale (m : Nat) (e : Int) : Float :=
  let top : Int := e + (m.log2 + 1 : Nat)
  if m = 0 || top < -1074 then 0 else
  let lsb := max top (-1021) - 53
  if e ≥ lsb then (Float.ofNat m).scaleB (min e 2000) else
  let unit := 2 ^ (lsb - e).toNat
  let q := m / unit
  let up := 2 * (m % unit) > unit || (2 * (m % unit) == unit && q % 2 == 1)
  (Float.ofNat (if up then q + 1 else q)).scaleB (min lsb 2000)

def exponent : List Char → Py (Int × List Char)
  | 'p' :: r =>
    let (negative, r) := sign r
    let (digits, r) := r.span Char.isDigit
    let n : Int := value 10 digits
    if digits.isEmpty then invalid else pure (if negative then -n else n, r)
  | r => pure (0, r)

def magnitude (s : List Char) : Py (Float × List Char) := do
  if "infinity".toList.isPrefixOf s then return (1 / 0, s.drop 8)
  if "inf".toList.isPrefixOf s then return (1 / 0, s.drop 3)
  if "nan".toList.isPrefixOf s then return (0 / 0, s.drop 3)
  let s := if "0x".toList.isPrefixOf s then s.drop 2 else s
  let (whole, s) := s.span isHex
  let (fraction, s) := if s.head? == some '.' then (s.drop 1).span isHex else ([], s)
  if whole.isEmpty && fraction.isEmpty then invalid
  let (e, s) ← exponent s
  let x := scale (value 16 (whole ++ fraction)) (e - 4 * (fraction.length : Int))
  if x.isInf then raise "OverflowError" "hexadecimal value too large to represent as a float"
  return (x, s)

/-- From `float_fromhex_impl` in `Objects/floatobject.c`. -/
@[model "float.fromhex" (examples := ["'infinity'", "'nan'"])]
def fromHex (text : String) : Py Float := do
  let (negative, s) := sign ((text.toList.map Char.toLower).dropWhile isSpace)
  let (x, rest) ← magnitude s
  if !rest.all isSpace then invalid
  return if negative then -x else x

end FromHex.Right
