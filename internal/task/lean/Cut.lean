import Lean.Elab.Frontend
import LeanDiff

/-! Cuts a workspace's files into what a task fixes, what it asks for, and what it hides. -/

open Lean Elab LeanDiff.Internal

structure Source where
  /-- The module's name, as a path. -/
  name : String
  path : String
  deriving FromJson

structure Request where
  /-- Each comes after those that it imports. -/
  sources : Array Source
  /-- The full names of the models that the task is about. -/
  models : Array String
  withCode : Bool
  deriving FromJson

/-- A command of a source, with the declarations that are written in it. -/
structure Written where
  source : Nat
  map : FileMap
  stx : Syntax
  names : Array Name
  deriving Inhabited

def Source.module (source : Source) : Name := (source.name.splitOn "/").foldl .str .anonymous

def shown (name : Name) : String := (privateToUserName name).toString

def lastPart (name : Name) : Name := name.eraseMacroScopes.components.getLastD name

def refuse (message : String) : IO α := throw (.userError message)

/-- The text between two positions, in its own column, since Lean's layout depends on columns. -/
def textOf (map : FileMap) (start stop : String.Pos.Raw) : String :=
  "".pushn ' ' (map.toPosition start).column ++ (Substring.Raw.mk map.source start stop).toString.trimAsciiEnd.toString

def Written.start (command : Written) := command.stx.getPos?.getD 0
def Written.stop (command : Written) := command.stx.getTailPos?.getD 0
def Written.has (command : Written) (kind : Name) := (command.stx.find? (·.isOfKind kind)).isSome

def identifiersIn (stx : Syntax) : Array Name := Id.run do
  let mut found := #[]
  for part in stx.topDown do
    if part.isIdent then found := found.push (part.getId.eraseMacroScopes.replacePrefix rootNamespace .anonymous)
  return found

def mayName (identifier name : Name) : Bool := !identifier.isAnonymous && identifier.isSuffixOf (privateToUserName name)

def Written.attaches (command : Written) (model : Name) : Bool :=
  command.has ``LeanDiff.Internal.model &&
    (command.names.contains model || command.names.isEmpty && (identifiersIn command.stx).any (mayName · model))

/-- Whether it is `#eval`, `#guard` or the like, which a task leaves out. -/
def Written.isCheck (command : Written) : Bool :=
  command.names.isEmpty && (command.has ``guardMsgsCmd || command.start.get command.map.source == '#')

/-- Whether it matters only for what it declares, and not for how later commands are read. -/
def Written.isSelfContained (command : Written) : Bool :=
  command.has ``Parser.Command.declaration || command.has ``Parser.Command.deriving

/-- Reads all that the sources import from elsewhere. Lean never frees what it has read, so each import starts from this. -/
def readShared (sources : Array Source) : IO ImportState := do
  let imports ← sources.flatMapM fun source => return (← parseImports (← IO.FS.readFile source.path)).1
  return (← (importModulesCore (imports.filter fun i => !sources.any (·.module == i.module))).run).2

def importOnto (shared : ImportState) (imports : Array Import) : IO Environment := do
  unsafe enableInitializersExecution
  withImporting do finalizeImport (← (importModulesCore imports).run shared).2 imports {} (leakEnv := false) (loadExts := true)

/-- A source's header and commands. Notation may be the file's own, so its commands are run, without their proofs. -/
def readSource (shared : ImportState) (env : Environment) (index : Nat) (source : Source) : IO (String × Array Written) := do
  let input := Parser.mkInputContext (← IO.FS.readFile source.path) source.path
  let (header, state, messages) ← Parser.parseHeader input
  if HeaderSyntax.isModule header then
    refuse s!"{source.name}.lean starts with `module`, which a task cannot hold\n  remove that keyword"
  let options := Options.empty.setBool `debug.byAsSorry true
  let own := (← importOnto shared (HeaderSyntax.imports header)).setMainModule source.module
  let commands := (← IO.processCommands input state (Command.mkState own messages options)).commands
  let map := input.fileMap
  let declared := env.header.moduleData[(env.getModuleIdx? source.module).get!.toNat]!.constNames.filterMap fun name =>
    (declRangeExt.find? env name).map fun ranges => (name, map.ofPosition ranges.range.pos)
  let written := (commands.filter (!Parser.isTerminalCommand ·)).filterMap fun stx => stx.getRange?.map fun range =>
    { source := index, map, stx, names := (declared.filter (range.contains ·.2)).map (·.1) }
  return (textOf map (header.raw.getPos?.getD 0) (header.raw.getTailPos?.getD 0), written)

structure Fixed where
  names : NameSet := {}
  commands : Std.HashSet Nat := {}

/-- Fixes a declaration and all that it takes to write it down. Of one in `asked`, that is its type alone. -/
partial def fix (env : Environment) (commands : Array Written) (asked : NameSet) (name : Name) : StateM Fixed Unit := do
  let some info := env.find? name | return
  if isTrusted env name || (← get).names.contains name then return
  modify fun fixed => { fixed with names := fixed.names.insert name }
  let index := commands.findIdx? (·.names.contains name)
  index.forM fun index => modify fun fixed => { fixed with commands := fixed.commands.insert index }
  let mut needed := info.type.getUsedConstants
  for model in (modelsExt.getState env).filter (·.name == name) do
    needed := needed ++ (model.domain.toArray ++ model.allocFailure.toArray).flatMap (·.1.getUsedConstants)
    -- Examples are kept as texts, with no trace of the definitions that gave them.
    let options := (commands.filter (·.attaches name)).filterMap fun command =>
      command.stx.find? fun part => part.isOfKind ``LeanDiff.Internal.option && part[1].getId == `examples
    needed := needed ++ (commands.flatMap (·.names)).filter fun name => (options.flatMap (identifiersIn ·[3])).any (mayName · name)
  unless asked.contains name do
    needed := needed ++ info.getUsedConstantsAsSet.toArray
    if let some index := index then
      -- A tactic may name a lemma that leaves no trace in its proof.
      let mentioned := (identifiersIn commands[index]!.stx).map lastPart
      let lemmas := ((commands.take index).flatMap (·.names)).filter fun name =>
        mentioned.contains (lastPart name) && (env.find? name).any (·.isTheorem)
      needed := needed ++ commands[index]!.names ++ lemmas
  needed.forM (fix env commands asked)

/-- Fixes the instances of the library's classes for fixed types: they say how values cross to Python, and leave no trace in a statement. -/
partial def fixInstances (env : Environment) (commands : Array Written) (asked : NameSet) : StateM Fixed Unit := do
  let before := (← get).names
  for name in commands.flatMap (·.names) do
    let some (.defnInfo info) := env.find? name | continue
    let isOurs := info.type.getForallBody.getAppFn.constName?.any (`LeanDiff).isPrefixOf
    if isOurs && Meta.isInstanceCore env name && info.type.getUsedConstants.all fun used => isTrusted env used || before.contains used then
      fix env commands asked name
  if (← get).names.size > before.size then fixInstances env commands asked

def piece (kind text : String) (name body := "") : Json :=
  .mkObj [("kind", kind), ("text", text), ("name", name), ("body", body)]

/-- A declaration as its signature, and the body that the task asks for. -/
def askedPiece (command : Written) (kind : String) (name : Name) : IO Json := do
  let bodies := [``Parser.Command.declValSimple, ``Parser.Command.declValEqns, ``Parser.Command.whereStructInst]
  let some body := (command.stx.find? (bodies.contains ·.getKind)).bind (·.getPos?)
    | refuse s!"{shown name} has no body that a task could ask for\n  write it as a `def` or a `theorem`"
  if command.has ``Parser.Command.mutual then
    refuse s!"{shown name} is in a `mutual` block, which a task cannot cut\n  give the block other names, and have {shown name} use it"
  return piece kind (textOf command.map command.start body) (shown name) (textOf command.map body command.stop)

def printed (env : Environment) (e : Expr) : IO String :=
  if let .const name _ := e then pure (shown name) else
  toString <$> PrettyPrinter.ppExprLegacy env {} {} (Options.empty.setBool `pp.fullNames true) e

def cut (request : Request) : IO Json := do
  let shared ← readShared request.sources
  let env ← importOnto shared (request.sources.map ({ module := ·.module }))
  let read ← request.sources.mapIdxM (readSource shared env)
  let commands := read.flatMap (·.2)
  let attached := NameSet.ofArray ((modelsExt.getState env).map (·.name))
  let models := attached.toArray.filter (request.models.contains <| shown ·)
  -- A `determines%` is about the statements, and asks nothing of the code. So it is hidden, as a lemma is.
  let statements := (statementsOf env attached (propertiesExt.getState env)).filter fun statement =>
    (determinationOf? env statement.proposition).isNone &&
      (modelsCalled env attached statement.proposition).any models.contains
  let proofs := statements.filterMap (·.theorems[0]?)
  let asked := NameSet.ofArray (proofs ++ if request.withCode then models else #[])
  for name in asked do
    unless commands.any (·.names.contains name) do
      refuse s!"{shown name} is not written in your sources, so a task cannot ask for it\n  leave its model out"
  -- A solver may declare no callee, so the task gives those that its own code assumes.
  let roots := models ++ proofs ++ statements.map (·.name) ++ calleesReachedBy env models
  let fixed := ((roots.forM (fix env commands asked) *> fixInstances env commands asked).run {}).2
  let hidden := commands.zipIdx.flatMap fun (command, index) =>
    if command.isSelfContained && !fixed.commands.contains index then command.names else #[]
  let isHidden (identifier : Name) := hidden.any (mayName identifier) && !fixed.names.any (mayName identifier)
  let mut pieces := read.map fun (header, _) => #[piece "fixed" header]
  for (command, index) in commands.zipIdx do
    if command.isCheck then continue
    let text := textOf command.map command.start command.stop
    let isScope := [``Parser.Command.namespace, ``Parser.Command.section, ``Parser.Command.end].contains command.stx.getKind
    let isFixed := fixed.commands.contains index || isScope || models.any command.attaches ||
      !command.isSelfContained && !(identifiersIn command.stx).any isHidden
    let mut made := #[← match command.names.find? asked.contains with
      | some name => askedPiece command (if proofs.contains name then "proof" else "code") name
      | none => pure (piece (if isFixed then "fixed" else "hidden") text)]
    -- An open statement has no theorem yet.
    for statement in statements.filter fun s => s.theorems.isEmpty && command.names.contains s.name do
      let name := shown statement.name ++ "_holds"
      let spelled := if name.startsWith s!"{lastPart statement.name}" then name else "_root_." ++ name
      made := made.push (piece "proof" s!"theorem {spelled} : {← printed env statement.proposition}" name)
    pieces := pieces.modify command.source (· ++ made)
  return toJson pieces

def answer (request : Json) : IO Json := do cut (← IO.ofExcept (fromJson? request))
