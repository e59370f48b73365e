import LeanDiff.Shape

/-! What a running statement calls in the place of a model, and the record of its run. -/

namespace LeanDiff.Internal
open PyType (toPy ofPy)

/-- The errors of a type that an exception can be read back into. -/
class OfPyErr (ε : Type) where
  ofPyErr : PyErr → Option ε

instance (priority := low) : OfPyErr ε := ⟨fun _ => none⟩
instance : OfPyErr PyErr := ⟨some⟩

/-- A return type of models in which an answer from outside can be given. -/
class Answerable (ρ σ : Type) where
  /-- The state, as the first of the arguments. -/
  arguments : σ → List PyVal
  /-- Puts off the choice of an answer until the state is known. -/
  perState : (σ → ρ) → ρ
  /-- An outcome with no state leaves the state as it is. -/
  ofOutcome : PyOutcome → Option ρ

private def resultOf [OfPyErr ε] [PyType α] (outcome : PyOutcome) : Option (Except ε α) :=
  match outcome.result with
  | .ok value => .ok <$> ofPy value
  | .error error => .error <$> OfPyErr.ofPyErr error

private def stateOf [PyType σ] (outcome : PyOutcome) : Option (σ → σ) :=
  outcome.state.elim (some id) fun state => (ofPy state).map fun state _ => state

@[reducible] private def stateless (ofOutcome : PyOutcome → Option ρ) : Answerable ρ PyNoState :=
  ⟨fun _ => [], (· ⟨⟩), ofOutcome⟩

instance (priority := low - 1) : Answerable ρ PyNoState := stateless fun _ => none
instance (priority := low) [PyType α] : Answerable α PyNoState := stateless (·.result.toOption >>= ofPy)
instance [OfPyErr ε] [PyType α] : Answerable (Except ε α) PyNoState := stateless resultOf

instance [PyType α] : Answerable (PyWarn α) PyNoState := stateless fun outcome =>
  (resultOf outcome).map fun result before => (result, before ++ outcome.warnings)

instance [OfPyErr ε] [PyType σ] [PyType α] : Answerable (EStateM ε σ α) σ where
  arguments state := [toPy state]
  perState answer state := answer state state
  ofOutcome outcome := do
    let (result, change) := (← resultOf outcome, ← stateOf outcome)
    return fun state => match result with
      | .ok a => .ok a (change state)
      | .error e => .error e (change state)

instance [PyType σ] [PyType α] : Answerable (StateM σ α) σ where
  arguments state := [toPy state]
  perState answer state := answer state state
  ofOutcome outcome := do
    let (a, change) := (← outcome.result.toOption >>= ofPy, ← stateOf outcome)
    return fun state => (a, change state)

instance [OfPyErr ε] [PyType σ] [PyType α] : Answerable (StateT σ (Except ε) α) σ where
  arguments state := [toPy state]
  perState answer state := answer state state
  ofOutcome outcome := do
    let (result, change) := (← resultOf (ε := ε) outcome, ← stateOf outcome)
    -- This shape cannot hold an exception that has changed the state.
    guard (result.isOk || outcome.state.isNone)
    return fun state => result.map (·, change state)

instance [OfPyErr ε] [PyType σ] [PyType α] : Answerable (σ → Except ε α × σ) σ where
  arguments state := [toPy state]
  perState answer state := answer state state
  ofOutcome outcome := do
    let (result, change) := (← resultOf outcome, ← stateOf outcome)
    return fun state => (result, change state)

instance [PyType σ] [PyType α] : Answerable (PyWarnM σ α) σ where
  arguments state := [toPy state]
  perState answer before state := answer state before state
  ofOutcome outcome := do
    let (result, change) := (← resultOf outcome, ← stateOf outcome)
    return fun before state => ((result, before ++ outcome.warnings), change state)

/-- Reads one field of a state, which travels as the tuple of its fields. -/
def itemOfPy (α : Type) [PyType α] (state : PyVal) (index : Nat) : Option α :=
  if let .tuple items := state then items[index]? >>= ofPy else none

/-- An outcome as it travels: its value, its error, its state in a list, and its warnings. -/
private abbrev Travelling := PyVal × Option (String × Option String) × List PyVal × List (String × Option String)

/-- An outcome as one value. -/
def outcomeToPy (outcome : PyOutcome) : PyVal :=
  let pair (e : PyErr) := (e.cls, e.msg)
  let (value, error) := match outcome.result with
    | .ok value => (value, none)
    | .error e => (.none, some (pair e))
  toPy (α := Travelling) (value, error, outcome.state.toList, outcome.warnings.map pair)

private def outcomeOfPy (v : PyVal) : Option PyOutcome := do
  let (value, error, state, warnings) ← ofPy (α := Travelling) v
  let unpair := fun (cls, msg) => PyErr.mk cls msg
  return { result := error.elim (.ok value) (.error ∘ unpair), state := state.head?, warnings := warnings.map unpair }

/-- The run of one statement on one input. -/
structure Trial where
  /--
  Who answers. A list has rows of a model's index, arguments and an outcome. A tuple stands in for
  one model: its index, whether it raises where the model does, and an outcome or the index of an argument.
  `True` has the models answer, and then each alias of their answers in turn.
  -/
  answers : PyVal := .none
  /-- The calls so far, as such rows, the last first. -/
  calls : List PyVal := []
  /-- The answers so far, and those that the models themselves give. -/
  seen : List (Unit → PyOutcome) := []
  /-- The callbacks that were drawn, by address, since a function cannot be turned back into its table. -/
  callbacks : List (USize × PyVal) := []
  /-- Which alias of each answer is given, if any. `aliased` sets the most that one answer has. -/
  alias : Option Nat := none
  aliasCount : Nat := 0
  isMet : Bool := false
  /-- Whether all of a range is tried where a part of it would do. -/
  isThorough : Bool := false
  /-- The variables' values as Lean terms, once the statement is false. -/
  assignment : List String := []
  deriving Inhabited

/-- A statement is a pure function, so its run is recorded beside it. -/
initialize trialRef : IO.Ref Trial ← IO.mkRef {}

/-- Changes the record, and goes on. -/
@[noinline, never_extract]
unsafe def noting {α : Type} (change : Trial → Trial) (next : Trial → α) : α :=
  unsafeBaseIO do next <$> trialRef.modifyGet fun trial => let trial := change trial; (trial, trial)

/-- A model's argument. -/
@[noinline, never_extract]
unsafe def argumentToPy {α : Type} [PyType α] (a : α) : PyVal :=
  noting id fun trial => (trial.callbacks.lookup (ptrAddrUnsafe a)).getD (toPy a)

private def outsideAnswer (answers : PyVal) (model : Nat) (args : List PyVal) (own : Unit → PyOutcome) :
    Option PyOutcome :=
  match answers with
  | .list rows => rows.findSome? fun
    | .tuple [.int index, key, outcome] =>
      guard (index = model && sameValue key (.tuple args)) *> outcomeOfPy outcome
    | _ => none
  | .tuple [.int varied, .bool raisesAlike, answer] =>
    if varied != model || raisesAlike && !(own ()).result.isOk then none
    else if let .int index := answer then args[index.toNat]?.map ({ result := .ok · })
    else outcomeOfPy answer
  | _ => none

/-- Answers a call of a model, and records it. `own` may be a mutant, and `outside` ends the run. -/
@[noinline, never_extract]
unsafe def standIn {ρ σ : Type} [PyShape ρ σ] [Answerable ρ σ] (model : Nat) (args : List PyVal)
    (inDomain : σ → Bool) (own real outside : Unit → ρ) : ρ :=
  Answerable.perState fun (state : σ) => noting id fun trial =>
    if !inDomain state then outside () else
    let args := Answerable.arguments ρ state ++ args
    let run (answer : Unit → ρ) (_ : Unit) := PyShape.run (answer ()) state
    let answer := match outsideAnswer trial.answers model args (run own) >>= Answerable.ofOutcome σ with
      | some answer => answer
      | none => own ()
    let outcome := PyShape.run answer state
    let call := PyVal.tuple [.int model, .tuple args, outcomeToPy outcome]
    if (trial.calls.take 4).any (sameValue call) then answer
    else
      let record (trial : Trial) :=
        { trial with calls := call :: trial.calls, seen := (fun _ => outcome) :: run real :: trial.seen }
      noting record fun _ => answer

/-- A part of a statement, as a test of the values that were drawn for it. -/
abbrev Clause := Array PyVal → Bool

/-- The compiler may move a pure call past a read of the record, but not this. -/
@[noinline] private def evaluate (clause : Clause) (drawn : Array PyVal) : BaseIO Bool := pure (clause drawn)

/-- Whether a clause comes out the same on each alias of the models' answers. -/
private def ignoresAliases (clause : Clause) (drawn : Array PyVal) : BaseIO Bool := do
  -- An answer has about three aliases for each hidden field, so this is enough for twenty.
  let most := 64
  -- An index past the last gives each answer itself, and has its aliases counted.
  trialRef.set { alias := some 1000000 }
  let holds ← evaluate clause drawn
  for index in [0:min most (← trialRef.get).aliasCount] do
    -- The assignment of a false run is kept for the report.
    trialRef.modify fun trial => { alias := some index, assignment := trial.assignment }
    if (← evaluate clause drawn) != holds then return false
  return true

/--
Runs a clause. The arguments are its index, `Trial.answers`, whether the calls are wanted,
`Trial.isThorough` and the drawn values. The result says whether it holds, whether its hypotheses were met, the calls,
the assignment, and the heartbeats that it took.
-/
def runClause (clauses : Array Clause) (args : List PyVal) : BaseIO (Option PyOutcome) := do
  let [.int index, answers, .bool wantsCalls, .bool isThorough, .tuple drawn] := args | return none
  let some clause := clauses[index.toNat]? | return none
  -- In the logic `a[i]!` out of range is a default, and no fault.
  discard <| IO.setStderr { ← IO.getStderr with putStr := fun _ => pure () }
  trialRef.set { answers, isThorough }
  let before ← IO.getNumHeartbeats
  let holds ← (if answers matches .bool true then ignoresAliases else evaluate) clause drawn.toArray
  let heartbeats := (← IO.getNumHeartbeats) - before
  let trial ← trialRef.swap {}
  let calls := if wantsCalls then trial.calls.reverse else []
  let fields := [toPy holds, toPy trial.isMet, toPy calls, toPy trial.assignment, .int heartbeats]
  return some { result := .ok (.tuple fields) }

/-- `runClause` as the host calls it. -/
unsafe def clauseEntry (clauses : Array Clause) : Entry := fun args => unsafeBaseIO (runClause clauses args)

end LeanDiff.Internal
