import Models.Args

/-! Searching `bytes`, and reading them from hexadecimal text. -/

open LeanDiff

namespace Models

/-- Where `sub` first occurs in a window that begins at `position`, or -1. It stands for
`fastsearch` in `Objects/stringlib/fastsearch.h`, whose shortcuts change only the speed. -/
def search (sub : List UInt8) : (position : Nat) → (window : List UInt8) → Int
  | position, [] => if sub.isEmpty then position else -1
  | position, b :: rest =>
    if sub.isPrefixOf (b :: rest) then position else search sub (position + 1) rest

/-- `bytes.find`, from `find_internal` and `ADJUST_INDICES` in `Objects/bytes_methods.c`. An
integer `sub` is not modelled. -/
@[model "bytes.find"]
def find (self sub : ByteArray) (start stop : Option Int) : Int :=
  let length : Int := self.size
  let start := asSliceIndex (start.getD 0)
  let stop := asSliceIndex (stop.getD maxsize)
  let stop := if stop > length then length else if stop < 0 then max (stop + length) 0 else stop
  let start := if start < 0 then max (start + length) 0 else start
  if stop - start < sub.size then -1
  else search sub.toList start.toNat ((self.toList.take stop.toNat).drop start.toNat)

/-- The value of a hexadecimal digit. -/
def hexDigit? (c : Nat) : Option Nat :=
  if '0'.toNat ≤ c ∧ c ≤ '9'.toNat then some (c - '0'.toNat)
  else if 'a'.toNat ≤ c ∧ c ≤ 'f'.toNat then some (c - 'a'.toNat + 10)
  else if 'A'.toNat ≤ c ∧ c ≤ 'F'.toNat then some (c - 'A'.toNat + 10)
  else none

/-- `Py_ISSPACE`. -/
def isAsciiSpace (c : Nat) : Bool := c = 0x20 || (0x09 ≤ c && c ≤ 0x0D)

/-- The error for a character that `bytes.fromhex` cannot read. -/
def notHex (position : Nat) : Py α :=
  raise "ValueError" s!"non-hexadecimal number found in fromhex() arg at position {position}"

/-- Appends to `out` the pairs of digits in a text that begins at `position`. Blanks may come
between pairs, and not within one. -/
def hexPairs (out : ByteArray) (position : Nat) : List Nat → Py ByteArray
  | [] => pure out
  | c :: rest =>
    if isAsciiSpace c then hexPairs out (position + 1) rest
    else match hexDigit? c, rest with
      | none, _ => notHex position
      | some _, [] =>
        raise "ValueError" "fromhex() arg must contain an even number of hexadecimal digits"
      | some high, d :: rest =>
        match hexDigit? d with
        | none => notHex (position + 1)
        | some low => hexPairs (out.push (16 * high + low).toUInt8) (position + 2) rest

/-- `bytes.fromhex`, from `_PyBytes_FromHex` in `Objects/bytesobject.c`. A character outside ASCII
is reported ahead of any earlier mistake. A bytes-like argument is not modelled. -/
@[model "bytes.fromhex" (examples := ["'2e f0 F1'"])]
def fromhex (text : PyStr) : Py ByteArray :=
  match text.codePoints.findIdx? (· ≥ 128) with
  | some position => notHex position
  | none => hexPairs .empty 0 text.codePoints

end Models
