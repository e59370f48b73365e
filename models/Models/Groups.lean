/-! Output that is written in groups, with a separator between them. -/

namespace Models

/-- Writes `count` groups of `width` bytes, each with `sep` after it, and then the rest. It is the
loop from `_Py_strhex_impl` in `Python/pystrhex.c`, and stands for `wraplines` in
`Modules/binascii.c`. -/
def writeGroups (write : List UInt8 → List UInt8) (sep : UInt8) (width : Nat) :
    (count : Nat) → List UInt8 → List UInt8
  | 0, data => write data
  | count + 1, data =>
    write (data.take width) ++ sep :: writeGroups write sep width count (data.drop width)

end Models
