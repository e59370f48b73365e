import LeanDiff.Meta.Redirect

/-!
Finds the statements that only say a model's definition again. Such a statement tells every mutant
from the model, and would be as easy to prove of any of them.
-/

namespace LeanDiff.Internal
open Lean Meta

/-- The terms that a definition's body can return, by `pure` or `.ok`. -/
private partial def returnedBy (e : Expr) : Array Expr :=
  match e with
  | .lam _ _ body _ | .mdata _ body => returnedBy body
  | .letE _ _ value body _ => returnedBy (body.instantiate1 value)
  | .app .. =>
    if e.isAppOfArity ``Pure.pure 4 || e.isAppOfArity ``Except.ok 3 then
      if e.appArg!.isAppOf ``PUnit.unit || e.appArg!.isAppOf ``Unit.unit then #[] else #[e.appArg!]
    else if e.isHeadBetaTarget then returnedBy e.headBeta
    else e.getAppArgs.flatMap returnedBy
  | _ => #[]

private def isAlike (a b : Expr) : MetaM Bool := do
  if a.hasLooseBVars || b.hasLooseBVars then return false
  let env ← getEnv
  if meaningOf env {} a == meaningOf env {} b then return true
  tryCatchRuntimeEx (withCurrHeartbeats <| withTheReader Core.Context ({ · with maxHeartbeats := 2000000 }) (isDefEq a b)) fun _ => pure false

/-- Whether `claimed` is what the definition says that a call on variables gives, or all that it computes. -/
private def isOwnAnswer (call claimed : Expr) : MetaM Bool := do
  let env ← getEnv
  if (callsIn (.ofArray #[call.getAppFn.constName!]) claimed).isEmpty && (← isAlike call claimed) then return true
  let some body ← definitionOf? call | return false
  if ← isAlike body claimed then return true
  let #[value] := returnedBy claimed | return false
  let returned := (returnedBy body).filter fun e => e.hasFVar && !e.isFVar || e.hasLooseBVars
  let isAll := (returnedBy body).all (· == returned[0]?.getD value)
  returned.anyM fun e => pure (isAll || e.getUsedConstants.any (isRecursive env)) <&&> isAlike e value

/-- Whether an equation is one of those by which a recursive model is defined. -/
private def isDefiningEquation (model : Name) (equation : Expr) : MetaM Bool := do
  unless isRecursive (← getEnv) model && (callsIn (.ofArray #[model]) equation).size > 1 do return false
  ((← getEqnsFor? model).getD #[]).anyM fun name => withNewMCtxDepth do
    let (_, _, defining) ← forallMetaTelescope (← inferType (← mkConstWithFreshMVarLevels name))
    withTransparency .instances (isDefEq defining equation)

/-- Whether a conclusion, given its hypotheses, only restates the definition of a model. -/
def restates (standIn : StandIn) (hypotheses : Array Expr) (conclusion : Expr) : MetaM Bool := do
  let bound := hypotheses.toList.flatMap sidesOf |>.flatMap fun (call, pattern) =>
    (sidesOf conclusion).filterMap fun (answer, value) =>
      guard (answer.isFVar && answer.occurs pattern) *> some (call, pattern.replaceFVar answer value)
  (sidesOf conclusion ++ bound).anyM fun (call, claimed) => do
    let some args ← standIn.arguments? call | return false
    if ← isDefiningEquation standIn.model.name (← mkEq call claimed) then return true
    pure (args.all (·.isFVar) && args.toList.eraseDups.length = args.size && claimed.hasFVar) <&&> isOwnAnswer call claimed

end LeanDiff.Internal
