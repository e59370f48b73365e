import Lean.Compiler.IR.EmitUtil
import Lean.Compiler.LCNF.EmitC
import Lean.Compiler.LCNF.EmitUtil
import LeanDiff.Meta.Attribute
import LeanDiff.Meta.Bounds
import LeanDiff.Meta.Trust

/-!
Describes a file's models to `leandiff`, as JSON in the file that `LEANDIFF_MANIFEST` names.

It runs as a linter on the end of the file, so that it sees attributes added after a model, and
costs no second start of Lean. Under Lake and the language server it does nothing.
-/

namespace LeanDiff.Internal
open Lean Meta Elab Command

/-- Integers travel as text, since they may be of any size. -/
private def bound (n : Option Int) : Json := toJson (n.map toString)

private partial def formToJson : PyForm → Json
  | .any => node "any"
  | .none => node "none"
  | .bool => node "bool"
  | .int min max => node "int" (extra := [("min", bound min), ("max", bound max)])
  | .float => node "float"
  | .char => node "char"
  | .str surrogates => node "str" (extra := [("surrogates", surrogates)])
  | .label text => node "label" (extra := [("text", text)])
  | .bytes => node "bytes"
  | .tuple fields => node "tuple" fields
  | .tupleOf item => node "tupleOf" [item]
  | .list item => node "list" [item]
  | .dict key value => node "dict" [key, value]
  | .set item => node "set" [item]
  | .iterator item => node "iterator" [item]
  | .union alternatives => node "union" alternatives
  | .optional given => node "optional" [given]
where
  node (kind : String) (parts : List PyForm := []) (extra : List (String × Json) := []) : Json :=
    .mkObj (("kind", kind) :: ("parts", toJson (parts.map formToJson)) :: extra)

/--
Whether this file's code reads a constant of `Lean` or `Std`, which it can without importing them,
through this library. Such constants exist only once all of Lean is initialized.
-/
private partial def needsLean (env : Environment) : Bool :=
  let visit := (IR.getDecls env).anyM (reads ·.name)
  visit.run' {}
where
  reads (name : Name) : StateM NameSet Bool := do
    if (← get).contains name then return false
    modify (·.insert name)
    let some decl := IR.findEnvDecl env name | return false
    if let some index := env.getModuleIdxFor? name then
      let root := env.header.modules[index]!.module.getRoot
      if root != `Lean && root != `Std && root != `LeanDiff then return false
      if root != `LeanDiff && decl.params.isEmpty && !name.isInternal then return true
    (IR.collectUsedDecls env [decl]).anyM reads

/-- C for `entry` and for what it needs of this file. Imported files have their own. -/
private def emit (entry : Name) : CoreM String := do
  let (needed, _) ← Compiler.LCNF.collectUsedDecls #[entry]
  Compiler.LCNF.emitCForDecls `LeanDiffModel (needed.map (·.name))

private def describe (model : Model) (mentionsCsimp : Bool) : TermElabM Json :=
  withApplied model.name fun applied => withoutModifyingEnv do
    let entry := `leandiffEntry
    addEntry entry applied (model.domain.map (·.1))
    let formType := mkConst ``PyForm
    let argumentForms := applied.arguments.map fun a => mkApp2 (mkConst ``PyType.form) a.type a.pyType
    let forms ← mkListLit formType (applied.resultForm :: argumentForms.toList)
    let forms ← unsafe Meta.evalExpr (List PyForm) (← inferType forms) forms (safety := .unsafe)
    let bounds ← model.domain.elim (pure #[]) (boundsOf applied ·.1)
    return .mkObj [
      ("name", (privateToUserName model.name).toString),
      ("callable", model.callable),
      ("line", model.line),
      ("c", ← emit entry),
      ("needsLean", needsLean (← getEnv)),
      ("options", .mkObj (model.texts.toList.map fun (key, text) => (key.toString, .str text))),
      ("examples", toJson model.examples),
      ("domain", toJson (model.domain.map (·.2))),
      ("bounds", toJson (bounds.map fun b => Json.mkObj [("min", bound b.min), ("max", bound b.max)])),
      ("hasState", applied.hasState),
      ("result", formToJson forms.head!),
      ("arguments", toJson (forms.tail.map formToJson)),
      ("doubts", toJson (← doubtsAbout entry mentionsCsimp))]

private def writeManifest (path : System.FilePath) : CommandElabM Unit := do
  let env ← getEnv
  let mentionsCsimp := (← IO.getEnv "LEANDIFF_CSIMP").isSome
  let models ← liftTermElabM <| (modelsExt.getState env).mapM (describe · mentionsCsimp)
  IO.FS.writeFile path <| Json.compress <| .mkObj [
    ("needsLean", needsLean env), ("models", toJson models)]

initialize addLinter {
  run := fun stx => do
    if Parser.isTerminalCommand stx && !(← MonadLog.hasErrors) then
      if let some path ← IO.getEnv "LEANDIFF_MANIFEST" then
        writeManifest path
}

end LeanDiff.Internal
