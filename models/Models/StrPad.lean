import Models.Args

/-! Methods of `str` that pad a text to a width. -/

open LeanDiff

namespace Models.Str

/-- The character to pad with, from `convert_uc` in `Objects/unicodeobject.c`. -/
def asFillChar : PyOptional PyStr → Py Nat
  | .omitted => pure ' '.toNat
  | .given ⟨[c]⟩ => pure c
  | .given _ => raise "TypeError" "The fill character must be exactly one character long"

/-- A text with `fill` on both sides, from `pad` in `Objects/unicodeobject.c`. Its check
for a length beyond `sys.maxsize` is left out: no caller here asks for more than a `Py_ssize_t`. -/
def pad (self : PyStr) (left right fill : Nat) : PyStr :=
  ⟨List.replicate left fill ++ self.codePoints ++ List.replicate right fill⟩

/-- `str.ljust`, from `unicode_ljust_impl` in `Objects/unicodeobject.c`. -/
@[model "str.ljust" (domain := fun _ width _ => width ≤ 1000) (examples := ["'ab', 5, '*'"])]
def ljust (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) : Py PyStr := do
  let width ← asSsize width
  let fill ← asFillChar fillchar
  if self.length ≥ width then return self
  return pad self 0 (width.toNat - self.length) fill

/-- `str.rjust`, from `unicode_rjust_impl` in `Objects/unicodeobject.c`. -/
@[model "str.rjust" (domain := fun _ width _ => width ≤ 1000) (examples := ["'ab', 5, '*'"])]
def rjust (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) : Py PyStr := do
  let width ← asSsize width
  let fill ← asFillChar fillchar
  if self.length ≥ width then return self
  return pad self (width.toNat - self.length) 0 fill

/-- `str.center`, from `unicode_center_impl` in `Objects/unicodeobject.c`. -/
@[model "str.center" (domain := fun _ width _ => width ≤ 1000)
  (examples := ["'ab', 5, '*'", "'abc', 6, '*'"])]
def center (self : PyStr) (width : Int) (fillchar : PyOptional PyStr) : Py PyStr := do
  let width ← asSsize width
  let fill ← asFillChar fillchar
  if self.length ≥ width then return self
  let margin := width.toNat - self.length
  let left := margin / 2 + if margin % 2 = 1 ∧ width % 2 = 1 then 1 else 0
  return pad self left (margin - left) fill

/-- `str.zfill`, from `unicode_zfill_impl` in `Objects/unicodeobject.c`. After the zeros of an empty
text, it reads the terminating NUL. -/
@[model "str.zfill" (domain := fun _ width => width ≤ 1000) (examples := ["'-42', 6", "'+7', 3"])]
def zfill (self : PyStr) (width : Int) : Py PyStr := do
  let width ← asSsize width
  if self.length ≥ width then return self
  let zeros := width.toNat - self.length
  let padded := (pad self zeros 0 '0'.toNat).codePoints
  let first := padded[zeros]?.getD 0
  if first = '+'.toNat ∨ first = '-'.toNat then return ⟨(padded.set 0 first).set zeros '0'.toNat⟩
  return ⟨padded⟩

end Models.Str
