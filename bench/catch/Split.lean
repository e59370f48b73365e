import LeanDiff

/-! Methods of `str` that cut text at each occurrence of another. -/

open LeanDiff

namespace Catch

/-- How many times to cut: a negative count is no limit. It must fit a `Py_ssize_t`. -/
def cutLimit (count : Int) : Py Nat := do
  if count < -2 ^ 63 ∨ count ≥ 2 ^ 63 then
    raise "OverflowError" "Python int too large to convert to C ssize_t"
  return if count < 0 then 2 ^ 63 - 1 else count.toNat

/-- Cuts a text at up to `cuts` occurrences of a nonempty `sep`, from the left. `piece` holds what
has been read of the first piece, reversed, and `skip` counts what is left of the last `sep`. -/
def cut (sep : List Nat) : (cuts skip : Nat) → (piece text : List Nat) → List (List Nat)
  | _, _, piece, [] => [piece.reverse]
  | cuts, skip + 1, piece, _ :: rest => cut sep cuts skip piece rest
  | cuts, 0, piece, c :: rest =>
    if cuts > 0 ∧ sep.isPrefixOf (c :: rest) then
      piece.reverse :: cut sep (cuts - 1) (sep.length - 1) [] rest
    else cut sep cuts 0 (c :: piece) rest

/-- `str.split` with a separator, from `STRINGLIB(split)` in `Objects/stringlib/split.h`. -/
@[model "str.split"]
def split (self sep : PyStr) (maxsplit : Int) : Py (List PyStr) := do
  let cuts ← cutLimit maxsplit
  if sep.length = 0 then raise "ValueError" "empty separator"
  return (cut sep.codePoints cuts 0 [] self.codePoints).map PyStr.mk

/-- Puts `new` in up to `count` of a text's gaps, which include its two ends. -/
def interleave (new : List Nat) : (count : Nat) → (text : List Nat) → List Nat
  | 0, text => text
  | _ + 1, [] => new
  | count + 1, c :: rest => new ++ c :: interleave new count rest

/-- `str.replace`, from `replace` in `Objects/unicodeobject.c`. -/
@[model "str.replace"]
def replace (self old new : PyStr) (count : Int) : Py PyStr := do
  let count ← cutLimit count
  if self.length < old.length then return self
  if old = new then return self
  if old.length = 0 then return ⟨interleave new.codePoints count self.codePoints⟩
  return ⟨new.codePoints.intercalate (cut old.codePoints count 0 [] self.codePoints)⟩

end Catch
