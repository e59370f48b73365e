import LeanDiff

/-! An in-memory stream, tested by call sequences. It follows `Modules/_io/bytesio.c`. -/

open LeanDiff

namespace Models

/-- What an `io.BytesIO` holds. The position may lie past the end. -/
structure BytesIO where
  data : List UInt8
  position : Nat := 0
  closed : Bool := false

instance : PyObject BytesIO := {}

namespace BytesIO

/-- `_io_BytesIO___init___impl`. -/
@[model "io.BytesIO"] def new (initial : ByteArray) : BytesIO := { data := initial.toList }

/-- `CHECK_CLOSED`. -/
def checkOpen (self : BytesIO) : Py BytesIO :=
  if self.closed then raise "ValueError" "I/O operation on closed file." else pure self

/-- `_io_BytesIO_getvalue_impl`. -/
@[model "io.BytesIO.getvalue"]
def getvalue (self : BytesIO) : Py ByteArray := return ⟨(← self.checkOpen).data.toArray⟩

/-- `_io_BytesIO_tell_impl`. -/
@[model "io.BytesIO.tell"] def tell (self : BytesIO) : Py Nat := return (← self.checkOpen).position

/-- `_io_BytesIO_close_impl`. -/
@[model "io.BytesIO.close"] def close : PyM BytesIO Unit := modify ({ · with closed := true })

/-- `_io_BytesIO_read_impl`. -/
@[model "io.BytesIO.read"]
def read (size : PyOptional Int64) : PyM BytesIO ByteArray := do
  let self ← (← get).checkOpen
  let rest := self.data.drop self.position
  let taken := if size.getD (-1) < 0 then rest else rest.take (size.getD 0).toInt.toNat
  set { self with position := self.position + taken.length }
  return ⟨taken.toArray⟩

/-- `write_bytes`, which fills a gap with zeros. -/
@[model "io.BytesIO.write"]
def write (bytes : ByteArray) : PyM BytesIO Nat := do
  let self ← (← get).checkOpen
  if bytes.size = 0 then return 0
  let before := (self.data ++ List.replicate (self.position - self.data.length) 0).take self.position
  let position := self.position + bytes.size
  set { self with data := before ++ bytes.toList ++ self.data.drop position, position }
  return bytes.size

/-- `_io_BytesIO_seek_impl`, from the start. -/
@[model "io.BytesIO.seek"]
def seek (position : Int8) : PyM BytesIO Int8 := do
  let self ← (← get).checkOpen
  if position < 0 then raise "ValueError" s!"negative seek value {position}"
  set { self with position := position.toInt.toNat }
  return position

end BytesIO

end Models
