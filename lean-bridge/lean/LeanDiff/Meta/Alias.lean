import LeanDiff.Meta.Premise

/-!
Makes the code that lists the variants of an answer, among which `aliased` looks for its aliases. A variant differs from
the answer in one field, at any depth, or in one constructor.
-/

namespace LeanDiff.Internal
open Lean Meta

private def mentionsUsers (env : Environment) (e : Expr) : Bool := e.getUsedConstants.any (!isTrusted env ·)

private def appendAll (type : Expr) (lists : List Expr) : MetaM Expr := do
  lists.foldrM (fun a b => mkAppM ``List.append #[a, b]) (← mkListLit type [])

/-- A constructor of a type, applied to its parameters. -/
private def constructorOf (type : Expr) (ctor : Name) : Expr :=
  mkAppN (.const ctor type.getAppFn.constLevels!) type.getAppArgs

mutual

/-- Some value of a type. `around` has the types that are being built, which cannot be used again. -/
private partial def sampleOf (around : List Expr) (type : Expr) : OptionT MetaM Expr := do
  let type ← whnf type
  let info ← OptionT.mk (plainInductive? type)
  guard (!around.contains type)
  if isTrusted (← getEnv) info.name then
    let found ← OptionT.lift (synthInstance? (← mkAppM ``Inhabited #[type]))
    if let some inhabited := found.filter (!mentionsUsers (← getEnv) ·) then
      return ← mkAppOptM ``default #[type, inhabited]
  info.ctors.firstM fun ctor => filled (type :: around) #[] (constructorOf type ctor)

/-- A constructor with all its fields. Each is the first of `spare` that has its type, or else a sample. -/
private partial def filled (around : List Expr) (spare : Array Expr) (made : Expr) : OptionT MetaM Expr := do
  let .forallE _ type _ _ ← inferType made | return made
  let alike ← spare.findM? fun field => do isDefEq (← inferType field) type
  let field ← alike.elim (sampleOf around type) pure
  filled around (spare.erase field) (mkApp made field)

end

/-- The function that lists the variants of a value. A recursive type is varied at its top only. -/
private partial def variantsOf (around : List Expr) (declared : Expr) : MetaM Expr :=
  withLocalDeclD `value declared fun value => do mkLambdaFVars #[value] (← variantsAt value)
where
  variantsAt (value : Expr) : MetaM Expr := do
    let type ← whnf declared
    let some info ← plainInductive? type | mkListLit type []
    if around.contains type || type.isConstOf ``PyErr then return ← mkListLit type []
    let isOwn := !isTrusted (← getEnv) info.name
    let withPyType (function : Name) := do
      return (← pyTypeOf? type).map (mkApp3 (mkConst function) type · value)
    if let some item := type.app1? ``List then
      let samples ← mkListLit item (← (sampleOf [] item).run).toList
      return mkApp4 (mkConst ``listVariants) item samples (← variantsOf (type :: around) item) value
    if !isOwn && !(← type.getAppArgs.anyM isType) then
      return ← (← withPyType ``scalarVariants).getDM (mkListLit type [])
    let changed ← byConstructor value (← mkAppM ``List #[type]) fun ctor fields => do
      let others ← (info.ctors.erase ctor).filterMapM fun other => (filled [type] fields (constructorOf type other)).run
      appendAll type ((← fieldsChanged type ctor fields) ++ [← mkListLit type others])
    let readBack ← if isOwn then withPyType ``readBack else pure none
    appendAll type (readBack.toList ++ [changed])
  /-- A field that another depends on, as a proof does, is left as it is. -/
  fieldsChanged (type : Expr) (ctor : Name) (fields : Array Expr) : MetaM (List Expr) := do
    let types ← fields.mapM inferType
    let made := mkAppN (constructorOf type ctor) fields
    let free := (fields.zip types).filter fun (field, own) => !own.hasFVar && !types.any field.occurs
    free.toList.filterMapM fun (field, own) => do
      if ← isProp own then return none
      let variants := (← variantsOf (type :: around) own).beta #[field]
      mkAppM ``List.map #[← mkLambdaFVars #[field] made, variants]

/-- Whether answers may have aliases, given their `PyShape`. Of the library's own forms, only a set hides anything. -/
def mayHaveAliases (env : Environment) (shape : Expr) : Bool :=
  mentionsUsers env shape || shape.getUsedConstants.contains ``PySet

/-- A model's `answer`, replaced by an alias when a run asks for one. An action is replaced in what it gives. -/
def withAliases (type state shape answerable answer : Expr) : MetaM Expr :=
  withLocalDeclD `state state fun before => forallTelescopeReducing type fun inputs result => do
    let outcomeOf ← withLocalDeclD `result result fun given => do
      mkLambdaFVars #[given] (mkApp5 (mkConst ``PyShape.run) type state shape (← mkLambdaFVars inputs given) before)
    let replaced := mkApp4 (mkConst ``aliased) result outcomeOf (← variantsOf [] result) (mkAppN answer inputs)
    return mkApp4 (mkConst ``Answerable.perState) type state answerable (← mkLambdaFVars (#[before] ++ inputs) replaced)

end LeanDiff.Internal
