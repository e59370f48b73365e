import Models.Args

/-! An in-memory stream, tested by call sequences. No view of its buffer is ever exported. -/

open LeanDiff

namespace Models

/-- What an `io.BytesIO` holds. The position may lie past the end. -/
structure BytesIO where
  data : List UInt8
  position : Nat := 0
  closed : Bool := false

instance : PyObject BytesIO := {}

namespace BytesIO

/-- `io.BytesIO`, from `_io_BytesIO___init___impl` in `Modules/_io/bytesio.c`. -/
@[model "io.BytesIO"] def new (initial : ByteArray) : BytesIO := { data := initial.data.toList }

/-- Refuses a closed stream, from `check_closed` in `Modules/_io/bytesio.c`. -/
def checkOpen (self : BytesIO) : Py BytesIO :=
  if self.closed then raise "ValueError" "I/O operation on closed file." else pure self

/-- `BytesIO.getvalue`, from `_io_BytesIO_getvalue_impl` in `Modules/_io/bytesio.c`. The sharing of
the buffer is left out. -/
@[model "io.BytesIO.getvalue"]
def getvalue (self : BytesIO) : Py ByteArray := return ⟨(← self.checkOpen).data.toArray⟩

/-- `BytesIO.tell`, from `_io_BytesIO_tell_impl` in `Modules/_io/bytesio.c`. -/
@[model "io.BytesIO.tell"] def tell (self : BytesIO) : Py Nat := return (← self.checkOpen).position

/-- `BytesIO.close`, from `_io_BytesIO_close_impl` in `Modules/_io/bytesio.c`. -/
@[model "io.BytesIO.close"] def close : PyM BytesIO Unit := modify ({ · with closed := true })

/-- `BytesIO.read`, from `_io_BytesIO_read_impl` and `read_bytes_lock_held` in
`Modules/_io/bytesio.c`. The fast path for the whole buffer is left out. -/
@[model "io.BytesIO.read"]
def read (size : PyOptional (Option Int)) : PyM BytesIO ByteArray := do
  let size ← asIndex ((size.getD none).getD (-1))
  let self ← (← get).checkOpen
  let rest := self.data.drop self.position
  let taken := if size < 0 then rest else rest.take size.toNat
  set { self with position := self.position + taken.length }
  return ⟨taken.toArray⟩

/-- `BytesIO.write`, from `_io_BytesIO_write_impl` and `write_bytes_lock_held` in
`Modules/_io/bytesio.c`. It fills a gap with zeros, so the domain bounds the position of a write
that needs memory. Allocation is assumed to succeed. A write that ends within 33 bytes of
`sys.maxsize` always fails, and is outside the domain. -/
@[model "io.BytesIO.write"
  (domain := fun (self : BytesIO) bytes =>
    self.position ≤ 5000 || self.closed || bytes.size = 0 || maxsize < self.position + bytes.size)]
def write (bytes : ByteArray) : PyM BytesIO Nat := do
  let self ← (← get).checkOpen
  if bytes.size = 0 then return 0
  let position := self.position + bytes.size
  if maxsize < position then raise "OverflowError" "new buffer size too large"
  let before := self.data.take self.position ++ List.replicate (self.position - self.data.length) 0
  set { self with data := before ++ bytes.data.toList ++ self.data.drop position, position }
  return bytes.size

/-- `BytesIO.seek`, from `_io_BytesIO_seek_impl` in `Modules/_io/bytesio.c`. -/
@[model "io.BytesIO.seek"]
def seek (offset : Int) (whence : PyOptional Int) : PyM BytesIO Nat := do
  let offset ← asSsize offset
  let whence ← asCInt (whence.getD 0)
  let self ← (← get).checkOpen
  if offset < 0 ∧ whence = 0 then raise "ValueError" s!"negative seek value {offset}"
  let origin : Nat ←
    if whence = 1 then pure self.position
    else if whence = 2 then pure self.data.length
    else if whence = 0 then pure 0
    else raise "ValueError" s!"invalid whence ({whence}, should be 0, 1 or 2)"
  if maxsize < origin + offset then raise "OverflowError" "new position too large"
  let position := (origin + offset).toNat
  set { self with position }
  return position

end BytesIO

end Models
