import Models.Args

/-! A double-ended queue of `int`, tested by call sequences. Its chain of blocks is one list here. -/

open LeanDiff

namespace Models

/-- What a `collections.deque` holds, from left to right, and its bound if it has one. -/
structure Deque where
  items : List Int
  maxlen : Option Nat

instance : PyObject Deque := {}

namespace Deque

/-- Whether it has outgrown its bound, from `NEEDS_TRIM` in `Modules/_collectionsmodule.c`. -/
def needsTrim (self : Deque) : Bool := self.maxlen.any (· < self.items.length)

/-- Adds an item on the right, from `deque_append_lock_held` in `Modules/_collectionsmodule.c`. -/
def pushRight (self : Deque) (item : Int) : Deque :=
  let grown := { self with items := self.items ++ [item] }
  if grown.needsTrim then { grown with items := grown.items.tail } else grown

/-- `collections.deque`, from `deque_init_impl` and `deque_extend_impl` in
`Modules/_collectionsmodule.c`. The fast path for a bound of zero is left out. -/
@[model "collections.deque"]
def new (items : List Int) (maxlen : Option Int) : Py Deque := do
  let maxlen ← match maxlen with
    | none => pure none
    | some bound => do
      let bound ← asSsize bound
      if bound < 0 then raise "ValueError" "maxlen must be non-negative"
      pure (some bound.toNat)
  return items.foldl pushRight ⟨[], maxlen⟩

/-- `deque.append`, from `deque_append_impl` in `Modules/_collectionsmodule.c`. -/
@[model "collections.deque.append"]
def append (item : Int) : PyM Deque Unit := modify (·.pushRight item)

/-- `deque.appendleft`, from `deque_appendleft_impl` and `deque_appendleft_lock_held` in
`Modules/_collectionsmodule.c`. -/
@[model "collections.deque.appendleft"]
def appendleft (item : Int) : PyM Deque Unit := modify fun self =>
  let grown := { self with items := item :: self.items }
  if grown.needsTrim then { grown with items := grown.items.dropLast } else grown

/-- `deque.pop`, from `deque_pop_impl` in `Modules/_collectionsmodule.c`. -/
@[model "collections.deque.pop"]
def pop : PyM Deque Int := do
  let self ← get
  let some item := self.items.getLast? | raise "IndexError" "pop from an empty deque"
  set { self with items := self.items.dropLast }
  return item

/-- `deque.popleft`, from `deque_popleft_impl` in `Modules/_collectionsmodule.c`. -/
@[model "collections.deque.popleft"]
def popleft : PyM Deque Int := do
  let self ← get
  let item :: rest := self.items | raise "IndexError" "pop from an empty deque"
  set { self with items := rest }
  return item

/-- `deque.clear`, from `deque_clearmethod_impl` and `deque_clear` in
`Modules/_collectionsmodule.c`. -/
@[model "collections.deque.clear"]
def clear : PyM Deque Unit := modify ({ · with items := [] })

/-- `len` of a deque, from `deque_len` in `Modules/_collectionsmodule.c`. -/
@[model "collections.deque.__len__"]
def length (self : Deque) : Nat := self.items.length

/-- The items that iterating yields, from `deque_iter` and `dequeiter_next` in
`Modules/_collectionsmodule.c`. -/
@[model "collections.deque.__iter__" (call := "lambda d: list(d.__iter__())")]
def toList (self : Deque) : List Int := self.items

end Deque

end Models
