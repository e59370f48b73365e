import LeanDiff.Meta.Tester

/-! Makes the code that writes a counterexample as a Lean term. -/

namespace LeanDiff.Internal
open Lean Meta

/--
Whether a type's instance of `Literal` will do. The last resort writes `_`. A derived `Repr` rounds a float, and the
fields of a recursive type are the likeliest to have one.
-/
private def hasOwnLiteral (type : Expr) : MetaM Bool := do
  let env ← getEnv
  let isRecursiveType (name : Name) := match env.find? name with
    | some (.inductInfo info) => !isTrusted env name && (info.isRec || info.isNested)
    | _ => false
  if (← unfoldUserDefinitions type).getUsedConstants.any isRecursiveType then return false
  if [``Float, ``ByteArray].any type.isConstOf then return true
  if (← unfoldUserDefinitions type).getUsedConstants.contains ``Float then return false
  return (← synthInstance? (← mkAppM ``Repr #[type])).isSome

/-- A `String` that has the Lean term for a value. A type with no instance for that is written by its constructors. -/
partial def literalOf (value : Expr) : DecideM Expr := withIncRecDepth do
  let string := mkConst ``String
  if ← isProof value then return mkStrLit "by decide"
  let declared ← inferType value
  let type ← whnf declared
  let isPlain := (← plainInductive? type).isSome && (← getLevel type).normalize == 1 && !type.hasFVar
  if !isPlain || (← hasOwnLiteral declared) then return ← mkAppM ``Literal.text #[value]
  if ← hasOwnLiteral type then return ← mkAppOptM ``Literal.text #[type, none, value]
  withLocalDeclD `value type fun given => do
    callTester (mkApp2 (mkConst `literalOf) type given) #[given] #[value] (result := string) do
      if let some item := type.app1? ``List then
        let each ← withLocalDeclD `item item fun x => do mkLambdaFVars #[x] (← literalOf x)
        return mkApp3 (mkConst ``listLiteral) item each given
      byConstructor given string fun ctor fields => do
        let texts ← mkListLit string (← fields.toList.mapM literalOf)
        if ctor == ``Prod.mk then return mkApp3 (mkConst ``bracketed) (mkStrLit "(") (mkStrLit ")") texts
        if isStructure (← getEnv) ctor.getPrefix then
          return mkApp3 (mkConst ``bracketed) (mkStrLit "⟨") (mkStrLit "⟩") texts
        return mkApp2 (mkConst ``applicationLiteral) (mkStrLit (privateToUserName ctor).toString) texts

end LeanDiff.Internal
