import LeanDiff

/-! Changing the case of the ASCII letters in `bytes`. -/

open LeanDiff

namespace Models.Bytes

/-- `Py_ISLOWER`, from `_Py_ctype_table` in `Python/pyctype.c`. -/
def isLower (c : UInt8) : Bool := 0x61 ≤ c && c ≤ 0x7A

/-- `Py_ISUPPER`, from `_Py_ctype_table` in `Python/pyctype.c`. -/
def isUpper (c : UInt8) : Bool := 0x41 ≤ c && c ≤ 0x5A

/-- `Py_TOUPPER`, from `_Py_ctype_toupper` in `Python/pyctype.c`. -/
def toUpper (c : UInt8) : UInt8 := if isLower c then c - 0x20 else c

/-- `Py_TOLOWER`, from `_Py_ctype_tolower` in `Python/pyctype.c`. -/
def toLower (c : UInt8) : UInt8 := if isUpper c then c + 0x20 else c

/-- `bytes.upper`, from `_Py_bytes_upper` in `Objects/bytes_methods.c`. -/
@[model "bytes.upper" (signature := "bytes -> bytes")]
def upper (self : List UInt8) : List UInt8 := self.map toUpper

/-- `bytes.lower`, from `_Py_bytes_lower` in `Objects/bytes_methods.c`. -/
@[model "bytes.lower" (signature := "bytes -> bytes")]
def lower (self : List UInt8) : List UInt8 := self.map toLower

/-- `bytes.swapcase`, from `_Py_bytes_swapcase` in `Objects/bytes_methods.c`. -/
@[model "bytes.swapcase" (signature := "bytes -> bytes")]
def swapcase (self : List UInt8) : List UInt8 :=
  self.map fun c => if isLower c then toUpper c else if isUpper c then toLower c else c

end Models.Bytes
