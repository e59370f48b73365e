import LeanDiff
open LeanDiff

namespace Complex.Right

def isSpace (c : Char) : Bool := c == ' ' || (9 ≤ c.toNat && c.toNat ≤ 13)

def unsigned (s : List Char) : List Char := if s.head? == some '+' || s.head? == some '-' then s.drop 1 else s

/-- What follows the float that `s` starts with. -/
def afterFloat (s : List Char) : Option (List Char) := do
  let s := unsigned s
  for word in ["infinity", "inf", "nan"] do
    if word.toList.isPrefixOf s then return s.drop word.length
  let (whole, s) := s.span Char.isDigit
  let (fraction, s) := if s.head? == some '.' then (s.drop 1).span Char.isDigit else ([], s)
  guard (!whole.isEmpty || !fraction.isEmpty)
  let (exponent, rest) := (unsigned (s.drop 1)).span Char.isDigit
  return if s.head? == some 'e' && !exponent.isEmpty then rest else s

def expect (c : Char) (s : List Char) : Option (List Char) := if s.head? == some c then some (s.drop 1) else none

def afterComplex (s : List Char) : Option (List Char) :=
  match afterFloat s with
  | none => expect 'j' (unsigned s)
  | some s =>
    if s.head? == some '+' || s.head? == some '-' then expect 'j' ((afterFloat s).getD (s.drop 1))
    else expect 'j' s <|> some s

def wellFormed (s : List Char) : Option Unit := do
  let neighbours := (' ' :: s).zip (s ++ [' '])
  guard (neighbours.all fun (a, b) => (a != '_' || b.isDigit) && (b != '_' || a.isDigit))
  let s := (s.filter (· != '_')).dropWhile isSpace
  if let some inner := expect '(' s then
    let rest ← afterComplex (inner.dropWhile isSpace)
    return ← guard ((← expect ')' (rest.dropWhile isSpace)).all isSpace)
  guard ((← afterComplex s).all isSpace)

/-- Which ASCII texts are accepted, from `complex_from_string_inner` in `Objects/complexobject.c`. -/
@[model "complex" (examples := ["'1.5e3-2j'", "'(1+2j)'", "'1+infinityj'"])
  (call := "lambda text: isinstance(complex(text), complex)")
  (domain := fun text => text.toList.all (·.toNat < 128))]
def accepts (text : String) : Py Bool :=
  if (wellFormed (text.toList.map Char.toLower)).isSome then pure true else raiseAny "ValueError"

end Complex.Right
