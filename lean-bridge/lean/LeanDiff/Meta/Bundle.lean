import LeanDiff.Meta.Property

/-!
Sees through a bundle, which is a structure whose fields are models.

```
def api : Api := { quot := quot, rest := rest }
def Spec (impl : Api) : Prop := ∀ b, impl.quot 1 b ≤ 1
```

`Spec api` mentions both models. Opened, it is `∀ b, quot 1 b ≤ 1`, which shows that it calls only `quot`.
-/

namespace LeanDiff.Internal
open Lean

variable (env : Environment) (models : NameSet)

/-- An application of one of the user's plain definitions, unfolded once. -/
private def unfolded? (e : Expr) : Option Expr := do
  let .const name levels := e.getAppFn | none
  let info@(.defnInfo _) ← env.find? name | none
  guard (!isTrusted env name && !models.contains name && !isRecursive env name && !info.isUnsafe)
  guard (!Meta.isMatcherCore env name && !isAuxRecursor env name && !isCasesOnLike env name && !env.isProjectionFn name)
  return (info.instantiateValueLevelParams! levels).beta e.getAppArgs

/-- If a term takes a field: the structure, the field's index, and the arguments that the field is given. -/
private def projection? (e : Expr) : Option (Expr × Nat × Array Expr) := do
  let args := e.getAppArgs
  if let .proj _ index whole := e.getAppFn then return (whole, index, args)
  let info ← env.getProjectionFnInfo? (← e.getAppFn.constName?)
  return (← args[info.numParams]?, info.i, args.extract (info.numParams + 1))

/-- The fields of a term that unfolds to a value of one of the user's structures. -/
private partial def fieldsOf? (e : Expr) : Option (Array Expr) := do
  let e := e.consumeMData.headBeta
  if let .letE _ _ value body _ := e then return ← fieldsOf? (body.instantiate1 value)
  if let some (whole, index, args) := projection? env e then
    let field ← (← fieldsOf? whole)[index]?
    return ← fieldsOf? (field.beta args)
  let .ctorInfo ctor ← env.find? (← e.getAppFn.constName?) | fieldsOf? (← unfolded? env models e)
  guard (isStructure env ctor.induct && !isTrusted env ctor.induct)
  return e.getAppArgs.extract ctor.numParams

/-- Whether a term has yet to be given its arguments, as far as its look tells. -/
private def isUnapplied (e : Expr) : Bool :=
  let arity := (e.getAppFn.constName?.bind env.find?).elim 0 (·.type.getForallArity)
  e.isLambda || e.isConst || e.getAppNumArgs < arity

/-- Whether a term is a structure that holds a model, and not just the answer of one. -/
private partial def isBundle (e : Expr) : Bool :=
  let holdsModel (field : Expr) :=
    (isUnapplied env field.consumeMData && !(modelsIn env models field).isEmpty) || isBundle field
  (fieldsOf? env models e).any (·.any holdsModel)

/-- A structure of the user's whose fields are independent propositions, as their conjunction. -/
private def conjunction? (e : Expr) : Option Expr := do
  let .const name levels := e.getAppFn | none
  let .inductInfo info ← env.find? name | none
  guard (isStructure env name && !isTrusted env name && !info.isRec)
  guard (info.type.getForallBody.isProp && e.getAppNumArgs = info.numParams)
  let ctorType := (← env.find? (← info.ctors.head?)).instantiateTypeLevelParams levels
  let fields ← fieldTypes ((ctorType.getForallBodyMaxDepth info.numParams).instantiateRev e.getAppArgs)
  return mkAndN fields
where
  fieldTypes : Expr → Option (List Expr)
    | .forallE _ type rest _ => do
      guard (!rest.hasLooseBVar 0)
      return type :: (← fieldTypes rest).map (·.lowerLooseBVars 1 1)
    | _ => some []

/-- Takes one step, if a term takes a field of a bundle or passes a bundle on. -/
def openBundle? (e : Expr) : Option Expr := do
  if let .letE _ _ value body _ := e then
    guard (isBundle env models value)
    return body.instantiate1 value
  if let some (whole, index, args) := projection? env e then
    guard (isBundle env models whole)
    return (← (← fieldsOf? env models whole)[index]?).beta args
  let opened ← if e.isHeadBetaTarget then some e.headBeta else unfolded? env models e <|> conjunction? env e
  guard (e.getAppArgs.any (isBundle env models))
  return opened

/-- A term with its bundles opened, and without its proofs, which may mention a whole bundle. -/
private partial def opened (e : Expr) : Expr := e.replace fun part =>
  let isProof := (part.getAppFn.constName?.bind env.find?).any (·.isTheorem)
  if isProof then some (mkConst ``True.intro) else (openBundle? env models part).map opened

/--
Those of `models` that a term can call, itself or through the user's other definitions. A bundle that cannot be opened,
such as one that is passed to a recursive function, counts with all its models.
-/
partial def modelsCalled (e : Expr) : Array Name :=
  (visit {} e).toArray.filter models.contains
where
  visit (seen : NameSet) (e : Expr) : NameSet :=
    if (modelsIn env models e).isEmpty then seen
    else (opened env models e).getUsedConstants.foldl visitName seen
  visitName (seen : NameSet) (name : Name) : NameSet :=
    if seen.contains name || isTrusted env name then seen else
    let terms := match env.find? name with
      | some (.defnInfo info) => if models.contains name then [] else [info.value]
      | some (.inductInfo info) => info.ctors.map mkConst
      | some (.ctorInfo info) => [info.type]
      | _ => []
    terms.foldl visit (seen.insert name)

end LeanDiff.Internal
