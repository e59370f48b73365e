import LeanDiff
open LeanDiff

namespace Utf8Decode.Copy1

/-- The allowed range of each byte that follows a first byte. -/
def followers (b : Nat) : Option (List (Nat × Nat)) :=
  let any := (0x80, 0xbf)
  if b < 0x80 then some []
  else if b < 0xc2 then none
  else if b < 0xe0 then some [any]
  else if b < 0xf0 then some [(if b == 0xe0 then 0xa0 else 0x80, if b == 0xed then 0x9f else 0xbf), any]
  else if b < 0xf5 then some [(if b == 0xf0 then 0x90 else 0x80, if b == 0xf4 then 0x8f else 0xbf), any, any]
  else none

def combine (first : Nat) (rest : List Nat) : Nat :=
  if rest.isEmpty then first else rest.foldl (fun n b => n * 64 + b % 64) (first % 2 ^ (6 - rest.length))

/-- What stands for the `n` bad bytes that `s` starts with, and how many bytes that uses. -/
def handle (errors : String) (s : List Nat) (n : Nat) : Py (List Nat × Nat) :=
  if errors == "strict" then raiseAny "UnicodeDecodeError"
  else if errors == "ignore" then pure ([], n)
  else if errors == "replace" then pure ([0xfffd], n)
  else if errors == "backslashreplace" then
    pure (((s.take n).flatMap fun b => '\\' :: 'x' :: Nat.toDigits 16 b).map Char.toNat, n)
  else if errors == "surrogateescape" then pure ((s.take n).map (0xdc00 + ·), n)
  else if errors == "xmlcharrefreplace" || errors == "namereplace" then
    raise "TypeError" "don't know how to handle UnicodeDecodeError in error callback"
  else raise "LookupError" s!"unknown error handler name '{errors}'"

def go (errors : String) (final : Bool) : Nat → List Nat → List Nat → Py (List Nat × Nat)
  | 0, s, out => pure (out.reverse, s.length)
  | _, [], out => pure (out.reverse, 0)
  | fuel + 1, b :: rest, out => do
    let ranges := followers b
    let good := ((rest.zip (ranges.getD [])).takeWhile fun (x, low, high) => low ≤ x && x ≤ high).length
    if ranges.map List.length == some good then
      return ← go errors final fuel (rest.drop good) (combine b (rest.take good) :: out)
    let cutShort := (ranges.isSome && good == rest.length) || (b == 0xed && rest.map (· / 32) == [5])
    if cutShort && !final then return (out.reverse, rest.length + 1)
    let (mended, used) ← handle errors (b :: rest) (good + 1)
    go errors final fuel (rest.drop (used - 1)) (mended.reverse ++ out)

/-- From `unicode_decode_utf8_impl` in `Objects/unicodeobject.c`. -/
@[model "codecs.utf_8_decode" (domain := fun _ errors _ => errors.length ≤ 90)]
def decode (data : ByteArray) (errors : String) (final : Bool) : Py (PyStr × Nat) := do
  if errors.toList.any (·.toNat == 0) then raise "ValueError" "embedded null character"
  let (out, left) ← go errors final data.size (data.toList.map UInt8.toNat) []
  return (⟨out⟩, data.size - left)

end Utf8Decode.Copy1
