import LeanDiff.Meta.Constants
import LeanDiff.Meta.Determined
import LeanDiff.Meta.Digest
import LeanDiff.Meta.Form

/-! Describes the statements about one model, and compiles the entry through which the host runs them. -/

namespace LeanDiff.Internal
open Lean Meta Elab

private def axiomDoubts (name : Name) : CoreM (Array Doubt) :=
  return (← strangeAxioms name).map fun used => ⟨axiomText used, (privateToUserName name).toString⟩

/-- What `run` lets pass, and a proof cannot see into. An assumed callee is a gap instead. -/
private def opacityDoubts (env : Environment) (root : Name) : Array Doubt :=
  let isOwnCode (name : Name) := !isTrusted env name && !isCallee env name
  (closure env (fun info => isOwnCode info.name && !info.isTheorem) root).toArray.filterMap fun name => do
    let .opaqueInfo _ ← env.find? name | none
    guard (isOwnCode name)
    return ⟨"partial or opaque", (privateToUserName name).toString⟩

/-- The doubts about the user's code that a statement and its tests use. -/
private def codeDoubts (terms : Array Expr) (models : NameSet) (mentionsCsimp : Bool) : MetaM (Array Doubt) := withoutModifyingEnv do
  let env ← getEnv
  let used := (terms.flatMap (·.getUsedConstants)).filter fun name =>
    (env.getModuleIdxFor? name).isSome && !isTrusted env name && !models.contains name && !(env.find? name).any (·.isTheorem)
  addUnchecked `leandiffUses (mkConst ``Unit) (mkAppN (mkConst ``Unit.unit) (used.map mkConst))
  doubtsAbout `leandiffUses mentionsCsimp

/-- Compiles a clause's test under a name. -/
private def compileClause (standIns : Array StandIn) (name : Name) (test : Expr) (definitions : Array DefinitionVal) : MetaM Unit := do
  let all := (definitions.map fun d => (d.name, d.type, d.value)).push (name, ← mkArrow (mkApp (mkConst ``Array [0]) (mkConst ``PyVal)) (mkConst ``Bool), test)
  let (_, _, callers) ← (all.forM fun (name, type, value) => do addUnchecked name type (← redirectCalls standIns (← instantiateMVars value))).run ({}, #[])
  compileDecls (callers ++ all.map (·.1)) (logErrors := true)
  if let some error := (← Core.getMessageLog).toArray.find? (·.severity == .error) then throwError error.data

private def describeClause (standIns : Array StandIn) (clause : ClauseInfo) : StateRefT (Array Name) TermElabM Json := do
  let index := (← get).size
  let name := Name.num `leandiffClause index
  let saved ← Term.saveState
  let failure ← tryCatchRuntimeEx (m := TermElabM) (do compileClause standIns name (← ofExcept clause.test) clause.definitions; return none) fun error => do
    let reason ← error.toMessageData.toString
    saved.restore
    return some reason
  if let some reason := failure then return .mkObj [("text", clause.text), ("notRunnable", reason)]
  modify (·.push name)
  return .mkObj [
    ("text", clause.text), ("index", index), ("slots", toJson (clause.slots.map (·.name.toString))),
    ("forms", toJson (← evalForms (clause.slots.toList.map (·.form)))), ("isGuarded", clause.isGuarded),
    ("subjects", toJson (clause.calls.map (·.1))), ("calls", toJson (clause.calls.map (·.2))),
    ("states", toJson clause.states),
    ("restates", clause.restates), ("variables", toJson clause.variables), ("script", .arr clause.script),
    ("hasAliases", standIns.any (·.hasAliases))]

/-- The statement that makes one call of a model, whatever its answer. An argument that is left out has its default. -/
private def plainCall (model : Name) (drawn : Expr) : TermElabM Expr := withApplied model fun applied => do
  let call := mkApp3 (mkConst ``afterCall) (mkConst ``PyOutcome) applied.outcome (mkSimpleThunk (toExpr true))
  let test ← applied.arguments.zipIdx.foldrM (init := call) fun (a, slot) next => do
    let given := mkApp4 (mkConst ``drawnValue) a.type a.pyType drawn (mkNatLit slot)
    let values := a.default?.elim given fun default =>
      mkApp5 (mkConst ``orDefault) a.type (mkSimpleThunk default) drawn (mkNatLit slot) given
    return mkApp3 (mkConst ``List.all [0]) a.type values (← mkLambdaFVars #[a.var] next)
  mkLambdaFVars #[drawn] test

private def describeStatement (statement : Statement) (models : NameSet) (subject : Name) (clauses : Array Json) (doubts : Array Doubt) : MetaM Json := do
  let env ← getEnv
  let spelled ← Core.betaReduce <| (spelledOut env statement.proposition).replace fun e =>
    guard (e.isConstOf statement.name) *> some (spelledOut env e)
  let unfoldable := spelled.getUsedConstants.flatMap (closure env (fun info => info.isDefinition && !isTrusted env info.name) · |>.toArray)
  let isWritten (name : Name) := !isTrusted env name && !name.isInternalDetail && !isAuxRecursor env name
  let unfoldable ← unfoldable.filterM fun name => pure (isWritten name) <&&> do
    let info ← getConstInfo name
    return info.isDefinition && (← isTypeFormerType info.type)
  let proofs := if statement.standing == .refuted then statement.theorems.filterMap (env.find? · >>= (·.value? (allowOpaque := true))) else #[]
  return .mkObj [
    ("name", (privateToUserName statement.name).toString), ("module", modulePath statement.module), ("line", statement.line),
    ("options", .mkObj (statement.texts.toList.map fun (key, text) => (key.toString, .str text))),
    ("text", toString (← withOptions (pp.funBinderTypes.set · true) (ppExpr spelled))), ("standing", toJson statement.standing),
    ("calls", toJson ((modelsCalled env models spelled).map (privateToUserName · |>.toString))),
    ("parts", toJson (← describeParts (digestOf env #[spelled] models).2 {})),
    ("declared", toJson (← describeParts #[statement.name] {})), ("digest", (digestOf env #[spelled]).1.toBitVec.toHex),
    ("named", toJson (statement.proposition.constName?.map (privateToUserName · |>.toString))),
    ("meaning", (meaningOf env models statement.proposition subject).toBitVec.toHex), ("unfoldable", toJson unfoldable.toList.eraseDups),
    ("constants", toJson (constantsOf env (#[← Core.betaReduce (withHypothesesShown spelled)] ++ proofs))),
    ("doubts", toJson (doubts ++ (← statement.theorems.flatMapM (axiomDoubts ·)))), ("clauses", .arr clauses)]
where
  /-- Constants are gathered from values, so each `∀` becomes one. -/
  withHypothesesShown (p : Expr) : Expr := match p with
    | .forallE _ type body _ => mkAnd (withHypothesesShown type) (withHypothesesShown body)
    | .app f a => .app (withHypothesesShown f) (withHypothesesShown a)
    | .lam name type body info => .lam name type (withHypothesesShown body) info
    | p => p

/-- Those of `all` that share a model with some statements, or with one that does. -/
private partial def statementsAround (env : Environment) (models : NameSet) (all statements : Array Statement) : Array Statement :=
  let called := statements.flatMap (modelsCalled env models ·.proposition)
  let (near, far) := all.partition fun s => (modelsCalled env models s.proposition).any called.contains
  if near.isEmpty then #[] else near ++ statementsAround env models far near

/-- The models of the object that an audited model makes. For any other model there are none. -/
private structure Members where
  /-- All that make its state, in the order of their file. -/
  makers : Array Model := #[]
  methods : Array Model := #[]
  /-- The type of its state, or why that cannot be run. -/
  state : Option (Except String StateType) := none

private def Members.all (members : Members) : Array Model :=
  ((members.makers ++ members.methods).toList.eraseDupsBy (·.name == ·.name)).toArray

/-- The models in the file of `model` that make a state of some type. -/
private def makersOf (model : Model) (type : Expr) : TermElabM (Array Model) := do
  let beside := (modelsExt.getState (← getEnv)).filter (·.module == model.module)
  let makers ← beside.filterM fun other => withApplied other.name fun applied =>
    return (← objectMadeBy? applied) == some type && (← applied.arguments[0]?.bindM (objectIn? ·.type)).isNone
  return makers.map fun maker => if maker.name == model.name then model else maker

/-- A model's stand-in, or why it can have none. -/
private def attemptStandIn (index : Nat) (model : Model) (redirect : Expr → Expr) (object : Option StateType := none) :
    TermElabM (Except String StandIn) :=
  try .ok <$> mkStandIn index model redirect object catch error => Except.error <$> error.toMessageData.toString

/-- The stand-ins of an object's members, which the host numbers from `first`. Another maker has no mutants here. -/
private def Members.subjects (members : Members) (model : Model) (object : StateType) (first : Nat)
    (redirect : Expr → Expr) : TermElabM (Except String Subjects) := do
  let standIns ← members.all.mapIdxM fun index member =>
    let isOwn := member.name == model.name || members.methods.any (·.name == member.name)
    attemptStandIn (first + index) member (if isOwn then redirect else id) object
  return (standIns.mapM id).map ({ standIns := ·, object })

/-- What a model's attribute and type say, as the manifest has it. -/
abbrev Describer := Model → TermElabM (List (String × Json))

/-- `describeAudit`, once an object's state has its form. -/
private def describeWith (model : Model) (members : Members) (redirect : Expr → Expr) (mentionsCsimp : Bool)
    (describeSignature : Describer) : TermElabM Json := do
  let methods := members.methods
  let env ← getEnv
  let attached := #[model] ++ modelsExt.getState env
  let (models, own) := (NameSet.ofArray (attached.map (·.name)), (#[model] ++ methods).map (·.name))
  let (claims, all) := (statementsOf env models (propertiesExt.getState env)).partition fun s =>
    (determinationOf? env s.proposition).isSome
  let claims := claims.filterMap fun s => do
    let determination ← determinationOf? env s.proposition
    guard (own.contains determination.model)
    return (s, determination)
  let assumesOpen := (← IO.getEnv "LEANDIFF_ASSUME_OPEN").isSome
  let statements := all.filter fun s => (modelsCalled env models s.proposition).any own.contains
  let elsewhere := all.filter fun s => !statements.any (·.name == s.name)
  let holds (s : Statement) := s.standing == .proven || assumesOpen && s.standing == .open
  let others := statementsAround env models (elsewhere.filter holds) statements
  let known : Known := { model := model.name, models, all, related := statements ++ others }
  -- That its maker is determined says little of an object, so only a plain model can be.
  let determination ← if methods.isEmpty then known.describeDetermination claims assumesOpen else pure .null
  let called := #[model.name] ++ members.makers.map (·.name) ++
    (statements ++ others).flatMap (modelsCalled env models ·.proposition)
  let called := called.toList.eraseDups.filterMap fun name =>
    if methods.any (·.name == name) then none else attached.find? (·.name == name)
  let ofCalled ← called.toArray.mapIdxM fun index callee =>
    return (callee.name, ← attemptStandIn index callee (if index = 0 then redirect else id))
  let subjects : Except String Subjects ← match members.state with
    | none => pure (((ofCalled.take 1).mapM (m := Except String) (·.2)).map ({ standIns := ·, object := none }))
    | some (.error reason) => pure (.error reason)
    | some (.ok object) => members.subjects model object called.length redirect
  let ofSubjects := (subjects.map (·.standIns)).toOption.getD #[]
  let ofOthers := ofCalled.filter fun (name, _) => name != model.name && !members.makers.any (·.name == name)
  let made := ofSubjects ++ ofOthers.filterMap (·.2.toOption)
  let object := subjects.toOption.bind (·.object)
  let drawnType := mkApp (mkConst ``Array [0]) (mkConst ``PyVal)
  let (described, clauses) ← withLocalDeclD `drawn drawnType fun drawn => StateRefT'.run (s := #[]) do
    for subject in ofSubjects do
      discard <| describeClause made { text := "", test := .ok (← plainCall subject.model.name drawn) }
    (statements ++ others).mapM fun statement => do
      let needed := ofOthers.filter fun (name, _) => (modelsCalled env models statement.proposition).contains name
      let clauses ← match subjects <* needed.mapM (·.2) with
        | .ok subjects => (clausesOf subjects (← withCallsShown models statement.proposition)).run { models, drawn }
        | .error reason => pure #[{ text := "", test := .error reason }]
      let readsFields ← object.toArray.anyM (·.isOpenedIn models statement.proposition)
      let doubts ← codeDoubts (#[statement.proposition] ++ clauses.filterMap (·.test.toOption)) models mentionsCsimp
      let described ← describeStatement statement models model.name (← clauses.mapM (describeClause made)) doubts
      let isAboutOthers := others.any (·.name == statement.name)
      return described.mergeObj (.mkObj [("isAboutOthers", isAboutOthers), ("readsFields", readsFields)])
  addUnchecked `leandiffClauseEntry (mkConst ``Entry) <| ← etaExpand <|
    mkApp (mkConst ``clauseEntry) (← mkArrayLit (mkConst ``Clause) (clauses.toList.map mkConst))
  compileDecls #[`leandiffClauseEntry]
  let refutations ← (settlements env models).filterM fun (name, standing, _) => pure (standing == .refuted) <&&> (·.isEmpty) <$> strangeAxioms name
  let bystanders := all.filter fun s =>
    (modelsIn env models s.proposition).any own.contains && !statements.any (·.name == s.name)
  let strays := all.filter fun s =>
    (modelsCalled env models s.proposition).isEmpty &&
      (s.module == model.module || statements.any (·.module == s.module))
  let unrun := own ++ (strays ++ claims.map (·.1)).flatMap (·.theorems)
  let ofMembers ← (if object.isSome then ofSubjects else #[]).mapM fun member =>
    return Json.mkObj (("isMaker", !member.isMethod) :: (← describeSignature member.model))
  return .mkObj [
    ("statements", .arr described), ("canStandIn", subjects.isOk && object.isNone), ("members", .arr ofMembers),
    ("determination", determination),
    ("called", toJson (called.map fun m => Json.mkObj [("name", (privateToUserName m.name).toString), ("module", modulePath m.module)])),
    ("refutations", toJson (refutations.filterMap fun (name, _) => do
      return (meaningOf env models (← refutedBy? env (← env.find? name).type) model.name).toBitVec.toHex)),
    ("bystanders", .arr (← bystanders.mapM (describeStatement · models model.name #[] #[]))),
    ("strays", toJson (strays.map (privateToUserName ·.name |>.toString))),
    ("doubts", toJson ((← unrun.flatMapM (axiomDoubts ·)) ++ own.flatMap (opacityDoubts env)))]

/-- Adds `leandiffClauseEntry`, and returns the audit's part of a model's manifest. -/
def describeAudit (model : Model) (methods : Array Model) (redirect : Expr → Expr) (mentionsCsimp : Bool)
    (describeSignature : Describer) : TermElabM Json := do
  let made ← if methods.isEmpty then pure none else withApplied model.name (objectMadeBy? ·)
  let some type := made | describeWith model {} redirect mentionsCsimp describeSignature
  let makers ← makersOf model type
  withStateForm type fun state => describeWith model { makers, methods, state } redirect mentionsCsimp describeSignature

/-- The models that this file's properties speak of. -/
def modelsSpokenOf (env : Environment) : Array String :=
  let models := NameSet.ofArray ((modelsExt.getState env).map (·.name))
  (propertiesExt.getEntries env).toArray.flatMap fun property =>
    let said := (env.find? property.name).toArray.flatMap fun info => #[mkConst info.name, info.type]
    (said.flatMap (modelsCalled env models)).map (privateToUserName · |>.toString)

end LeanDiff.Internal
