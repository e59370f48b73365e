import Models.Int

/-! The binary form of an integer. -/

open LeanDiff

namespace Models.IntBits

/-- The bits of a magnitude, from `_PyLong_NumBits` in `Objects/longobject.c`: those of its top
digit, and 30 for each digit below that. -/
def numBits (n : Nat) : Nat := if n < 2 ^ 30 then Models.bitLength n else numBits (n / 2 ^ 30) + 30

/-- `int.bit_length`, from `int_bit_length_impl` in `Objects/longobject.c`. -/
@[model "int.bit_length"]
def intBitLength (n : Int) : Nat := numBits n.natAbs

/-- The number whose bytes these are, lowest first, from `_PyLong_FromByteArray` in
`Objects/longobject.c`. -/
def gather : List UInt8 → Nat
  | [] => 0
  | byte :: higher => byte.toNat + 256 * gather higher

/-- The magnitude of a negative number, from `_PyLong_FromByteArray` in `Objects/longobject.c`. Each
byte is inverted, and a carry that starts as 1 runs upward. -/
def gatherNegated (carry : Nat) : List UInt8 → Nat
  | [] => 0
  | byte :: higher =>
    let sum := 255 - byte.toNat + carry
    sum % 256 + 256 * gatherNegated (sum / 256) higher

/-- The integer with these bytes, lowest first, from `_PyLong_FromByteArray` in
`Objects/longobject.c`. The skipping of high bytes that only repeat the sign is left out. -/
def fromLowestFirst (bytes : List UInt8) (signed : Bool) : Int :=
  match bytes.getLast? with
  | none => 0
  | some top => if signed ∧ top.toNat ≥ 0x80 then -(gatherNegated 1 bytes : Int) else gather bytes

/-- `int.from_bytes`, from `int_from_bytes_impl` in `Objects/longobject.c`. -/
@[model "int.from_bytes" (signature := "bytes, str, bool -> int")
  (call := "lambda data, order, signed: int.from_bytes(data, order, signed=signed)")
  (examples := ["b'\\xfc\\x00', 'big', True", "b'\\x00\\x10', 'little', False"])]
def fromBytes (bytes : List UInt8) (order : PyStr) (signed : Bool) : Py Int :=
  if order = .ofString "little" then pure (fromLowestFirst bytes signed)
  else if order = .ofString "big" then pure (fromLowestFirst bytes.reverse signed)
  else raise "ValueError" "byteorder must be either 'little' or 'big'"

end Models.IntBits
