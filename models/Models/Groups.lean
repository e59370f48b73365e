/-! Output that is written in groups, with a separator between them. -/

namespace Models

/-- Writes `count` groups of `width` bytes, each with `sep` after it, and then the rest. It is the
loop of `_Py_strhex_impl`, and stands for `wraplines` too. Each model that uses it cites the one
that its callable runs. -/
def writeGroups (write : List UInt8 → List UInt8) (sep : UInt8) (width : Nat) :
    (count : Nat) → List UInt8 → List UInt8
  | 0, data => write data
  | count + 1, data =>
    write (data.take width) ++ sep :: writeGroups write sep width count (data.drop width)

end Models
