import LeanDiff

/-!
The problems of the shrinking challenge (github.com/jlink/shrinking-challenge). Each model is a
property that is false, and the Python side always answers `True`.
-/

open LeanDiff

@[model "always" (call := "lambda *_: True")]
def reverse (xs : List Int) : Bool := xs.reverse == xs

@[model "always" (call := "lambda *_: True")]
def bound5 (a b c d e : List Int16) : Bool :=
  [a, b, c, d, e].any (·.sum ≥ 256) || (a ++ b ++ c ++ d ++ e).sum < 5 * 256

@[model "always" (call := "lambda *_: True")]
def largeUnionList (xss : List (List Int)) : Bool := xss.flatten.eraseDups.length ≤ 4

@[model "always" (call := "lambda *_: True") (domain := fun xs => 1 ≤ xs.length ∧ xs.length ≤ 100)]
def lengthList (xs : List (Fin 1001)) : Bool := xs.all (·.val < 900)

def gap (a b : Nat) : Nat := (a - b) + (b - a)

@[model "always" (call := "lambda *_: True") (domain := fun a b => a > 0 ∧ b > 0)]
def differenceNotZero (a b : Nat) : Bool := a < 10 || gap a b ≠ 0

@[model "always" (call := "lambda *_: True") (domain := fun a b => a > 0 ∧ b > 0)]
def differenceNotSmall (a b : Nat) : Bool := a < 10 || gap a b < 1 || gap a b > 4

@[model "always" (call := "lambda *_: True") (domain := fun a b => a > 0 ∧ b > 0)]
def differenceNotOne (a b : Nat) : Bool := a < 10 || gap a b ≠ 1

@[model "always" (call := "lambda *_: True") (domain := fun xs => xs.all (·.val < xs.length))]
def coupling (xs : List (Fin 11)) : Bool :=
  xs.zipIdx.all fun (j, i) => i = j.val || xs[j.val]?.map (·.val) ≠ some i

@[model "always" (call := "lambda *_: True") (domain := fun xs x => xs.contains x)]
def deletion (xs : List Int) (x : Int) : Bool := !(xs.erase x).contains x

@[model "always" (call := "lambda *_: True")]
def distinct (xs : List Int) : Bool := xs.eraseDups.length < 3

@[model "always" (call := "lambda *_: True")]
def nestedLists (xss : List (List Int)) : Bool := (xss.map List.length).sum ≤ 10

inductive Term | int (n : Int) | add (a b : Term) | div (a b : Term) deriving PyType

def Term.hasLiteralZeroDivisor : Term → Bool
  | .int _ => false
  | .div _ (.int 0) => true
  | .add a b | .div a b => a.hasLiteralZeroDivisor || b.hasLiteralZeroDivisor

def Term.value? : Term → Option Int
  | .int n => n
  | .add a b => return (← a.value?) + (← b.value?)
  | .div a b => do
    let divisor ← b.value?
    guard (divisor ≠ 0)
    return (← a.value?).fdiv divisor

@[model "always" (call := "lambda *_: True") (domain := fun term => !term.hasLiteralZeroDivisor)]
def calculator (term : Term) : Bool := term.value?.isSome

inductive Heap | empty | node (parts : Int × Heap × Heap) deriving PyUnion

def Heap.toList : Heap → List Int
  | .empty => []
  | .node (x, left, right) => x :: (right.toList ++ left.toList)

def Heap.isOrdered : Heap → Bool
  | .empty => true
  | .node (x, left, right) => (left.toList ++ right.toList).all (x ≤ ·) && left.isOrdered && right.isOrdered

def Heap.merge : Heap → Heap → Heap
  | .empty, heap | heap, .empty => heap
  | .node (x, a, b), .node (y, c, d) =>
    if x ≤ y then .node (x, merge b (.node (y, c, d)), a) else .node (y, merge d (.node (x, a, b)), c)
termination_by first second => sizeOf first + sizeOf second

/-- It should go on with the merged heap as it does with the first. -/
def Heap.wronglySorted : Heap → List Int
  | .empty => []
  | .node (x, left, right) => x :: (left.merge right).toList

@[model "always" (call := "lambda *_: True") (domain := fun heap => heap.isOrdered)]
def binheap (heap : Heap) : Bool := heap.wronglySorted == heap.toList.mergeSort
