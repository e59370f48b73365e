import LeanDiff.StandIn

/-!
Instances of Python's classes, as values and as exceptions. `@[pyclass]`, in `Meta/Class.lean`, builds on these.

`Fraction(1, 2)` is `.object "fractions.Fraction(numerator, denominator)" (.tuple [.int 1, .int 2])`. The text names the
class and its fields, and then has the `make` option if there is one. `value/instance.go` reads it.
-/

namespace LeanDiff.Internal
open PyType (toPy ofPy)

variable {α β ε : Type}

/-- Represents `α` as the instances of a class, given how its fields are written and read. -/
@[reducible] def instanceType (cls : String) (fields : List PyForm) (write : α → List PyVal)
    (read : List PyVal → Option α) : PyType α where
  form := .pyclass cls fields
  toPy a := .object cls (.tuple (write a))
  ofPy
    | .object other (.tuple values) => if other = cls then read values else none
    | _ => none

/-- Reads the next field, and goes on with the rest. -/
def withField [PyType α] (next : α → List PyVal → Option β) : List PyVal → Option β
  | v :: rest => do next (← ofPy v) rest
  | [] => none

/-- Goes on if a field that is a proof can be given. -/
def withProof (p : Prop) [Decidable p] (next : p → List PyVal → Option β) (rest : List PyVal) : Option β :=
  if h : p then next h rest else none

/-- Ends the reading of fields. -/
def withNoField (made : β) (rest : List PyVal) : Option β := if rest.isEmpty then some made else none

/-- Represents an enumeration as the members of an enum, which have its constructors' names. -/
@[reducible] def memberType (cls : String) (members : List (String × α)) (index : α → Nat) : PyType α :=
  instanceType cls [.union (members.map (.label ·.1))]
    (fun a => (members[index a]?.map (toPy ·.1)).toList)
    (withField fun (name : String) _ => members.lookup name)

/-!
A `PyErr` holds only text, and every shape raises through one. So an instance that is raised is spelled out in the place
of the class, as a series of numbers. Each value is its kind, and then its number, or its length and its items:
`(-7, 'a')` is `7 2 3 -7 5 1 97`. `lean-bridge/raised.go` is the other end.
-/

private partial def spell : PyVal → List Int
  | .none => [1]
  | .bool b => [2, b.toNat]
  | .int n => [3, n]
  | .float x => [4, x.toBits.toNat]
  | .str s => 5 :: s.length :: s.codePoints.map Int.ofNat
  | .bytes b => 6 :: b.size :: b.toList.map (Int.ofNat ·.toNat)
  | .tuple items => all 7 items
  | .list items => all 8 items
  | .dict items => all 9 (items.flatMap fun (key, item) => [key, item])
  | .set items => all 10 items
  | .frozenset items => all 11 items
  | .object cls observed => all 12 [toPy cls, observed]
where
  all (kind : Int) (items : List PyVal) : List Int := kind :: items.length :: items.flatMap spell

private def pairs : List α → List (α × α)
  | a :: b :: rest => (a, b) :: pairs rest
  | _ => []

private def nextNumber : StateT (List Int) Option Int
  | n :: rest => some (n, rest)
  | [] => none

private partial def unspell : StateT (List Int) Option PyVal := do
  let kind ← nextNumber
  if kind = 1 then return .none
  let n ← nextNumber
  let numbers := (List.range n.toNat).mapM fun _ => Int.toNat <$> nextNumber
  match kind with
  | 2 => return .bool (n = 1)
  | 3 => return .int n
  | 4 => return .float (.ofBits n.toNat.toUInt64)
  | 5 => return .str ⟨← numbers⟩
  | 6 => return .bytes ((← numbers).map Nat.toUInt8).toByteArray
  | _ =>
    match kind, ← (List.range n.toNat).mapM fun _ => unspell with
    | 7, items => return .tuple items
    | 8, items => return .list items
    | 9, items => return .dict (pairs items)
    | 10, items => return .set items
    | 11, items => return .frozenset items
    | 12, [cls, observed] => return .object (← (ofPy cls : Option String)) observed
    | _, _ => failure

/-- The exception that is this instance. -/
def raisedInstance (raised : PyVal) : PyErr := ⟨" ".intercalate ("<instance>" :: (spell raised).map toString), none⟩

/-- Undoes `raisedInstance`. -/
def instanceRaised? (error : PyErr) : Option PyVal := do
  let "<instance>" :: words := error.cls.splitOn " " | none
  unspell.run' (← words.mapM String.toInt?)

/-- Raises the values of a `@[pyclass]` as instances. -/
@[reducible] def instanceError (ε : Type) [PyType ε] : ToPyErr ε := ⟨fun e => raisedInstance (toPy e)⟩

instance (priority := low + 1) [PyType ε] : OfPyErr ε := ⟨fun error => instanceRaised? error >>= ofPy⟩

instance [OfPyErr α] [OfPyErr β] : OfPyErr (α ⊕ β) :=
  ⟨fun error => .inl <$> OfPyErr.ofPyErr error <|> .inr <$> OfPyErr.ofPyErr error⟩

-- A `PyErr` can hold any exception, so it is tried last.
instance [OfPyErr ε] : OfPyErr (PyErr ⊕ ε) :=
  ⟨fun error => .inr <$> OfPyErr.ofPyErr error <|> some (.inl error)⟩

end Internal

/-- Either of two kinds of exception, as in `Except (DecodeError ⊕ PyErr) α`. -/
instance {α β : Type} [ToPyErr α] [ToPyErr β] : ToPyErr (α ⊕ β) := ⟨Sum.elim ToPyErr.toPyErr ToPyErr.toPyErr⟩

instance {ε : Type} : MonadLift Py (Except (ε ⊕ PyErr)) := ⟨Except.mapError .inr⟩

instance {ε σ : Type} : MonadLift Py (EStateM (ε ⊕ PyErr) σ) where
  monadLift
    | .ok a => pure a
    | .error e => throw (.inr e)

open Internal in
instance : PyType Rat :=
  instanceType "fractions.Fraction(numerator, denominator)" [.int none none, .int (some 1) none]
    (fun q => [.int q.num, .int q.den])
    (withField fun (num : Int) => withField fun (den : Nat) _ =>
      let q := mkRat num den
      if q.den = den then some q else none)

/-- Python's `NotImplemented`. An operator that may return it has a result such as `Rat ⊕ PyNotImplemented`. -/
structure PyNotImplemented where
  deriving DecidableEq, Repr, Inhabited

open Internal in
instance : PyType PyNotImplemented := instanceType "types.NotImplementedType()" [] (fun _ => []) (withNoField {})

end LeanDiff
