import Lean.Compiler.ImplementedByAttr
import Lean.Compiler.InlineAttrs
import Lean.DocString
import LeanDiff.Meta.Callee
import LeanDiff.Meta.Instrument
import Std.Data.HashMap.AdditionalOperations

/-! Makes and compiles the instrumented copies of a model and of the user's code that it calls. -/

namespace LeanDiff.Internal
open Lean Meta

/-- A module's name as a path. -/
def modulePath (module : Name) : String := "/".intercalate (module.components.map (·.getString!))

/-- The copies of one file's models, which share them. -/
structure Copies where
  withMutants : Bool
  /-- The places of each module that has been read, with `none` for this one. -/
  places : Std.HashMap (Option Name) (Array Place)
  /-- It has `none` for a definition that is used as it is. -/
  made : NameMap (Option Copy) := {}
  state : CopyState := {}

/--
The places in a declaration by shape. An instance of `Decidable p` has those of `p` too. Of two
that differ only in parentheses, the inner one is kept.
-/
private def indexPlaces (all : Array Place) (name : Name) (type : Expr) : Std.HashMap Nat (Array Place) :=
  let name := if name.isStr && name.getString!.startsWith "_aux" then name.getPrefix else name
  let decided := (type.getForallBody.app1? ``Decidable).bind (·.getAppFn.constName?)
  let parents := (name :: decided.toList).map (toString <| writtenName ·)
  let own := all.filter (parents.contains ·.parent)
  (own.groupByKey (·.shape)).map fun _ alike =>
    let isOuter (place : Place) := alike.any fun other =>
      place.span.contains other.span && (other.span != place.span || place.token.isNone && other.token.isSome)
    (alike.filter (!isOuter ·)).qsort (·.span.start < ·.span.start)

/-- The definition whose value is the code of `name`, with plain recursive calls. -/
private def codeOf? (env : Environment) (name : Name) : Option DefinitionVal := do
  guard (!isMatcherCore env name && !env.isProjectionFn name && !Compiler.hasMacroInlineAttribute env name)
  guard (!isExtern env name && !isAuxRecursor env name && !isNoncomputable env name && !isCallee env name)
  let info ← env.find? (Compiler.mkUnsafeRecName name) <|> env.find? ((Compiler.getImplementedBy? env name).getD name)
  let .defnInfo definition := info | none
  return definition

private abbrev CopiesM := StateRefT Copies MetaM

private def placesOfModule (module : Option Name) : CopiesM (Array Place) := do
  if let some places := (← get).places[module]? then return places
  let places ← savedPlaces module.get!
  modify fun copies => { copies with places := copies.places.insert module places }
  return places

/-- The copy of a definition. If its docstring names a file of CPython's, it has a probe that shows whether it is reached. -/
private def copyOf (name : Name) (value : Expr) : CopyM Expr := do
  let before := (← get).sites
  let mut copy ← instrument value
  let doc := (← findSimpleDocString? (← getEnv) name).getD ""
  if (← get).sites = before && value.isLambda && [".c`", ".h`", ".py`"].any (doc.contains ·) then
    let (site, plain) := (← newSite, copy)
    copy ← lambdaTelescope value fun vars body => do
      mkLambdaFVars vars (← provided (← inferType body) (probe site (toExpr true)) (plain.beta vars))
  modify fun state => { state with copy.sites := (before + 1, state.sites + 1) }
  return copy

/-- A definition like `code` that is only compiled. -/
private def unchecked (code : DefinitionVal) (name : Name) (type value : Expr) : DefinitionVal :=
  { code with name, type, value, safety := .unsafe, hints := .opaque, all := [name] }

/--
The copy of a constant that mutants can change. Lean computes a constant once, as the host starts, when no mutant is
switched on. So `def one : Int := 1` becomes three definitions, and the host chooses between the first two:

    leandiffCompute.one := fun _ => if leandiff_mutant 1 then 2 else 1
    leandiffPlain.one := leandiffCompute.one ()
    leandiffCopy.one := fun _ => leandiff_constant number leandiffPlain.one leandiffCompute.one
-/
private def recomputed (name : Name) (number : Nat) (code : DefinitionVal) (value : Expr) :
    MetaM (Array DefinitionVal) := do
  let (compute, plain) := (`leandiffCompute ++ name.eraseMacroScopes, `leandiffPlain ++ name.eraseMacroScopes)
  let use (name : Name) := mkConst name (code.levelParams.map .param)
  let thunkType ← mkArrow (mkConst ``Unit) code.type
  let chosen := mkApp4 (mkConst `leandiff_constant [← getLevel code.type]) code.type
    (mkRawNatLit number) (use plain) (use compute)
  return #[
    unchecked code compute thunkType (mkSimpleThunk value),
    unchecked code plain code.type (mkApp (use compute) (mkConst ``Unit.unit)),
    unchecked code (copyName name) thunkType (mkSimpleThunk chosen)]

/-- Instruments a definition and all that it uses, and returns the new copies. -/
private partial def copyAll (name : Name) : CopiesM (Array DefinitionVal) := do
  let name := (Compiler.isUnsafeRecName? name).getD name
  if (← get).made.contains name then return #[]
  modify fun copies => { copies with made := copies.made.insert name none }
  let env ← getEnv
  let some code := if isTrusted env name then none else codeOf? env name | return #[]
  let module := (env.getModuleIdxFor? name).map (env.header.moduleNames[·]!)
  let places := indexPlaces (← placesOfModule module) name code.type
  if places.isEmpty || (← isProp code.type) || (← isTypeFormerType code.type) then return #[]
  let copies ← get
  let context := { withMutants := copies.withMutants, places, module := module.elim "" modulePath }
  let (value, state) ← (copyOf name code.value).run context |>.run { copies.state with copy := {}, taken := #[] }
  let isRecomputed := copies.withMutants && !(← whnf code.type).isForall
  set { copies with state, made := copies.made.insert name (some { state.copy with isRecomputed }) }
  let used ← (state.copy.uses.toArray.qsort Name.lt).flatMapM copyAll
  if isRecomputed then return used ++ (← recomputed name copies.made.size code value)
  return used.push (unchecked code (copyName name) code.type value)

/-- The term with each definition that has a copy replaced by that. -/
def Copies.redirect (copies : Copies) (e : Expr) : Expr :=
  e.replace fun
    | .const name levels =>
      let name := (Compiler.isUnsafeRecName? name).getD name
      (copies.made.find? name).join.map fun copy =>
        let head := Expr.const (copyName name) levels
        if copy.isRecomputed then mkApp head (mkConst ``Unit.unit) else head
    | _ => none

/-- Adds and compiles the copies that a model needs. -/
def Copies.add (copies : Copies) (model : Name) : MetaM Copies := do
  let (definitions, copies) ← (copyAll model).run copies
  withOptions (debug.skipKernelTC.set · true) do
    for definition in definitions do
      addDecl (.defnDecl { definition with value := copies.redirect definition.value })
    unless definitions.isEmpty do compileDecls (definitions.map (·.name))
  return copies

/-- The definitions that some others use, at any depth, with those themselves. -/
private partial def Copies.usedBy (copies : Copies) (roots : Array Name) : NameSet := roots.foldl visit {}
where
  visit (seen : NameSet) (name : Name) : NameSet :=
    let name := (Compiler.isUnsafeRecName? name).getD name
    if seen.contains name then seen
    else ((copies.made.find? name).join.getD {}).uses.foldl visit (seen.insert name)

/--
The copies that some models reach. A mutant in code that a constant is computed with can change the answer to an input
that never passes its probe, so it is put behind none.
-/
def Copies.reachedBy (copies : Copies) (models : Array Name) : Array Copy :=
  let copyOf (name : Name) := (copies.made.find? name).join
  let reached := (copies.usedBy models).toArray
  let inConstants := copies.usedBy (reached.filter fun name => (copyOf name).any (·.isRecomputed))
  reached.filterMap fun name => (copyOf name).map fun copy =>
    if inConstants.contains name then { copy with mutants := copy.mutants.map ({ · with site := 0 }) } else copy

end LeanDiff.Internal
