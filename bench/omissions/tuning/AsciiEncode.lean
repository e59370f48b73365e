import LeanDiff
open LeanDiff

namespace AsciiEncode.Copy1

def hex (width n : Nat) : String :=
  let digits := Nat.toDigits 16 n
  String.ofList (List.replicate (width - digits.length) '0' ++ digits)

def escape (c : Nat) : String :=
  if c < 0x100 then "\\x" ++ hex 2 c else if c < 0x10000 then "\\u" ++ hex 4 c else "\\U" ++ hex 8 c

def refuse (c : Nat) (rest : List Nat) (i : Nat) : Py ByteArray :=
  let more := (rest.takeWhile (· ≥ 128)).length
  let what := if more = 0 then s!"character '{escape c}' in position {i}"
    else s!"characters in position {i}-{i + more}"
  raise "UnicodeEncodeError" s!"'ascii' codec can't encode {what}: ordinal not in range(128)"

def handle (errors : String) (c : Nat) (rest : List Nat) (i : Nat) : Py ByteArray :=
  if errors == "strict" || errors == "surrogatepass" then refuse c rest i
  else if errors == "ignore" then pure ByteArray.empty
  else if errors == "replace" then pure "?".toUTF8
  else if errors == "backslashreplace" then pure (escape c).toUTF8
  else if errors == "surrogateescape" then
    if 0xdc80 ≤ c && c ≤ 0xdcff then pure ⟨#[(c - 0xdc00).toUInt8]⟩ else refuse c rest i
  else raise "LookupError" s!"unknown error handler name '{errors}'"

def go (errors : String) : List Nat → Nat → ByteArray → Py ByteArray
  | [], _, out => pure out
  | c :: rest, i, out => do
    if c < 128 then go errors rest (i + 1) (out.push c.toUInt8)
    else go errors rest (i + 1) (out ++ (← handle errors c rest i))

/-- From `unicode_encode_ucs1` in `Objects/unicodeobject.c`. The domain leaves out what needs the Unicode database. -/
@[model "codecs.ascii_encode" (domain := fun _ errors => errors.length ≤ 90 && errors != "namereplace")]
def encode (s : PyStr) (errors : String) : Py (ByteArray × Nat) := do
  if errors.toList.any (·.toNat == 0) then raise "ValueError" "embedded null character"
  return (← go errors s.codePoints 0 ByteArray.empty, s.codePoints.length)

end AsciiEncode.Copy1

namespace AsciiEncode.Copy2

def hex (width n : Nat) : String :=
  let digits := Nat.toDigits 16 n
  String.ofList (List.replicate (width - digits.length) '0' ++ digits)

def escape (c : Nat) : String :=
  if c < 0x100 then "\\x" ++ hex 2 c else if c < 0x10000 then "\\u" ++ hex 4 c else "\\U" ++ hex 8 c

def refuse (c : Nat) (rest : List Nat) (i : Nat) : Py ByteArray :=
  let more := (rest.takeWhile (· ≥ 128)).length
  let what := if more = 0 then s!"character '{escape c}' in position {i}"
    else s!"characters in position {i}-{i + more}"
  raise "UnicodeEncodeError" s!"'ascii' codec can't encode {what}: ordinal not in range(128)"

def handle (errors : String) (c : Nat) (rest : List Nat) (i : Nat) : Py ByteArray :=
  if errors == "strict" || errors == "surrogatepass" then refuse c rest i
  else if errors == "ignore" then pure ByteArray.empty
  else if errors == "replace" then pure "?".toUTF8
  else if errors == "backslashreplace" then pure (escape c).toUTF8
  else if errors == "xmlcharrefreplace" then pure s!"&#{c};".toUTF8
  else raise "LookupError" s!"unknown error handler name '{errors}'"

def go (errors : String) : List Nat → Nat → ByteArray → Py ByteArray
  | [], _, out => pure out
  | c :: rest, i, out => do
    if c < 128 then go errors rest (i + 1) (out.push c.toUInt8)
    else go errors rest (i + 1) (out ++ (← handle errors c rest i))

/-- From `unicode_encode_ucs1` in `Objects/unicodeobject.c`. The domain leaves out what needs the Unicode database. -/
@[model "codecs.ascii_encode" (domain := fun _ errors => errors.length ≤ 90 && errors != "namereplace")]
def encode (s : PyStr) (errors : String) : Py (ByteArray × Nat) := do
  if errors.toList.any (·.toNat == 0) then raise "ValueError" "embedded null character"
  return (← go errors s.codePoints 0 ByteArray.empty, s.codePoints.length)

end AsciiEncode.Copy2

namespace AsciiEncode.Copy3

def hex (width n : Nat) : String :=
  let digits := Nat.toDigits 16 n
  String.ofList (List.replicate (width - digits.length) '0' ++ digits)

def escape (c : Nat) : String :=
  if c < 0x100 then "\\x" ++ hex 2 c else if c < 0x10000 then "\\u" ++ hex 4 c else "\\U" ++ hex 8 c

def refuse (c : Nat) (rest : List Nat) (i : Nat) : Py ByteArray :=
  let more := (rest.takeWhile (· ≥ 128)).length
  let what := if more = 0 then s!"character '{escape c}' in position {i}"
    else s!"characters in position {i}-{i + more}"
  raise "UnicodeEncodeError" s!"'ascii' codec can't encode {what}: ordinal not in range(128)"

def handle (errors : String) (c : Nat) (rest : List Nat) (i : Nat) : Py ByteArray :=
  if errors == "strict" || errors == "surrogatepass" then refuse c rest i
  else if errors == "ignore" then pure ByteArray.empty
  else if errors == "replace" then pure "?".toUTF8
  else if errors == "xmlcharrefreplace" then pure s!"&#{c};".toUTF8
  else if errors == "surrogateescape" then
    if 0xdc80 ≤ c && c ≤ 0xdcff then pure ⟨#[(c - 0xdc00).toUInt8]⟩ else refuse c rest i
  else raise "LookupError" s!"unknown error handler name '{errors}'"

def go (errors : String) : List Nat → Nat → ByteArray → Py ByteArray
  | [], _, out => pure out
  | c :: rest, i, out => do
    if c < 128 then go errors rest (i + 1) (out.push c.toUInt8)
    else go errors rest (i + 1) (out ++ (← handle errors c rest i))

/-- From `unicode_encode_ucs1` in `Objects/unicodeobject.c`. The domain leaves out what needs the Unicode database. -/
@[model "codecs.ascii_encode" (domain := fun _ errors => errors.length ≤ 90 && errors != "namereplace")]
def encode (s : PyStr) (errors : String) : Py (ByteArray × Nat) := do
  if errors.toList.any (·.toNat == 0) then raise "ValueError" "embedded null character"
  return (← go errors s.codePoints 0 ByteArray.empty, s.codePoints.length)

end AsciiEncode.Copy3
