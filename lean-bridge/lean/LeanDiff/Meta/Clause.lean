import LeanDiff.Meta.Bundle
import LeanDiff.Meta.Deriving
import LeanDiff.Meta.Literal
import LeanDiff.Meta.Restate

/-! Splits a statement into clauses, which are run separately, and makes the test of each. -/

namespace LeanDiff.Internal
open Lean Meta

/-- Where the drawn values are in the argument of a call. -/
inductive Pattern where
  | slot (index : Nat)
  | constant
  /-- It is an empty sequence, or one that is made of these parts. -/
  | empty
  | cons (head tail : Pattern)
  | append (front back : Pattern)
  | tuple (fields : List Pattern)
  /-- It is the `dict` of a list of pairs. -/
  | dict (pairs : Pattern)
  | reversed (items : Pattern)
  | negated (number : Pattern)
  | plus (number : Pattern) (offset : Int)
  /-- It is the state of an object, which another call may have left. -/
  | reached
  /-- It is computed from them. -/
  | computed
  deriving Inhabited

private partial def Pattern.toJson : Pattern → Json
  | .slot index => .mkObj [("kind", "slot"), ("slot", index)]
  | .constant => .mkObj [("kind", "constant")]
  | .cons head tail => .mkObj [("kind", "cons"), ("parts", .arr #[head.toJson, tail.toJson])]
  | .reversed items => .mkObj [("kind", "reversed"), ("parts", .arr #[items.toJson])]
  | .dict pairs => .mkObj [("kind", "dict"), ("parts", .arr #[pairs.toJson])]
  | .negated number => .mkObj [("kind", "negated"), ("parts", .arr #[number.toJson])]
  | .empty => .mkObj [("kind", "empty")]
  | .append front back => .mkObj [("kind", "append"), ("parts", .arr #[front.toJson, back.toJson])]
  | .plus number offset =>
    .mkObj [("kind", "plus"), ("parts", .arr #[number.toJson]), ("offset", Lean.toJson offset)]
  | .tuple fields => .mkObj [("kind", "tuple"), ("parts", .arr (fields.map (·.toJson)).toArray)]
  | .reached => .mkObj [("kind", "reached")]
  | .computed => .mkObj [("kind", "computed")]

instance : ToJson Pattern := ⟨Pattern.toJson⟩

/-- A numeral that is small enough to travel as a number in JSON. -/
private def offset? (e : Expr) : Option Int := e.int?.filter (·.natAbs < 2 ^ 31)

/-- The pattern of a constructor of a union or a recursive type, given those of its arguments. -/
private def derivedPattern? (env : Environment) (ctor : Name) (args : List Pattern) : Option Pattern := do
  let .ctorInfo info ← env.find? ctor | none
  let .inductInfo type ← env.find? info.induct | none
  let isUnion := env.contains (unionMark type.name)
  guard (isUnion || env.contains (recursionMark type.name))
  let label := if isUnion || type.ctors.length = 1 then [] else [Pattern.constant]
  match label ++ args.drop info.numParams with
  | [only] => only
  | fields => Pattern.tuple fields

private partial def patternOf (env : Environment) (state : DecideState) (e : Expr) : Pattern :=
  if let some index := state.slots.findIdx? (·.var == e) then .slot index
  else if e.isAppOfArity ``List.nil 1 then .empty
  else if !e.hasLooseBVars && !e.hasAnyFVar (fun id => !state.fixed.contains (.fvar id)) then .constant
  else match e.consumeMData.getAppFnArgs with
    | (``Option.some, #[_, a]) | (``PyOptional.given, #[_, a]) | (``Nat.cast, #[_, _, a]) | (``Int.ofNat, #[a])
    | (``Sum.inl, #[_, _, a]) | (``Sum.inr, #[_, _, a])
    | (``List.toArray, #[_, a]) | (``Array.toList, #[_, a]) | (``Array.mk, #[_, a]) | (``PyTuple.mk, #[_, a])
    | (``PyStr.mk, #[a]) | (``PyStr.codePoints, #[a]) | (``ByteArray.mk, #[a]) | (``List.toByteArray, #[a])
    | (``String.ofList, #[a]) | (``String.toList, #[a]) => patternOf env state a
    | (``PyDict.mk, #[_, _, a]) => .dict (patternOf env state a)
    | (``HAppend.hAppend, #[_, _, _, _, a, b]) => .append (patternOf env state a) (patternOf env state b)
    | (``List.reverse, #[_, a]) | (``Array.reverse, #[_, a]) => .reversed (patternOf env state a)
    | (``Neg.neg, #[.const ``Int _, _, a]) => .negated (patternOf env state a)
    | (``Array.push, #[_, a, b]) | (``String.push, #[a, b]) | (``ByteArray.push, #[a, b]) =>
      .append (patternOf env state a) (.cons (patternOf env state b) .empty)
    | (``HAdd.hAdd, #[_, _, _, _, a, b]) => (offset? b).elim .computed (.plus (patternOf env state a))
    | (``HSub.hSub, #[_, _, _, _, a, b]) => (offset? b).elim .computed (.plus (patternOf env state a) <| -·)
    | (``List.cons, #[_, head, tail]) => .cons (patternOf env state head) (patternOf env state tail)
    | (``Prod.mk, #[_, type, a, b]) =>
      match type.isAppOf ``Prod, patternOf env state b with
      | false, last => .tuple [patternOf env state a, last]
      | true, .tuple rest => .tuple (patternOf env state a :: rest)
      | true, _ => .computed
    | (name, args) => (derivedPattern? env name (args.toList.map (patternOf env state))).getD .computed

/-- What an audit is of: one model, or the makers and the methods of an object. -/
structure Subjects where
  standIns : Array StandIn
  object : Option StateType

/-- A conjunct of a statement, with the hypotheses above it. -/
structure ClauseInfo where
  text : String
  /-- The `Clause`, or why there is none. -/
  test : Except String Expr
  slots : Array Slot := #[]
  definitions : Array DefinitionVal := #[]
  /-- The slots that have the state of the audited object. -/
  states : Array Nat := #[]
  /-- Each call of a subject: the index of that, and its arguments with the state first. -/
  calls : Array (Nat × Array Pattern) := #[]
  /-- Whether a hypothesis speaks of the variables alone, and does not give their values. -/
  isGuarded : Bool := false
  restates : Bool := false
  variables : Array String := #[]
  /-- Tactics that leave the conclusion as `h`. A number is a variable's value, and `null` a proof. -/
  script : Array Json := #[]

/-- A statement with its types at the lowest level, and with every call of a model in sight. -/
def withCallsShown (models : NameSet) (p : Expr) : MetaM Expr := do
  let env ← getEnv
  let levels := (collectLevelParams {} p).params.toList
  Core.transform (p.instantiateLevelParams levels (levels.map (levelOfInt (spelledOut env p)))) fun e => do
    if let .letE _ _ value body _ := e then return .visit (body.instantiate1 value)
    if e.isHeadBetaTarget then return .visit e.headBeta
    if let some opened := openBundle? env models e then return .visit opened
    let .const name levels := e.getAppFn | return .continue
    let some info@(.defnInfo definition) := env.find? name | return .continue
    let isPlain := !isTrusted env name && !models.contains name && !isRecursive env name
    let hidesCall := isPlain && (!(modelsIn env models definition.value).isEmpty || handlesLazy definition)
    unless hidesCall || [``EStateM.run, ``StateT.run, ``ExceptT.run].contains name do return .continue
    return .visit ((← instantiateValueLevelParams info levels).beta e.getAppArgs)

/-- Whether a hypothesis calls no model, and can shut out drawn values. One that spells out its values cannot. -/
private def isGuard (models : NameSet) (hypothesis : Expr) : MetaM Bool := do
  unless (callsIn models hypothesis).isEmpty do return false
  (collectFVars {} hypothesis).fvarIds.anyM fun x =>
    return (← (spelledOutValues (.fvar x) hypothesis (!·.hasFVar)).run).isNone

/-- The pattern of the state that a method is called on. There is no term for that within a `do` block. -/
private def statePattern (object : StateType) (models : NameSet) (state : DecideState) (term : Option Expr) :
    MetaM Pattern := do
  let some term := term | return .reached
  if let some fields ← object.fieldsOf? term then return .tuple (fields.toList.map (patternOf (← getEnv) state))
  let pattern := patternOf (← getEnv) state term
  let mayBeAnswer := term.isBVar || term.isFVar || !(callsIn models term).isEmpty
  return if pattern matches .computed && mayBeAnswer then .reached else pattern

/-- A lazy model's call, once for each number of steps that some propositions take. The call itself may take any. -/
private def withEachStepCount (env : Environment) (state : DecideState) (propositions : Array Expr)
    (call : Array Pattern) : Array (Array Pattern) :=
  let counts := (propositions.flatMap stepCountsIn).map (patternOf env state)
  (counts.push .constant).map (call.set! 0)

/-- The arguments of each call of a subject in some propositions, its state first. -/
private def callPatterns (subject : StandIn) (object : Option StateType) (models : NameSet) (state : DecideState)
    (propositions : Array Expr) : MetaM (Array (Array Pattern)) := do
  let calls ← (propositions.flatMap (callsIn models)).filterMapM subject.arguments?
  -- A call on the model's own answer is reached through the call inside it.
  let isOwnAnswer (arg : Expr) := (callsIn models arg).any (·.isAppOf subject.model.name)
  let explicit := subject.params.countP (·.isNone)
  let env ← getEnv
  let patterns ← (calls.filter (!·.any isOwnAnswer)).mapM fun args => do
    let ofState := if args.size > explicit then args.back? else none
    let terms := (if subject.hasState then #[ofState] else #[]) ++ (args.extract 0 explicit).map some
    let patterns := terms.map (·.elim .computed (patternOf env state))
    let some object := object.filter fun _ => subject.isMethod | return patterns
    return patterns.set! 0 (← statePattern object models state terms[0]!)
  return if subject.isLazy then patterns.flatMap (withEachStepCount env state propositions) else patterns

/-- `ClauseInfo.calls`. -/
private def Subjects.callsIn (subjects : Subjects) (models : NameSet) (state : DecideState)
    (propositions : Array Expr) : MetaM (Array (Nat × Array Pattern)) :=
  subjects.standIns.zipIdx.flatMapM fun (subject, index) =>
    return (← callPatterns subject subjects.object models state propositions).map (index, ·)

/-- `ClauseInfo.states`. -/
private def Subjects.statesAmong (subjects : Subjects) (slots : Array Slot) : MetaM (Array Nat) :=
  slots.zipIdx.filterMapM fun (slot, index) => do
    let isState ← subjects.object.toArray.anyM (isDefEq ·.type (slot.form.getArg! 0))
    return if isState then some index else none

private def clauseAt (subjects : Subjects) (binders meeting : Binders) (conclusion : Expr)
    (script : Script) : ReaderT DecideContext MetaM ClauseInfo := do
  let context ← read
  let proofs ← binders.filterM (isProof ·)
  let variables := binders.filter (!proofs.contains ·)
  let hypotheses ← proofs.mapM (inferType ·)
  let shown ← (proofs.filter (!meeting.contains ·)).mapM (inferType ·)
  let text := toString (← ppExpr (← mkArrowN shown conclusion))
  tryCatchRuntimeEx (do
    let (values, state) ← (variables.mapM literalOf).run context |>.run {}
    let onFalse := mkApp (mkConst ``falseAt) (← mkListLit (mkConst ``String) values.toList)
    let meeting := meeting.filter proofs.contains
    let quantified := { pending := binders, conclusion, sure := .ofFalse, meeting, onFalse }
    let (test, state) ← (decideAll quantified).run context |>.run state
    return {
      text, test := .ok (← mkLambdaFVars #[context.drawn] test), slots := state.slots, definitions := state.definitions
      states := ← subjects.statesAmong state.slots
      calls := ← subjects.callsIn context.models state (hypotheses.push conclusion)
      isGuarded := ← meeting.anyM fun h => do isGuard context.models (← inferType h)
      restates := ← (subjects.standIns.take 1).anyM (restates · hypotheses conclusion)
      variables := ← variables.mapM fun x => return (← x.fvarId!.getUserName).eraseMacroScopes.toString
      script := script.map (Sum.elim .str (toJson <| ·.bind variables.idxOf?)) })
    fun error => return { text, test := .error (← error.toMessageData.toString) }

/-- The clauses of a statement. The two directions of an `↔`, and a negation, count every input as meeting them. -/
partial def clausesOf (subjects : Subjects) (p : Expr) : ReaderT DecideContext MetaM (Array ClauseInfo) :=
  split p #[] none #[]
where
  split (p : Expr) (binders : Binders) (meeting : Option Binders) (script : Script) :
      ReaderT DecideContext MetaM (Array ClauseInfo) :=
    assumeAll p binders fun p arguments binders => do
      let step (term : Script) (script : Script) := script ++ #[.inl "  have h := @"] ++ term ++ #[.inl "\n"]
      let script := if arguments.isEmpty then script else step (#[.inl "h"] ++ arguments) script
      let part (name : String) := step #[.inl s!"{name} _ _ h"] script
      let met := meeting.getD binders
      match p.getAppFnArgs with
      | (``And, #[a, b]) =>
        return (← split a binders meeting (part "And.left")) ++ (← split b binders meeting (part "And.right"))
      | (``Iff, #[a, b]) =>
        let forward ← split (← mkArrow a b) binders met (part "Iff.mp")
        return forward ++ (← split (← mkArrow b a) binders met (part "Iff.mpr"))
      | (``Not, #[a]) => split (← mkArrow a (mkConst ``False)) binders met script
      | _ =>
        -- `A → False` is `¬ A`.
        (#[·]) <$> clauseAt subjects binders (if p.isFalse && meeting.isNone then met.pop else met) p script

end LeanDiff.Internal
