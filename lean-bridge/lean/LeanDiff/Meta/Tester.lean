import LeanDiff.Meta.Premise

/-! What the making of a test keeps track of, and the functions that test recursive propositions and equality. -/

namespace LeanDiff.Internal
open Lean Meta

/-- A variable for which a value is drawn. -/
structure Slot where
  var : Expr
  name : Name
  /-- Its `PyForm`. -/
  form : Expr

/-- What the test of one clause depends on. -/
structure DecideContext where
  models : NameSet
  /-- The variable that holds the drawn values. -/
  drawn : Expr

/-- What testing has made so far. -/
structure DecideState where
  slots : Array Slot := #[]
  /-- The variables that an equation fixes to a constant. -/
  fixed : Array Expr := #[]
  /-- The function that tests each recursive proposition, and the definitions of those. -/
  testers : Std.HashMap Expr Name := {}
  definitions : Array DefinitionVal := #[]

/-- The monad in which tests are made. -/
abbrev DecideM := ReaderT DecideContext (StateRefT DecideState MetaM)

/-- The test that two tests pass. -/
def bothTests (a b : Expr) : Expr := mkApp2 (mkConst ``and) a b

/--
Calls the function that tests `general`, with `given` for its `vars`. The function is defined by `test` when it is first
needed, and `test` may call it. It need not be a test, if `result` is another type.
-/
def callTester (general : Expr) (vars given : Array Expr) (test : DecideM Expr) (result := mkConst ``Bool) :
    DecideM Expr := do
  -- A type or a relation in it may mention other variables, which the function then takes too.
  let captured := (collectFVars {} (← mkLambdaFVars vars general)).fvarIds.map Expr.fvar
  let (vars, given) := (captured ++ vars, captured ++ given)
  let key ← mkLambdaFVars vars general
  if let some name := (← get).testers[key]? then return mkAppN (mkConst name) given
  let name ← mkFreshUserName `leandiffTest
  modify fun state => { state with testers := state.testers.insert key name }
  let type ← mkForallFVars vars result
  let value ← mkLambdaFVars vars (← test)
  let definition := { name, levelParams := [], type, value, hints := .opaque, safety := .unsafe }
  modify fun state => { state with definitions := state.definitions.push definition }
  return mkAppN (mkConst name) given

/--
The test of `x = y`. A type with no `DecidableEq` is compared by its constructors, and then field by field. To compare
the bytes would not do: equal texts and arrays differ in how much room they have to grow.
-/
partial def equalityTest (type x y : Expr) : DecideM Expr := withIncRecDepth do
  let type ← whnf type
  -- No number of steps shows that two iterators are equal, so the test ends as one that cannot be sure.
  if ← isLazyType type then return mkApp2 (mkConst `leandiff_stop [1]) (mkConst ``Bool) (mkRawNatLit 2)
  withLocalDeclD `a type fun a => withLocalDeclD `b type fun b => do
    let equation ← mkEq a b
    if let some decider ← decider? equation then
      return (mkApp2 (mkConst ``decide) equation decider).replaceFVars #[a, b] #[x, y]
    if (← plainInductive? type).isNone then throwError "equality on {type} cannot be decided"
    callTester equation #[a, b] #[x, y] <|
      byConstructor a (mkConst ``Bool) fun ctor fields =>
        byConstructor b (mkConst ``Bool) fun other otherFields =>
          if ctor == other then allEqual (fields.zip otherFields) else pure (toExpr false)
where
  allEqual (pairs : Array (Expr × Expr)) : DecideM Expr :=
    pairs.foldrM (init := toExpr true) fun (field, other) rest => do
      if ← isProof field then return rest
      return bothTests (← equalityTest (← inferType field) field other) rest

end LeanDiff.Internal
