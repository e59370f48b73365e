import LeanDiff.Meta.Trust

/-! The numbers, characters and texts that a model mentions, from which inputs are made. -/

namespace LeanDiff.Internal
open Lean

/-- The most bits that a constant's value is worked out to. -/
private def maxBits := 100000

/-- The value of an integer expression that has no variable. -/
private partial def closedInt? (env : Environment) (e : Expr) (fuel := 12) : Option Int := do
  guard (fuel > 0)
  let value (e : Expr) := closedInt? env e (fuel - 1)
  if let some n := e.rawNatLit? then return n
  if let .const name _ := e.consumeMData then
    guard (!isTrusted env name)
    return ← value (← (← env.find? name).value?)
  match e.consumeMData.getAppFnArgs with
  | (``OfNat.ofNat, #[_, n, _]) | (``Nat.cast, #[_, _, n]) | (``Int.ofNat, #[n]) => value n
  | (``Neg.neg, #[_, _, n]) => return -(← value n)
  | (operator, #[_, _, _, _, a, b]) =>
    let (a, b) := (← value a, ← value b)
    match operator with
    | ``HAdd.hAdd => a + b
    | ``HSub.hSub => a - b
    | ``HMul.hMul => a * b
    | ``HDiv.hDiv => a / b
    | ``HPow.hPow => guard ((a.natAbs.log2 + 1) * b.natAbs ≤ maxBits) *> some (a ^ b.toNat)
    | ``HShiftLeft.hShiftLeft => guard (b.natAbs ≤ maxBits) *> some (a * 2 ^ b.toNat)
    | _ => none
  | _ => none

private def charOf? (e : Expr) : Option Char := do
  guard (e.isAppOfArity ``Char.ofNat 1)
  Char.ofNat <$> (e.appArg!.rawNatLit? <|> e.appArg!.nat?)

/-- What is found. Each is a kind of Python value, and its text. -/
private structure Found where
  constants : Array (String × String) := #[]
  seen : ExprSet := {}

private partial def gather (env : Environment) (inMessage : Bool) (e : Expr) : StateM Found Unit := do
  if (← get).seen.contains e then return
  modify fun found => { found with seen := found.seen.insert e }
  let add (kind text : String) := modify fun (found : Found) =>
    { found with constants := found.constants.push (kind, text) }
  if let some c := charOf? e then return ← add "str" c.toString
  if let some n := closedInt? env e then add "int" (toString n)
  if let some (_, items) := e.listLit? then
    let codes := items.filterMap fun item => charOf? item <|> (closedInt? env item).map (.ofNat ·.toNat)
    if codes.length = items.length && codes.length > 1 then add "str" (.ofList codes)
  match e with
  | .lit (.strVal text) => unless inMessage do add "str" text
  | .lam _ _ body _ | .mdata _ body | .proj _ _ body => gather env inMessage body
  | .letE _ _ value body _ => gather env inMessage value; gather env inMessage body
  | .app .. =>
    let (name, args) := e.getAppFnArgs
    if let (``OfScientific.ofScientific, #[_, _, digits, negative, exponent]) := (name, args) then
      let sign := if negative.isConstOf ``true then "-" else ""
      return ← add "float" s!"{(closedInt? env digits).getD 0}e{sign}{(closedInt? env exponent).getD 0}"
    if (env.find? name).any (·.isTheorem) then return
    let isMessage :=
      [``raise, ``raiseAny, ``warn, ``PyErr.mk, ``throw, ``panicWithPosWithDecl, ``callCPython].contains name
    (args.push e.getAppFn).forM (gather env (inMessage || isMessage))
  | _ => pure ()

/-- The constants of `roots`, and of the user's code and the character classes that they reach. -/
def constantsOf (env : Environment) (roots : Array Expr) : Array (String × String) :=
  let enter (info : ConstantInfo) :=
    !info.isTheorem && (!isTrusted env info.name || info.name.toString.startsWith "Char.is")
  let names := (roots.flatMap (·.getUsedConstants)).flatMap (closure env enter · |>.toArray)
  let values := (names.qsort Name.lt).filterMap fun name => (env.find? name).filter enter >>= (·.value?)
  (((roots ++ values).forM (gather env false)).run {}).2.constants

end LeanDiff.Internal
