import LeanDiff.Value

/-! Which Python values a Lean type stands for. -/

namespace LeanDiff

/-- A set of Python values, from which arguments are drawn. -/
inductive PyForm where
  | any
  | none
  | bool
  | int (min max : Option Int)
  | float
  /-- A `str` of one character. -/
  | char
  | str (surrogates : Bool)
  /-- Exactly this `str`. -/
  | label (text : String)
  | bytes
  | tuple (fields : List PyForm)
  | tupleOf (item : PyForm)
  | list (item : PyForm)
  | dict (key value : PyForm)
  | set (item : PyForm)
  | iterator (item : PyForm)
  /-- Any of the alternatives, which must not overlap. -/
  | union (alternatives : List PyForm)
  /-- The one of some definitions that has this name. They may mention each other by `named`. -/
  | recursive (name : String) (definitions : List (String × PyForm))
  /-- A definition of a `recursive` form around this one. -/
  | named (name : String)
  | optional (given : PyForm)
  /-- An object whose hook acts, and then stands for a value. -/
  | hostile (hook : String) (value : PyForm)
  /-- A callback, whose last part is its result. -/
  | function (parts : List PyForm) (mayRaise : Bool)
  /-- An instance of a class, by its fields. `LeanDiff.Class` says what the text is. -/
  | pyclass (text : String) (fields : List PyForm)
  /-- The state of an object, which only its methods can see. -/
  | state
  /-- The very object that is the call's first argument. -/
  | self
  deriving Inhabited

/-- A Lean type that stands for a set of Python values. -/
class PyType (α : Type) where
  /-- The values that are drawn for it. -/
  form : PyForm
  /-- The value that a result is compared as. -/
  toPy : α → PyVal
  /-- Reads an argument. An input that it refuses is outside the model's domain. -/
  ofPy : PyVal → Option α

namespace PyType

/-- Represents `α` in Python as `β` is represented. -/
@[reducible] def via [PyType β] (encode : α → β) (decode : β → Option α) : PyType α where
  form := form β
  toPy a := toPy (encode a)
  ofPy v := (ofPy v).bind decode

instance : PyType PyVal := ⟨.any, id, some⟩
instance : PyType Unit := ⟨.none, fun _ => .none, fun | .none => some () | _ => none⟩
instance : PyType Bool := ⟨.bool, .bool, fun | .bool b => some b | _ => none⟩
instance : PyType Int := ⟨.int none none, .int, fun | .int n => some n | _ => none⟩
instance : PyType Float := ⟨.float, .float, fun | .float x => some x | _ => none⟩
instance : PyType PyStr := ⟨.str true, .str, fun | .str s => some s | _ => none⟩
instance : PyType ByteArray := ⟨.bytes, .bytes, fun | .bytes b => some b | _ => none⟩

instance : PyType Nat :=
  ⟨.int (some 0) none, fun n => .int n, fun | .int n => n.toNat? | _ => none⟩

-- These take one pass each, where `PyStr.ofString` and `PyStr.toString?` take three.
instance : PyType String where
  form := .str false
  toPy s := .str ⟨s.foldr (·.toNat :: ·) []⟩
  ofPy
    | .str s => s.codePoints.foldlM (fun text n => if n.isValidChar then some (text.push (.ofNat n)) else none) ""
    | _ => none

instance : PyType Char where
  form := .char
  toPy c := .str ⟨[c.toNat]⟩
  ofPy
    | .str ⟨[n]⟩ => if n.isValidChar then some (.ofNat n) else none
    | _ => none

/-- Represents `α` as the `int`s from `min` up to, but not including, `limit`. -/
@[reducible] def range (min limit : Int) (toInt : α → Int) (ofInt : Int → α) : PyType α where
  form := .int min (some (limit - 1))
  toPy a := .int (toInt a)
  ofPy
    | .int n => if min ≤ n ∧ n < limit then some (ofInt n) else none
    | _ => none

instance : PyType UInt8 := range 0 (2 ^ 8) (·.toNat) (.ofNat ·.toNat)
instance : PyType UInt16 := range 0 (2 ^ 16) (·.toNat) (.ofNat ·.toNat)
instance : PyType UInt32 := range 0 (2 ^ 32) (·.toNat) (.ofNat ·.toNat)
instance : PyType UInt64 := range 0 (2 ^ 64) (·.toNat) (.ofNat ·.toNat)
instance : PyType USize := range 0 USize.size (·.toNat) (.ofNat ·.toNat)
instance : PyType Int8 := range (-2 ^ 7) (2 ^ 7) (·.toInt) .ofInt
instance : PyType Int16 := range (-2 ^ 15) (2 ^ 15) (·.toInt) .ofInt
instance : PyType Int32 := range (-2 ^ 31) (2 ^ 31) (·.toInt) .ofInt
instance : PyType Int64 := range (-2 ^ 63) (2 ^ 63) (·.toInt) .ofInt
instance : PyType ISize := range (-(ISize.size / 2 : Nat)) (ISize.size / 2 : Nat) (·.toInt) .ofInt
instance : PyType (BitVec n) := range 0 (2 ^ n) (·.toNat) (.ofInt n)
instance [NeZero n] : PyType (Fin n) := range 0 n (·.val) (.ofNat n ·.toNat)

instance [PyType α] : PyType (List α) :=
  ⟨.list (form α), fun xs => .list (xs.map toPy), fun | .list vs => vs.mapM ofPy | _ => none⟩

instance [PyType α] : PyType (Array α) := via Array.toList (some ·.toArray)

instance [PyType α] {p : α → Prop} [DecidablePred p] : PyType (Subtype p) :=
  via Subtype.val fun a => if h : p a then some ⟨a, h⟩ else none

instance [PyType α] : PyType (Option α) where
  form := .union [.none, form α]
  toPy := (·.elim .none toPy)
  ofPy
    | .none => some none
    | v => (ofPy v).map some

instance [PyType α] [PyType β] : PyType (α ⊕ β) where
  form := .union [form α, form β]
  toPy := Sum.elim toPy toPy
  ofPy v := (ofPy v).map .inl <|> (ofPy v).map .inr

instance [PyType α] : PyType (PyTuple α) where
  form := .tupleOf (form α)
  toPy t := .tuple (t.items.map toPy)
  ofPy
    | .tuple vs => (vs.mapM ofPy).map .mk
    | _ => none

instance [PyType α] : PyType (PySet α) where
  form := .set (form α)
  toPy s := .set (s.items.map toPy)
  ofPy
    | .set vs => (vs.mapM ofPy).map .mk
    | _ => none

instance [PyType κ] [PyType α] : PyType (PyDict κ α) where
  form := .dict (form κ) (form α)
  toPy d := .dict (d.items.map (Prod.map toPy toPy))
  ofPy
    | .dict vs => (vs.mapM fun (k, v) => return (← ofPy k, ← ofPy v)).map .mk
    | _ => none

instance [PyType α] : PyType (PyOptional α) where
  form := .optional (form α)
  toPy
    | .omitted => .object "<omitted>" .none
    | .given a => toPy a
  ofPy
    | .object "<omitted>" _ => some .omitted
    | v => (ofPy v).map .given

end PyType

namespace Internal

/-- The fields that a type adds to a tuple when it is the last factor of a product. -/
class LastFields (α : Type) where
  forms : List PyForm
  toPy : α → List PyVal
  ofPy : List PyVal → Option α

instance (priority := low) [PyType α] : LastFields α :=
  ⟨[PyType.form α], fun a => [PyType.toPy a], fun | [v] => PyType.ofPy v | _ => none⟩

instance [PyType α] [LastFields β] : LastFields (α × β) where
  forms := PyType.form α :: LastFields.forms β
  toPy p := PyType.toPy p.1 :: LastFields.toPy p.2
  ofPy
    | v :: vs => return (← PyType.ofPy v, ← LastFields.ofPy vs)
    | [] => none

/-- The type `κ` of a constructor of `α` whose fields all have Python forms. -/
class Fields (α κ : Type) where
  forms : List PyForm
  apply : κ → List PyVal → Option α

instance : Fields α α := ⟨[], fun a vs => if vs.isEmpty then some a else none⟩

instance [PyType β] [Fields α κ] : Fields α (β → κ) where
  forms := PyType.form β :: Fields.forms α κ
  apply make
    | v :: vs => do Fields.apply (make (← PyType.ofPy v)) vs
    | [] => none

/-- The Python form of one constructor: its label, if any, then its fields; a tuple unless alone. -/
def ctorForm (α : Type) [Fields α κ] (label : Option String) (_make : κ) : PyForm :=
  match label.toList.map .label ++ Fields.forms α κ with
  | [only] => only
  | forms => .tuple forms

/-- A value of the form that `ctorForm` gives. -/
def ctorToPy (label : Option String) (fields : List PyVal) : PyVal :=
  match label.toList.map (.str ·) ++ fields with
  | [only] => only
  | items => .tuple items

/-- Reads a value of the form that `ctorForm` gives. -/
def ctorOfPy (α : Type) [Fields α κ] (label : Option String) (make : κ) (v : PyVal) : Option α :=
  let alone := label.toList.length + (Fields.forms α κ).length == 1
  let items := match alone, v with
    | false, .tuple items => items
    | _, _ => [v]
  match label, items with
  | none, fields => Fields.apply make fields
  | some label, .str s :: fields => if s = label then Fields.apply make fields else none
  | _, _ => none

end Internal

open Internal in
instance [PyType α] [LastFields β] : PyType (α × β) where
  form := .tuple (LastFields.forms (α × β))
  toPy p := .tuple (LastFields.toPy p)
  ofPy
    | .tuple vs => LastFields.ofPy vs
    | _ => none

instance [PyType α] : PyType (PyIter α) where
  form := .iterator (PyType.form α)
  toPy it := .object "<iterator>" (PyType.toPy (it.items, it.error.map fun e => (e.cls, e.msg)))
  ofPy
    | .object "<iterator>" v => do
      let (items, error) ← PyType.ofPy (α := List α × Option (String × Option String)) v
      return ⟨items, error.map fun (cls, msg) => ⟨cls, msg⟩⟩
    | _ => none

end LeanDiff
