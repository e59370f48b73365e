import Lean.Compiler.ExternAttr
import LeanDiff.Meta.Places

/-!
What an instrumented copy is made of: the calls that it makes to the model host, and the record of
where in the source each of them belongs.
-/

namespace LeanDiff.Internal
open Lean Meta

/-- One way that a probe can go, which a report names if no input takes it. -/
structure Branch where
  site : Nat
  outcome : Bool
  module : String
  /-- The branch's own code, as far as that is known. -/
  span : Span
  /-- The condition that chooses it, unless it is the arm of a `match`. -/
  condition : Option Span
  deriving ToJson

/-- A wrong copy of the model: `replacement` in the place of `span`. -/
structure Mutant where
  number : Nat
  /-- The probe nearest to it. -/
  site : Nat
  module : String
  span : Span
  replacement : String
  deriving ToJson

/-- The instrumented copy of one definition. -/
structure Copy where
  branches : Array Branch := #[]
  mutants : Array Mutant := #[]
  /-- The user's definitions that it uses. -/
  uses : NameSet := {}
  /-- Its first probe, and the one after its last. -/
  sites : Nat × Nat := (0, 0)
  /-- Whether it is a constant that is computed again under each mutant. Its copy then takes `()`. -/
  isRecomputed : Bool := false
  deriving Inhabited

/-- What the copying of one term depends on. -/
structure CopyContext where
  withMutants : Bool
  /-- The module of the definition, and its places by shape, in the order of the source. -/
  module : String := ""
  places : Std.HashMap Nat (Array Place) := {}
  /-- The nearest term around this one that has a place. -/
  around : Option Span := none
  /-- The last probe on the way here. -/
  site : Nat := 0

/-- What copying has made so far. -/
structure CopyState where
  /-- How many probes and mutants have been numbered, from 1. -/
  sites : Nat := 0
  mutants : Nat := 0
  /-- The definition under way, and its places that terms have been given, in that order. -/
  copy : Copy := {}
  taken : Array Place := #[]

/-- The monad in which copies are made. -/
abbrev CopyM := ReaderT CopyContext (StateRefT CopyState MetaM)

/-- The name of a definition's copy. -/
def copyName (name : Name) : Name := `leandiffCopy ++ name.eraseMacroScopes

/--
Declares the functions of `host/probe.c`. They are not in the library, where they would keep a
user's own executable from linking.
-/
def declareProbes : MetaM Unit := do
  let (nat, int, bool, float) := (mkConst ``Nat, mkConst ``Int, mkConst ``Bool, mkConst ``Float)
  let u := Level.param `u
  let constantType ← withLocalDecl `α .implicit (.sort u) fun α => do
    mkForallFVars #[α] (← mkArrowN #[nat, α, ← mkArrow (mkConst ``Unit) α] α)
  for (name, levelParams, type) in [
      (`leandiff_branch, [], ← mkArrowN #[nat, bool] bool),
      (`leandiff_near_nat, [], ← mkArrowN #[nat, nat, nat, bool] bool),
      (`leandiff_near_int, [], ← mkArrowN #[nat, int, int, bool] bool),
      (`leandiff_near_float, [], ← mkArrowN #[nat, float, float, bool] bool),
      (`leandiff_mutant, [], ← mkArrow nat bool),
      (`leandiff_constant, [`u], constantType),
      (`leandiff_stop, [`u], .forallE `α (.sort u) (← mkArrow nat (.bvar 1)) .implicit)] do
    let value ← mkLcUnreachable type
    addDecl (.defnDecl { name, levelParams, type, value, hints := .opaque, safety := .unsafe })
    setEnv (← ofExcept (externAttr.setParam (← getEnv) name ⟨[.standard `all name.toString]⟩))
    compileDecls #[name]
where
  mkLcUnreachable (type : Expr) : MetaM Expr := return mkApp (mkConst ``lcUnreachable [← getLevel type]) type

/-- Finds where a term was written. Equal terms are given their places in the order of the source. -/
def locate (e : Expr) : CopyM (Option Place) := do
  let (context, state) := (← read, ← get)
  let some alike := context.places[(← shapeOf e).toNat]? | return none
  let free := alike.filter fun place => !state.taken.any fun old => old.shape = place.shape && old.span == place.span
  let place := free.find? (fun place => context.around.all (·.contains place.span)) <|> free[0]?
  modify fun state => { state with taken := state.taken ++ place.toArray }
  return place

/-- Copies the parts of the term at `place`. -/
def inside (place : Option Place) (action : CopyM α) : CopyM α :=
  withReader (fun context => { context with around := place.map (·.span) <|> context.around }) action

/-- Numbers a probe. -/
def newSite : CopyM Nat := modifyGet fun state => (state.sites + 1, { state with sites := state.sites + 1 })

/-- Copies code that lies behind a probe. -/
def behind (site : Nat) (action : CopyM α) : CopyM α := withReader ({ · with site }) action

/-- Notes a way that a probe can go. -/
def addBranch (site : Nat) (outcome : Bool) (span : Span) (condition : Option Span) : CopyM Unit := do
  let branch := { site, outcome, module := (← read).module, span, condition }
  modify fun state => { state with copy.branches := state.copy.branches.push branch }

/-- `if test then yes else no` at `type`, for a `Bool` test. -/
def choose (type test yes no : Expr) : MetaM Expr :=
  return mkApp4 (mkConst ``Bool.casesOn [← getLevel type]) (.lam `_ (mkConst ``Bool) type .default) test no yes

/-- `body` if `test` holds, and else the end of the copy's run. -/
def provided (type test body : Expr) : MetaM Expr := do
  choose type test body (mkApp2 (mkConst `leandiff_stop [← getLevel type]) type (mkRawNatLit 0))

/-- A `Bool` that the host is told of. -/
def probe (site : Nat) (test : Expr) : Expr := mkApp2 (mkConst `leandiff_branch) (mkRawNatLit site) test

/-- `wrong` while a new mutant is switched on, and else `right`. -/
def switch (type : Expr) (span : Span) (replacement : String) (wrong right : Expr) : CopyM Expr := do
  let context ← read
  unless context.withMutants do return right
  let number := (← get).mutants + 1
  let mutant := { number, site := context.site, module := context.module, span, replacement }
  modify fun state => { state with mutants := number, copy.mutants := state.copy.mutants.push mutant }
  choose type (mkApp (mkConst `leandiff_mutant) (mkRawNatLit number)) wrong right

/-- Goes on with a variable for the value, which is then computed once however often it is used. -/
def share (type value : Expr) (k : Expr → CopyM Expr) : CopyM Expr :=
  withLocalDeclD `shared type fun var => return .letE `shared type value ((← k var).abstract #[var]) false

end LeanDiff.Internal
