import LeanDiff.PyType

/-!
What the instances of `PyType` for recursive types are made of.

The recursion is all in `fixedPoint`. So the code that is derived in a user's file has none, and an audit finds nothing
`partial` in it. For `inductive Tree | node (children : List Tree)` that code is about this:

    fixedPoint fun inner =>
      let _ : PyType Tree := deferred "Tree" inner
      { form := .list (form Tree), toPy := fun | .node children => toPy children, ofPy := … }
-/

namespace LeanDiff

/--
With `deriving PyUnion`, each constructor stands for its one field's Python value, or with no field for `None`.
That gives an instance of `PyType`. This class only records the choice.
-/
class PyUnion (α : Type) : Prop where

namespace Internal

/-- The instances of a `mutual` block, given those for the values one level down. Each level is made once, if needed. -/
partial def fixedPoint {instances : Type} [Nonempty instances] (step : Thunk instances → instances) : instances :=
  step (.mk fun _ => fixedPoint step)

instance : Nonempty (PyType α) := ⟨.none, fun _ => .none, fun _ => none⟩

/-- The instance for a recursive type where it occurs in its own `mutual` block. -/
@[reducible] def deferred (name : String) (inner : Thunk (PyType α)) : PyType α where
  form := .named name
  toPy a := inner.get.toPy a
  ofPy v := inner.get.ofPy v

/-- The instance for a recursive type as others see it. Its form has the definitions of its whole `mutual` block. -/
@[reducible]
def withDefinitions (name : String) (definitions : List (String × PyForm)) (own : PyType α) : PyType α :=
  { own with form := .recursive name definitions }

end Internal

end LeanDiff
