package bridge

import (
	"errors"
	"fmt"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
	"github.com/leandiff/leandiff/lean-bridge/internal/signature"
	"github.com/leandiff/leandiff/value"
)

// Model is a Lean definition that stands for a Python callable.
type Model struct {
	// Name is its full Lean name, and Callable the dotted name of what it stands for.
	Name, Callable string
	// File and Line say where it is attached.
	File string
	Line int
	// These are its options, as written. An empty one was not given.
	Call, Signature, Domain, Grammar, IfAllocFails, PromisedBy string
	Twin, Terminal                                             bool
	Examples                                                   []string
	// Params are Python's types of its arguments, within the bounds that its domain implies.
	Params []value.Type
	// Unbounded are Params without those bounds.
	Unbounded []value.Type
	// Stateful is set if it says what becomes of its first argument.
	Stateful bool
	// Methods are the models of the object that it makes, if it makes one. Its last parameter is then a
	// list of their statements, and Observers are those statements that take nothing and change nothing.
	Methods   []*Model
	Observers []value.Value
	// Doubts are the reasons why its running code may not be its definition.
	Doubts []Doubt
	// Constants are the numbers and texts that it and its domain mention.
	Constants []value.Value
	// Branches and Mutants are those of its instrumented copy. If it has none, Unmeasured says why.
	Branches   []Branch
	Mutants    []Mutant
	Unmeasured string
	// Sketch is what evidence about it is tied to, and Parts are the user's declarations that it is made of, itself first.
	Sketch Sketch
	Parts  []Part

	// harness covers how it is called and what it is given, and not its code.
	harness string
	builder *build.Builder
	module  *build.Module
	// index is its place among its file's targets.
	index int
	// forms are Lean's own of its arguments, and returns is Python's type of its result.
	forms     []form
	returns   value.Type
	code      string
	needsLean bool
	signature *signature.Signature
	// statements has the index of the method that each text of a statement calls.
	statements map[string]int
}

// Doubt is a construct in the user's code that can make a model run as something it is not.
type Doubt struct {
	// Cause is the construct, such as "implemented_by", and Subject the declaration that has it.
	Cause, Subject string
}

// description is a model in the manifest.
type description struct {
	Name, Callable, C, Domain, AllocFailure, DefinedIn string
	Audit                                              auditDescription
	Methods                                            []description
	Line                                               int
	NeedsLean, HasState                                bool
	Options                                            map[string]string
	Examples                                           []string
	Bounds                                             []bounds
	Result                                             form
	Arguments                                          []form
	Doubts                                             []Doubt
	copyDescription
	sketchDescription
}

func newModel(d description) (*Model, error) {
	m := &Model{
		Name: d.Name, Callable: d.Callable, Line: d.Line, Domain: d.Domain, Examples: d.Examples, Doubts: d.Doubts,
		Call: d.Options["call"], Signature: d.Options["signature"], Grammar: d.Options["grammar"], PromisedBy: d.Options["promisedBy"],
		Twin: d.Options["twin"] != "", Terminal: d.Options["terminal"] != "", IfAllocFails: d.AllocFailure,
		code: d.C, Stateful: d.HasState, forms: d.Arguments,
	}
	for name, text := range d.Options {
		if text == "" {
			return nil, fmt.Errorf("its option %s is empty\n  fill it in, or remove it", name)
		}
	}
	const remedy = "\n  see docs/models.md#types"
	for i, argument := range d.Arguments {
		param, err := argument.parameter()
		if err == nil && i > 0 && m.Unbounded[i-1].Optional && !param.Optional {
			err = errors.New("must be a PyOptional, since the one before it is")
		}
		if err != nil {
			return nil, fmt.Errorf("argument %d %w"+remedy, i+1, err)
		}
		m.Unbounded = append(m.Unbounded, param)
	}
	if len(d.Methods) > 0 {
		d.Result = form{Kind: "none"}
	}
	result, err := d.Result.pythonType()
	if err != nil {
		return nil, fmt.Errorf("its result %w"+remedy, err)
	}
	if m.returns = result; m.Signature != "" {
		if m.signature, err = signature.New(m.Signature, m.Unbounded, result); err != nil {
			return nil, fmt.Errorf("signature %q: %w\n  write it like \"bytes, int -> str\"; see docs/models.md#signature", m.Signature, err)
		}
		m.Unbounded, m.returns = m.signature.Params, m.signature.Returns
	}
	for i, param := range m.Unbounded {
		if i < len(d.Bounds) {
			d.Bounds[i].apply(d.Arguments[i], &param)
		}
		m.Params = append(m.Params, param)
	}
	if m.Terminal && (len(m.Params) == 0 || m.Params[0].Kind != value.Bytes || !m.Stateful || len(d.Methods) > 0) {
		return nil, errors.New("a model on a terminal has the terminal as its state\n  return PyM PyTerminal α; see docs/models.md#terminals")
	}
	return m, m.addMethods(d.Methods)
}

// Hash is the same for two models only if their code, and all that it imports, is.
func (m *Model) Hash() string { return m.builder.ModelKey(m.module, m.code) }

// IsTestedLike reports whether two models have one name and are tested in the same way, whatever their code.
func (m *Model) IsTestedLike(other *Model) bool {
	return m.Name == other.Name && m.harness == other.harness
}
