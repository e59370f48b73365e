import Models.JsonValue

/-! `json.dumps`, with the encoder in C that it uses. -/

open LeanDiff

namespace Models.Json

/-- An encoder's options. The defaults are those of `_default_encoder`. -/
structure Encoder where
  skipKeys : Bool := false
  ensureAscii : Bool := true
  allowNan : Bool := true
  sortKeys : Bool := false
  indent : Option Text := none
  itemSeparator : Text := text%", "
  keySeparator : Text := text%": "
  default : Option (ByteArray → Py Atom) := none

/-- A string, from `encoder_write_string` in `Modules/_json.c`. -/
def Encoder.string (e : Encoder) (s : Text) : Text := quote (if e.ensureAscii then escapeAscii else escapeUnicode) s

/-- `repr(x)`. -/
def floatRepr (x : Float) : Text := (PyStr.ofString (Assumed.floatRepr x)).codePoints

/-- A float, from `encoder_encode_float` in `Modules/_json.c`. -/
def Encoder.float (e : Encoder) (x : Float) : Py Text :=
  if x.isFinite then .ok (floatRepr x)
  else if !e.allowNan then
    raise "ValueError" s!"Out of range float values are not JSON compliant: {Assumed.floatRepr x}"
  else if x > 0 then .ok text%"Infinity"
  else if x < 0 then .ok text%"-Infinity"
  else .ok text%"NaN"

/-- `repr(n)`. -/
def intRepr (n : Int) : Py Text :=
  let digits := (Nat.repr n.natAbs).toList.map Char.toNat
  if digits.length > maxDigits then .error (tooManyDigits "") else .ok (if n < 0 then ord%'-' :: digits else digits)

/-- The first cases from `encoder_listencode_obj` in `Modules/_json.c`. -/
def Encoder.atom (e : Encoder) : Atom → Py Text
  | .null => .ok text%"null"
  | .bool true => .ok text%"true"
  | .bool false => .ok text%"false"
  | .str s => .ok (e.string s.codePoints)
  | .int n => intRepr n
  | .float x => e.float x

/-- A key as a text, or `none` to skip it, from `encoder_encode_key_value` in `Modules/_json.c`. -/
def Encoder.key (e : Encoder) : Key → Py (Option Text)
  | .atom (.str s) => .ok (some s.codePoints)
  | .atom (.float x) => (e.float x).map some
  | .atom (.bool true) => .ok (some text%"true")
  | .atom (.bool false) => .ok (some text%"false")
  | .atom .null => .ok (some text%"null")
  | .atom (.int n) => (intRepr n).map some
  | .bytes _ =>
    if e.skipKeys then .ok none else raise "TypeError" "keys must be str, int, float, bool or None, not bytes"

/-- A new line at a level, or nothing if there is no indent, from `write_newline_indent` in `Modules/_json.c`. -/
def Encoder.newline (e : Encoder) (level : Nat) : Text :=
  match e.indent with
  | some indent => ord%'\n' :: (List.replicate level indent).flatten
  | none => []

/-- What stands before an item of a container at `level`. -/
def Encoder.lead (e : Encoder) (level : Nat) (first : Bool) : Text :=
  (if first then [] else e.itemSeparator) ++ e.newline (level + 1)

/-- The loop over a list, and its end, from `encoder_listencode_list` in `Modules/_json.c`. -/
def Encoder.items (e : Encoder) (level : Nat) (first : Bool) : List (Py Text) → Py Text
  | [] => .ok (e.newline level ++ text%"]")
  | item :: rest =>
    item.bind fun text => (e.items level false rest).map fun more => e.lead level first ++ (text ++ more)

/-- The loop over a dict, and its end, from `encoder_encode_key_value` and `encoder_listencode_dict` in
`Modules/_json.c`. -/
def Encoder.members (e : Encoder) (level : Nat) (first : Bool) : List (Key × Py Text) → Py Text
  | [] => .ok ((if first then [] else e.newline level) ++ text%"}")
  | (key, value) :: rest =>
    (e.key key).bind fun
      | none => e.members level first rest
      | some name =>
        value.bind fun text => (e.members level false rest).map fun more =>
          e.lead level first ++ (e.string name ++ (e.keySeparator ++ (text ++ more)))

/-- `sorted(items)`, where each key has its position for a value. Keys differ, so no values are compared. -/
@[cpython "sorted"] opaque sortedItems : List (Key × Nat) → Py (List (Key × Nat))

/-- A dict's items, in the order in which they are written. Sorting raises if two keys cannot be compared. -/
def inOrder (sortKeys : Bool) (members : List (Key × α)) : Py (List (Key × α)) :=
  if sortKeys then (sortedItems (members.map (·.1)).zipIdx).map (·.filterMap (members[·.2]?)) else .ok members

/-- A member's value is smaller than its dict. -/
theorem sizeOf_member {members : List (Key × Json)} {member : Key × Json} (isIn : member ∈ members) :
    sizeOf member.2 < sizeOf (Json.object ⟨members⟩) := by
  have := List.sizeOf_lt_of_mem isIn
  cases member
  simp at this ⊢
  omega

/-- A value at a level, from `encoder_listencode_obj` in `Modules/_json.c`, with `JSONEncoder.default` in
`Lib/json/encoder.py`. No value contains itself, so `markers` never finds one. -/
def Encoder.value (e : Encoder) (level : Nat) : Json → Py Text
  | .atom a => e.atom a
  | .array items =>
    if items.isEmpty then .ok text%"[]"
    else (e.items level true (items.map (e.value (level + 1)))).map (ord%'[' :: ·)
  | .object ⟨members⟩ =>
    if members.isEmpty then .ok text%"{}"
    else (inOrder e.sortKeys (members.map fun member => (member.1, e.value (level + 1) member.2))).bind fun members =>
      (e.members level true members).map (ord%'{' :: ·)
  | .bytes b =>
    match e.default with
    | some default => (default b).bind e.atom
    | none => raise "TypeError" "Object of type bytes is not JSON serializable"
termination_by value => value
decreasing_by
  · decreasing_tactic
  · exact sizeOf_member ‹_›

/-- `JSONEncoder.encode`, where `_json` is there. Its lines for the encoder in Python then never run. -/
def Encoder.encode (e : Encoder) : Json → Py PyStr
  | .atom (.str s) => .ok (if e.ensureAscii then encodeBasestringAscii s else encodeBasestring s)
  | value => (e.value 0 value).map PyStr.mk

/-- The separators, from `JSONEncoder.__init__` in `Lib/json/encoder.py`. -/
def chooseSeparators (separators : Option (PyStr × PyStr)) (isIndented : Bool) : Text × Text :=
  match separators with
  | some (item, key) => (item.codePoints, key.codePoints)
  | none => if isIndented then (text%",", text%": ") else (text%", ", text%": ")

/-- An indent as a text, as `JSONEncoder.iterencode` hands it to the encoder in C. -/
def indentText : Int8 ⊕ PyStr → Text
  | .inl width => List.replicate width.toInt.toNat ord%' '
  | .inr text => text.codePoints

/-- `json.dumps`, from `dumps` in `Lib/json/__init__.py`. `unknown` goes through `**kw`, where `JSONEncoder` accepts
nothing.

Left out: a `cls` other than `None`, tuples and subclasses, a `default` that returns a container or has a state, a
value that contains itself, and the `RecursionError` of one that nests deeper than the C stack allows. -/
@[model "json.dumps"
  (examples := ["{'a': [1, 2.5, None], 'b': {}}", "{2: [], 1.5: True}, sort_keys=True, indent=2", "10**4300",
    "[10**4300 - 1]", "{b'': 1}, skipkeys=True, indent=1", "[1, {None: 2}], separators=(',', ':')"])]
def dumps (obj : Json) (skipkeys := false) (ensure_ascii := true) (check_circular := true) (allow_nan := true)
    (cls : Unit := ()) (indent : Option (Int8 ⊕ PyStr) := none) (separators : Option (PyStr × PyStr) := none)
    (default : Option (ByteArray → Py Atom) := none) (sort_keys := false) (unknown : PyOptional Unit := .omitted) :
    Py PyStr :=
  let () := cls
  if !skipkeys ∧ ensure_ascii ∧ check_circular ∧ allow_nan ∧ indent.isNone ∧ separators.isNone ∧ default.isNone ∧
      !sort_keys ∧ unknown = .omitted then
    Encoder.encode {} obj
  else if unknown ≠ .omitted then
    raise "TypeError" "JSONEncoder.__init__() got an unexpected keyword argument 'unknown'"
  else
    let (item, key) := chooseSeparators separators indent.isSome
    Encoder.encode ⟨skipkeys, ensure_ascii, allow_nan, sort_keys, indent.map indentText, item, key, default⟩ obj

end Models.Json
