import Models.BytesClass
import Models.Properties.ByteLemmas

/-! Which bytes `bytes.isdigit` and `bytes.isascii` accept. -/

open LeanDiff

namespace Models.Bytes

/-- There is a byte, and each is one of the ten digits. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.isdigit")]
theorem isdigit_iff (self : List UInt8) :
    isdigit self ↔ self ≠ [] ∧ ∀ c ∈ self, c ∈ asciiBytes "0123456789" := by
  have digit : ∀ c, isDigit c ↔ c ∈ asciiBytes "0123456789" := forall_byte (by decide +kernel)
  simp [isdigit, digit]

/-- No byte is above `0x7F`. So the empty bytes are ASCII. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.isascii")]
theorem isascii_iff (self : List UInt8) : isascii self ↔ ∀ c ∈ self, c ≤ 0x7F := by
  have high : ∀ c : UInt8, c &&& 0x80 = 0 ↔ c ≤ 0x7F := forall_byte (by decide +kernel)
  induction self <;> simp [isascii, *]

end Models.Bytes
