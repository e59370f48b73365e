import Models.JsonLoads

/-! More of `json`'s callables: a decoder's own method, and the encoders of strings that are written in Python. -/

open LeanDiff

namespace Models.Json

/-- A decoder with no hooks. -/
@[pyclass "json.JSONDecoder"] structure PlainDecoder where strict : Bool

/-- `json.JSONDecoder.decode`, from `JSONDecoder.decode` in `Lib/json/decoder.py`. The model of `loads` has the hooks.
The `RecursionError` of a text that nests deeper than the C stack allows is left out. -/
@[model "json.JSONDecoder.decode" (grammar := "Json.ebnf")
  (examples := ["json.JSONDecoder(), '{\"a\": [1, -2.5e+3, null], \"a\": {}} '", "json.JSONDecoder(), '[1, ]'",
    "json.JSONDecoder(strict=False), '\"\\n\"'", "json.JSONDecoder(), '9' * 4301"])]
def decodeText (self : PlainDecoder) (s : PyStr) : Except (DecodeError ⊕ PyErr) Json :=
  match Decoder.decode { strict := self.strict } s.codePoints with
  | .ok value => .ok value
  | .error stop => .error (stop.exception s.codePoints)

/-- `ESCAPE_DCT.get(chr(c))`. -/
def tabledEscape? (c : Nat) : Option Text :=
  let short := [(ord%'\\', text%"\\\\"), (ord%'"', text%"\\\""), (8, text%"\\b"), (12, text%"\\f"),
    (ord%'\n', text%"\\n"), (ord%'\r', text%"\\r"), (ord%'\t', text%"\\t")]
  (short.lookup c).or (if c < 0x20 then some (unitEscape c) else none)

/-- What `ESCAPE.sub` makes of a character. The pattern matches just the keys of `ESCAPE_DCT`. -/
def replaceUnicode (c : Nat) : Text := (tabledEscape? c).getD [c]

/-- `json.encoder.py_encode_basestring`, from `py_encode_basestring` in `Lib/json/encoder.py`. -/
@[model "json.encoder.py_encode_basestring" (examples := ["'a\"\\\\\\b\\f\\n\\r\\t\\x1f\\x7f'"])]
def pyEncodeBasestring (s : PyStr) : PyStr := ⟨quote replaceUnicode s.codePoints⟩

/-- What `ESCAPE_ASCII.sub` makes of a character. -/
def replaceAscii (c : Nat) : Text :=
  if c = ord%'\\' ∨ c = ord%'"' ∨ ¬(ord%' ' ≤ c ∧ c ≤ ord%'~') then
    match tabledEscape? c with
    | some escape => escape
    | none =>
      if c < 0x10000 then unitEscape c
      else unitEscape (0xD800 + (c - 0x10000) / 0x400 % 0x400) ++ unitEscape (0xDC00 + (c - 0x10000) % 0x400)
  else [c]

/-- `json.encoder.py_encode_basestring_ascii`, from `py_encode_basestring_ascii` in `Lib/json/encoder.py`. Every `str`
is in the domain, which shuts out only Lean values that Python cannot have. -/
@[model "json.encoder.py_encode_basestring_ascii" (domain := fun s => s.codePoints.all (· ≤ 0x10FFFF))
  (examples := ["'a\"\\\\\\b\\f\\n\\r\\t\\x1f\\x7f\\uffff\\U00010000\\U0010ffff'"])]
def pyEncodeBasestringAscii (s : PyStr) : PyStr := ⟨quote replaceAscii s.codePoints⟩

end Models.Json
