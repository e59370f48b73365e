import Models.BytesCase
import Models.Properties.ByteLemmas

/-! `bytes.upper`, `bytes.lower` and `bytes.swapcase` exchange the 26 pairs of ASCII letters, and
leave all other bytes alone. -/

open LeanDiff

namespace Models.Bytes

/-- Each small letter, with its capital. -/
def letterPairs : List (UInt8 × UInt8) :=
  (asciiBytes "abcdefghijklmnopqrstuvwxyz").zip (asciiBytes "ABCDEFGHIJKLMNOPQRSTUVWXYZ")

/-- The capital of a small letter. -/
def capital? (c : UInt8) : Option UInt8 := letterPairs.lookup c

/-- The small letter of a capital. -/
def small? (c : UInt8) : Option UInt8 := (letterPairs.map Prod.swap).lookup c

private theorem letter_cases : ∀ c : UInt8,
    capital? c = (if isLower c then some (c - 0x20) else none) ∧
      small? c = (if isUpper c then some (c + 0x20) else none) :=
  forall_byte (by decide +kernel)

/-- Each small letter becomes its capital. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.upper")]
theorem upper_letters (self : List UInt8) :
    upper self = self.map fun c => (capital? c).getD c :=
  List.map_congr_left fun c _ => by rw [(letter_cases c).1, toUpper]; split <;> rfl

/-- Each capital becomes its small letter. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.lower")]
theorem lower_letters (self : List UInt8) :
    lower self = self.map fun c => (small? c).getD c :=
  List.map_congr_left fun c _ => by rw [(letter_cases c).2, toLower]; split <;> rfl

/-- Each letter becomes the other of its pair. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.swapcase")]
theorem swapcase_letters (self : List UInt8) :
    swapcase self = self.map fun c => ((capital? c).or (small? c)).getD c :=
  List.map_congr_left fun c _ => by
    rw [(letter_cases c).1, (letter_cases c).2, toUpper, toLower]
    cases isLower c <;> cases isUpper c <;> rfl

/-- Swapping twice gives the bytes back, which is not so for a `str`. -/
@[property (promisedBy := "Doc/library/stdtypes.rst, bytes.swapcase")]
theorem swapcase_swapcase (self : List UInt8) : swapcase (swapcase self) = self := by
  rw [swapcase, swapcase, List.map_map]
  exact List.map_id'' (forall_byte (by decide +kernel)) self

end Models.Bytes
