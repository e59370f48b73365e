import Lean.Elab.Deriving.Basic
import Lean.Elab.Eval
import LeanDiff.Meta.Overlap
import LeanDiff.Recursive

/-!
`deriving PyType` and `deriving PyUnion`.

With `PyType`, a structure is the tuple of its fields, or its only field. With several constructors, each is its name as
a `str`, in a tuple with its fields if it has any. With `PyUnion`, a constructor is its only field, or `None`.

Reviews store digests of the derived terms, so those of a type that is not recursive must stay as they are.
-/

namespace LeanDiff.Internal
open Lean Elab Command

/-- The parameters of a type, each of which is taken to have a Python form. -/
private def parametersOf (info : InductiveVal) : Array Ident :=
  (Array.range info.numParams).map fun i => mkIdent (.mkSimple s!"α{i}")

private def bindersOf (info : InductiveVal) : CommandElabM (Array (TSyntax ``Parser.Term.bracketedBinder)) :=
  (parametersOf info).flatMapM fun (p : Ident) =>
    return #[← `(bracketedBinder| {$p:ident : Type}), ← `(bracketedBinder| [PyType $p:ident])]

private def typeOf (info : InductiveVal) : CommandElabM Term := `(@$(mkCIdent info.name) $(parametersOf info)*)

/-- The constant that says that a type derives `PyUnion`. -/
def unionMark (type : Name) : Name := type ++ `instPyUnion

/-- The constant that says that a recursive type has a derived instance, of either sort. -/
def recursionMark (type : Name) : Name := type ++ `isDerivedRecursively

/-- The instance for a type, given those for its fields. -/
private def instanceOf (info : InductiveVal) : CommandElabM Term := do
  let isUnion := (← getEnv).contains (unionMark info.name)
  let params := parametersOf info
  let type ← typeOf info
  let mut forms := #[]
  let mut writers := #[]
  let mut reader ← `(none)
  for ctor in info.ctors do
    let label : Term := quote (if info.ctors.length > 1 && !isUnion then some ctor.getString! else none)
    let fields := (Array.range (← getConstInfoCtor ctor).numFields).map fun i => mkIdent (.mkSimple s!"field{i}")
    let mut make ← `(@$(mkCIdent ctor) $params*)
    let mut values ← fields.mapM fun field => `(PyType.toPy $field)
    if isUnion && fields.isEmpty then
      make ← `(fun (_ : Unit) => $make)
      values := #[← `(PyVal.none)]
    let holes ← params.mapM fun _ => `(_)
    forms := forms.push (← `(ctorForm $type $label $make))
    writers := writers.push (← `(Parser.Term.matchAltExpr|
      | @$(mkCIdent ctor) $holes* $fields* => ctorToPy $label [$values,*]))
    reader ← `(ctorOfPy $type $label $make v <|> $reader)
  `({ form := .union [$forms,*], toPy := fun a => match a with $writers:matchAlt*, ofPy := fun v => $reader })

/-- The component at an index of `(a, b, …, ())`. -/
private def component (tuple : Term) : Nat → CommandElabM Term
  | 0 => `(Prod.fst $tuple)
  | index + 1 => do component (← `(Prod.snd $tuple)) index

/--
Adds an instance for each type of a `mutual` block, or for one recursive type. They are the components of one
definition, which `Recursive.lean` describes.
-/
private def deriveRecursive (block : List InductiveVal) : CommandElabM Unit := do
  let first :: _ := block | return
  let binders ← bindersOf first
  let label (info : InductiveVal) : Term := quote (privateToUserName info.name).toString
  let mut tupleType ← `(Unit)
  let mut step ← `(())
  for info in block.reverse do
    tupleType ← `(PyType $(← typeOf info) × $tupleType)
    step ← `(($(← instanceOf info), $step))
  for (info, index) in block.zipIdx do
    let own ← `(Thunk.map (fun (all : $tupleType) => $(← component (← `(all)) index)) inner)
    step ← `(let _ : PyType $(← typeOf info) := deferred $(label info) $own; $step)
  elabCommand <| ← `(def pyTypes $binders:bracketedBinder* : $tupleType := fixedPoint fun inner => $step)
  let all ← `((pyTypes : $tupleType))
  let definitions ← block.toArray.mapIdxM fun index info => do `(($(label info), $(← component all index).form))
  for (info, index) in block.zipIdx do
    elabCommand <| ← `(instance $binders:bracketedBinder* : PyType $(← typeOf info) :=
      withDefinitions $(label info) [$definitions,*] $(← component all index))
    let name := recursionMark info.name
    unless (← getEnv).contains name do
      liftCoreM <| addDecl (.thmDecl { name, levelParams := [], type := mkConst ``True, value := mkConst ``trivial })

private def isRecursiveType (info : InductiveVal) : Bool := info.isRec || info.isNested

private def checkDerivable (info : InductiveVal) : CommandElabM Unit := do
  if info.numIndices > 0 || info.ctors.isEmpty then
    throwError "cannot derive a Python form for {info.name}, which is indexed or empty\n  \
      write an instance with PyType.via, see docs/models.md#your-own-types"

/-- Throws an error at the line of a constructor, if that is in this file. -/
private def throwAtConstructor (ctor : Name) (message : MessageData) : CommandElabM α := do
  let isHere := ((← getEnv).getModuleIdxFor? ctor).isNone
  let some ranges := (← findDeclarationRanges? ctor).filter fun _ => isHere | throwError message
  let position := (← getFileMap).ofPosition ranges.selectionRange.pos
  throwErrorAt (Syntax.ofRange ⟨position, position⟩) message

open Meta in
/-- The type of a field that has no Python form, even if the parameters and the types of the block have one. -/
private def formlessField? (info : InductiveVal) (ctor : Name) : MetaM (Option MessageData) := do
  let declared ← getConstInfoCtor ctor
  let levels := info.levelParams.map fun _ => Level.zero
  forallTelescope (declared.type.instantiateLevelParams declared.levelParams levels) fun variables _ => do
    let params := variables.extract 0 info.numParams
    let assumed := params ++ info.all.toArray.map fun name => mkAppN (mkConst name levels) params
    withLocalDeclsDND (assumed.map fun type => (`inst, mkApp (mkConst ``PyType) type)) fun _ =>
      (variables.extract info.numParams).findSomeM? fun field => do
        let wanted := mkApp (mkConst ``PyType) (← inferType field)
        if ← isTypeCorrect wanted <&&> Option.isSome <$> synthInstance? wanted then return none
        addMessageContext m!"{wanted.appArg!}"

private def checkFields (info : InductiveVal) : CommandElabM Unit := do
  for ctor in info.ctors do
    if let some type ← liftTermElabM (formlessField? info ctor) then
      throwAtConstructor ctor m!"{.ofConstName ctor} has a field of type {type}, which has no Python form\n  \
        use a type that has one, add `deriving PyType` to your own, or see docs/models.md#types"

/--
Adds the instances for some types. A recursive one brings its whole `mutual` block, in which a type that does not derive
`PyUnion` is tagged.
-/
private def deriveInstances (names : Array Name) : CommandElabM Unit := do
  let mut derived := []
  for name in names do
    if derived.contains name then continue
    let info ← getConstInfoInduct name
    if isRecursiveType info then
      let block ← info.all.mapM getConstInfoInduct
      block.forM checkDerivable
      block.forM checkFields
      withFreshMacroScope (deriveRecursive block)
      derived := derived ++ info.all
    else
      checkDerivable info
      let binders ← bindersOf info
      elabCommand <| ← `(instance $binders:bracketedBinder* : PyType $(← typeOf info) := $(← instanceOf info))

private def markUnion (info : InductiveVal) : CommandElabM Unit := do
  for ctor in info.ctors do
    let count := (← getConstInfoCtor ctor).numFields
    if count > 1 then
      throwAtConstructor ctor m!"cannot derive PyUnion: {.ofConstName ctor} has {count} fields, and a constructor \
        stands for the value of its one field\n  \
        make them one product or structure, or use `deriving PyType`; see docs/models.md#your-own-types"
  liftTermElabM do
    let levels := info.levelParams.map fun _ => Level.zero
    let type := info.type.instantiateLevelParams info.levelParams levels
    let value ← Meta.forallTelescope type fun params _ =>
      Meta.mkLambdaFVars params (mkApp (mkConst ``PyUnion.mk) (mkAppN (mkConst info.name levels) params))
    addDecl (.thmDecl { name := unionMark info.name, levelParams := [], type := ← Meta.inferType value, value })

/-- Refuses two constructors that share a Python value. The second would never be read. -/
private def checkDistinct (info : InductiveVal) : CommandElabM Unit := do
  -- What a parameter overlaps with is known only once a model uses the type. It is checked then.
  let unknown ← (parametersOf info).mapM fun _ => `(Unknown)
  let term ← `(PyType.form (@$(mkCIdent info.name) $unknown*))
  let form ← liftTermElabM <| unsafe Elab.Term.evalTerm PyForm (mkConst ``PyForm) term
  let some (earlier, later) := overlappingAlternatives? form | return
  let (earlier, later) := (info.ctors[earlier]!, info.ctors[later]!)
  throwAtConstructor later m!"cannot derive PyUnion: Python cannot tell {.ofConstName later} from \
    {.ofConstName earlier}\n  \
    give their fields different Python types, or use `deriving PyType`; see docs/models.md#your-own-types"

/-- Whether a type has its instance already, since another type of its `mutual` block has derived `PyUnion`. -/
private def isBesideUnion (name : Name) : CommandElabM Bool := do
  let info ← getConstInfoInduct name
  return isRecursiveType info && info.all.any ((← getEnv).contains <| unionMark ·)

initialize
  registerDerivingHandler ``PyType fun names => do
    deriveInstances (← names.filterM fun name => not <$> isBesideUnion name)
    return true
  registerDerivingHandler ``PyUnion fun names => do
    let types ← names.mapM getConstInfoInduct
    types.forM checkDerivable
    types.forM checkFields
    types.forM markUnion
    deriveInstances names
    unless ← MonadLog.hasErrors do types.forM checkDistinct
    return true

end LeanDiff.Internal
