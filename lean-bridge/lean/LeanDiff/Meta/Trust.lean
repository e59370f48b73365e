import Lean.Compiler.CSimpAttr
import Lean.Compiler.ExportAttr
import Lean.Compiler.ImplementedByAttr
import LeanDiff.Meta.Callee

/-!
Finds what can make the code that runs differ from the definition that is proved.

`collectAxioms` shows none of these but `sorry`, so this walks the environment. An assumed callee is no doubt, since
its report says that CPython answers for it. The instances with which it passes values are checked as other code is.
-/

namespace LeanDiff.Internal
open Lean

/-- One reason not to trust that a model's code is its definition. -/
structure Doubt where
  /-- The attribute or construct at fault. -/
  cause : String
  /-- The declaration that has it. -/
  subject : String
  deriving ToJson

/-- The declarations that `root` needs. The walk goes on through those that `enter` accepts. -/
partial def closure (env : Environment) (enter : ConstantInfo → Bool) (root : Name) : NameSet :=
  visit {} root
where
  visit (seen : NameSet) (name : Name) : NameSet :=
    if seen.contains name then seen else
    match env.find? name with
    | none => seen
    | some info =>
      let seen := seen.insert name
      if enter info then
        let used := (info.value? (allowOpaque := true)).elim #[] (·.getUsedConstants)
        (used.push (Compiler.mkUnsafeRecName name)).foldl visit seen
      else seen

/-- Every declaration that does not ship with Lean or this library. -/
def userDeclarations (env : Environment) : Array ConstantInfo :=
  let imported := env.header.moduleData.flatMap fun data =>
    if data.constNames[0]?.all (isTrusted env) then #[] else data.constants
  env.constants.foldStage2 (fun all _ info => all.push info) imported

private def causeIn (env : Environment) (info : ConstantInfo) : Option String :=
  let name := info.name
  if (Compiler.getImplementedBy? env name).isSome then "implemented_by"
  else if isExtern env name then "extern"
  else if hasInitAttr env name then "init"
  else if info.getUsedConstantsAsSet.contains ``sorryAx then "sorry"
  else if info.isUnsafe then "unsafe"
  else none

/-- Whether Lean itself made `f._unsafe_rec` from the recursive definition of `f`. -/
private def isGeneratedRecursion (env : Environment) (info : ConstantInfo) : Bool :=
  info.isPartial && (declRangeExt.find? env info.name).isNone

/--
The doubts about the code of `entry`.

A `local` or `scoped` `csimp` leaves nothing in the environment but its theorem. So when
`mentionsCsimp` says that some source has the word, every theorem of that shape counts.
-/
def doubtsAbout (entry : Name) (mentionsCsimp : Bool) : CoreM (Array Doubt) := do
  let env ← getEnv
  let reached := closure env (!isTrusted env ·.name) entry
  -- Trusted code is inlined into the user's, where the user's replacements apply to it.
  let compiled := Thunk.mk fun _ => closure env (!·.isTheorem) entry
  let replacements := (Compiler.CSimp.ext.getState env).thmNames
  let mut doubts := #[]
  for info in userDeclarations env do
    let name := info.name
    let isCodeOfCallee := (Compiler.isUnsafeRecName? name).any (isCallee env)
    let isSuspect := reached.contains name && name != entry && !isCodeOfCallee
    let mut cause := if isSuspect then causeIn env info else none
    if isSuspect && (Compiler.isUnsafeRecName? name).isSome && !isGeneratedRecursion env info then
      cause := "_unsafe_rec"
    if let some (_, .const replaced _, .const ..) := info.type.eq? then
      if (mentionsCsimp || replacements.contains name) && compiled.get.contains replaced then
        cause := "csimp"
    if let some symbol := getExportNameFor? env name then
      if ["lean_", "l_", "leandiff_"].any (symbol.toString.startsWith ·) then cause := "export"
    if let some found := cause then
      doubts := doubts.push ⟨found, (privateToUserName name).toString⟩
  if (← getConstInfo entry).getUsedConstantsAsSet.contains ``sorryAx then
    doubts := doubts.push ⟨"sorry", "the domain"⟩
  return doubts.qsort (·.subject < ·.subject)

/-- The user's declarations that some others need, and those of Lean's and the library's that these name. -/
def declarationsReachedBy (env : Environment) (roots : Array Name) : Array Name :=
  let reached := roots.foldl (init := ({} : NameSet)) fun all root => all ++ closure env (!isTrusted env ·.name) root
  reached.toArray.qsort Name.lt

/-- The assumed callees that some declarations can reach. -/
def calleesReachedBy (env : Environment) (roots : Array Name) : Array Name :=
  (declarationsReachedBy env roots).filter (isCallee env)

end LeanDiff.Internal
