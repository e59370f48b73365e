import Lean.Elab.Deriving.Basic
import LeanDiff.PyType

/-!
`deriving PyType`. A structure is the tuple of its fields, or its only field. With several
constructors, each is its name as a `str`, in a tuple with its fields if it has any.
-/

namespace LeanDiff.Internal
open Lean Elab Command

private def deriveFor (typeName : Name) : CommandElabM Unit := do
  let info ← getConstInfoInduct typeName
  if info.isRec || info.numIndices > 0 || info.ctors.isEmpty then
    throwError "cannot derive PyType for {typeName}, which is recursive, indexed or empty\n  \
      write an instance with PyType.via, see docs/models.md#your-own-types"
  let params := (Array.range info.numParams).map fun i => mkIdent (.mkSimple s!"α{i}")
  let binders ← params.flatMapM fun (p : Ident) =>
    return #[← `(bracketedBinder| {$p:ident : Type}), ← `(bracketedBinder| [PyType $p:ident])]
  let type ← `(@$(mkCIdent typeName) $params*)
  let mut forms := #[]
  let mut writers := #[]
  let mut reader ← `(none)
  for ctor in info.ctors do
    let label : Term := quote (if info.ctors.length > 1 then some ctor.getString! else none)
    let make ← `(@$(mkCIdent ctor) $params*)
    let fields := (Array.range (← getConstInfoCtor ctor).numFields).map fun i =>
      mkIdent (.mkSimple s!"field{i}")
    let holes ← params.mapM fun _ => `(_)
    forms := forms.push (← `(ctorForm $type $label $make))
    writers := writers.push (← `(Parser.Term.matchAltExpr|
      | @$(mkCIdent ctor) $holes* $fields* => ctorToPy $label [$[PyType.toPy $fields],*]))
    reader ← `(ctorOfPy $type $label $make v <|> $reader)
  elabCommand <| ← `(instance $binders:bracketedBinder* : PyType $type where
    form := .union [$forms,*]
    toPy a := match a with $writers:matchAlt*
    ofPy v := $reader)

initialize registerDerivingHandler ``PyType fun names => do
  names.forM deriveFor
  return true

end LeanDiff.Internal
