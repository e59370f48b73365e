// Package hunt plans what to try on a callable or an object that has no model.
//
// With no model, CPython is compared with whatever else there is. A hunt has these stages, in this order:
//
//   - values of the examples' types, against the pure-Python twin if there is one;
//   - values of wrong types;
//   - values against another interpreter, if one is named;
//   - hostile objects, under the usual allocator and the debug one;
//   - failing allocations, if they are asked for.
package hunt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/watch"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// DefaultBudget is how long a hunt draws inputs for.
const DefaultBudget = 24 * time.Second

// Spec says what is hunted. It has a Name or an Object.
type Spec struct {
	// Name is a dotted callable. Call, unless empty, is an expression that is called in its place.
	Name, Call string
	// Examples are argument lists, as Python. The types come from them.
	Examples []string
	// Object is an expression for the object of call sequences.
	Object string
	// Against names a second interpreter, or is empty.
	Against  string
	Terminal bool
	// Budget is how long inputs are drawn for, in all stages together.
	Budget time.Duration
}

// Title returns what reports call the hunt.
func (s Spec) Title() string { return cmp.Or(s.Name, s.Object) }

// Options say how much a hunt does.
type Options struct {
	Cases           int
	FailAllocations bool
	// Timeout is how long CPython may take over one input.
	Timeout time.Duration
	// Watch gathers the lines that the hunted interpreter runs. A twin's and another version's are not among them.
	Watch *watch.Watch
}

// Plan is a hunt that is ready to run.
type Plan struct {
	// Python is the interpreter that is hunted, as it usually runs.
	Python *stage.Python
	Stages []stage.Stage
}

// planner is the state of one call of Spec.Plan.
type planner struct {
	Spec
	Options
	start stage.Starter
	// config is how the usual interpreter was started. The others differ from it in an option or two.
	config oracle.Config
	usual  *stage.Python
	// twin is nil if there is none. lenient is the usual interpreter, with values that can be compared with the
	// twin's or another version's. It is nil if there is neither.
	twin, lenient *stage.Python
}

// Plan starts the interpreters of a hunt, and returns its stages.
func (s Spec) Plan(ctx context.Context, start stage.Starter, options Options) (*Plan, error) {
	p := &planner{Spec: s, Options: options, start: start}
	if err := p.startInterpreters(ctx); err != nil {
		return nil, err
	}
	types, err := p.types(ctx)
	if err != nil {
		return nil, err
	}
	stages, err := p.stages(ctx, types)
	if err != nil {
		return nil, err
	}
	for i := range stages {
		stages[i].Budget = s.Budget / time.Duration(len(stages))
	}
	return &Plan{Python: p.usual, Stages: stages}, nil
}

func (p *planner) startInterpreters(ctx context.Context) (err error) {
	p.config = oracle.Config{Callable: cmp.Or(p.Call, p.Name), Examples: p.Examples, Hunt: true, Terminal: p.Terminal}
	p.config.Watch = p.Watch
	if p.Object != "" {
		p.config.Callable = "lambda: (\n" + p.Object + "\n)"
		p.config.Sequence = true
	}
	p.usual, err = p.start(ctx, p.config)
	if mistake, ok := errors.AsType[*oracle.ExpressionError](err); ok {
		return p.explain(mistake)
	}
	if err != nil {
		return err
	}
	if p.twin, err = p.startTwin(ctx); err != nil {
		return err
	}
	if p.twin != nil || p.Against != "" {
		p.lenient, err = p.start(ctx, p.lenientConfig())
	}
	return err
}

// explain says which of the user's expressions cannot be evaluated.
func (s Spec) explain(mistake *oracle.ExpressionError) error {
	switch {
	case mistake.Example >= 0:
		return fmt.Errorf("--example %q: %w\n"+
			"  write the arguments as Python would have them between a call's parentheses",
			s.Examples[mistake.Example], mistake)
	case s.Object != "":
		return fmt.Errorf("--object %q: %w\n"+
			"  write a Python expression that makes the object, such as \"io.StringIO()\"", s.Object, mistake)
	case s.Call != "":
		return fmt.Errorf("--call %q: %w\n"+
			"  write a Python expression for a function, such as \"lambda a, b: a + b\"", s.Call, mistake)
	}
	return fmt.Errorf("unknown callable %s: %w\n"+
		"  give a dotted name such as math.isqrt, or say how it is called with --call", s.Name, mistake)
}

// lenientConfig leaves out of values what twins and versions differ in by design.
func (p *planner) lenientConfig() oracle.Config {
	config := p.config
	config.Lenient = true
	return config
}

// startTwin returns nil if there is no twin.
func (p *planner) startTwin(ctx context.Context) (*stage.Python, error) {
	config := p.lenientConfig()
	config.Twin = true
	config.Watch = nil
	twin, err := p.start(ctx, config)
	if _, lacksName := errors.AsType[*oracle.ExpressionError](err); lacksName {
		return nil, nil
	}
	if err != nil || !twin.HasTwin {
		return nil, err
	}
	return twin, nil
}

// paramTypes are the types from which a hunt draws.
type paramTypes struct {
	// all has everything that can be tried, and shared only what twins and versions should agree on.
	all, shared []value.Type
}

func (p *planner) types(ctx context.Context) (paramTypes, error) {
	if p.Object != "" {
		return p.sequenceTypes(ctx)
	}
	params := generators.TypesOf(p.usual.Examples)
	if p.Terminal && (len(params) == 0 || params[0].Kind != value.Bytes) {
		return paramTypes{}, errors.New("with --terminal, the first argument of each example is what is typed\n" +
			"  make it bytes, as in --example \"b'yes\\n', 'Sure? '\"")
	}
	return paramTypes{all: params, shared: params}, nil
}

func (p *planner) stages(ctx context.Context, types paramTypes) ([]stage.Stage, error) {
	first := p.values(types.shared)
	stages := []stage.Stage{first}
	if p.Object == "" && !p.Terminal && len(types.shared) > 0 {
		stages = append(stages, p.wrongTypes(first))
	}
	if p.Against != "" {
		versions, err := p.otherVersion(ctx, first)
		if err != nil {
			return nil, err
		}
		stages = append(stages, versions)
	}
	hostile, err := p.hostileObjects(ctx, first, types.all)
	if err != nil {
		return nil, err
	}
	stages = append(stages, hostile)
	if p.FailAllocations {
		failing, err := first.FailingAllocations(ctx, p.start, p.config)
		if err != nil {
			return nil, err
		}
		failing.Target.Params = types.all
		stages = append(stages, failing)
	}
	return stages, nil
}

func (p *planner) values(params []value.Type) stage.Stage {
	isSequence := p.Object != ""
	s := stage.Stage{
		Name:  "values",
		How:   findings.Stage{Sequence: isSequence, Terminal: p.Terminal},
		Cases: p.Cases,
		Target: difftest.Target{
			CPython: p.usual, Against: difftest.AgainstNothing, IsSearch: true,
			Sequence: isSequence, Params: params, Examples: p.usual.Examples,
		},
	}
	if !isSequence {
		s.Target.Expected = params
	}
	if p.twin != nil {
		s.Name = "values, against the twin"
		s.Compare(stage.AgainstTwin, p.lenient, p.twin)
	}
	return s
}

// wrongTypes has few inputs, since most are refused at once and in the same way.
func (p *planner) wrongTypes(first stage.Stage) stage.Stage {
	s := first.Search("wrong types", p.Cases/10)
	s.Target.Params = generators.WithWrongTypes(first.Target.Params)
	s.Target.OnlyWrongTypes = true
	if p.twin != nil {
		s.Compare(stage.AgainstTwin, p.lenient, p.twin)
	}
	return s
}

func (p *planner) otherVersion(ctx context.Context, first stage.Stage) (stage.Stage, error) {
	config := p.lenientConfig()
	config.Python = p.Against
	config.Watch = nil
	other, err := p.start(ctx, config)
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return stage.Stage{}, fmt.Errorf("--against %s: %s\n"+
			"  name an interpreter, 3.11 or later, that has what is hunted", p.Against, cause)
	}
	s := first.Search("values, against CPython "+other.Version, p.Cases)
	s.Compare(stage.AgainstVersion, p.lenient, other)
	return s, nil
}

func (p *planner) hostileObjects(ctx context.Context, first stage.Stage, params []value.Type) (stage.Stage, error) {
	cases := p.Cases
	if p.Object != "" {
		cases *= 3 // A fault needs the right statement, hook, action and state at once.
	}
	s, err := first.Allocator(ctx, p.start, p.config, p.usual, cases)
	if err != nil {
		return stage.Stage{}, err
	}
	s.Target.Params = generators.WithHostiles(params)
	if p.Terminal {
		s.Target.Params[0] = params[0] // Only bytes can be typed.
	}
	return s, nil
}
