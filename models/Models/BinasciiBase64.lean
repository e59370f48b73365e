import LeanDiff
import Models.Groups

/-! Bytes to Base64. -/

open LeanDiff

namespace Models.Binascii

/-- The digits for groups of three bytes, and for the one or two bytes that are left, from
`binascii_b2a_base64_impl` and `base64_encode_fast` in `Modules/binascii.c`. -/
def writeBase64 (digit : Nat → UInt8) (padded : Bool) : List UInt8 → List UInt8
  | [] => []
  | [a] =>
    digit (a.toNat / 4) :: digit (a.toNat * 16 % 64) :: if padded then [0x3D, 0x3D] else []
  | [a, b] =>
    let n := a.toNat * 256 + b.toNat
    digit (n / 1024) :: digit (n / 16 % 64) :: digit (n * 4 % 64) :: if padded then [0x3D] else []
  | a :: b :: c :: rest =>
    let n := a.toNat * 65536 + b.toNat * 256 + c.toNat
    digit (n / 262144) :: digit (n / 4096 % 64) :: digit (n / 64 % 64) :: digit (n % 64) ::
      writeBase64 digit padded rest

/-- `BASE64_ALPHABET`. -/
def base64Alphabet : List UInt8 :=
  "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".toUTF8.data.toList

/-- `binascii.b2a_base64`, from `binascii_b2a_base64_impl` and `wraplines` in `Modules/binascii.c`
and `_PyLong_Size_t_Converter` in `Objects/longobject.c`. No data in memory is too long. -/
@[model "binascii.b2a_base64" (signature := "bytes, bool, int, bool, bytes -> bytes")
  (call := "lambda data, padded, wrapcol, newline, *alphabet: binascii.b2a_base64(data, \
    padded=padded, wrapcol=wrapcol, newline=newline, **dict(zip(['alphabet'], alphabet)))")
  (examples := ["b'many hands', True, 8, True",
    "b'\\xfb\\xff', False, 0, False, bytes(range(64))"])]
def b2aBase64 (data : List UInt8) (padded : Bool) (wrapcol : Int) (newline : Bool)
    (alphabet : PyOptional (List UInt8)) : Py (List UInt8) :=
  let alphabet := alphabet.getD base64Alphabet
  if wrapcol < 0 then raise "ValueError" "Cannot convert negative int"
  else if wrapcol ≥ 2 ^ 64 then raise "OverflowError" "Python int too large for C size_t"
  else if alphabet.length ≠ 64 then raise "ValueError" "alphabet must have length 64"
  else
    let text := writeBase64 (alphabet.getD · 0) padded data
    let width := if wrapcol < 4 then 4 else wrapcol.toNat / 4 * 4
    let lines :=
      if wrapcol = 0 then text else writeGroups id 0x0A width ((text.length - 1) / width) text
    .ok (if newline then lines ++ [0x0A] else lines)

end Models.Binascii
