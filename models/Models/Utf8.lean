import LeanDiff

/-! Encoding a `str` as UTF-8. -/

open LeanDiff

namespace Models.Utf8

/-- The error handlers that CPython comes with. -/
inductive Handler where
  | strict | ignore | replace | surrogatepass | surrogateescape
  | backslashreplace | namereplace | xmlcharrefreplace
  deriving DecidableEq, PyType

/-- `Py_UNICODE_IS_SURROGATE`. -/
def isSurrogate (c : Nat) : Bool := 0xD800 ≤ c && c ≤ 0xDFFF

/-- The bytes for a code point, from `utf8_encoder` in `Objects/stringlib/codecs.h`. -/
def units (c : Nat) : List UInt8 :=
  List.map UInt8.ofNat <|
    if c < 0x80 then [c]
    else if c < 0x800 then [c / 64 + 0xC0, c % 64 + 0x80]
    else if c < 0x10000 then [c / 4096 + 0xE0, c / 64 % 64 + 0x80, c % 64 + 0x80]
    else [c / 262144 + 0xF0, c / 4096 % 64 + 0x80, c / 64 % 64 + 0x80, c % 64 + 0x80]

/-- What a handler writes for a surrogate, unless it refuses, from `utf8_encoder` in
`Objects/stringlib/codecs.h`. No surrogate has a name, so `namereplace` writes an escape. -/
def handle (errors : Handler) (c : Nat) : Option (List UInt8) :=
  let ascii (text : List Char) := some (text.map (·.toNat.toUInt8))
  match errors with
  | .strict => none
  | .ignore => some []
  | .replace => ascii ['?']
  | .surrogatepass => some (units c)
  | .surrogateescape => if 0xDC80 ≤ c ∧ c ≤ 0xDCFF then some [(c % 256).toUInt8] else none
  | .backslashreplace | .namereplace => ascii ('\\' :: 'u' :: Nat.toDigits 16 c)
  | .xmlcharrefreplace => ascii ('&' :: '#' :: Nat.toDigits 10 c ++ [';'])

/-- The error for a surrogate `c` and the `more` that follow it. `UnicodeEncodeError_str` writes
its message, after the call has ended. -/
def refusal (c position more : Nat) : PyErr :=
  let what :=
    if more = 0 then s!"character '\\u{String.ofList (Nat.toDigits 16 c)}' in position {position}"
    else s!"characters in position {position}-{position + more}"
  ⟨"UnicodeEncodeError", some s!"'utf-8' codec can't encode {what}: surrogates not allowed"⟩

/-- The loop from `utf8_encoder` in `Objects/stringlib/codecs.h`. That hands a whole run of
surrogates to the handler, which comes to the same as one at a time. -/
def encodeFrom (errors : Handler) (position : Nat) : List Nat → Py (List UInt8)
  | [] => .ok []
  | c :: rest =>
    match if isSurrogate c then handle errors c else some (units c) with
    | some bytes => (encodeFrom errors (position + 1) rest).map (bytes ++ ·)
    | none => .error (refusal c position (rest.takeWhile isSurrogate).length)

/-- `str.encode` to UTF-8, from `unicode_encode_utf8` in `Objects/unicodeobject.c`. The copy of a
text that is ASCII, or was encoded before, changes no result and is left out. -/
@[model "str.encode" (call := "lambda text, errors: text.encode('utf-8', errors)")
  (signature := "str, object -> bytes")
  (examples := ["'a\\xe9\\u20ac\\U0001f600', 'strict'", "'\\udc80\\udcff', 'surrogateescape'"])]
def encode (self : PyStr) (errors : Handler) : Py (List UInt8) :=
  encodeFrom errors 0 self.codePoints

end Models.Utf8
