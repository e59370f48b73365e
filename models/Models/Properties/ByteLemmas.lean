/-! What the statements about `bytes` share. -/

namespace Models

/-- The bytes of an ASCII text, as in Python's `b'…'`. -/
def asciiBytes (text : String) : List UInt8 := text.toList.map (·.toNat.toUInt8)

/-- What holds of each of the 256 bytes holds of any. -/
theorem forall_byte {p : UInt8 → Prop} (each : ∀ n < 256, p (.ofNat n)) (c : UInt8) : p c := by
  simpa using each c.toNat c.toNat_lt

end Models
