import Ascii

/-! Integers read from text. -/

open LeanDiff

namespace Catch

/-- The default of `sys.get_int_max_str_digits`. -/
def maxStrDigits : Nat := 4300

/-- `Py_ISSPACE`. -/
def isBlank (c : Char) : Bool := c = ' ' || (9 ≤ c.toNat && c.toNat ≤ 13)

/-- The value of a digit, or 37, which no base admits. -/
def digitValue (c : Char) : Nat :=
  if c.isDigit then c.toNat - '0'.toNat
  else if c.isAlpha then c.toLower.toNat - 'a'.toNat + 10
  else 37

/-- The base that a prefix such as `0x` names. -/
def prefixBase? : List Char → Option Nat
  | '0' :: c :: _ =>
    match c.toLower with
    | 'x' => some 16
    | 'o' => some 8
    | 'b' => some 2
    | _ => none
  | _ => none

/-- Drops a prefix, and the one underscore that may follow it. -/
def dropPrefix (text : List Char) : List Char :=
  match text.drop 2 with
  | '_' :: rest => rest
  | rest => rest

/-- Whether two underscores are adjacent. -/
def hasDoubleUnderscore : List Char → Bool
  | '_' :: '_' :: _ => true
  | _ :: rest => hasDoubleUnderscore rest
  | [] => false

/-- The value of digits and trailing blanks, or `none` if they are malformed. This is
`long_from_string_base` in `Objects/longobject.c`. -/
def readDigits (base : Nat) (text : List Char) : Py (Option Nat) := do
  let (body, tail) := text.span fun c => digitValue c < base || c = '_'
  if body.head? = some '_' then return none
  if hasDoubleUnderscore body then return none
  if body.getLast? = some '_' then return none
  if body.isEmpty || !tail.all isBlank then return none
  let digits := body.filter (· ≠ '_')
  let powerOfTwo := base &&& (base - 1) = 0
  if ¬powerOfTwo ∧ digits.length > maxStrDigits then
    raise "ValueError" s!"Exceeds the limit ({maxStrDigits} digits) for integer string conversion: \
      value has {digits.length} digits; use sys.set_int_max_str_digits() to increase the limit"
  return some (digits.foldl (fun n c => n * base + digitValue c) 0)

/-- `int` of ASCII text and a base, from `long_new_impl`, `PyLong_FromUnicodeObject` and
`PyLong_FromString` in `Objects/longobject.c`. -/
@[model "int" (examples := ["'0x1f', 16", "' -1_000 ', 10"])
  (domain := fun text _ => isAscii text.toList)]
def parseInt (text : String) (base : Int) : Py Int := do
  if (base ≠ 0 ∧ base < 2) ∨ base > 36 then
    raise "ValueError" "int() base must be >= 2 and <= 36, or 0"
  let invalid (_ : Unit) : Py Int :=
    let quoted := String.ofList ((asciiRepr text.toList).toList.take 200)
    raise "ValueError" s!"invalid literal for int() with base {base}: {quoted}"
  -- The C code stops at a NUL, and only afterwards checks that it read everything.
  let (visible, unread) := text.toList.span (· ≠ '\x00')
  let (negative, rest) := match visible.dropWhile isBlank with
    | '+' :: rest => (false, rest)
    | '-' :: rest => (true, rest)
    | rest => (false, rest)
  let named := prefixBase? rest
  let radix := if base = 0 then named.getD 10 else base.toNat
  let mustBeZero := base = 0 ∧ named = none ∧ rest.head? = some '0'
  let rest := if named = some radix then dropPrefix rest else rest
  let some n ← readDigits radix rest | invalid ()
  if mustBeZero ∧ n ≠ 0 then invalid ()
  else if !unread.isEmpty then invalid ()
  else return if negative then -n else n

end Catch
