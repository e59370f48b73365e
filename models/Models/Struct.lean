import LeanDiff

/-! Packing ints into a `bytearray`, on a little-endian machine.

A format here is one of `<`, `>`, `=` and `!`, and then any of the ten integer codes. Native sizes and alignment, repeat
counts, blanks, the other codes and formats that do not parse are left out, and so are values that are not ints. -/

open LeanDiff

namespace Models.Struct

inductive Order | little | big | native | network
  deriving DecidableEq

inductive Code | b | B | h | H | i | I | l | L | q | Q
  deriving DecidableEq

structure Format where
  order : Order
  codes : List Code

def Order.char : Order → Char
  | .little => '<' | .big => '>' | .native => '=' | .network => '!'

def Code.char : Code → Char
  | .b => 'b' | .B => 'B' | .h => 'h' | .H => 'H'
  | .i => 'i' | .I => 'I' | .l => 'l' | .L => 'L' | .q => 'q' | .Q => 'Q'

def Format.text (format : Format) : String := .ofList (format.order.char :: format.codes.map Code.char)

def Format.ofText (text : String) : Option Format := do
  let first :: rest := text.toList | none
  let order ← [Order.little, .big, .native, .network].find? (·.char == first)
  let codes ← rest.mapM fun c => [Code.b, .B, .h, .H, .i, .I, .l, .L, .q, .Q].find? (·.char == c)
  return { order, codes }

instance : PyType Format := PyType.via Format.text Format.ofText

/-- Whether the format uses `bigendian_table`, from `whichtable` in `Modules/_struct.c`. -/
def Order.isBig : Order → Bool
  | .big | .network => true
  | .little | .native => false

/-- The standard size, in bytes. -/
def Code.size : Code → Nat
  | .b | .B => 1
  | .h | .H => 2
  | .i | .I | .l | .L => 4
  | .q | .Q => 8

def Code.signed : Code → Bool
  | .b | .h | .i | .l | .q => true
  | .B | .H | .I | .L | .Q => false

def Code.smallest (code : Code) : Int := if code.signed then -(256 ^ code.size / 2) else 0

def Code.largest (code : Code) : Int := (if code.signed then 256 ^ code.size / 2 else 256 ^ code.size) - 1

/-- The size of a struct, from `prepare_s` in `Modules/_struct.c`. Standard sizes have no alignment. -/
def totalSize (codes : List Code) : Nat := (codes.map Code.size).sum

/-- The lowest bytes of a number, with the least significant first. -/
def lowBytes : Nat → Nat → List UInt8
  | 0, _ => []
  | count + 1, n => .ofNat n :: lowBytes count (n / 256)

/-- A field in two's complement, from `bp_int` in `Modules/_struct.c`. Each code has a routine like that one. -/
def fieldBytes (big : Bool) (code : Code) (value : Int) : List UInt8 :=
  let bytes := lowBytes code.size (value % 256 ^ code.size).toNat
  if big then bytes.reverse else bytes

/-- What a value out of range leaves in its field, from `bp_longlong` in `Modules/_struct.c`. That routine and its
unsigned twin convert straight into the buffer, and notice an overflow only once the field is full. A negative value
for `Q` is refused before that. All other routines check first, so the field stays cleared. -/
def spoiledBytes (big : Bool) (code : Code) (value : Int) : List UInt8 :=
  if big ∧ code.size = 8 ∧ (code.signed ∨ 0 ≤ value) then fieldBytes big code value else .replicate code.size 0

/-- The exception for a value out of range, from `_range_error` in `Modules/_struct.c`. -/
def rangeError (code : Code) : PyErr :=
  ⟨"struct.error", some s!"'{code.char}' format requires {code.smallest} <= number <= {code.largest}"⟩

/-- The struct's bytes and any exception, from `s_pack_internal` in `Modules/_struct.c`. It clears the struct, and then
packs fields until one fails. -/
def packFields (big : Bool) : List (Code × Int) → List UInt8 × Option PyErr
  | [] => ([], none)
  | (code, value) :: rest =>
    if value < code.smallest ∨ code.largest < value then
      (spoiledBytes big code value ++ .replicate (totalSize (rest.map (·.1))) 0, some (rangeError code))
    else
      let later := packFields big rest
      (fieldBytes big code value ++ later.1, later.2)

/-- Where the struct starts, from `Struct_pack_into_impl` in `Modules/_struct.c`. -/
def place (size length : Nat) (offset : Int) : Py Nat := do
  let mut start := offset
  if offset < 0 then
    if offset + size > 0 then raise "struct.error" s!"no space to pack {size} bytes at offset {offset}"
    if offset + length < 0 then raise "struct.error" s!"offset {offset} out of range for {length}-byte buffer"
    start := offset + length
  if length - start < size then
    raise "struct.error" s!"pack_into requires a buffer of at least {size + start} bytes for packing {size} bytes \
      at offset {start} (actual buffer size is {length})"
  return start.toNat

/-- `struct.pack_into`, from `Struct_pack_into_impl` in `Modules/_struct.c`. The state is the buffer. -/
@[model "struct.pack_into" (stateAt := 2) (signature := "bytearray, str, int, list[int]") (grammar := "Struct.ebnf")
  (examples := ["'<hB', bytearray(b'abcde'), 1, -2, 255", "'>Ib', bytearray(b'abcdefg'), -6, 2**32 - 1, -128",
    "'!qH', bytearray(b'abcdefghijkl'), 1, -2**63 - 1, 7", "'>Q', bytearray(b'abcdefghi'), 0, -1",
    "'=lLiQ', bytearray(b'x' * 24), -22, -1, 2, 3, 2**64 - 1", "'>Q', bytearray(b'abcdefghi'), 1, 2**64 + 5"])]
def packInto (format : Format) (offset : Int) (values : PyArgs Int) : PyM (List UInt8) Unit := do
  if offset < -2 ^ 63 ∨ 2 ^ 63 ≤ offset then raise "OverflowError" "Python int too large to convert to C ssize_t"
  if values.length ≠ format.codes.length then
    raise "struct.error" s!"pack_into expected {format.codes.length} items for packing (got {values.length})"
  let buffer ← get
  let size := totalSize format.codes
  let start ← place size buffer.length offset
  let packed := packFields format.order.isBig (format.codes.zip values)
  set (buffer.take start ++ packed.1 ++ buffer.drop (start + size))
  if let some error := packed.2 then throw error

end Models.Struct
