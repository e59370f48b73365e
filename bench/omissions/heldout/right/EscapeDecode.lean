import LeanDiff
open LeanDiff

namespace EscapeDecode.Right

def hexDigit (c : Char) : Option Nat :=
  if c.isDigit then some (c.toNat - 48)
  else if 'a' ≤ c.toLower && c.toLower ≤ 'f' then some (c.toLower.toNat - 87)
  else none

def simple : List (Char × Nat) :=
  [('\\', 92), ('\'', 39), ('"', 34), ('b', 8), ('f', 12), ('t', 9), ('n', 10), ('r', 13), ('v', 11), ('a', 7)]

def isOctal (c : Char) : Bool := '0' ≤ c && c ≤ '7'

def recover (errors : String) (position : Nat) : Py (List Nat) :=
  if errors == "strict" then raise "ValueError" s!"invalid \\x escape at position {position}"
  else if errors == "replace" then pure ['?'.toNat]
  else if errors == "ignore" then pure []
  else raise "ValueError" s!"decoding error; unknown error handling code: {errors}"

/-- The bytes, in reverse, and the first complaint. -/
def go (errors : String) (size : Nat) : Nat → List Char → List Nat → Option String → Py (List Nat × Option String)
  | 0, _, out, bad | _, [], out, bad => pure (out, bad)
  | _, ['\\'], _, _ => raise "ValueError" "Trailing \\ in string"
  | fuel + 1, '\\' :: c :: rest, out, bad => do
    if c == '\n' then go errors size fuel rest out bad
    else if let some n := simple.lookup c then go errors size fuel rest (n :: out) bad
    else if isOctal c then
      let digits := c :: (rest.take 2).takeWhile isOctal
      let n : Nat := digits.foldl (fun n d => 8 * n + (d.toNat - 48)) 0
      let bad := if n ≤ 255 then bad
        else bad <|> some s!"b\"\\{String.ofList digits}\" is an invalid octal escape sequence."
      go errors size fuel (rest.drop (digits.length - 1)) (n :: out) bad
    else if c == 'x' then
      match (rest.take 2).map hexDigit with
      | [some a, some b] => go errors size fuel (rest.drop 2) ((16 * a + b) :: out) bad
      | digits =>
        let mended ← recover errors (size - rest.length - 2)
        go errors size fuel (rest.drop (digits.takeWhile Option.isSome).length) (mended ++ out) bad
    else
      let bad := bad <|> some s!"b\"\\{c}\" is an invalid escape sequence."
      go errors size fuel rest (c.toNat :: 92 :: out) bad
  | fuel + 1, c :: rest, out, bad => go errors size fuel rest (c.toNat :: out) bad

/-- From `_PyBytes_DecodeEscape2` in `Objects/bytesobject.c`. -/
@[model "codecs.escape_decode" (examples := ["b'a\\\\xz', 'replace'", "b'a\\\\xz', 'ignore'", "b'\\\\777', 'strict'"]) (domain := fun _ errors => errors.length ≤ 90)]
def decode (data : ByteArray) (errors : String) : PyWarn (ByteArray × Nat) := do
  if errors.toList.any (·.toNat == 0) then raise "ValueError" "embedded null character"
  let (out, bad) ← go errors data.size data.size (data.toList.map (Char.ofNat ·.toNat)) [] none
  if let some text := bad then warn "DeprecationWarning" (some (text ++ " Such sequences will not work in the future. "))
  return (⟨(out.reverse.map Nat.toUInt8).toArray⟩, data.size)

end EscapeDecode.Right
