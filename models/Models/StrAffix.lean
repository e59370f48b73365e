import LeanDiff

/-! Methods of `str` that cut a text where another text occurs in it. -/

open LeanDiff

namespace Models.Str

/-- `str.removeprefix`, from `unicode_removeprefix_impl` in `Objects/unicodeobject.c`. The shortcuts
of its comparison change no result, and are left out. -/
@[model "str.removeprefix" (examples := ["'unhappy', 'un'", "'aaa', 'a'"])]
def removeprefix (self affix : PyStr) : PyStr :=
  if affix.codePoints.isPrefixOf self.codePoints then ⟨self.codePoints.drop affix.length⟩ else self

/-- `str.removesuffix`, from `unicode_removesuffix_impl` in `Objects/unicodeobject.c`. The shortcuts
of its comparison change no result, and are left out. -/
@[model "str.removesuffix" (examples := ["'kindness', 'ness'", "'aaa', 'a'"])]
def removesuffix (self affix : PyStr) : PyStr :=
  if affix.codePoints.isSuffixOf self.codePoints then
    ⟨self.codePoints.take (self.length - affix.length)⟩
  else self

/-- Where a non-empty `sep` first occurs in a text, from `fastsearch` in
`Objects/stringlib/fastsearch.h`, without the shortcuts that change only the speed. -/
def firstOccurrence (sep : List Nat) : List Nat → Option Nat
  | [] => none
  | c :: rest =>
    if sep.isPrefixOf (c :: rest) then some 0 else (firstOccurrence sep rest).map (· + 1)

/-- `str.partition`, from `PyUnicode_Partition` in `Objects/unicodeobject.c` and
`STRINGLIB(partition)` in `Objects/stringlib/partition.h`. The early return for a separator that is
too long or too wide to occur changes no result, and is left out. -/
@[model "str.partition" (examples := ["'key=value=more', '='", "'aaabab', 'ab'"])]
def partition (self sep : PyStr) : Py (PyStr × PyStr × PyStr) :=
  if sep.codePoints.isEmpty then raise "ValueError" "empty separator"
  else match firstOccurrence sep.codePoints self.codePoints with
    | none => .ok (self, ⟨[]⟩, ⟨[]⟩)
    | some i => .ok (⟨self.codePoints.take i⟩, sep, ⟨self.codePoints.drop (i + sep.length)⟩)

end Models.Str
