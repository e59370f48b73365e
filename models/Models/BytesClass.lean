import LeanDiff

/-! Tests of what kind of characters `bytes` hold. -/

open LeanDiff

namespace Models.Bytes

/-- `Py_ISDIGIT`, from `_Py_ctype_table` in `Python/pyctype.c`. -/
def isDigit (c : UInt8) : Bool := 0x30 ≤ c && c ≤ 0x39

/-- `bytes.isdigit`, from `_Py_bytes_isdigit` in `Objects/bytes_methods.c`. The shortcut for a
single byte changes no result, and is left out. -/
@[model "bytes.isdigit" (signature := "bytes") (examples := ["b'0123456789'"])]
def isdigit (self : List UInt8) : Bool := if self.isEmpty then false else self.all isDigit

/-- `bytes.isascii`, from `_Py_bytes_isascii` in `Objects/bytes_methods.c`. The fast path that reads
a word at a time changes no result, and is left out. -/
@[model "bytes.isascii" (signature := "bytes")]
def isascii : (self : List UInt8) → Bool
  | [] => true
  | c :: rest => if c &&& 0x80 ≠ 0 then false else isascii rest

end Models.Bytes
