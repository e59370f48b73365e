import LeanDiff

/-! Escaping text for HTML. -/

open LeanDiff

namespace Models.Html

/-- `str.replace`, where the text to find is a single character. -/
def replaceChar (old : Char) (new : String) (text : List Nat) : List Nat :=
  let new := (PyStr.ofString new).codePoints
  text.flatMap fun c => if c = old.toNat then new else [c]

/-- `html.escape`, from `escape` in `Lib/html/__init__.py`. -/
@[model "html.escape"]
def escape (s : PyStr) (quote : PyOptional Bool) : PyStr :=
  let text := s.codePoints |> replaceChar '&' "&amp;" |> replaceChar '<' "&lt;"
    |> replaceChar '>' "&gt;"
  if quote.getD true then ⟨text |> replaceChar '"' "&quot;" |> replaceChar '\'' "&#x27;"⟩
  else ⟨text⟩

end Models.Html
