import LeanDiff

/-! ASCII text, as the parsers' error messages quote it. -/

namespace Catch

/-- `str.isascii`. -/
def isAscii (text : List Char) : Bool := text.all (·.toNat < 128)

/-- `repr` of ASCII text, from `unicode_repr` in `Objects/unicodeobject.c`. -/
def asciiRepr (text : List Char) : String :=
  let quote := if text.contains '\'' && !text.contains '"' then '"' else '\''
  let escape (c : Char) : List Char :=
    if c = quote ∨ c = '\\' then ['\\', c]
    else if c = '\t' then ['\\', 't']
    else if c = '\n' then ['\\', 'n']
    else if c = '\r' then ['\\', 'r']
    else if c.toNat < 0x20 ∨ c.toNat = 0x7F then
      ['\\', 'x', (c.toNat / 16).digitChar, (c.toNat % 16).digitChar]
    else [c]
  .ofList (quote :: text.flatMap escape ++ [quote])

end Catch
