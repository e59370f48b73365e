import LeanDiff.Class

/-!
An alias of a model's answer is another Lean value with the same outcome in Python. If errors of the type
`{ text : String, start : Nat }` stand for `ValueError(text)`, then `⟨"bad", 1⟩` is an alias of `⟨"bad", 0⟩`.

CPython's answer cannot say which of the two is right. So a statement that tells them apart is not checked by running
it. `Meta/Alias.lean` makes the candidates for a type, and `runClause` tries them.
-/

namespace LeanDiff.Internal
open PyType (toPy ofPy)

variable {α : Type}

/-- Other values of a type that has no parts. There are two of each kind, so that one differs from `a`. -/
def scalarVariants [PyType α] (a : α) : List α :=
  let own := toPy a
  let neighbours : List PyVal := if let .int n := own then [.int (n + 1), .int (n - 1)] else []
  let plain : List PyVal := [
    .int 0, .int 1, .bool false, .bool true, .float 0, .float 1,
    toPy "", toPy "?", toPy "!", .bytes .empty, .bytes ⟨#[1]⟩]
  (((neighbours ++ plain).eraseDupsBy sameValue).filter (!sameValue own ·)).filterMap ofPy

/-- Other lists: in another order, of another length, or with a variant of the first or the last item. -/
def listVariants (samples : List α) (variants : α → List α) (items : List α) : List (List α) :=
  let longer := samples.map (· :: items)
  match items, items.reverse with
  | first :: afterFirst, last :: beforeLast =>
    [items.reverse, afterFirst ++ [first], []] ++ longer
      ++ (variants first).map (· :: afterFirst)
      ++ (variants last).map fun item => (item :: beforeLast).reverse
  | _, _ => longer

/-- What a value reads back as, once it has crossed to Python. -/
def readBack [PyType α] (a : α) : List α := (ofPy (toPy a)).toList

/-- Whether two values are the same to Python, where a set has no order. -/
private partial def sameToPython : PyVal → PyVal → Bool
  | .set xs, .set ys | .frozenset xs, .frozenset ys =>
    xs.length = ys.length && (xs.isEqv ys sameToPython || isAmong xs ys && isAmong ys xs)
  | .tuple xs, .tuple ys | .list xs, .list ys => xs.isEqv ys sameToPython
  | .dict xs, .dict ys => xs.isEqv ys fun x y => sameToPython x.1 y.1 && sameToPython x.2 y.2
  | .object cls x, .object other y => cls == other && sameToPython x y
  | x, y => sameValue x y
where
  isAmong (xs ys : List PyVal) : Bool := xs.all fun x => ys.any (sameToPython x)

/-- An answer, or the alias of it that `Trial.alias` asks for. The aliases are found among its `variants`. -/
@[noinline, never_extract]
unsafe def aliased (outcomeOf : α → PyOutcome) (variants : α → List α) (answer : α) : α := noting id fun trial =>
  match trial.alias with
  | none => answer
  | some index =>
    let own := outcomeToPy (outcomeOf answer)
    let aliases := (variants answer).filter fun variant => sameToPython own (outcomeToPy (outcomeOf variant))
    noting (fun trial => { trial with aliasCount := max trial.aliasCount aliases.length }) fun _ =>
      aliases[index]?.getD answer

end LeanDiff.Internal
