import LeanDiff

/-! JSON's strings, written and read, and the exception for a text that is no JSON. -/

open LeanDiff

namespace Models.Json

/-- A text, as its code points. -/
abbrev Text := List Nat

/-- `ord%'a'` is the numeral 97. -/
scoped macro:max "ord%" c:char : term => pure (Lean.Syntax.mkNumLit (toString c.getChar.toNat))

/-- `text%"ab"` is the list `[97, 98]`. -/
scoped macro:max "text%" s:str : term =>
  let codes : Array Lean.Term := s.getString.toList.toArray.map fun c => Lean.Syntax.mkNumLit (toString c.toNat)
  `([$codes,*])

/-! ## Writing -/

/-- An entry of `Py_hexdigits`. -/
def hexDigit (n : Nat) : Nat := if n < 10 then ord%'0' + n else ord%'a' + (n - 10)

/-- `\u` and four hexadecimal digits. -/
def unitEscape (c : Nat) : Text :=
  [ord%'\\', ord%'u', hexDigit (c / 4096 % 16), hexDigit (c / 256 % 16), hexDigit (c / 16 % 16), hexDigit (c % 16)]

/-- The cases that the `switch`es of both encoders share: the letter that follows the backslash. -/
def escapeLetter? (c : Nat) : Option Nat :=
  if c = ord%'\\' then some ord%'\\'
  else if c = ord%'"' then some ord%'"'
  else if c = 8 then some ord%'b'
  else if c = 12 then some ord%'f'
  else if c = ord%'\n' then some ord%'n'
  else if c = ord%'\r' then some ord%'r'
  else if c = ord%'\t' then some ord%'t'
  else none

/-- One character in ASCII: the test `S_CHAR`, and then from `ascii_escape_unichar` in `Modules/_json.c`. -/
def escapeAscii (c : Nat) : Text :=
  if ord%' ' ≤ c ∧ c ≤ ord%'~' ∧ c ≠ ord%'\\' ∧ c ≠ ord%'"' then [c]
  else match escapeLetter? c with
    | some letter => [ord%'\\', letter]
    | none =>
      if c ≥ 0x10000 then unitEscape (0xD7C0 + c / 1024) ++ unitEscape (0xDC00 + c % 1024) else unitEscape c

/-- One character, from `escape_unicode_and_size` in `Modules/_json.c`. -/
def escapeUnicode (c : Nat) : Text :=
  match escapeLetter? c with
  | some letter => [ord%'\\', letter]
  | none => if c ≤ 0x1F then unitEscape c else [c]

/-- A text between quotes, with each character as `escape` writes it. -/
def quote (escape : Nat → Text) (s : Text) : Text := ord%'"' :: (s.flatMap escape ++ [ord%'"'])

/-- `json.encoder.encode_basestring_ascii`, from `ascii_escape_unicode` in `Modules/_json.c`. No text is so long that
its size overflows. -/
@[model "json.encoder.encode_basestring_ascii" (examples := ["'a\"\\\\\\b\\f\\n\\r\\t\\x1f\\x7f\\uffff\\U00010000'"])]
def encodeBasestringAscii (s : PyStr) : PyStr := ⟨quote escapeAscii s.codePoints⟩

/-- `json.encoder.encode_basestring`, from `escape_unicode` in `Modules/_json.c`. No text is so long that its size
overflows. -/
@[model "json.encoder.encode_basestring" (examples := ["'a\"\\\\\\b\\f\\n\\r\\t\\x1f\\x7f\\uffff\\U00010000'"])]
def encodeBasestring (s : PyStr) : PyStr := ⟨quote escapeUnicode s.codePoints⟩

/-! ## Errors -/

/-- A `JSONDecodeError`. `args` holds its message. -/
@[pyclass "json.JSONDecodeError" (make := "lambda msg, doc, pos, **rest: json.JSONDecodeError(msg, doc, pos)")]
structure DecodeError where
  msg : String
  doc : PyStr
  (pos lineno colno : Int)
  args : PyTuple String
  deriving DecidableEq

/-- `doc[0:pos]`. -/
def upTo (doc : Text) (pos : Int) : Text := doc.take (if pos < 0 then pos + doc.length else pos).toNat

/-- A new error, from `JSONDecodeError.__init__` in `Lib/json/decoder.py`. -/
def newError (msg : String) (doc : Text) (pos : Int) : DecodeError :=
  let before := upTo doc pos
  let lineno : Int := before.count ord%'\n' + 1
  let lastNewline : Int := before.length - 1 - before.reverse.idxOf ord%'\n'
  let colno := pos - lastNewline
  { msg, doc := ⟨doc⟩, pos, lineno, colno, args := ⟨[s!"{msg}: line {lineno} column {colno} (char {pos})"]⟩ }

/-- `json.JSONDecodeError`, from `JSONDecodeError.__init__` in `Lib/json/decoder.py`. -/
@[model "json.JSONDecodeError" (examples := ["'Extra data', 'a\\nbc\\nd', 4"])]
def decodeError (msg : String) (doc : PyStr) (pos : Int64) : DecodeError := newError msg doc.codePoints pos.toInt

/-- Why reading stopped. The scanner works on what is left of the document, so it counts places from the end. -/
inductive Stop
  /-- The text is no JSON, at the place that has `left` characters from it to the end. -/
  | invalid (msg : String) (left : Nat)
  /-- A hook or a conversion raised. -/
  | raised (error : PyErr)
  deriving DecidableEq

/-- What was read, and the text that follows it. -/
abbrev Scan (α : Type) := Except Stop (α × Text)

/-- The exception for a stop in `doc`, from `raise_errmsg` in `Modules/_json.c`. -/
def Stop.exception (doc : Text) : Stop → DecodeError ⊕ PyErr
  | .invalid msg left => .inl (newError msg doc (doc.length - left))
  | .raised error => .inr error

/-! ## Reading -/

/-- The value of a hexadecimal digit. -/
def hexValue? (c : Nat) : Option Nat :=
  if ord%'0' ≤ c ∧ c ≤ ord%'9' then some (c - ord%'0')
  else if ord%'a' ≤ c ∧ c ≤ ord%'f' then some (c - ord%'a' + 10)
  else if ord%'A' ≤ c ∧ c ≤ ord%'F' then some (c - ord%'A' + 10)
  else none

/-- The value of the four hexadecimal digits with which a text starts. -/
def hex4? : Text → Option Nat
  | a :: b :: c :: d :: _ =>
    match hexValue? a, hexValue? b, hexValue? c, hexValue? d with
    | some w, some x, some y, some z => some (((w * 16 + x) * 16 + y) * 16 + z)
    | _, _, _, _ => none
  | _ => none

/-- `Py_UNICODE_IS_HIGH_SURROGATE`. -/
abbrev IsHigh (c : Nat) : Prop := 0xD800 ≤ c ∧ c ≤ 0xDBFF

/-- `Py_UNICODE_IS_LOW_SURROGATE`. -/
abbrev IsLow (c : Nat) : Prop := 0xDC00 ≤ c ∧ c ≤ 0xDFFF

/-- The character for what follows `\u`, and how much of that it takes up. -/
def scanUnicode (s : Text) : Except Stop (Nat × Nat) :=
  match hex4? s with
  | none => .error (.invalid "Invalid \\uXXXX escape" (s.length + 1))
  | some c =>
    let after := s.drop 4
    if IsHigh c ∧ 6 ≤ after.length ∧ after.take 2 = text%"\\u" then
      match hex4? (after.drop 2) with
      | none => .error (.invalid "Invalid \\uXXXX escape" (after.length - 1))
      | some low => if IsLow low then .ok (0x10000 + (c - 0xD800) * 1024 + (low - 0xDC00), 10) else .ok (c, 4)
    else .ok (c, 4)

/-- The character that a backslash and a letter other than `u` stand for. -/
def unescape? (letter : Nat) : Option Nat :=
  if letter = ord%'"' ∨ letter = ord%'\\' ∨ letter = ord%'/' then some letter
  else if letter = ord%'b' then some 8
  else if letter = ord%'f' then some 12
  else if letter = ord%'n' then some ord%'\n'
  else if letter = ord%'r' then some ord%'\r'
  else if letter = ord%'t' then some ord%'\t'
  else none

/-- Puts an item before those that are read after it. -/
def prepend (item : α) : Scan (List α) → Scan (List α)
  | .ok (items, rest) => .ok (item :: items, rest)
  | .error stop => .error stop

/-- The rest of the string whose quote is at `start`, from `scanstring_unicode` in `Modules/_json.c`. That copies whole
runs of plain characters, and this copies them one by one. -/
def scanChars (strict : Bool) (start : Nat) : Text → Scan Text
  | [] => .error (.invalid "Unterminated string starting at" start)
  | c :: s =>
    if c = ord%'"' then .ok ([], s)
    else if c ≠ ord%'\\' then
      if c ≤ 0x1F ∧ strict then .error (.invalid "Invalid control character at" (s.length + 1))
      else prepend c (scanChars strict start s)
    else match s.head? with
      | none => .error (.invalid "Unterminated string starting at" start)
      | some letter =>
        if letter ≠ ord%'u' then
          match unescape? letter with
          | none => .error (.invalid "Invalid \\escape" (s.length + 1))
          | some c => prepend c (scanChars strict start s.tail)
        else match scanUnicode s.tail with
          | .error stop => .error stop
          | .ok (c, used) => prepend c (scanChars strict start (s.tail.drop used))
termination_by s => s.length
decreasing_by all_goals simp only [List.length_cons, List.length_drop, List.length_tail]; omega

/-- The string that follows an opening quote. -/
def scanString (strict : Bool) (s : Text) : Scan Text := scanChars strict (s.length + 1) s

/-- `json.decoder.scanstring`, from `scanstring_unicode` in `Modules/_json.c`. The index fits a `Py_ssize_t`. -/
@[model "json.decoder.scanstring"
  (examples := ["'\"a\\\\n\\\\/\\\\\"\\\\\\\\\\\\b\\\\f\\\\r\\\\t\" ', 1", "'\\\\ud83d\\\\uDE00\\\\u00e9\"', 0",
    "'\\\\ud83d\\\\u0041\"', 0", "'\\\\ud83d\\\\u00g1\"', 0", "'\"\\n\"', 1, False", "'\"\\\\x\"', 1", "'\"\\\\', 1"])]
def scanstring (s : PyStr) (index : Int64) (strict := true) : Except (DecodeError ⊕ PyErr) (PyStr × Nat) :=
  let doc := s.codePoints
  if index.toInt < 0 ∨ doc.length < index.toInt then .error (.inr ⟨"ValueError", some "end is out of bounds"⟩)
  else match scanString strict (doc.drop index.toInt.toNat) with
    | .ok (chars, rest) => .ok (⟨chars⟩, doc.length - rest.length)
    | .error stop => .error (stop.exception doc)

end Models.Json
