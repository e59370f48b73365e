import LeanDiff
open LeanDiff

namespace StripId.Copy1

def isHex (c : Char) : Bool := c.isDigit || ('a' ≤ c && c ≤ 'f')

/-- From `stripid` in `Lib/pydoc.py`. It reads the text from its end. -/
@[model "pydoc.stripid"]
def stripId (text : String) : String :=
  let s := text.toList.reverse
  let (ending, s) := if s.head? == some '\n' then (['\n'], s.drop 1) else ([], s)
  let (closers, s) := s.span (· == '>')
  let (digits, s) := s.span (isHex ·.toLower)
  let marked := (s.take 6).map Char.toLower == " at 0x".toList.reverse
  if !closers.isEmpty && 6 ≤ digits.length && marked then
    String.ofList (ending ++ closers ++ s.drop 6).reverse
  else text

end StripId.Copy1

namespace StripId.Copy2

def isHex (c : Char) : Bool := c.isDigit || ('a' ≤ c && c ≤ 'f')

/-- From `stripid` in `Lib/pydoc.py`. It reads the text from its end. -/
@[model "pydoc.stripid"]
def stripId (text : String) : String :=
  let s := text.toList.reverse
  let (closers, s) := s.span (· == '>')
  let (digits, s) := s.span (isHex ·.toLower)
  let marked := (s.take 6).map Char.toLower == " at 0x".toList.reverse
  if !closers.isEmpty && 6 ≤ digits.length && digits.length ≤ 16 && marked then
    String.ofList (closers ++ s.drop 6).reverse
  else text

end StripId.Copy2
