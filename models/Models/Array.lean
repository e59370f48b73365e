import LeanDiff

/-! What mutable sequences promise when a hook acts on them, or an allocation fails. -/

open LeanDiff

namespace Models

/-- `array.append` puts one item at the end of the array, as it is once the item has been converted.
The code held to this is `ins1` in `Modules/arraymodule.c`. -/
@[model "array.array.append" (signature := "array[q], object")
  (call := "lambda items, x: (items.append(x), len(items))[1]")
  (domain := fun x => x.value.natAbs < 2 ^ 63) (promisedBy := "Doc/library/array.rst, append")]
def arrayAppend (x : PyIndex) : PyM (List Int) Nat := do
  let item ← x.perform
  modify (· ++ [item])
  return (← get).length

/-- `del b[:n]` removes the first `n` bytes, or raises and removes none. The code held to this is
`bytearray_setslice_linear` in `Objects/bytearrayobject.c`. -/
@[model "bytearray.__delitem__" (signature := "bytearray, int")
  (call := "lambda b, n: b.__delitem__(slice(n))") (ifAllocFails := fun b n => [b, b.drop n])
  (promisedBy := "Doc/library/stdtypes.rst, Mutable Sequence Types")]
def deleteFront (n : Nat) : PyM (List UInt8) Unit := modify (·.drop n)

end Models
