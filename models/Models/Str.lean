import Models.Args

/-! Methods of `str` that lay text out in columns and lines. -/

open LeanDiff

namespace Models

/-- Replaces each tab of a text that starts at `column`. A `tabsize` of 0 drops tabs. -/
def expandFrom (tabsize : Nat) : (column : Nat) → List Nat → List Nat
  | _, [] => []
  | column, c :: rest =>
    if c = '\t'.toNat then
      let width := if tabsize > 0 then tabsize - column % tabsize else 0
      List.replicate width ' '.toNat ++ expandFrom tabsize (column + width) rest
    else if c = '\n'.toNat ∨ c = '\r'.toNat then c :: expandFrom tabsize 0 rest
    else c :: expandFrom tabsize (column + 1) rest

/-- `str.expandtabs`, from `unicode_expandtabs_impl` in `Objects/unicodeobject.c`. The early return
for a text without tabs, and the check for a result beyond `sys.maxsize`, are left out. -/
@[model "str.expandtabs" (domain := fun _ tabsize => tabsize ≤ 1000)]
def expandtabs (self : PyStr) (tabsize : Int) : Py PyStr := do
  let tabsize ← asCInt tabsize
  return ⟨expandFrom tabsize.toNat 0 self.codePoints⟩

/-- `_PyUnicode_IsLinebreak` in `Objects/unicodetype_db.h`. -/
def isLineBreak (c : Nat) : Bool :=
  (0x0A ≤ c && c ≤ 0x0D) || (0x1C ≤ c && c ≤ 0x1E) || c = 0x85 || c = 0x2028 || c = 0x2029

/-- The lines of a text. `line` holds what has been read of the first one, reversed. -/
def linesFrom (keepends : Bool) : (line text : List Nat) → List PyStr
  | line, [] => if line.isEmpty then [] else [⟨line.reverse⟩]
  | line, 0x0D :: 0x0A :: rest => finish line [0x0D, 0x0A] :: linesFrom keepends [] rest
  | line, c :: rest =>
    if isLineBreak c then finish line [c] :: linesFrom keepends [] rest
    else linesFrom keepends (c :: line) rest
where
  /-- A whole line, with its ending if that is kept. -/
  finish (line ending : List Nat) : PyStr := ⟨line.reverse ++ if keepends then ending else []⟩

/-- `str.splitlines`, from `STRINGLIB(splitlines)` in `Objects/stringlib/split.h`. The reuse of a
one-line text is left out. -/
@[model "str.splitlines"]
def splitlines (self : PyStr) (keepends : Bool) : List PyStr :=
  linesFrom keepends [] self.codePoints

end Models
