import Models.JsonValue

/-! `json.loads`, with the scanner in C that it uses. -/

open LeanDiff

namespace Models.Json

/-- `json.detect_encoding`, from `detect_encoding` in `Lib/json/__init__.py`. -/
@[model "json.detect_encoding"
  (examples := ["b'\\0\\0\\xfe\\xff'", "b'\\xff\\xfe\\0\\0'", "b'\\xfe\\xff'", "b'\\xff\\xfe'", "b'\\xef\\xbb\\xbf'",
    "b'1\\0\\0\\0'", "b'1\\0'"])]
def detectEncoding (bytes : ByteArray) : String :=
  let b := bytes.data.toList
  if [0, 0, 0xFE, 0xFF] <+: b ∨ [0xFF, 0xFE, 0, 0] <+: b then "utf-32"
  else if [0xFE, 0xFF] <+: b ∨ [0xFF, 0xFE] <+: b then "utf-16"
  else if [0xEF, 0xBB, 0xBF] <+: b then "utf-8-sig"
  else match b with
    | b0 :: b1 :: b2 :: b3 :: _ =>
      if b0 = 0 then if b1 ≠ 0 then "utf-16-be" else "utf-32-be"
      else if b1 = 0 then if b2 ≠ 0 ∨ b3 ≠ 0 then "utf-16-le" else "utf-32-le"
      else "utf-8"
    | [b0, b1] => if b0 = 0 then "utf-16-be" else if b1 = 0 then "utf-16-le" else "utf-8"
    | _ => "utf-8"

/-- A decoder's options. The defaults are those of `_default_decoder`. -/
structure Decoder where
  objectHook : Option (PyDict PyStr Json → Py Json) := none
  (parseFloat parseInt parseConstant : Option (PyStr → Py Json) := none)
  pairsHook : Option (List (PyStr × Json) → Py Json) := none
  arrayHook : Option (List Json → Py Json) := none
  strict : Bool := true

/-- `IS_WHITESPACE`. -/
def isSpace (c : Nat) : Bool := c = ord%' ' ∨ c = ord%'\t' ∨ c = ord%'\n' ∨ c = ord%'\r'

/-- What follows any white space. -/
def skip (s : Text) : Text := s.dropWhile isSpace

/-! ## Numbers -/

/-- Whether a character is from `0` to `9`. -/
def isDigit (c : Nat) : Bool := ord%'0' ≤ c ∧ c ≤ ord%'9'

/-- The digits before the point, or `[]`. -/
def wholePart : Text → Text
  | c :: s => if ord%'1' ≤ c ∧ c ≤ ord%'9' then c :: s.takeWhile isDigit else if c = ord%'0' then [c] else []
  | [] => []

/-- A point and its digits, or `[]`. -/
def fractionPart : Text → Text
  | c :: s => if c = ord%'.' ∧ s.takeWhile isDigit ≠ [] then c :: s.takeWhile isDigit else []
  | [] => []

/-- An exponent, or `[]` if it has no digit. -/
def exponentPart : Text → Text
  | e :: c :: s =>
    if e = ord%'e' ∨ e = ord%'E' then
      if c = ord%'-' ∨ c = ord%'+' then if s.takeWhile isDigit ≠ [] then e :: c :: s.takeWhile isDigit else []
      else if isDigit c then e :: c :: s.takeWhile isDigit else []
    else []
  | _ => []

/-- The number with no sign with which a text starts, or `[]`. -/
def unsignedPart (s : Text) : Text :=
  let whole := wholePart s
  let fraction := fractionPart (s.drop whole.length)
  if whole = [] then [] else whole ++ (fraction ++ exponentPart ((s.drop whole.length).drop fraction.length))

/-- The number with which a text starts, or `[]`, from `_match_number_unicode` in `Modules/_json.c`. -/
def matchNumber (s : Text) : Text :=
  if s.head? = some ord%'-' then if unsignedPart s.tail = [] then [] else ord%'-' :: unsignedPart s.tail
  else unsignedPart s

/-- `is_float`: whether a number has a fraction or an exponent. -/
def isReal (number : Text) : Bool := number.any fun c => c = ord%'.' ∨ c = ord%'e' ∨ c = ord%'E'

/-- `int(number)`, for a number with neither. -/
def readInt (number : Text) : Py Int :=
  let isNegative := number.head? = some ord%'-'
  let digits := if isNegative then number.tail else number
  let size : Nat := digits.foldl (fun n digit => 10 * n + (digit - ord%'0')) 0
  if digits.length > maxDigits then .error (tooManyDigits s!": value has {digits.length} digits")
  else .ok (if isNegative then -size else size)

/-- The value of a number, from `_match_number_unicode` in `Modules/_json.c`. -/
def Decoder.number (d : Decoder) (number : Text) : Py Json :=
  match if isReal number then d.parseFloat else d.parseInt with
  | some hook => hook ⟨number⟩
  | none =>
    if isReal number then (Assumed.float ⟨number⟩).map (.atom <| .float ·) else (readInt number).map (.atom <| .int ·)

/-! ## Values -/

/-- The value of `NaN` or an infinity, from `_parse_constant` in `Modules/_json.c`. `usual` is that in `_CONSTANTS`. -/
def Decoder.constant (d : Decoder) (name : Text) (usual : Float) : Py Json :=
  match d.parseConstant with
  | some hook => hook ⟨name⟩
  | none => .ok (.atom (.float usual))

/-- The value of an array, from the end of `_parse_array_unicode` in `Modules/_json.c`. -/
def Decoder.array (d : Decoder) (items : List Json) : Py Json :=
  match d.arrayHook with
  | some hook => hook items
  | none => .ok (.array items)

/-- `dict[key] = value`. -/
def setItem (key : PyStr) (value : Json) : List (PyStr × Json) → List (PyStr × Json)
  | [] => [(key, value)]
  | (k, v) :: rest => if k = key then (k, value) :: rest else (k, v) :: setItem key value rest

/-- The value of an object, from `_parse_object_unicode` in `Modules/_json.c`. That fills the `dict` as it reads. -/
def Decoder.object (d : Decoder) (pairs : List (PyStr × Json)) : Py Json :=
  match d.pairsHook with
  | some hook => hook pairs
  | none =>
    let dict := pairs.foldl (fun dict pair => setItem pair.1 pair.2 dict) []
    match d.objectHook with
    | some hook => hook ⟨dict⟩
    | none => .ok (.object ⟨dict.map fun pair => (.atom (.str pair.1), pair.2)⟩)

/-- Goes on at `rest`, unless the making of the value raised. -/
def finish (value : Py Json) (rest : Text) : Scan Json :=
  match value with
  | .ok value => .ok (value, rest)
  | .error error => .error (.raised error)

/-- A word or a number, from `scan_once_unicode` in `Modules/_json.c`. Where there is none, that raises a
`StopIteration`, which `raw_decode` turns into this error. -/
def scanWord (d : Decoder) (s : Text) : Scan Json :=
  if text%"null" <+: s then .ok (.atom .null, s.drop 4)
  else if text%"true" <+: s then .ok (.atom (.bool true), s.drop 4)
  else if text%"false" <+: s then .ok (.atom (.bool false), s.drop 5)
  else if text%"NaN" <+: s then finish (d.constant text%"NaN" (0 / 0)) (s.drop 3)
  else if text%"Infinity" <+: s then finish (d.constant text%"Infinity" (1 / 0)) (s.drop 8)
  else if text%"-Infinity" <+: s then finish (d.constant text%"-Infinity" (-1 / 0)) (s.drop 9)
  else if matchNumber s = [] then .error (.invalid "Expecting value" s.length)
  else finish (d.number (matchNumber s)) (s.drop (matchNumber s).length)

/-- A member's key, up to its value, from `_parse_object_unicode` in `Modules/_json.c`. -/
def scanKey (strict : Bool) (s : Text) : Scan PyStr :=
  if s.head? ≠ some ord%'"' then .error (.invalid "Expecting property name enclosed in double quotes" s.length)
  else match scanString strict s.tail with
    | .error stop => .error stop
    | .ok (key, rest) =>
      if (skip rest).head? ≠ some ord%':' then .error (.invalid "Expecting ':' delimiter" (skip rest).length)
      else .ok (⟨key⟩, skip (skip rest).tail)

/-- Whether another item follows, and where. The loops over an array and over an object both end like this. -/
def scanComma (close : Nat) (kind : String) (s : Text) : Scan Bool :=
  if s.head? = some close then .ok (false, s.tail)
  else if s.head? ≠ some ord%',' then .error (.invalid "Expecting ',' delimiter" s.length)
  else if (skip s.tail).head? = some close then
    .error (.invalid ("Illegal trailing comma before end of " ++ kind) s.length)
  else .ok (true, skip s.tail)

mutual

/-- One value, from `scan_once_unicode` in `Modules/_json.c`. The number is fuel, of which `decode` gives enough. -/
def scanValue (d : Decoder) : Nat → Text → Scan Json
  | 0, _ => .error (.raised .limit)
  | _ + 1, [] => .error (.invalid "Expecting value" 0)
  | fuel + 1, c :: s =>
    if c = ord%'"' then (scanString d.strict s).bind fun (chars, rest) => .ok (.atom (.str ⟨chars⟩), rest)
    else if c = ord%'{' then
      if (skip s).head? = some ord%'}' then finish (d.object []) (skip s).tail
      else (scanMembers d fuel (skip s)).bind fun (pairs, rest) => finish (d.object pairs) rest
    else if c = ord%'[' then
      if (skip s).head? = some ord%']' then finish (d.array []) (skip s).tail
      else (scanItems d fuel (skip s)).bind fun (items, rest) => finish (d.array items) rest
    else scanWord d (c :: s)

/-- The loop over an array's items, from `_parse_array_unicode` in `Modules/_json.c`. It ends only at a `]`, so the
check that follows it there cannot fail. -/
def scanItems (d : Decoder) : Nat → Text → Scan (List Json)
  | 0, _ => .error (.raised .limit)
  | fuel + 1, s =>
    (scanValue d fuel s).bind fun (item, s) =>
    (scanComma ord%']' "array" (skip s)).bind fun (hasMore, s) =>
    if hasMore then prepend item (scanItems d fuel s) else .ok ([item], s)

/-- The loop over an object's members, from `_parse_object_unicode` in `Modules/_json.c`. -/
def scanMembers (d : Decoder) : Nat → Text → Scan (List (PyStr × Json))
  | 0, _ => .error (.raised .limit)
  | fuel + 1, s =>
    (scanKey d.strict s).bind fun (key, s) =>
    (scanValue d fuel s).bind fun (value, s) =>
    (scanComma ord%'}' "object" (skip s)).bind fun (hasMore, s) =>
    if hasMore then prepend (key, value) (scanMembers d fuel s) else .ok ([(key, value)], s)

end

/-- A whole document, from `JSONDecoder.decode` and `JSONDecoder.raw_decode` in `Lib/json/decoder.py`. -/
def Decoder.decode (d : Decoder) (doc : Text) : Except Stop Json :=
  (scanValue d (2 * (skip doc).length + 1) (skip doc)).bind fun (value, rest) =>
    if skip rest ≠ [] then .error (.invalid "Extra data" (skip rest).length) else .ok value

/-- What `loads` is given. `None` stands for the types that it refuses. -/
inductive Source
  | str (s : PyStr) | bytes (b : ByteArray) | none
  deriving PyUnion

/-- `b.decode(encoding, errors)`. -/
@[cpython "bytes.decode"] opaque decodeBytes (b : ByteArray) (encoding errors : String) : Py PyStr

/-- The text to read, from the start of `loads` in `Lib/json/__init__.py`. -/
def Source.text : Source → Except (DecodeError ⊕ PyErr) Text
  | .str s =>
    if s.codePoints.head? = some 0xFEFF then
      .error (.inl (newError "Unexpected UTF-8 BOM (decode using utf-8-sig)" s.codePoints 0))
    else .ok s.codePoints
  | .none => .error (.inr ⟨"TypeError", some "the JSON object must be str, bytes or bytearray, not NoneType"⟩)
  | .bytes b =>
    match decodeBytes b (detectEncoding b) "surrogatepass" with
    | .ok s => .ok s.codePoints
    | .error error => .error (.inr error)

/-- `json.loads`, from `loads` in `Lib/json/__init__.py` and `JSONDecoder.__init__` in `Lib/json/decoder.py`. `strict`
goes through `**kw`.

Left out: a `cls` other than `None`, a `bytearray`, a hook that has a state or raises `StopIteration`, and the
`RecursionError` of a text that nests deeper than the C stack allows. -/
@[model "json.loads" (grammar := "Json.ebnf")
  (examples := ["'{\"a\": [1, -2.5e+3, null], \"b\": {}, \"a\": [true, false]} '", "'[NaN, Infinity, -Infinity]'",
    "'\\ufeff1'", "b'\\xef\\xbb\\xbf[0]'", "'[1]'.encode('utf-16-le')", "'[1,\\n]'", "'{\"a\": 1, }'", "'{\"a\" 1}'",
    "'\"\\\\ud83d\\\\ude00\\\\ud83d\\\\u0041\\\\ud83d\\\\u00g1\"'", "'\"\\n\"', strict=False", "'9' * 4300",
    "'-' + '9' * 4301"])]
def loads (s : Source) (cls : Unit := ()) (object_hook : Option (PyDict PyStr Json → Py Json) := none)
    (parse_float parse_int parse_constant : Option (PyStr → Py Json) := none)
    (object_pairs_hook : Option (List (PyStr × Json) → Py Json) := none)
    (array_hook : Option (List Json → Py Json) := none) (strict : PyOptional Bool := .omitted) :
    Except (DecodeError ⊕ PyErr) Json :=
  let () := cls
  let decoder : Decoder :=
    if object_hook.isNone ∧ parse_int.isNone ∧ parse_float.isNone ∧ parse_constant.isNone ∧
        object_pairs_hook.isNone ∧ array_hook.isNone ∧ strict = .omitted then {}
    else ⟨object_hook, parse_float, parse_int, parse_constant, object_pairs_hook, array_hook, strict ≠ .given false⟩
  s.text.bind fun doc => (decoder.decode doc).mapError (·.exception doc)

end Models.Json
