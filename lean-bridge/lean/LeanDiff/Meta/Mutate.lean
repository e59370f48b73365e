import LeanDiff.Meta.Probe

/-! The small mistakes that mutants make. Each is made only where its source can be shown. -/

namespace LeanDiff.Internal
open Lean Meta

/-- For each operator as written: its function, and the operators that may take its place. -/
private def operators : List (String × Name × List String) := [
  ("<", ``LT.lt, ["≤"]), ("≤", ``LE.le, ["<"]), ("<=", ``LE.le, ["<"]),
  (">", ``GT.gt, ["≥"]), ("≥", ``GE.ge, [">"]), (">=", ``GE.ge, [">"]),
  ("=", ``Eq, ["≠"]), ("≠", ``Ne, ["="]), ("==", ``BEq.beq, ["!="]), ("!=", ``bne, ["=="]),
  ("+", ``HAdd.hAdd, ["-"]), ("-", ``HSub.hSub, ["+"]), ("*", ``HMul.hMul, ["/"]),
  ("/", ``HDiv.hDiv, ["*", "%"]), ("%", ``HMod.hMod, ["/"]),
  ("<<<", ``HShiftLeft.hShiftLeft, [">>>"]), (">>>", ``HShiftRight.hShiftRight, ["<<<"]),
  ("&&&", ``HAnd.hAnd, ["|||"]), ("|||", ``HOr.hOr, ["&&&"]), ("^^^", ``HXor.hXor, ["|||"])]

/-- Functions of one type that are easily taken for each other. -/
private def siblings : List (Name × Name) := [
  (``Min.min, ``Max.max), (``Int.fdiv, ``Int.tdiv), (``Int.fmod, ``Int.tmod), (``Float.floor, ``Float.ceil),
  (``List.take, ``List.drop), (``List.takeWhile, ``List.dropWhile), (``List.all, ``List.any),
  (``Array.all, ``Array.any), (``List.head?, ``List.getLast?), (``List.tail, ``List.dropLast),
  (``List.isPrefixOf, ``List.isSuffixOf), (``Char.toUpper, ``Char.toLower),
  (``Option.isSome, ``Option.isNone)]

/-- A proposition as a `Bool`, and anything else as it is. -/
def asValue (e : Expr) : MetaM Expr := do if ← isProp e then mkDecide e else pure e

/-- Whether a term is a binary operator that has mutants. -/
def isMutableOperator (e : Expr) : Bool :=
  e.getAppNumArgs ≥ 2 && operators.any fun (_, name, _) => e.isAppOf name

/-- Adds to `right` the mutants of the operator in `e`, whose operands are now `a` and `b`. -/
def mutateOperator (e : Expr) (place : Option Place) (a b type right : Expr) : CopyM Expr := do
  let some (text, span) := place >>= (·.token) | return right
  let some (name, others) := operators.lookup text | return right
  unless (← read).withMutants && e.isAppOf name do return right
  others.foldlM (init := right) fun right other => do
    let wrong ← observing? (m := MetaM) do
      let wrong ← asValue (← mkAppM (operators.lookup other).get!.1 #[a, b])
      guard (← isDefEq (← inferType wrong) type)
      return wrong
    wrong.elim (pure right) (switch type span other · right)

/-- Adds to `right` the mutant that calls the sibling of its function. `head` is where that is named. -/
def mutateFunction (head : Option Place) (type right : Expr) : CopyM Expr := do
  let (some (text, span), .const name levels) := (head >>= (·.token), right.getAppFn) | return right
  let some other := (siblings ++ siblings.map Prod.swap).lookup name | return right
  unless text.endsWith name.getString! do return right
  let mut wrong := mkAppN (.const other levels) right.getAppArgs
  if other.getPrefix != name.getPrefix then
    let some args := (← dataArgs right) | return right
    let some made ← observing? (m := MetaM) (mkAppM other args) | return right
    wrong := made
  switch type ⟨span.stop - name.getString!.utf8ByteSize, span.stop⟩ other.getString! wrong right
where
  dataArgs (e : Expr) : MetaM (Option (Array Expr)) :=
    return if e.getAppNumArgs = 4 then some (e.getAppArgs.extract 2) else none

/-- Adds the mutants of a literal to it. -/
def mutateLiteral (e : Expr) (place : Option Place) : CopyM Expr := do
  let some (text, span) := place >>= (·.token) | return e
  let type ← inferType e
  let mut wrongs : List (String × Expr) := []
  if let (true, some n) := (text.front.isDigit, e.nat?) then
    for m in (n + 1) :: if n > 0 then [n - 1] else [] do
      if let some wrong ← observing? (m := MetaM) (mkNumeral type m) then
        wrongs := wrongs.concat (if text.startsWith "0x" then "0x" ++ .ofList (Nat.toDigits 16 m) else toString m, wrong)
  else if let (true, some c) := (text.startsWith "'", (e.app1? ``Char.ofNat).bind (·.rawNatLit?)) then
    wrongs := [((Char.ofNat (c + 1)).quote, toExpr (Char.ofNat (c + 1)))]
  else if let (true, .lit (.strVal name)) := (text.startsWith "\"", e) then
    if name.all Char.isAlpha && (name.endsWith "Error" || name.endsWith "Warning") then
      wrongs := [("\"Exception\"", mkStrLit "Exception")]
  else if text = "true" || text = "false" then
    wrongs := [(toString (text != "true"), toExpr (text != "true"))]
  wrongs.foldlM (init := e) fun right (text, wrong) => switch type span text wrong right

/-- Adds to a condition the mutants that take it for false, and for true. -/
def mutateCondition (place : Option Place) (isProp : Bool) (test : Expr) : CopyM Expr := do
  let some place := place | return test
  [false, true].foldlM (init := test) fun right value =>
    let text := if isProp then (toString value).capitalize else toString value
    switch (mkConst ``Bool) place.span text (toExpr value) right

/-- `a && b` or `a || b`, with the mutant that is the other one. -/
def mutateConnective (place : Option Place) (isAnd : Bool) (a b : Expr) : CopyM Expr := do
  let bool := mkConst ``Bool
  let others := [("∧", "∨"), ("∨", "∧"), ("&&", "||"), ("||", "&&"), ("/\\", "\\/"), ("\\/", "/\\")]
  let mut goesOnIf := toExpr isAnd
  if let some (text, span) := place >>= (·.token) then
    if let some other := others.lookup text then goesOnIf ← switch bool span other (toExpr !isAnd) goesOnIf
  share bool a fun a => return ← choose bool (mkApp2 (mkConst ``Bool.xor) a goesOnIf) a b

end LeanDiff.Internal
