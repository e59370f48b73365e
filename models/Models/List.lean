import Models.Args

/-! Putting an item into a list, taking one out, and counting them. -/

open LeanDiff

namespace Models

/-- `list.insert`, from `list_insert_impl` and `ins1` in `Objects/listobject.c`. The state is the
list. -/
@[model "list.insert"]
def listInsert {α : Type} (index : Int) (item : α) : PyM (List α) Unit := do
  let index ← asSsize index
  let items ← get
  let place := if index < 0 then max (index + items.length) 0 else min index items.length
  set (items.insertIdx place.toNat item)

/-- `list.pop`, from `list_pop_impl` in `Objects/listobject.c`. The state is the list. The fast path
for a list of one item is left out. -/
@[model "list.pop"]
def listPop {α : Type} (index : PyOptional Int) : PyM (List α) α := do
  let index ← asSsize (index.getD (-1))
  let items ← get
  if items.isEmpty then raise "IndexError" "pop from empty list"
  let place := if index < 0 then index + items.length else index
  if valid : 0 ≤ place ∧ place < items.length then
    set (items.eraseIdx place.toNat)
    return items[place.toNat]'(by omega)
  else raise "IndexError" "pop index out of range"

/-- `operator.countOf`, from `_operator_countOf_impl` in `Modules/_operator.c` and
`_PySequence_IterSearch` in `Objects/abstract.c`. The check for a count beyond `sys.maxsize` is left
out. -/
@[model "operator.countOf"]
def countOf {α : Type} [DecidableEq α] (items : List α) (wanted : α) : Nat :=
  items.foldl (fun count item => if item = wanted then count + 1 else count) 0

end Models
