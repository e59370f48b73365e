package bridge

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/leandiff/leandiff/internal/callee"
	"github.com/leandiff/leandiff/internal/parameter"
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
	// Lazy is set if it returns an iterator that is compared step by step. Its first parameter is then the number of
	// steps, which the callable is not given.
	Lazy bool
	// Plan says how its arguments are passed. Until Bind sets it, all go by position.
	Plan parameter.Plan

	// Pyclasses are the classes whose instances it takes, returns or raises.
	Pyclasses []Pyclass

	// Methods are the models of the object that it makes, if it makes one. Its last parameter is then a list of
	// statements, each a call of a method.
	Methods []*Model
	// Observers are those statements that take nothing and change nothing.
	Observers []value.Value

	// Doubts are the reasons why its running code may not be its definition.
	Doubts []Doubt
	// Callees are those that CPython answers for, in its code or in the statements that it was built with.
	// CalleeClasses are the classes whose instances they may take, return or raise.
	Callees       []callee.Callee
	CalleeClasses []Pyclass
	// Constants are the numbers and texts that it and its domain mention.
	Constants []value.Value
	// Branches and Mutants are those of its instrumented copy. If it has no copy, Unmeasured says why.
	Branches   []Branch
	Mutants    []Mutant
	Unmeasured string

	// Sketch is what evidence about it is tied to.
	Sketch Sketch
	// Parts are the user's declarations that it is made of, itself first.
	Parts []Part

	// newModel sets these, for a method too.
	forms     []form               // Lean's types of its arguments
	returns   value.Type           // Python's type of its result
	code      string               // the C source of its shared object
	signature *signature.Signature // nil if Python's values are Lean's as they are
	arguments parameter.Arguments  // those that are passed

	// stepsInDomain is the type of a lazy model's number of steps, before limitSteps bounds it.
	stepsInDomain value.Type

	// methodCalls has what the text of each statement stands for. setStatements sets it.
	methodCalls map[string]methodCall
	// isMethod is set for a method of an object, and changesObject too if its state is that object.
	isMethod, changesObject bool

	// modelsOf sets these. A method has none of them, since it is built and run as a part of its object.
	builder   *build.Builder
	module    *build.Module
	index     int    // its place among the models of its file
	needsLean bool   // whether its host must start all of Lean
	harness   string // a digest of how it is called and what it is given, and not of its code
}

// Doubt is a construct in the user's code that can make a model run as something it is not.
type Doubt struct {
	// Cause is the construct, such as "implemented_by", and Subject the declaration that has it.
	Cause, Subject string
}

// Hash is the same for two models only if their code, and all that it imports, is.
func (m *Model) Hash() string { return m.builder.ModelKey(m.module, m.code) }

// IsTestedLike reports whether two models have one name and are tested in the same way, whatever their code.
func (m *Model) IsTestedLike(other *Model) bool {
	return m.Name == other.Name && m.harness == other.harness
}

// newModel works out Python's types of a model or a method, and refuses one that cannot be tested.
func newModel(d modelDescription) (*Model, error) {
	for _, name := range slices.Sorted(maps.Keys(d.Options)) {
		if d.Options[name] == "" {
			return nil, fmt.Errorf("its option %s is empty\n  fill it in, or remove it", name)
		}
	}
	m := &Model{
		Name:         d.Name,
		Callable:     d.Callable,
		Line:         d.Line,
		Call:         d.Options["call"],
		Signature:    d.Options["signature"],
		Domain:       d.Domain,
		Grammar:      d.Options["grammar"],
		IfAllocFails: d.AllocFailure,
		PromisedBy:   d.Options["promisedBy"],
		Twin:         d.Options["twin"] != "",
		Terminal:     d.Options["terminal"] != "",
		Examples:     d.Examples,
		Stateful:     d.HasState && !d.IsLazy,
		Lazy:         d.IsLazy,
		Doubts:       d.Doubts,
		forms:        d.Arguments,
		code:         d.C,
		isMethod:     d.isMethod,
	}
	if err := m.checkLazy(); err != nil {
		return nil, err
	}
	if err := m.addTypes(d); err != nil {
		return nil, fmt.Errorf("%w\n  see docs/models.md#types", err)
	}
	if err := m.applySignature(); err != nil {
		return nil, err
	}
	markInnerOptionals(m.Unbounded)
	m.applyBounds(d.Bounds)
	m.makeLazy(constantValues(d.Constants))
	if m.Terminal && (!m.hasBytesAsState() || len(d.Methods) > 0) {
		return nil, errors.New("a model on a terminal has the terminal as its state\n" +
			"  return PyM PyTerminal α; see docs/models.md#terminals")
	}
	if err := m.addArguments(d); err != nil {
		return nil, err
	}
	if err := m.addMethods(d.Methods); err != nil {
		return nil, err
	}
	return m, nil
}

// addTypes sets Unbounded and returns to the Python types that Lean's types stand for.
func (m *Model) addTypes(d modelDescription) error {
	for i, argument := range d.Arguments {
		param, err := argument.parameter()
		if err != nil {
			return fmt.Errorf("argument %d %w", i+1, err)
		}
		m.Unbounded = append(m.Unbounded, param)
	}
	if len(d.Methods) > 0 {
		// An object is seen only through its methods, so making one counts as returning None.
		m.returns = value.Type{Kind: value.None}
		return nil
	}
	returns, err := d.Result.pythonType()
	if err != nil {
		return fmt.Errorf("its result %w", err)
	}
	m.returns = returns
	return nil
}

// applySignature replaces Unbounded and returns by the types that the model's signature names, if it has one.
func (m *Model) applySignature() error {
	if m.Signature == "" {
		return nil
	}
	newSignature := signature.New
	if m.Lazy {
		newSignature = signature.Stepped
	}
	parsed, err := newSignature(m.Signature, m.Unbounded, m.returns)
	if err != nil {
		const remedy = `write it like "bytes, int -> str"; see docs/models.md#signature`
		return fmt.Errorf("signature %q: %w\n  %s", m.Signature, err, remedy)
	}
	m.signature = parsed
	m.Unbounded = parsed.Params
	m.returns = parsed.Returns
	return nil
}

// applyBounds sets Params to Unbounded, narrowed by what the domain implies for each argument.
func (m *Model) applyBounds(implied []bounds) {
	for i, param := range m.Unbounded {
		if i < len(implied) {
			implied[i].narrow(&param, m.forms[i])
		}
		m.Params = append(m.Params, param)
	}
}

// hasBytesAsState reports whether the model's state could be a PyTerminal, which Python sees as bytes.
func (m *Model) hasBytesAsState() bool {
	return m.Stateful && len(m.Params) > 0 && m.Params[0].Kind == value.Bytes
}
