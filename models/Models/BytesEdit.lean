import Models.Bytes

/-! Stripping, deleting and replacing single bytes. -/

open LeanDiff

namespace Models.Bytes

/-- `bytes.lstrip`, from `do_argstrip`, `do_xstrip` and `do_strip` in `Objects/bytesobject.c`. -/
@[model "bytes.lstrip" (signature := "bytes, bytes | None -> bytes")
  (examples := ["b'www.example.com', b'cmowz.'", "b' \\t\\n\\r\\x0b\\x0c spacious '"])]
def lstrip (self : List UInt8) (chars : PyOptional (Option (List UInt8))) : List UInt8 :=
  match chars.getD none with
  | some chars => self.dropWhile chars.contains
  | none => self.dropWhile (isAsciiSpace ·.toNat)

/-- What each byte becomes, or `none` if it is deleted. This is `trans_table`, from
`bytes_translate_impl` in `Objects/bytesobject.c`. -/
def translation (table delete : List UInt8) : Array (Option UInt8) :=
  delete.foldl (fun entries c => entries.setIfInBounds c.toNat none) (table.map some).toArray

/-- `bytes.translate`, from `bytes_translate_impl` in `Objects/bytesobject.c`. The faster loop for
when nothing is deleted changes no result, and is left out. -/
@[model "bytes.translate" (signature := "bytes, bytes | None, bytes -> bytes")
  (examples := ["b'read this short text', None, b'aeiou'", "b'abc', bytes(range(255, -1, -1))",
    "b'abc\\x00\\xff', bytes(range(1, 256)) + b'\\x00', b'b'"])]
def translate (self : List UInt8) (table : Option (List UInt8))
    (delete : PyOptional (List UInt8)) : Py (List UInt8) :=
  let table := table.getD ((List.range 256).map UInt8.ofNat)
  if table.length ≠ 256 then raise "ValueError" "translation table must be 256 characters long"
  else
    let entries := translation table (delete.getD [])
    .ok (self.filterMap fun c => entries[c.toNat]?.join)

end Models.Bytes
