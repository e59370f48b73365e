import Models.Bytes
import Models.Groups

/-! Bytes to hexadecimal digits, and back. -/

open LeanDiff

namespace Models.Binascii

/-- Two digits for each byte. -/
def writeHex (data : List UInt8) : List UInt8 :=
  let digit (n : UInt8) : UInt8 := if n < 10 then 0x30 + n else 0x57 + n
  data.flatMap fun (c : UInt8) => [digit (c >>> 4), digit (c &&& 0x0F)]

/-- The byte that separates, from `_Py_strhex_impl` in `Python/pystrhex.c`. Whatever the message
says, any character of Latin-1 will do. -/
def separator : ByteArray ⊕ PyStr → Py UInt8
  | .inl ⟨⟨[c]⟩⟩ => .ok c
  | .inr ⟨[c]⟩ => if c < 256 then .ok c.toUInt8 else raise "ValueError" "sep must be ASCII."
  | _ => raise "ValueError" "sep must be length 1."

/-- `binascii.hexlify`, from `_Py_strhex_impl` in `Python/pystrhex.c`. The vector instructions, and
the shortcut for a single group, change no result and are left out. -/
@[model "binascii.hexlify" (signature := "bytes, object, int -> bytes")
  (examples := ["b'\\xb9\\x01\\xef', '-'", "b'\\xb9\\x01\\xef', b'_', 2", "b'abcde', b' ', -2"])]
def hexlify (data : List UInt8) (sep : PyOptional (ByteArray ⊕ PyStr))
    (bytesPerSep : PyOptional Int) : Py (List UInt8) := do
  let group ← asSsize (bytesPerSep.getD 1)
  let .given sep := sep | return writeHex data
  let sep ← separator sep
  let count := (data.length - 1) / group.natAbs
  if group = 0 then return writeHex data
  else if group < 0 then return writeGroups writeHex sep group.natAbs count data
  else
    let backward (bytes : List UInt8) := (writeHex bytes.reverse).reverse
    return (writeGroups backward sep group.natAbs count data.reverse).reverse

/-- The bytes of an argument, from `ascii_buffer_converter` in `Modules/binascii.c`. -/
def asciiBuffer : ByteArray ⊕ PyStr → Py (List Nat)
  | .inl bytes => .ok (bytes.data.toList.map UInt8.toNat)
  | .inr text =>
    if text.codePoints.all (· < 128) then .ok text.codePoints
    else raise "ValueError" "string argument should contain only ASCII characters"

/-- The loop from `binascii_a2b_hex_impl` in `Modules/binascii.c`. `high` is a digit that waits for
the other of its pair. -/
def readHex (ignored : List Nat) : (high : Option Nat) → List Nat → Py (List UInt8)
  | none, [] => .ok []
  | some _, [] => raise "binascii.Error" "Odd number of hexadecimal digits"
  | high, c :: rest =>
    match hexDigit? c, high with
    | none, _ =>
      if c ∈ ignored then readHex ignored high rest
      else raise "binascii.Error" "Non-hexadecimal digit found"
    | some digit, none => readHex ignored (some digit) rest
    | some low, some high => (readHex ignored none rest).map ((16 * high + low).toUInt8 :: ·)

/-- `binascii.unhexlify`, from `binascii_a2b_hex_impl` in `Modules/binascii.c`. -/
@[model "binascii.unhexlify" (signature := "object, bytes -> bytes")
  (call := "lambda hexstr, ignorechars: binascii.unhexlify(hexstr, ignorechars=ignorechars)")
  (examples := ["'b901EF', b''", "b'b9:0 1:ef', b': '"])]
def unhexlify (hexstr : ByteArray ⊕ PyStr) (ignorechars : List UInt8) : Py (List UInt8) :=
  asciiBuffer hexstr >>= readHex (ignorechars.map UInt8.toNat) none

end Models.Binascii
