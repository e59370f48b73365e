import Lean.Replay
import Lean.PrettyPrinter

/-!
Checks a submission's declarations against the reference's. Both are read as plain data, so nothing of
the submission runs here, and only the kernel's word counts.
-/

open Lean

/-- A module, as the compiled files of itself and of all that it imports from the task. -/
structure Compiled where
  reference : Array String
  submission : Array String
  /-- The full names of the theorems and definitions in it that the task asks for. -/
  asked : Array String
  deriving FromJson

structure Request where
  modules : Array Compiled
  /-- The full names of the models that the task is about. -/
  models : Array String
  withCode : Bool
  deriving FromJson

abbrev Constants := Std.HashMap Name ConstantInfo

def shown (name : Name) : String := (privateToUserName name).toString

structure Context where
  /-- What ships with Lean and with the library. -/
  trusted : Environment
  reference : Constants
  submission : Constants
  models : Array Name
  withCode : Bool

structure State where
  /-- What is trusted, and those declarations of the submission that the kernel has accepted. -/
  replayed : Environment
  /-- Declarations that rest on the allowed axioms alone. -/
  clean : NameSet := {}
  /-- Pairs of terms, from the reference and the submission, that are the same or are being compared. -/
  same : Std.HashSet (Expr × Expr) := {}

/-- An exception is the reason for a refusal, and undoes what the check had assumed. -/
abbrev CheckM := ReaderT Context (StateT State (ExceptT String IO))

def find? (side : Context → Constants) (name : Name) : CheckM (Option ConstantInfo) :=
  return (← read).trusted.find? name <|> (side (← read))[name]?

/-- Whether a type is plainly a proposition. `binders` has the types of its loose variables. -/
partial def isProposition (context : Context) (binders : List Expr) (type : Expr) : Bool :=
  let isPredicate (type : Expr) := type.consumeTypeAnnotations.getForallBody.isProp
  match type.consumeTypeAnnotations.getAppFn with
  | .forallE _ binder body _ => isProposition context (binder :: binders) body
  | .const name _ => (context.trusted.find? name <|> context.reference[name]?).any (isPredicate ·.type)
  | .bvar index => binders[index]?.any isPredicate
  | _ => false

/-- Whether the next argument of an application in the reference is a proof. -/
def takesProof (function : Expr) : CheckM Bool := do
  let some info ← function.getAppFn.constName?.bindM (find? (·.reference)) | return false
  let mut (type, binders) := (info.type, ([] : List Expr))
  for _ in [:function.getAppNumArgs] do
    let .forallE _ binder body _ := type | return false
    (type, binders) := (body, binder :: binders)
  return type.isForall && isProposition (← read) binders type.bindingDomain!

mutual

/-- Whether two terms say the same. Proofs do not count, nor the names of definitions: Lean shares and numbers its own. -/
partial def same (a b : Expr) : CheckM Bool := do
  if (← get).same.contains (a, b) then return true
  modify fun state => { state with same := state.same.insert (a, b) }
  if let some head := a.getAppFn.constName? then
    if (← find? (·.reference) head).any (·.isTheorem) then return true
  match a.consumeMData, b.consumeMData with
  | .app f x, .app g y => same f g <&&> (takesProof f <||> same x y)
  | .lam _ s x _, .lam _ t y _ | .forallE _ s x _, .forallE _ t y _ => same s t <&&> same x y
  | .letE _ s v x _, .letE _ t w y _ => same s t <&&> same v w <&&> same x y
  | .proj s i x, .proj t j y => pure (s == t && i == j) <&&> same x y
  | .const x us, .const y vs =>
    unless ← pure (us == vs) <&&> sameConstant x y do
      throw <| if x == y then s!"{shown x} is not what the task defines" else s!"{shown y} stands where the task has {shown x}"
    return true
  | a, b => return a == b

partial def sameConstant (x y : Name) : CheckM Bool := do
  let context ← read
  if context.trusted.contains x || context.trusted.contains y then return x == y
  let (some a, some b) := (context.reference[x]?, context.submission[y]?) | return false
  unless ← pure (a.levelParams == b.levelParams) <&&> same a.type b.type do return false
  if context.models.contains x && context.withCode then return x == y
  match a, b with
  | .defnInfo a, .defnInfo b => same a.value b.value
  | .opaqueInfo a, .opaqueInfo b => pure (x == y) <&&> same a.value b.value
  | .inductInfo a, .inductInfo b =>
    pure (x == y && a.ctors == b.ctors && a.numParams == b.numParams) <&&> a.ctors.allM fun name => same (.const name []) (.const name [])
  | .ctorInfo _, .ctorInfo _ | .recInfo _, .recInfo _ | .axiomInfo _, .axiomInfo _ => return x == y
  | _, _ => return false

end

/-- The submission's declarations that some names rest on, and that the kernel has yet to see. -/
def groundsOf (roots : Array Name) : CheckM Constants := do
  let mut (pending, found) := (roots, ({} : Constants))
  repeat
    let some name := pending.back? | break
    pending := pending.pop
    if (← get).clean.contains name then continue
    modify fun state => { state with clean := state.clean.insert name }
    let some info ← find? (·.submission) name | throw s!"it uses {shown name}, which nothing declares"
    if name == ``sorryAx then throw "it rests on sorry"
    if info.isAxiom && ![``propext, ``Classical.choice, ``Quot.sound].contains name then
      throw s!"it rests on the axiom {shown name}"
    if info.isUnsafe || info.isPartial then throw s!"it uses {shown name}, which the kernel does not check"
    unless (← get).replayed.toKernelEnv.constants.contains name do found := found.insert name info
    pending := pending ++ info.getUsedConstantsAsSet.toArray
    if let .inductInfo type := info then pending := pending ++ type.all ++ type.ctors
  return found

/-- Has the kernel check some declarations afresh, with all that they rest on. -/
def replay (roots : Array Name) : CheckM Unit := do
  match ← ((← get).replayed.replay (← groundsOf roots)).toBaseIO with
  | .ok replayed => modify ({ · with replayed })
  | .error complaint => throw s!"the kernel rejects it: {complaint}"

/-- The submission's declaration of a name, which must have the reference's signature. -/
def signatureOf (name : Name) : CheckM ConstantInfo := do
  let (some own, some given) := ((← read).reference[name]?, (← read).submission[name]?)
    | throw s!"{shown name} is not declared"
  unless ← pure (own.levelParams == given.levelParams) <&&> same own.type given.type do
    throw "its signature is not the task's"
  return given

/-- Whether a declaration of the submission's leads to a model. -/
partial def reachesModel (context : Context) (name : Name) : Bool := (visit name).run' {}
where
  visit (name : Name) : StateM NameSet Bool := do
    if context.models.contains name then return true
    if (← get).contains name then return false
    modify (·.insert name)
    (context.submission[name]?.elim #[] (·.getUsedConstantsAsSet.toArray)).anyM visit

/-- Unfolds the definitions that lead to a model. -/
partial def exposeModels (context : Context) (e : Expr) : Expr := e.replace fun
  | .const name levels => do
    let info ← context.submission[name]?
    guard (info.isDefinition && !context.models.contains name && reachesModel context name)
    exposeModels context (info.instantiateValueLevelParams! levels)
  | _ => none

/-- `∀ f …, ¬ statement`, with a variable for each model in the order in which the statement first calls them. -/
def impossibility (statement : Expr) : CheckM Expr := do
  let context ← read
  let statement := exposeModels context statement
  let (models, others) := statement.getUsedConstants.partition context.models.contains
  if let some name := others.find? (reachesModel context) then
    throw s!"the statement calls a model through {shown name}, where no other function can take its place"
  models.foldrM (init := mkNot statement) fun name body => do
    let some used := body.find? (·.isConstOf name) | return body
    let some info := context.submission[name]? | throw s!"{shown name} is not declared"
    let unknown := mkFVar ⟨name⟩
    let body := body.replace fun e => if e.isConstOf name then unknown else none
    return .forallE name (info.instantiateTypeLevelParams used.constLevels!) (body.abstract #[unknown]) .default

def checkDispute (name : Name) (kind : String) (dispute : ConstantInfo) : CheckM Unit := do
  if kind == "violated" && (← read).withCode then
    throw "the reference's code is hidden in this mode, so only that no code can meet the statement can be shown"
  let statement ← signatureOf name
  let type ← if kind == "violated" then pure (mkNot statement.type) else impossibility statement.type
  replay (type.getUsedConstants.push dispute.name)
  let value := mkConst dispute.name (dispute.levelParams.map .param)
  let claim := Declaration.thmDecl { name := .num `dispute 0, levelParams := statement.levelParams, type, value }
  if let .error _ := (← get).replayed.toKernelEnv.addDecl {} claim then
    throw s!"it does not say {← PrettyPrinter.ppExprLegacy (← get).replayed {} {} {} type}"

def refusalOf (check : CheckM Unit) : CheckM String := try check *> pure "" catch reason => pure reason

/-- Looks in one module of each side, since an import may have a private declaration of the same name. -/
def checkAsked (reference submission : ModuleData) (text : String) : CheckM Json := do
  let named (module : ModuleData) (text : String) := module.constants.find? (shown ·.name == text)
  let some own := named reference text | throw s!"the reference does not declare {text}"
  let mismatch ← refusalOf (discard <| signatureOf own.name)
  let refusal ← if mismatch.isEmpty then refusalOf (replay #[own.name]) else pure mismatch
  let disputes ← #["impossible", "violated"].filterMapM fun kind => do
    (named submission s!"{text}_{kind}").mapM fun dispute =>
      return Json.mkObj [("kind", kind), ("refusal", ← refusalOf (checkDispute own.name kind dispute))]
  return .mkObj [("name", text), ("hasSignature", mismatch.isEmpty), ("refusal", refusal), ("disputes", toJson disputes)]

def readAll (paths : Array String) : IO (Array ModuleData) := paths.mapM fun (path : String) => (·.1) <$> readModuleData path

def constantsIn (modules : Array ModuleData) : Constants :=
  (modules.flatMap (·.constants)).foldl (fun all info => all.insertIfNew info.name info) {}

def answer (request : Json) : IO Json := do
  let request : Request ← IO.ofExcept (fromJson? request)
  let references ← request.modules.mapM (readAll ·.reference)
  let imports := (references.flatten.flatMap (·.imports)).filter ([`Init, `Std, `Lean, `Lake, `LeanDiff].contains ·.module.getRoot)
  let trusted ← importModules imports {}
  toJson <$> (request.modules.zip references).flatMapM fun (module, reference) => do
    let submission ← readAll module.submission
    let check := checkAsked reference.back! submission.back!
    let (reference, submission) := (constantsIn reference, constantsIn submission)
    let models := reference.keysArray.filter (request.models.contains <| shown ·)
    let checked := (module.asked.mapM check).run { trusted, reference, submission, models, withCode := request.withCode }
    IO.ofExcept (← (checked.run' { replayed := trusted }).run)
