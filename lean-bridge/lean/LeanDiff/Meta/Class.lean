import LeanDiff.Class
import LeanDiff.Meta.Attribute
import LeanDiff.Meta.Copy
import LeanDiff.Meta.Form

/-!
The attribute `@[pyclass]`. It declares two instances for its type: `PyType`, and `ToPyErr` for when it is raised.

The class and the `make` option are a text inside the first, so the digest of every model that uses it covers them.
-/

namespace LeanDiff.Internal
open Lean Meta Elab

/--
`@[pyclass "fractions.Fraction"]` says that a structure stands for the instances of a Python class. One is made by
calling the class with the fields as keywords, or by `(make := "lambda n, d: ...")`, and is read through the attributes
that have the fields' names. As the error type of a model, it is an exception. An enumeration stands for an enum.
-/
syntax (name := pyclass) "pyclass " str (ppSpace option)* : attr

/-- What `@[pyclass]` records. -/
structure Pyclass where
  type : Name
  /-- Its instances of `PyType` and `ToPyErr`. -/
  pyType : Name
  toPyErr : Name
  module : Name
  line : Nat
  deriving Inhabited

initialize pyclassesExt : Attached Pyclass ←
  registerSimplePersistentEnvExtension { addEntryFn := Array.push, addImportedFn := Array.flatten }

private def isPythonName (text : String) : Bool :=
  !text.isEmpty && !text.front.isDigit && text.all fun c => c.isAlphanum || c == '_'

/-- An instance of a class of Lean's for a term, or for that term with the user's definitions unfolded. -/
private def instanceFor? (cls : Name) (e : Expr) : MetaM (Option Expr) := do
  [e, ← unfoldUserDefinitions e].findSomeM? fun e => do
    let goal := mkApp (mkConst cls) e
    if ← isTypeCorrect goal then synthInstance? goal else return none

/-- A field that Python has. -/
private structure Field where
  name : Name
  type : Expr
  pyType : Expr

/--
The function that reads a structure from the values of its fields, and those of its fields that are no proofs.
`fields` has a variable for each field that is still to be read, and `made` is the structure with all the variables.
-/
private def readerOf (type made : Expr) : (fields : List Expr) → MetaM (Expr × List Field)
  | [] => return (mkApp2 (mkConst ``withNoField) type made, [])
  | field :: rest => do
    let (next, later) ← readerOf type made rest
    let next ← mkLambdaFVars #[field] next
    let name := (← field.fvarId!.getUserName).eraseMacroScopes
    let own := (← inferType field).cleanupAnnotations
    if ← isProp own then
      let some decidable ← instanceFor? ``Decidable own
        | throwError "pyclass {type}: its field {name} proves {own}, which cannot be decided\n  \
            give that an instance of Decidable"
      return (mkApp4 (mkConst ``withProof) type own decidable next, later)
    let some pyType ← if own.hasFVar then pure none else instanceFor? ``PyType own
      | throwError "pyclass {type}: its field {name} has type {own}, which has no Python form\n  \
          use a type that has one, or see docs/models.md#types"
    unless isPythonName name.getString! do
      throwError "pyclass {type}: no attribute in Python can be named {name}\n  name the field as Python does"
    return (mkApp4 (mkConst ``withField) own type pyType next, { name, type := own, pyType } :: later)

/-- The instance of `PyType` for a structure. The fields of those that it extends count as its own. -/
private def structureType (name : Name) (cls : String) (make : Option String) : MetaM Expr := do
  let type := mkConst name
  let constructor ← getConstInfo (mkFlatCtorOfStructCtorName (getStructureCtor (← getEnv) name).name)
  let (read, fields) ← forallTelescope constructor.type fun variables _ =>
    readerOf type (constructor.value!.beta variables) variables.toList
  let write ← withLocalDeclD `self type fun self => do
    let values ← fields.mapM fun field =>
      return mkApp3 (mkConst ``PyType.toPy) field.type field.pyType (← mkProjection self field.name)
    mkLambdaFVars #[self] (← mkListLit (mkConst ``PyVal) values)
  let forms ← mkListLit (mkConst ``PyForm) (fields.map fun f => mkApp2 (mkConst ``PyType.form) f.type f.pyType)
  let names := ", ".intercalate (fields.map (·.name.getString!))
  let text := s!"{cls}({names})" ++ make.elim "" (" " ++ ·)
  return mkApp5 (mkConst ``instanceType) type (toExpr text) forms write read

/-- The instance of `PyType` for an enumeration. -/
private def enumerationType (info : InductiveVal) (cls : String) : MetaM Expr := do
  let type := mkConst info.name
  let pairs ← info.ctors.mapM fun ctor => mkAppM ``Prod.mk #[toExpr ctor.getString!, mkConst ctor]
  let members ← mkListLit (← mkAppM ``Prod #[mkConst ``String, type]) pairs
  let index := mkConst (info.name ++ `ctorIdx)
  return mkApp4 (mkConst ``memberType) type (toExpr s!"{cls}(name) lambda name: {cls}[name]") members index

private def pyTypeFor (name : Name) (cls : String) (make : Option String) : MetaM Expr := do
  unless (cls.splitOn ".").all isPythonName do
    throwError "pyclass {name}: {repr cls} is no dotted name\n  write it like \"fractions.Fraction\""
  if make.any fun text => text.isEmpty || text.any (· < ' ') then
    throwError "pyclass {name}: its make must be one line of Python\n  write it like \"lambda n, d: ...\""
  let info ← getConstInfo name
  if let .inductInfo type := info then
    if type.type == mkSort 1 && !type.isRec then
      if isStructure (← getEnv) name then return ← structureType name cls make
      if make.isNone && (← isEnumType name) then return ← enumerationType type cls
  throwError "pyclass {name}: only a structure with no parameter that does not hold itself can be a class, \
    or an enumeration with no make\n  see docs/classes.md"

/-- Declares an instance. It gets the attribute's lines, so that reviews show them and tasks keep them. -/
private def declareInstance (name : Name) (value : Expr) (priority : Nat) (stx : Syntax) : MetaM Unit := do
  let value ← instantiateMVars value
  let type ← inferType value
  addAndCompile (.defnDecl { name, levelParams := [], type, value, hints := .abbrev, safety := .safe })
  setReducibleAttribute name
  addInstance name .global priority
  addDeclarationRangesFromSyntax name stx

private def addPyclass (type : Name) (stx : Syntax) : TermElabM Unit := do
  if (pyclassesExt.getState (← getEnv)).any (·.type == type) then
    throwError "{type} stands for a class already\n  remove one @[pyclass]"
  let make ← (← parseOptions [`make] stx[2])[0]?.mapM fun (_, text) => return (← evalString text).trimAscii.toString
  let pyclass : Pyclass := {
    type, pyType := type ++ `pyclassType, toPyErr := type ++ `pyclassError
    module := ← getMainModule, line := ← lineOf stx }
  declareInstance pyclass.pyType (← pyTypeFor type (stx[1].isStrLit?.getD "") make) (eval_prio default) stx
  let toPyErr := mkApp2 (mkConst ``instanceError) (mkConst type) (mkConst pyclass.pyType)
  declareInstance pyclass.toPyErr toPyErr (eval_prio low) stx
  modifyEnv (pyclassesExt.addEntry · pyclass)

initialize registerBuiltinAttribute {
  name := `pyclass
  descr := "a type that stands for the instances of a Python class"
  applicationTime := .afterCompilation
  add := fun name stx _ => (addPyclass name stx).run'.run'
}

/-- Describes the classes whose values cross to Python in some of the user's declarations. -/
def describePyclasses (used : Array Name) : MetaM (Array Json) := do
  let pyclasses := (pyclassesExt.getState (← getEnv)).filter (used.contains ·.pyType)
  let forms ← evalForms <| pyclasses.toList.map fun pyclass =>
    mkApp2 (mkConst ``PyType.form) (mkConst pyclass.type) (mkConst pyclass.pyType)
  let mainModule ← getMainModule
  return (pyclasses.zip forms.toArray).map fun (pyclass, form) => .mkObj [
    ("form", form), ("line", pyclass.line), ("isRaised", used.contains pyclass.toPyErr),
    ("module", if pyclass.module == mainModule then "" else modulePath pyclass.module)]

end LeanDiff.Internal
