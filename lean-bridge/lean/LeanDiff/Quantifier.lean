import LeanDiff.Alias
import LeanDiff.Recursive
import LeanDiff.Steps

/-! The values that a running statement gives to its variables. -/

namespace LeanDiff.Internal
open PyType (toPy ofPy)

variable {α : Type}

/-- The value that was drawn for a variable. -/
@[noinline, never_extract]
unsafe def drawnValue [PyType α] (drawn : Array PyVal) (slot : Nat) : List α :=
  match drawn[slot]?, drawn[slot]? >>= ofPy with
  | some table@(.object "<function>" _), some (callback : α) =>
    let remember (trial : Trial) := { trial with callbacks := (ptrAddrUnsafe callback, table) :: trial.callbacks }
    noting remember fun _ => [callback]
  | _, value => value.toList

/-- A number that changes with most changes to a value. -/
private partial def checksum : PyVal → Nat
  | .bool b => b.toNat
  | .int n => n.natAbs
  | .float x => x.toBits.toNat
  | .str s => s.codePoints.sum
  | .bytes b => b.foldl (· + ·.toNat) 0
  | .tuple items | .list items | .set items | .frozenset items => items.length + (items.map checksum).sum
  | .dict items => items.length + (items.map (checksum ·.1)).sum
  | .object _ observed => checksum observed
  | .none => 0

/-- One of `values` for a drawn value: itself if it is among them, and else one that it picks. -/
def pickedBy [PyType α] (drawn values : List α) : List α := drawn.flatMap fun a =>
  let own := toPy a
  if values.any (sameValue own <| toPy ·) then [a] else values[checksum own % values.length]?.toList

/-- A value, and those that it is made of or measured by. -/
private partial def partsOf (v : PyVal) : List PyVal :=
  let ends (items : List PyVal) := items.take 6 ++ items.getLast?.toList ++ [.int items.length]
  let v := if let .object "<utf8>" (.bytes text) := v then toPy (String.fromUTF8? text) else v
  v :: match v with
    | .tuple items => items.flatMap partsOf
    | .list items | .set items | .frozenset items => (ends items).flatMap partsOf
    | .dict items => (ends (items.map toPy)).flatMap partsOf
    | .str s => ends (s.codePoints.map (.str ⟨[·]⟩)) ++ (s.codePoints.take 6).map (.int ·)
    | .bytes b => ends (b.toList.map toPy)
    | _ => []

/--
Up to `most` values near the answers so far and the `known` variables. A variable that nothing bounds
is seldom drawn where it matters: `∀ k, k * k ≤ n → k ≤ r` is in doubt only at `r + 1`.
-/
@[noinline, never_extract]
unsafe def nearbyValues [PyType α] (most : Nat) (known : List PyVal) : List α := noting id fun trial =>
  let answers := (trial.seen.take 6).flatMap fun answer =>
    let outcome := answer ()
    outcome.state.toList ++ match outcome.result with
      | .ok value => [value]
      | .error e => [toPy e.cls, toPy e.msg]
  let withNeighbours (values : List PyVal) :=
    let parts := values.flatMap partsOf
    parts ++ parts.flatMap fun | .int n => [.int (n + 1), .int (n - 1)] | _ => []
  let candidates := withNeighbours answers ++ withNeighbours known ++ [0, 1, 2, -1].map .int
  let fitting := candidates.filter (ofPy (α := α) · |>.isSome)
  (((fitting.take (4 * most)).eraseDupsBy sameValue).take most).filterMap ofPy

/-- Evaluates a call, so that its answer is among those so far. -/
@[noinline, never_extract]
unsafe def afterCall (answer : α) (next : Unit → Bool) : Bool := ptrAddrUnsafe answer != 0 && next ()

/--
Whether `holds` is true from `low` up to, but not including, `high`. Of more than `most` numbers it
tries some at each end and some between, and if those pass, `unsure` answers.
-/
@[specialize] def allBetween (low high : Int) (most : Nat) (unsure : Unit → Bool) (holds : Int → Bool) : Bool :=
  let count := (high - low).toNat
  if count ≤ most then count.all fun i _ => holds (low + i)
  else
    let some := min (most / 3) 100
    (some.all fun i _ => holds (low + i) && holds (high - 1 - i) && holds (low + count / some * i)) && unsure ()

/--
The divisors of `n` that trial division up to `most` finds: each small one, and its cofactor. Every number divides 0,
which gets the first hundred.
-/
def divisorsOf (n : Nat) (isSigned : Bool) (most : Nat) : List Int := Id.run do
  let mut found := if n = 0 then Array.range 100 else #[]
  for d in [1:most + 1] do
    if n < d * d then break
    if n % d = 0 then found := (found.push d).push (n / d)
  return found.toList.flatMap fun (d : Nat) => if isSigned then [(d : Int), -(d : Int)] else [(d : Int)]

/-- Whether `holds` is true of every divisor of `n`. If those that were found pass and are not all, `unsure` answers. -/
@[specialize]
def allDivisors (n : Nat) (isSigned : Bool) (most : Nat) (unsure : Unit → Bool) (holds : Int → Bool) : Bool :=
  let foundAll := n != 0 && n ≤ most * most
  (divisorsOf n isSigned most).all holds && (foundAll || unsure ())

/-- How many numbers of a range are tried, where trying `few` would not make the answer unsure. -/
@[noinline, never_extract]
unsafe def rangeLimit (few : Nat) : Nat := noting id fun trial => if trial.isThorough then 5000 else few

/-- The root of a linear function, if it has one that is whole. A constant function has only 0 tried. -/
@[specialize] def linearRoot (difference : Nat → Int) : Int :=
  -(difference 0) / (difference 1 - difference 0)

/-- The ways to cut a list in two. -/
def cuts (items : List α) : List (List α × List α) := (List.range (items.length + 1)).map items.splitAt

/-- Notes that the hypotheses are met, and goes on. -/
@[noinline, never_extract]
unsafe def onceMet (next : Unit → Bool) : Bool := noting ({ · with isMet := true }) fun _ => next ()

/-- Notes the values on which a statement is false. -/
@[noinline, never_extract]
unsafe def falseAt (assignment : List String) : Bool :=
  noting ({ · with assignment }) (·.assignment.length < assignment.length)

/-- A type whose values can be written as Lean terms. Where they cannot, Lean is left to find them. -/
class Literal (α : Type) where
  text : α → String

instance (priority := low) : Literal α := ⟨fun _ => "_"⟩
instance [Repr α] : Literal α := ⟨fun a => (repr a).pretty (width := 1000000)⟩
instance : Literal ByteArray := ⟨fun bytes => s!"⟨{Literal.text bytes.data}⟩"⟩
instance : Literal PyStr := ⟨fun s => s!"⟨{Literal.text s.codePoints}⟩"⟩
instance : Literal Float := ⟨fun x => s!"Float.ofBits 0x{x.toBits.toBitVec.toHex}"⟩

/-- Some terms in brackets, with commas between them. -/
def bracketed (left right : String) (terms : List String) : String := left ++ ", ".intercalate terms ++ right

/-- The term for a list, given that for an item. -/
def listLiteral (text : α → String) (items : List α) : String := bracketed "[" "]" (items.map text)

/-- The term that applies a constructor to some others. -/
def applicationLiteral (constructor : String) (fields : List String) : String :=
  let isClosed (term : String) := "([⟨".contains term.front || !term.contains ' ' && term.front != '-'
  " ".intercalate (constructor :: fields.map fun term => if isClosed term then term else s!"({term})")

end LeanDiff.Internal
