import LeanDiff.PyType

/-!
Finds two constructors of a `PyUnion` that plainly share a Python value, so that the error can be at their line.
`leandiff` checks every form in full once a model uses it, which covers the cases that are left out here.
-/

namespace LeanDiff.Internal

/-- Stands for a type parameter. It shares no value with any type. -/
structure Unknown

instance : PyType Unknown := ⟨.union [], fun _ => .none, fun _ => none⟩

private abbrev Definitions := List (String × PyForm)

/-- The forms that a form's values have, with each union and name at its top replaced by what it stands for. -/
private partial def alternativesOf (definitions : Definitions) : PyForm → List PyForm
  | .union forms => forms.flatMap (alternativesOf definitions)
  | .recursive name own => alternativesOf (own ++ definitions) (.named name)
  | .named name => (definitions.lookup name).elim [] (alternativesOf (definitions.filter (·.1 != name)))
  | form => [form]

/-- Whether two forms share a value, as far as `depth` levels of tuples show. It takes no account of bounds. -/
private def overlap (definitions : Definitions) : (depth : Nat) → PyForm → PyForm → Bool
  | 0, _, _ => false
  | depth + 1, first, second =>
    (alternativesOf definitions first).any fun a => (alternativesOf definitions second).any fun b =>
      match a, b with
      | .any, _ | _, .any => true
      | .none, .none | .bool, .bool | .int .., .int .. | .float, .float | .bytes, .bytes => true
      | .list _, .list _ | .dict .., .dict .. | .set _, .set _ => true
      | .char, .char | .str _, .str _ | .char, .str _ | .str _, .char | .label _, .str _ | .str _, .label _ => true
      | .label a, .label b => a == b
      | .tupleOf _, .tupleOf _ | .tupleOf _, .tuple _ | .tuple _, .tupleOf _ => true
      | .tuple as, .tuple bs => as.isEqv bs (overlap definitions depth)
      | _, _ => false

/-- The indices of the first two alternatives of a derived form that share a value. -/
def overlappingAlternatives? (form : PyForm) : Option (Nat × Nat) := do
  let (definitions, own) := match form with
    | .recursive name definitions => (definitions, definitions.lookup name)
    | form => ([], some form)
  let .union forms ← own | none
  -- This is enough for a tagged constructor that holds a tuple.
  let depth := 3
  forms.zipIdx.findSome? fun (later, index) => do
    return (← (forms.take index).findIdx? (overlap definitions depth later), index)

end LeanDiff.Internal
