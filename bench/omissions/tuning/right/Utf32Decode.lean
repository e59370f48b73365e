import LeanDiff
open LeanDiff

namespace Utf32Decode.Right

def go (big : Bool) : List UInt8 → Nat → List Nat → Py (PyStr × Nat)
  | a :: b :: c :: d :: rest, i, out =>
    let ch := (if big then [a, b, c, d] else [d, c, b, a]).foldl (fun n x => n * 256 + x.toNat) 0
    let codec := if big then "utf-32-be" else "utf-32-le"
    let place := s!"'{codec}' codec can't decode bytes in position {i}-{i + 3}: "
    if 0xd800 ≤ ch && ch < 0xe000 then
      raise "UnicodeDecodeError" (place ++ "code point in surrogate code point range(0xd800, 0xe000)")
    else if ch ≥ 0x110000 then raise "UnicodeDecodeError" (place ++ "code point not in range(0x110000)")
    else go big rest (i + 4) (ch :: out)
  | _, i, out => pure (⟨out.reverse⟩, i)

/-- From `PyUnicode_DecodeUTF32Stateful` in `Objects/unicodeobject.c`. -/
@[model "codecs.utf_32_decode" (examples := ["b'\\x00\\x00\\xfe\\xff\\x00\\x00\\x00A'", "b'\\x00\\xd8\\x00\\x00'"])]
def decode (data : ByteArray) : Py (PyStr × Nat) :=
  match data.toList with
  | 0xff :: 0xfe :: 0 :: 0 :: rest => go false rest 4 []
  | 0 :: 0 :: 0xfe :: 0xff :: rest => go true rest 4 []
  | bytes => go false bytes 0 []

end Utf32Decode.Right
