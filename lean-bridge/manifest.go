package bridge

// This file has the types of a manifest, the JSON that the library writes at the end of each Lean file. The files in
// lean/LeanDiff/Meta write it, and the names of the fields here are theirs. A module is named as a path, such as
// "Models/Int", and an empty name stands for the file itself.

// manifest is what the library says of one file.
type manifest struct {
	// NeedsLean is set if the file's code cannot run unless the host starts all of Lean.
	NeedsLean bool
	Models    []modelDescription
	// SpokenOf names the models in the file's properties.
	SpokenOf []string
	Claims   []claim
}

// modelDescription is a model, or a method of the object that a model makes.
type modelDescription struct {
	Name, Callable string
	// Line is where the model is attached, and DefinedIn is the module of its definition.
	Line      int
	DefinedIn string
	// C is the source of the model's shared object.
	C         string
	NeedsLean bool

	// Options has the options that are strings or flags. Domain and AllocFailure are the texts of two that are terms.
	Options              map[string]string
	Domain, AllocFailure string
	Examples             []string

	// Arguments starts with the state if HasState is set. Bounds has what the domain implies for each argument.
	Arguments []form
	HasState  bool
	Bounds    []bounds
	Result    form
	// IsLazy is set if it returns a PyLazy. The state is then a number of steps, and Result the form of an item.
	IsLazy bool
	// Binders has an item for each argument. Keywords is the option, or nil if that is not given.
	Binders  []binder
	Keywords []string
	// isMethod is set in Go, for a method of an object.
	isMethod bool

	Pyclasses   []pyclassDescription
	Assumptions assumptionsDescription

	Methods []modelDescription
	Doubts  []Doubt
	// Audit is filled in only by the module that an audit builds.
	Audit auditDescription
	copyDescription
	sketchDescription
}

// copyDescription is a model's instrumented copy.
type copyDescription struct {
	Constants  []constant
	Branches   []branchDescription
	Mutants    []mutantDescription
	Unmeasured string
}

// constant is a kind, which is "int", "float" or else a text, and then the literal.
type constant [2]string

// span is a range of bytes in a source file.
type span struct{ Start, Stop int }

type branchDescription struct {
	Site    uint32
	Outcome bool
	Module  string
	Span    span
	// Condition is the test that leads to the branch. It is nil where there is none, as for an arm of a match.
	Condition *span
}

type mutantDescription struct {
	Number int
	Site   uint32
	Module string
	// Replacement is the text that the mutant has in the place of Span.
	Span        span
	Replacement string
}

// sketchDescription has the library's digests of a model.
type sketchDescription struct {
	// Digest covers the model's terms, and Grounds the proofs inside them.
	Digest, Grounds string
	// Interface covers how the model is called, and not its body.
	Interface string
	Parts     []partDescription
}

// partDescription is a Part without its File and Text, which are looked up in Module.
type partDescription struct {
	Part
	Module string
}

// auditDescription has the statements about a model.
type auditDescription struct {
	Statements []statementDescription
	// CanStandIn is set if another answer can be given in the model's place.
	CanStandIn bool
	// Called has the models that the statements call. The first is the model in question.
	Called              []moduleItem
	Refutations, Strays []string
	Bystanders          []statementDescription
	Doubts              []Doubt
	Determination       determinationDescription
	// Members are those of the object that the model makes. The host numbers them after Called.
	Members []memberDescription
}

// memberDescription is a maker or a method, with the form of the object's state in sight.
type memberDescription struct {
	modelDescription
	IsMaker bool
}

// determinationDescription is a Determination. Each of Claims lacks its File, which is looked up in Module.
type determinationDescription struct {
	IsProven   bool
	Statements []string
	Claims     []struct {
		DeterminingTheorem
		Module string
	}
}

// moduleItem is a declaration, by its module and its Lean name.
type moduleItem = struct{ Module, Name string }

// statementDescription is a Statement, which explains most of its fields.
type statementDescription struct {
	Name, Module, Text string
	Line               int
	Standing           string
	Digest, Meaning    string
	Named              string
	Declared, Parts    []partDescription
	Options            map[string]string
	Unfoldable, Calls  []string
	Constants          []constant
	Doubts             []Doubt
	Clauses            []clauseDescription
	// IsAboutOthers is set if the statement calls only models other than the one in question.
	IsAboutOthers bool
	ReadsFields   bool
}

// clauseDescription is a Clause, which explains most of its fields.
type clauseDescription struct {
	Text, NotRunnable string
	Index             int
	Slots, Variables  []string
	// Forms has the type of each slot.
	Forms               []form
	Calls               [][]pattern
	IsGuarded, Restates bool
	HasAliases          bool
	Script              []any
	// Subjects has, for each of Calls, the index of the member that it calls. That is 0 if there is no object.
	Subjects []int
	States   []int
}
