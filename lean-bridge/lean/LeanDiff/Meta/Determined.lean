import Lean.Util.CollectAxioms
import LeanDiff.Meta.Clause
import LeanDiff.Meta.Uniqueness

/-!
Decides whether a model is determined: whether the kernel accepts a proof that only the model meets its statements.

The proof is the user's, of a `determines%`, or else one that the audit finds. Either way the audit
makes the proposition itself, from statements that it has checked.
-/

namespace LeanDiff.Internal
open Lean Meta Elab

/-- The axioms that a declaration rests on, other than Lean's three. The user's part is read afresh. -/
def strangeAxioms (root : Name) : CoreM (Array Name) := do
  let env ← getEnv
  let mut (todo, seen, found) := ([root], NameSet.empty, NameSet.empty)
  repeat
    let name :: rest := todo | break
    todo := rest
    if seen.contains name then continue
    seen := seen.insert name
    let some info := env.find? name | continue
    if info.isAxiom then found := found.insert name
    if isTrusted env name then found := found.insertMany (← collectAxioms name)
    else todo := info.getUsedConstantsAsSet.toList ++ todo
  return found.toArray.filter (![``propext, ``Classical.choice, ``Quot.sound].contains ·)

/-- What a report calls an axiom. -/
def axiomText (name : Name) : String := if name == ``sorryAx then "sorry" else s!"the axiom {privateToUserName name}"

/-- Fails unless the kernel accepts a proof of a proposition, from Lean's three axioms alone. -/
private def checkProof (p proof : Expr) (subject mismatch : String) : MetaM Unit := withoutModifyingEnv do
  let name := `leandiffChecked
  -- The kernel may unfold much to find that two propositions differ. It gets the heartbeats of a declaration.
  let options (options : Options) := maxHeartbeats.set (debug.skipKernelTC.set options false) 200000
  tryCatchRuntimeEx (withOptions options (addDecl (.thmDecl { name, levelParams := [], type := p, value := proof })))
    fun _ => throwError "{subject} {mismatch}"
  if let some used := (← strangeAxioms name)[0]? then throwError "{subject} rests on {axiomText used}"

/-- The statements that an audit of one model knows of. -/
structure Known where
  model : Name
  models : NameSet
  /-- Every statement in the audit's files. -/
  all : Array Statement
  /-- Those that call the model, or a model that is related to it. -/
  related : Array Statement

/-- The property that says what a declaration says, or what it refutes. -/
private def Known.propertyOf (known : Known) (name : Name) : MetaM Statement := do
  let env ← getEnv
  let p ← propositionOf name
  let stated := if p.isConst then p else (refutedBy? env p).getD p
  let meaning := meaningOf env known.models stated
  let some statement := known.all.find? (meaningOf env known.models ·.proposition == meaning)
    | throwError "{privateToUserName name} is not marked @[property], so it is not tested against CPython"
  return statement

/-- Fails, with the reason, unless a statement counts towards determining the model. -/
private def Known.checkCounts (known : Known) (statement : Statement) (assumesOpen : Bool) : MetaM Unit := do
  let shown := privateToUserName statement.name
  if statement.standing == .refuted then throwError "{shown} is refuted"
  if statement.standing == .open && !assumesOpen then throwError "{shown} is open"
  unless known.related.any (·.name == statement.name) do
    throwError "{shown} calls neither {privateToUserName known.model} nor a model that a statement relates to it"
  if let some model ← restatedIn? known.models known.model (← withCallsShown known.models statement.proposition) then
    throwError "{shown} restates the definition of {privateToUserName model}"

/-- The proof of each law for the models themselves. It fails unless the kernel accepts them all. -/
private def proofsOf (specification : Specification) (statements : Array Statement) : MetaM (Array Expr) :=
  (specification.laws.zip statements).mapM fun ((name, law), statement) => do
    let proof ← constantAtInt statement.theorems[0]!
    checkProof (law.beta specification.models) proof s!"{privateToUserName name}" "is not proven in this form"
    return proof

/-- The reason why an attempt fails, or its result. -/
private def reasonOr (attempt : TermElabM α) : TermElabM (Except String α) :=
  tryCatchRuntimeEx (.ok <$> attempt) fun error => .error <$> error.toMessageData.toString

/-- Fails, with the reason, unless a proven `determines%` shows that the model is determined. -/
private def Known.checkClaim (known : Known) (claim : Statement) (determination : Determination) : TermElabM Unit := do
  let statements ← determination.statements.mapM (known.propertyOf ·)
  statements.forM (known.checkCounts · (assumesOpen := false))
  let specification ← determination.specification
  discard <| proofsOf specification statements
  checkProof (← specification.determines) (← constantAtInt claim.theorems[0]!) "its proof"
    "is of another proposition than `determines%` gives here; it may have no hypothesis of its own, \
      and must come after every @[model] that it depends on"

/-- Whether the audit can prove that some statements determine the model, or would if the open ones were proven. -/
private def Known.proves (known : Known) (statements : Array Statement) : TermElabM Bool :=
  withoutModifyingState <| Except.isOk <$> reasonOr do
    let specification ← Determination.specification ⟨known.model, statements.map (·.name)⟩
    let some unique ← specification.uniqueness? | throwError "no proof was found"
    if statements.any (·.standing == .open) then return ← checkProof (← inferType unique) unique "the proof" "is wrong"
    let proofs ← proofsOf specification statements
    let p ← specification.determines
    let proof ← forallBoundedTelescope p (specification.models.size + proofs.size) fun given _ => do
      let (unknowns, laws) := (given.extract 0 specification.models.size, given.extract specification.models.size)
      mkLambdaFVars given (mkAppN unique (unknowns ++ specification.models ++ laws ++ proofs))
    checkProof p proof "the proof" "is wrong"

private def namesToJson (names : Array Name) : Json := toJson (names.map (privateToUserName · |>.toString))

/--
The manifest's account of whether a model is determined. `claims` are the properties that are a `determines%` of it.
If `assumesOpen` is set, open statements count as if they were proven, but not in a claim.
-/
def Known.describeDetermination (known : Known) (claims : Array (Statement × Determination)) (assumesOpen : Bool) :
    TermElabM Json := do
  let mut described := #[]
  let mut accepted := none
  for (claim, determination) in claims do
    let checked ← if claim.standing == .proven then reasonOr (known.checkClaim claim determination) else pure (.ok ())
    if claim.standing == .proven && checked.isOk && accepted.isNone then accepted := some determination
    let refusal := match checked with | .error reason => reason | .ok _ => ""
    described := described.push <| Json.mkObj [
      ("name", (privateToUserName claim.name).toString), ("module", modulePath claim.module), ("line", claim.line),
      ("standing", toJson claim.standing), ("refusal", refusal)]
  let counts (statement : Statement) := Except.isOk <$> reasonOr do
    known.checkCounts statement assumesOpen
    discard <| Determination.specification ⟨known.model, #[statement.name]⟩
  let (isProven, names) ← match accepted with
    | some determination => pure (true, determination.statements)
    | none => do
      let statements ← known.related.filterM counts
      pure (← pure (!statements.isEmpty) <&&> known.proves statements, statements.map (·.name))
  return .mkObj [("isProven", isProven), ("statements", namesToJson names), ("claims", .arr described)]

end LeanDiff.Internal
