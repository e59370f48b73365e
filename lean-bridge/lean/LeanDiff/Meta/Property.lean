import LeanDiff.Meta.Attribute
import LeanDiff.Meta.Trust

/-! What `@[property]` marks: each statement, what settles it, and a name for its meaning. -/

namespace LeanDiff.Internal
open Lean Meta

/-- The definition whose value is the code of a user's `name`, with plain recursive calls. -/
def userDefinition? (env : Environment) (name : Name) : Option DefinitionVal := do
  guard (!isTrusted env name)
  let .defnInfo definition ← env.find? (Compiler.mkUnsafeRecName name) <|> env.find? name | none
  return definition

/-- Whether a user's definition calls itself. -/
def isRecursive (env : Environment) (name : Name) : Bool :=
  !isTrusted env name && (env.contains (Compiler.mkUnsafeRecName name) ||
    (env.find? name).any fun info => info.value?.any (·.getUsedConstants.any (isBRecOnRecursor env ·)) ||
      info.value?.any (·.getUsedConstants.any (·.getPrefix == ``WellFounded)))

/-- The names of all the models so far. -/
def attachedModels (env : Environment) : NameSet := .ofArray ((modelsExt.getState env).map (·.name))

/-- Those of `models` that a term mentions, itself or through the user's other definitions. -/
partial def modelsIn (env : Environment) (models : NameSet) (e : Expr) : Array Name :=
  (e.getUsedConstants.foldl visit {}).toArray.filter models.contains
where
  visit (seen : NameSet) (name : Name) : NameSet :=
    if seen.contains name || isTrusted env name then seen else
    let used := match env.find? name with
      | some (.defnInfo info) => if models.contains name then #[] else info.value.getUsedConstants
      | some (.inductInfo info) => info.ctors.toArray
      | some (.ctorInfo info) => info.type.getUsedConstants
      | _ => #[]
    used.foldl visit (seen.insert name)

/-- FNV-1a. Lean's own hashes may change between versions, and a meaning is stored. -/
def mix (text : String) (parts : List UInt64 := []) : UInt64 :=
  let step (hash word : UInt64) := let product := (hash ^^^ word) * 0x100000001b3; product ^^^ (product >>> 29)
  parts.foldl step (text.toUTF8.foldl (step · ·.toUInt64) 0xcbf29ce484222325)

/--
A number that two terms share if they differ only in proofs and in the user's names. The definitions
in `byName` count by their names, and all others by their values. `subject` counts as itself, under any name.
-/
partial def meaningOf (env : Environment) (byName : NameSet) (e : Expr) (subject := Name.anonymous) : UInt64 := (visit [] e).run' {}
where
  unfoldedPredicate? (e : Expr) : Option Expr := do
    let name ← e.getAppFn.constName?
    let name := (Compiler.isUnsafeRecName? name).getD name
    let definition ← userDefinition? env name
    guard (definition.type.getForallBody.isProp && !isRecursive env name && definition.value.isLambda)
    return definition.value.beta e.getAppArgs
  visit (around : List Name) (e : Expr) : StateM (Std.HashMap (Expr × Nat) UInt64) UInt64 := do
    if let some known := (← get)[(e, around.length)]? then return known
    let all (tag : String) (parts : List Expr) := return mix tag (← parts.mapM (visit around))
    let meaning ← match e with
      | .bvar index => pure (mix s!"#{index}")
      | .fvar id => pure (mix s!"?{id.name}")
      | .lit (.natVal n) => pure (mix s!"{n}")
      | .lit (.strVal text) => pure (mix s!"'{text}")
      | .mdata _ inner => visit around inner
      | .proj _ index inner => all s!".{index}" [inner]
      | .lam _ type body _ => all "fun" [type, body]
      | .forallE _ type body _ => all "all" [type, body]
      | .letE _ _ value body _ => all "let" [value, body]
      | .app function argument =>
        if e.getAppFn.constName?.bind env.find? |>.any (·.isTheorem) then pure (mix "proof")
        else if let some unfolded := unfoldedPredicate? e then visit around unfolded
        else all "app" [function, argument]
      | .const name _ =>
        let name := (Compiler.isUnsafeRecName? name).getD name
        if (env.find? name).any (·.isTheorem) then pure (mix "proof")
        else if name == subject then pure (mix "the subject")
        else if let some depth := around.idxOf? name then pure (mix s!"^{depth}")
        else match (userDefinition? env name).filter fun _ => !byName.contains name with
          | some definition => (visit (name :: around) definition.value).run' {}
          | none => pure (mix (privateToUserName name).toString)
      | _ => pure (mix "sort")
    modify (·.insert (e, around.length) meaning)
    return meaning

/-- How far a statement is settled. -/
inductive Standing | proven | refuted | «open»
  deriving BEq, ToJson

/-- A statement about models. -/
structure Statement extends Property where
  /-- The proposition. For a theorem `¬ ∀ …` it is the one that is refuted. -/
  proposition : Expr
  standing : Standing
  /-- The theorems that prove or refute it. -/
  theorems : Array Name

/-- Unfolds the user's name for a whole statement. -/
partial def spelledOut (env : Environment) (p : Expr) : Expr :=
  match p.cleanupAnnotations with
  | .const name levels => match (env.find? name).filter (fun info => info.isDefinition && !isTrusted env name) with
    | some info => spelledOut env (info.instantiateValueLevelParams! levels)
    | none => p
  | p => p

/-- The statement that a theorem refutes, if it denies a universal or a named one. -/
def refutedBy? (env : Environment) (type : Expr) : Option Expr :=
  let type := spelledOut env type
  (type.not? <|> type.arrow?.bind fun (p, q) => guard q.isFalse *> some p).filter fun p =>
    p.cleanupAnnotations.isConst || p.cleanupAnnotations.isForall

/-- The user's theorems, each with the meaning of what it proves or refutes. -/
def settlements (env : Environment) (models : NameSet) : Array (Name × Standing × UInt64) :=
  (userDeclarations env).flatMap fun info =>
    if !info.isTheorem && !info.isAxiom || (modelsIn env models info.type).isEmpty then #[] else
    #[(info.name, .proven, meaningOf env models info.type)] ++
      (refutedBy? env info.type).toArray.map fun p => (info.name, .refuted, meaningOf env models p)

/-- A named proposition, for all values of the section variables that its type shows it to take. -/
private def forAllOf (p : Expr) : Expr → Expr
  | .forallE name type body info => .forallE name type (forAllOf (mkApp (p.liftLooseBVars 0 1) (.bvar 0)) body) info
  | _ => p

/-- The statements that the properties make. Those of one meaning are one. -/
def statementsOf (env : Environment) (models : NameSet) (properties : Array Property) : Array Statement := Id.run do
  let settled := settlements env models
  let mut statements : Array (UInt64 × Statement) := #[]
  for property in properties do
    let some info := env.find? property.name | continue
    let own := if info.type.getForallBody.isProp then none else some (if (refutedBy? env info.type).isSome then Standing.refuted else .proven)
    let proposition := if own.isNone then forAllOf (.const info.name (info.levelParams.map .param)) info.type else (refutedBy? env info.type).getD info.type
    let meaning := meaningOf env models proposition
    let theorems := settled.filter (·.2.2 == meaning)
    if let some index := statements.findIdx? (·.1 == meaning) then
      statements := statements.modify index fun (meaning, first) => (meaning, { first with texts := first.texts ++ property.texts })
    else
      let standing := own <|> theorems[0]?.map (·.2.1)
      let theorems := if own.isSome then #[property.name] else theorems.map (·.1)
      statements := statements.push (meaning, { property with proposition, standing := standing.getD .open, theorems })
  return statements.map (·.2)

end LeanDiff.Internal
