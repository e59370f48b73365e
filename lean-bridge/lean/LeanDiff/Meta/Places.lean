import Lean.Server.InfoUtils
import Lean.Util.Path
import LeanDiff.Meta.Entry

/-!
Where in the source each term of a definition was written.

A definition's value keeps no positions, and info trees last only while their file is compiled. So
a linter notes the shape and range of every term, and the notes are saved beside the `.olean`.
-/

namespace LeanDiff.Internal
open Lean Meta Elab Command

/-- A range of a source file, in bytes. -/
structure Span where
  start : Nat
  stop : Nat
  deriving BEq, Inhabited, ToJson, FromJson

/-- Whether `inner` lies within `outer`. -/
def Span.contains (outer inner : Span) : Bool := outer.start ≤ inner.start && inner.stop ≤ outer.stop

/-- A term as it was written. -/
structure Place where
  /-- Its `shapeOf`. -/
  shape : Nat
  span : Span
  /-- The name of the declaration that it is in. -/
  parent : String
  /-- Its operator if it is infix, or its whole text if it is one token. -/
  token : Option (String × Span)
  deriving Inhabited, ToJson, FromJson

private initialize dataParamsRef : IO.Ref (NameMap (Array Bool)) ← IO.mkRef {}

/-- Which of a constant's parameters are explicit, and neither proofs nor types. -/
def dataParams (name : Name) : MetaM (Array Bool) := do
  if let some known := (← dataParamsRef.get).find? name then return known
  let found ← forallTelescope (← getConstVal name).type fun params _ => params.mapM fun param =>
    return (← param.fvarId!.getBinderInfo).isExplicit && !(← isProof param)
      && ((← inferType param).isProp || !(← isTypeFormer param))
  dataParamsRef.modify (·.insert name found)
  return found

/-- The name that a declaration has in its source. -/
def writtenName (name : Name) : Name :=
  privateToUserName ((Compiler.isUnsafeRecName? name).getD name).eraseMacroScopes

/--
A hash that a term has alike in an info tree and in the finished definition. There, a recursive
call has become a constant with more arguments, so of a call to the user's own code only the last
argument counts.
-/
partial def shapeOf (e : Expr) (depth := 5) : MetaM UInt64 := do
  let e := e.consumeMData
  let lastPart (name : Name) := hash (writtenName name).componentsRev.head?
  let withArgs (head : UInt64) (args : Array Expr) : MetaM UInt64 :=
    if depth = 0 then pure head else args.foldlM (fun h arg => mixHash h <$> shapeOf arg (depth - 1)) head
  let last := e.getAppArgs.extract (e.getAppNumArgs - 1)
  match e.getAppFn.consumeMData with
  | .lit literal => return hash literal
  | .fvar id => withArgs (lastPart ((← id.findDecl?).elim .anonymous (·.userName))) last
  | .const name _ =>
    if !isTrusted (← getEnv) name then return ← withArgs (lastPart name) last
    let isData ← dataParams name
    withArgs (hash name) (e.getAppArgs.zipIdx.filterMap fun (arg, i) => if isData.getD i true then arg else none)
  | .proj _ index inner => withArgs (hash index) #[inner]
  | _ => return 0

private def spanOf? (stx : Syntax) : Option Span :=
  (stx.getRange? (canonicalOnly := true)).map fun range => ⟨range.start.byteIdx, range.stop.byteIdx⟩

private def tokenOf? (stx : Syntax) : Option (String × Span) := do
  let token ← match stx with
    | .node _ _ #[only] | .node _ _ #[_, only@(.atom ..), _] => some only
    | .ident .. => some stx
    | _ => none
  match token with
  | .atom (.original ..) text => return (text, ← spanOf? token)
  | .ident (.original ..) text .. => return (text.toString, ← spanOf? token)
  | _ => none

private def placesIn (tree : InfoTree) : IO (Array Place) := do
  let terms := tree.foldInfo (init := #[]) fun context info terms => match info with
    | .ofTermInfo term => if term.isBinder then terms else terms.push (context, term)
    | _ => terms
  terms.filterMapM fun (context, term) => do
    let (some span, some parent) := (spanOf? term.stx, context.parentDecl?) | return none
    context.runMetaM term.lctx do
      let shape ← shapeOf (← instantiateMVars term.expr)
      return if shape = 0 then none
        else some { shape := shape.toNat, span, parent := toString (writtenName parent), token := tokenOf? term.stx }

/-- The places in each command of this file, by the command's position. -/
private initialize notedRef : IO.Ref (Std.HashMap Nat (Array Place)) ← IO.mkRef {}

/-- Lean runs no linter on `#guard_msgs`, and a theorem holds no code. -/
private def mayHoldCode (command : Syntax) : Bool :=
  !Parser.isTerminalCommand command && !command[1].isOfKind ``Parser.Command.theorem
    && (command.find? (·.isOfKind ``guardMsgsCmd)).isNone

private def positionOf (command : Syntax) : Nat := (command.getPos?.getD 0).byteIdx

/-- Notes the places in a command that has just been elaborated. -/
def notePlaces (command : Syntax) : CommandElabM Unit := do
  unless mayHoldCode command do return
  let trees := (← getInfoTrees).toArray
  -- Without its places a command's code is only left unmeasured.
  let places := (← (trees.flatMapM placesIn).toBaseIO).toOption.getD #[]
  notedRef.modify (·.alter (positionOf command) (·.getD #[] ++ places))

/-- The places in this file. The commands' linters run in tasks of their own, so it waits for them. -/
def placesOf (commands : Array Syntax) : IO (Array Place) := do
  let positions := (commands.filter mayHoldCode).map positionOf
  discard <| IO.wait <| ← IO.asTask (prio := .dedicated) do
    for _ in [:30000] do
      if positions.all (← notedRef.get).contains then break
      IO.sleep 2
  let noted ← notedRef.get
  return positions.flatMap (noted.getD · #[])

/-- The places that were saved when a module was compiled. -/
def savedPlaces (module : Name) : IO (Array Place) := do
  let text ← IO.FS.readFile ((← findOLean module).withExtension "places")
  IO.ofExcept (Json.parse text >>= fromJson?)

end LeanDiff.Internal
