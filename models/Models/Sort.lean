import LeanDiff

/-! Sorting fewer than 64 ints, with no key or by a key that gives an int or raises.

CPython sorts so short a list as one run: it finds how far the list is in order already, and inserts the other items by
binary search. So the merging of runs is left out. So are comparisons that raise, and keys that change the list. -/

open LeanDiff

namespace Models.Sorting

/-- An item after its key. CPython keeps the two in parallel arrays, and moves them together. -/
abbrev Entry := Int × Int

def firstKey (run : List Entry) : Int := (run.headD (0, 0)).1

def lastKey (run : List Entry) : Int := (run.getLastD (0, 0)).1

/-- Adds entries to a run until one is smaller than its last, from `count_run` in `Objects/listobject.c`. -/
def ascend (run : List Entry) : List Entry → List Entry × List Entry
  | [] => (run, [])
  | next :: rest => if next.1 < lastKey run then (run, next :: rest) else ascend (run ++ [next]) rest

/-- Takes entries until one is larger than the last, and puts them in ascending order, from `count_run` in
`Objects/listobject.c`. `equal` has those with the key `last`, which CPython reverses twice, so they keep their order.
`larger` has those before them. -/
def descend (last : Int) (equal larger : List Entry) : List Entry → List Entry × List Entry
  | [] => (equal ++ larger, [])
  | next :: rest =>
    if next.1 < last then descend next.1 [next] (equal ++ larger) rest
    else if last < next.1 then (equal ++ larger, next :: rest)
    else descend last (equal ++ [next]) larger rest

/-- The run at the start, in ascending order, and the entries after it, from `count_run` in `Objects/listobject.c`. -/
def countRun (first : Entry) (others : List Entry) : List Entry × List Entry :=
  match ascend [first] others with
  | (run, []) => (run, [])
  | (run, next :: rest) =>
    if firstKey run < lastKey run then (run, next :: rest)
    else
      -- All keys so far are equal, so they are the start of a descending run.
      let turned := descend next.1 [next] run rest
      ascend turned.1 turned.2

/-- The place after the last key that is at most `pivot`, from `binarysort` in `Objects/listobject.c`. -/
def insertionPoint (run : List Entry) (pivot : Int) (low high : Nat) : Nat :=
  if low < high then
    let middle := (low + high) / 2
    if pivot < (run.getD middle (0, 0)).1 then insertionPoint run pivot low middle
    else insertionPoint run pivot (middle + 1) high
  else low

/-- Inserts each entry into the run, from `binarysort` in `Objects/listobject.c`. -/
def binarySort (run : List Entry) : List Entry → List Entry
  | [] => run
  | pivot :: rest =>
    let place := insertionPoint run pivot.1 0 run.length
    binarySort (run.take place ++ pivot :: run.drop place) rest

/-- The one pass of the main loop that a short list needs, from `list_sort_impl` in `Objects/listobject.c`. -/
def sortEntries : List Entry → List Entry
  | [] => []
  | [only] => [only]
  | first :: others =>
    let found := countRun first others
    binarySort found.1 found.2

/-- Calls the key on each item in turn, from `list_sort_impl` in `Objects/listobject.c`. -/
def withKeys (key : Int → Py Int) : List Int → Py (List Entry)
  | [] => pure []
  | item :: rest => do
    let first ← key item
    return (first, item) :: (← withKeys key rest)

/-- The items in order, from `list_sort_impl` in `Objects/listobject.c`. To keep a reverse sort stable, it reverses the
list both before and after. -/
def sortItems (items : List Int) (key : Option (Int → Py Int)) (reverse : Bool) : Py (List Int) := do
  let entries ← match key with
    | none => pure (items.map fun item => (item, item))
    | some key => withKeys key items
  let inOrder := if reverse then (sortEntries entries.reverse).reverse else sortEntries entries
  return inOrder.map (·.2)

/-- `list.sort`, from `list_sort_impl` in `Objects/listobject.c`. The state is `self`. -/
@[model "list.sort" (domain := fun items _ _ => items.length < 64)]
def sort (key : Option (Int → Py Int) := none) (reverse := false) : PyM (List Int) Unit := do
  set (← sortItems (← get) key reverse)

/-- `sorted` of a list, from `builtin_sorted` in `Python/bltinmodule.c`, which sorts a copy. -/
@[model "sorted" (domain := fun items _ _ => items.length < 64)]
def sorted (items : List Int) (key : Option (Int → Py Int) := none) (reverse := false) : Py (List Int) :=
  sortItems items key reverse

end Models.Sorting
