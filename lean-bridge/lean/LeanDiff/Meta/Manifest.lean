import Lean.Compiler.IR.EmitUtil
import Lean.Compiler.LCNF.EmitC
import Lean.Compiler.LCNF.EmitUtil
import LeanDiff.Meta.Assumptions
import LeanDiff.Meta.Audit
import LeanDiff.Meta.Bounds
import LeanDiff.Meta.Class
import LeanDiff.Meta.Digest

/-!
Describes a file's models to `leandiff`, as JSON in the directory that `LEANDIFF_OUTPUT` names.

It runs as a linter on the end of the file, so that it sees attributes added after a model, and
costs no second start of Lean. Under Lake and the language server it does nothing.
-/

namespace LeanDiff.Internal
open Lean Meta Elab Command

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

/-- C for `entries` and for what they need of this file. Imported files have their own. -/
private def emit (entries : Array Name) : CoreM String := do
  let (needed, _) ← Compiler.LCNF.collectUsedDecls entries
  Compiler.LCNF.emitCForDecls `LeanDiffModel (needed.map (·.name))

/-- What a model's attribute and type say. -/
private def describeSignature (model : Model) : TermElabM (List (String × Json)) :=
  withApplied model.name fun applied => do
    let argumentForms := applied.arguments.map fun a => mkApp2 (mkConst ``PyType.form) a.type a.pyType
    let forms ← evalForms (applied.resultForm :: argumentForms.toList)
    let bounds ← model.domain.elim (pure #[]) (boundsOf applied ·.1)
    return [
      ("name", (privateToUserName model.name).toString),
      ("callable", model.callable),
      ("line", model.line),
      ("options", .mkObj (model.texts.toList.map fun (key, text) => (key.toString, .str text))),
      ("examples", toJson model.examples),
      ("domain", toJson (model.domain.map (·.2))),
      ("allocFailure", toJson (model.allocFailure.map (·.2))),
      ("bounds", toJson (bounds.map fun b => Json.mkObj [("min", boundToJson b.min), ("max", boundToJson b.max)])),
      ("definedIn", homeOf (← getEnv) model.name),
      ("hasState", applied.hasState),
      ("isLazy", ← applied.isLazy),
      ("keywords", toJson model.keywords),
      ("binders", toJson <| applied.arguments.map fun a =>
        Json.mkObj [("name", a.name), ("hasDefault", a.default?.isSome), ("isStarred", a.isStarred)]),
      ("result", forms.head!),
      ("arguments", toJson forms.tail)]

/-- The entry of a model, or of the call sequences on what it makes. `redirect` is applied to each call. -/
private def entryFor (model : Model) (methods : Array Model) (redirect : Expr → Expr) : TermElabM Expr := do
  let one (model : Model) := withApplied model.name fun applied =>
    mkEntry { applied with outcome := redirect applied.outcome } (model.domain.map (·.1))
  if methods.isEmpty then return ← one model
  return mkApp2 (mkConst ``runSequence) (← one model) (← mkArrayLit (mkConst ``Entry) (← methods.toList.mapM one))

/-- A model's part of the manifest. `copies` has its instrumented copy, or says why there is none. -/
private def describe (model : Model) (methods : Array Model) (copies : Except String Copies) : TermElabM Json :=
  withoutModifyingEnv do
    let all := #[model] ++ methods
    let (env, plain) := (← getEnv, ← entryFor model methods id)
    -- The entry adds the user's instances, which say how values cross to Python.
    let (digest, used) := digestOf env <| all.flatMap (fun m => #[mkConst m.name, m.domain.elim (mkNatLit 0) (·.1), m.allocFailure.elim (mkNatLit 0) (·.1)]) ++
      ((← instantiateMVars plain).getUsedConstants.filter (!isTrusted env ·)).map mkConst
    let (interface, _) := digestOf env (#[← instantiateMVars plain] ++ all.filterMap (·.allocFailure.map (·.1))) (.ofArray ((modelsExt.getState env).map (·.name)))
    let mut entries := #[← addEntry `leandiffEntry plain]
    if let some (states, _) := model.allocFailure then
      entries := entries.push (← addEntry `leandiffStatesEntry (← withApplied model.name (mkStatesEntry · states (model.domain.map (·.1)))))
    let mentionsCsimp := (← IO.getEnv "LEANDIFF_CSIMP").isSome
    let doubts ← entries.flatMapM (doubtsAbout · mentionsCsimp)
    let reached := (copies.map (·.reachedBy (all.map (·.name)))).toOption.getD #[]
    if let (.ok copies, false) := (copies, reached.isEmpty) then
      let entry ← entryFor model methods copies.redirect
      entries := entries.push (← withOptions (debug.skipKernelTC.set · true) (addEntry `leandiffCopyEntry entry))
    let mut audit := Json.null
    if (← IO.getEnv "LEANDIFF_AUDIT").isSome then
      let redirect := (copies.map (·.redirect)).toOption.getD id
      audit ← describeAudit model methods redirect mentionsCsimp describeSignature
      entries := entries.push `leandiffClauseEntry
    return .mkObj <| (← describeSignature model) ++ [
      ("audit", audit),
      ("digest", digest.toBitVec.toHex),
      ("interface", interface.toBitVec.toHex),
      ("grounds", (mix "grounds" ((all.toList.mapM (groundsOf env ·.name)).run' {})).toBitVec.toHex),
      ("parts", toJson (← describeParts used ((copies.map (·.made)).toOption.getD {}))),
      ("pyclasses", toJson (← describePyclasses used)),
      ("methods", toJson (← methods.mapM (Json.mkObj <$> describeSignature ·))),
      ("c", ← emit entries),
      ("needsLean", needsLean (← getEnv)),
      ("doubts", toJson doubts),
      ("assumptions", ← describeAssumptions #[`leandiffEntry, `leandiffStatesEntry] entries model.line),
      ("constants", toJson (constantsOf (← getEnv) (all.flatMap fun m => #[mkConst m.name] ++ (m.domain.map (·.1)).toArray))),
      ("branches", toJson (reached.flatMap (·.branches))),
      ("mutants", toJson (reached.flatMap (·.mutants))),
      ("unmeasured", match copies with
        | .error reason => reason
        | .ok _ => if reached.isEmpty then "its definition is not in your sources" else "")]

/-- Each model that is a target, with its methods if it makes an object. -/
private def targetsAmong (models : Array Model) : TermElabM (Array (Model × Array Model)) := do
  let roles ← models.mapM fun model => withApplied model.name fun applied =>
    return (model, ← applied.arguments[0]?.bindM (objectIn? ·.type), ← objectMadeBy? applied)
  roles.filterMapM fun (model, receiver, made) => do
    if let some type := receiver then
      unless roles.any (fun (_, other, made) => other.isNone && made == type) do
        throwError "model {model.name}: no model in this file makes a {type}\n  attach one that returns it; see docs/models.md#objects"
      return none
    return some (model, roles.filterMap fun (method, receiver, _) => if made.isSome && receiver == made then method else none)

/-- This file's targets; or, in an audit, the one that `LEANDIFF_AUDIT` names by its index and its module. -/
private def chosenTargets : TermElabM (Array (Model × Array Model)) := do
  let env ← getEnv
  let some chosen ← IO.getEnv "LEANDIFF_AUDIT" | targetsAmong (modelsExt.getEntries env).toArray.reverse
  let targets ← targetsAmong ((modelsExt.getState env).filter (chosen.endsWith s!":{modulePath ·.module}"))
  return targets[(chosen.takeWhile Char.isDigit).toNat!]?.toArray

private def describeAll (places : Array Place) : TermElabM (Array Json) := do
  let targets ← chosenTargets
  unless targets.isEmpty do declareProbes
  let mut copies : Copies := { withMutants := (← IO.getEnv "LEANDIFF_MUTANTS").isSome, places := {(none, places)} }
  let mut described := #[]
  for (model, methods) in targets do
    let saved ← saveState
    -- A model that cannot be instrumented is still tested, and its report says what is missing.
    let (description, more) ← tryCatchRuntimeEx (do
        let more ← (#[model] ++ methods).foldlM (·.add ·.name) copies
        let description ← describe model methods (.ok more)
        if let some error := (← Core.getMessageLog).toArray.find? (·.severity == .error) then throwError error.data
        return (description, more))
      fun error => do
        let reason ← error.toMessageData.toString
        saved.restore
        return (← describe model methods (.error reason), copies)
    (described, copies) := (described.push description, more)
  return described

private def writeManifest (commands : Array Syntax) (dir : System.FilePath) : CommandElabM Unit := do
  let places ← placesOf commands
  IO.FS.writeFile (dir / "module.places") (toJson places).compress
  let env ← getEnv
  let models ← liftTermElabM <| withTheReader Core.Context ({ · with maxHeartbeats := 0 }) <|
    withOptions (Elab.async.set · false) (describeAll places)
  IO.FS.writeFile (dir / "manifest.json") <| Json.compress <| .mkObj [
    ("needsLean", needsLean env), ("models", toJson models), ("spokenOf", toJson (modelsSpokenOf env)), ("claims", toJson (describeClaims env))]

initialize
  if let some dir ← IO.getEnv "LEANDIFF_OUTPUT" then
    addLinter { run := notePlaces }
    addModuleLinter { run := fun commands => do unless ← MonadLog.hasErrors do writeManifest commands dir }

end LeanDiff.Internal
