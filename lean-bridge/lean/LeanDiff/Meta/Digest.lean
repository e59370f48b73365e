import Lean.DocString
import LeanDiff.Meta.Copy
import LeanDiff.Meta.Property

/-! Numbers that change with a model, or with what is said of it, and with nothing else in their files. -/

namespace LeanDiff.Internal
open Lean

private structure Walk where
  /-- The user's declarations, in the order in which they were first met. -/
  met : Array Name := #[]
  numbers : NameMap Nat := {}
  known : Std.HashMap Expr UInt64 := {}

private partial def walk (env : Environment) (byName : NameSet) (e : Expr) : StateM Walk UInt64 := do
  if let some known := (← get).known[e]? then return known
  let all (tag : String) (parts : List Expr) := return mix tag (← parts.mapM (walk env byName))
  let isProof := e.getAppFn.constName?.bind env.find? |>.any (·.isTheorem)
  let digest ← if isProof then pure (mix "proof") else match e with
    | .bvar index => pure (mix s!"#{index}")
    | .lit (.natVal n) => pure (mix s!"{n}")
    | .lit (.strVal text) => pure (mix s!"'{text}")
    | .mdata _ inner => walk env byName inner
    | .proj _ index inner => all s!".{index}" [inner]
    | .lam _ type body _ => all "fun" [type, body]
    | .forallE _ type body info => all s!"all {info.isExplicit}" [type, body]
    | .letE _ _ value body _ => all "let" [value, body]
    | .app function argument => all "app" [function, argument]
    | .const name _ =>
      if isTrusted env name || byName.contains name then pure (mix (privateToUserName name).toString) else do
      let number := ((← get).numbers.find? name).getD (← get).met.size
      if number = (← get).met.size then
        modify fun state => { state with met := state.met.push name, numbers := state.numbers.insert name number }
      pure (mix s!"^{number}")
    | _ => pure (mix "sort")
  modify fun state => { state with known := state.known.insert e digest }
  return digest

/-- The terms that make a declaration what it is, when it is run as well as when it is reasoned about. -/
private def termsOf (env : Environment) (info : ConstantInfo) : List Expr :=
  let others := match info with
    | .inductInfo type => type.ctors
    | _ => [Compiler.mkUnsafeRecName info.name].filter env.contains ++ (Compiler.getImplementedBy? env info.name).toList
  info.type :: (info.value? (allowOpaque := true)).toList ++ others.map mkConst

/--
A number for some terms and all the user's code that they use, with that code's declarations. Proofs and the
user's names do not count, except that a declaration in `byName` counts by its name alone.
Reviews store it, so a change to how it is computed withdraws them all.
-/
def digestOf (env : Environment) (roots : Array Expr) (byName : NameSet := {}) : UInt64 × Array Name := Id.run <| StateT.run' (s := ({} : Walk)) do
  let mut digest := mix "roots" (← roots.toList.mapM (walk env byName))
  let mut next := 0
  repeat
    let some name := (← get).met[next]? | break
    next := next + 1
    if let some info := env.find? name then
      digest := mix s!"{info.isDefinition}" (digest :: (← (termsOf env info).mapM (walk env byName)))
  return (digest, (← get).met)

/-- A number for a declaration and all of the user's that it rests on, proofs included. It holds for one version of Lean. -/
partial def groundsOf (env : Environment) (name : Name) : StateM (NameMap UInt64) UInt64 := do
  if let some known := (← get).find? name then return known
  let some info := (env.find? name).filter fun _ => !isTrusted env name | return 0
  modify (·.insert name 0)
  let terms := termsOf env info
  let used := (terms.toArray.flatMap (·.getUsedConstants)).filter (!isTrusted env ·)
  let grounds := mix s!"{info.isAxiom}" (terms.map (·.hash) ++ (← used.toList.mapM (groundsOf env)))
  modify (·.insert name grounds)
  return grounds

/-- The module of a declaration as a path, which is empty for this file. -/
def homeOf (env : Environment) (name : Name) : String :=
  (env.getModuleIdxFor? name).elim "" (modulePath env.header.moduleNames[·]!)

/-- Describes those of some declarations that are written in a source. -/
def describeParts (names : Array Name) (copies : NameMap (Option Copy)) : CoreM (Array Json) := do
  let env ← getEnv
  names.filterMapM fun name => do
    let some ranges := declRangeExt.find? env name | return none
    if env.isConstructor name || env.isProjectionFn name then return none
    let copy := (copies.find? name).join.getD {}
    return Json.mkObj [
      ("name", (privateToUserName name).toString), ("module", homeOf env name), ("doc", toJson (← findSimpleDocString? env name)),
      ("first", ranges.range.pos.line), ("last", ranges.range.endPos.line), ("sites", toJson copy.sites)]

/-- The theorems and properties of this file, each with the definitions that it speaks of. Any of them may change an audit. -/
def describeClaims (env : Environment) : Array Json := Id.run <| StateT.run' (s := ({} : NameMap UInt64)) do
  let attached : Array Model := modelsExt.getState env
  let models := NameSet.ofArray (attached.map (·.name))
  let marked : Array (Name × Option (Array (Name × String))) := (propertiesExt.getEntries env).toArray.map fun property => (property.name, some property.texts)
  let proven : Array (Name × Option (Array (Name × String))) := env.constants.foldStage2 (fun all name info => if info.isTheorem || info.isAxiom then all.push (name, none) else all) #[]
  (marked ++ proven.qsort (·.1.lt ·.1)).filterMapM fun (name, options) => do
    let some info := env.find? name | return none
    let statement := mkApp (mkConst name) info.type
    let (digest, used) := digestOf env #[info.type, mkConst name] models
    let called := modelsIn env models statement
    let about := (called ++ used).filter fun name => (env.find? name).any fun info => info.isDefinition || info matches .opaqueInfo _
    if about.isEmpty && options.isNone then return none
    let named (module : String) (name : Name) := Json.mkObj [("module", module), ("name", (privateToUserName name).toString)]
    return Json.mkObj [
      ("digest", (mix (toString options) [digest, ← groundsOf env name]).toBitVec.toHex), ("isMarked", options.isSome),
      ("about", toJson (about.map fun name => named (homeOf env name) name)),
      ("calls", toJson ((attached.filter (called.contains ·.name)).map fun model => named (modulePath model.module) model.name))]

end LeanDiff.Internal
