import LeanDiff

/-! Iterators of `itertools`, each run until it stops or raises. -/

open LeanDiff

namespace Models

variable {α : Type}

/-- The pairs that follow once `old` has been read, from `pairwise_next` in
`Modules/itertoolsmodule.c`. -/
def pairsAfter (old : α) : List α → List (α × α)
  | [] => []
  | new :: rest => (old, new) :: pairsAfter new rest

/-- `itertools.pairwise`, from `pairwise_next` in `Modules/itertoolsmodule.c`. The reuse of the
result's tuple is left out. -/
@[model "itertools.pairwise"]
def pairwise (source : PyIter α) : PyIter (α × α) :=
  match source.items with
  | [] => ⟨[], source.error⟩
  | first :: rest => ⟨pairsAfter first rest, source.error⟩

/-- What `takewhile_next` in `Modules/itertoolsmodule.c` yields from a source that has these items
left, and then this `ending`. -/
def takeAccepted (predicate : α → Py Bool) (ending : Option PyErr) : List α → PyIter α
  | [] => ⟨[], ending⟩
  | item :: rest =>
    match predicate item with
    | .error e => ⟨[], some e⟩
    | .ok false => ⟨[], none⟩
    | .ok true =>
      let later := takeAccepted predicate ending rest
      ⟨item :: later.items, later.error⟩

/-- `itertools.takewhile`, from `takewhile_next` in `Modules/itertoolsmodule.c`. A `StopIteration`
from the predicate counts as an error here; Python sees the normal end. -/
@[model "itertools.takewhile"]
def takewhile (predicate : α → Py Bool) (source : PyIter α) : PyIter α :=
  takeAccepted predicate source.error source.items

end Models
