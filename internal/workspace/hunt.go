package workspace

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
	"github.com/leandiff/leandiff/internal/toolchain"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// HuntRequest says what `hunt` looks at. It has a Name or an Object.
type HuntRequest struct {
	RunRequest
	Name, Call string
	Examples   []string
	// Object is an expression for the object of call sequences.
	Object string
	// Against is a second interpreter, or empty.
	Against  string
	Terminal bool
	// Budget is how long inputs are drawn for, in all.
	Budget time.Duration
}

// Hunt looks for faults in a callable or an object, with no model.
func (w *Workspace) Hunt(ctx context.Context, request HuntRequest) (*RunResult, error) {
	return w.session(ctx, request.RunRequest, "", func(r *runner, tell func(*TargetResult, error)) {
		t := r.newTrial(newTargetResult(nil))
		tell(t.result, t.hunt(ctx, request))
	})
}

func (t *trial) hunt(ctx context.Context, request HuntRequest) error {
	defer t.close()
	t.result.Name, t.result.Role = cmp.Or(request.Name, request.Object), "hunt"
	t.result.Options = ModelOptions{Call: request.Call, Examples: request.Examples, Terminal: request.Terminal}
	return (&hunt{trial: t, HuntRequest: request}).pursue(ctx)
}

// hunt is the state of one call of Hunt.
type hunt struct {
	*trial
	HuntRequest
	// base is how its interpreters are started.
	base oracle.Config
}

func (h *hunt) pursue(ctx context.Context) error {
	h.base = oracle.Config{Callable: cmp.Or(h.Call, h.Name), Examples: h.Examples, Hunt: true, Terminal: h.Terminal}
	if h.Object != "" {
		h.base.Callable, h.base.Sequence = "lambda: (\n"+h.Object+"\n)", true
	}
	usual, err := h.python(ctx, h.base)
	if fault, ok := errors.AsType[*oracle.ExpressionError](err); ok {
		return h.explain(fault)
	} else if err != nil {
		return err
	}
	h.result.Python = Interpreter{usual.Version, usual.Build}
	h.details.Call, h.details.Modules, h.details.Python = h.Call, usual.Modules, usual.Build
	if err := h.plan(ctx, usual); err != nil {
		return err
	}
	for i := range h.stages {
		h.stages[i].budget = h.Budget / time.Duration(len(h.stages))
	}
	_, err = h.run(ctx)
	if arity, ok := errors.AsType[*difftest.ArityError](err); ok {
		return fmt.Errorf("%s refuses the number of arguments that its examples have: %w\n  give --example ARGS with its positional arguments, self first", h.Name, arity)
	} else if err != nil {
		return err
	}
	if counts := h.result.Counts; counts.Distinct == 0 && len(h.found) == 0 && ctx.Err() == nil {
		h.result.Problems = append(h.result.Problems, difftest.Problem{
			Procedure: "too-few-inputs", Subject: h.result.Name, Remedy: "give examples on which it returns soon, and keeps to itself",
			Witness: fmt.Sprintf("no input was answered: %d were refused, and %d ended in a limit", counts.Refused, counts.Limited),
		})
	}
	return h.finish(ctx)
}

func (h *hunt) explain(fault *oracle.ExpressionError) error {
	switch {
	case fault.Example >= 0:
		return fmt.Errorf("--example %q: %w\n  write the arguments as Python would have them between a call's parentheses", h.Examples[fault.Example], fault)
	case h.Object != "":
		return fmt.Errorf("--object %q: %w\n  write a Python expression that makes the object, such as \"io.StringIO()\"", h.Object, fault)
	case h.Call != "":
		return fmt.Errorf("--call %q: %w\n  write a Python expression for a function, such as \"lambda a, b: a + b\"", h.Call, fault)
	}
	return fmt.Errorf("unknown callable %s: %w\n  give a dotted name such as math.isqrt, or say how it is called with --call", h.Name, fault)
}

// lenient starts an interpreter whose values can be compared with a twin's, or another version's.
func (h *hunt) lenient(ctx context.Context, python string, asTwin bool) (*oracle.Oracle, error) {
	config := h.base
	config.Python, config.Lenient, config.Twin = python, true, asTwin
	return h.python(ctx, config)
}

// twin returns nil if there is none.
func (h *hunt) twin(ctx context.Context) (*oracle.Oracle, error) {
	twin, err := h.lenient(ctx, "", true)
	if _, isMissing := errors.AsType[*oracle.ExpressionError](err); isMissing || err == nil && !twin.HasTwin {
		return nil, nil
	}
	return twin, err
}

func (h *hunt) plan(ctx context.Context, usual *oracle.Oracle) error {
	twin, err := h.twin(ctx)
	if err != nil {
		return err
	}
	first := stage{name: "values", cases: h.request.Cases, how: findings.Stage{Sequence: h.Object != "", Terminal: h.Terminal}}
	first.target = difftest.Target{CPython: usual, Against: difftest.AgainstNothing, IsSearch: true, Sequence: h.Object != "", Examples: usual.Examples}
	// all has every parameter, and the first stage's only those that twins should agree on.
	var all []value.Type
	if h.Object != "" {
		all, first.target.Params, err = h.sequenceTypes(ctx, usual, twin)
	} else {
		all, err = h.callTypes(usual.Examples)
		first.target.Params, first.target.Expected = all, all
	}
	if err != nil {
		return err
	}
	h.draw = drawOf(h.request, h.Call, h.Examples, usual.Build)
	if first.target.Corpus, err = h.store.Corpus(ctx, h.result.Target, h.draw); err != nil {
		return err
	}
	h.stages = []stage{first}
	if err := h.planComparisons(ctx, twin); err != nil {
		return err
	}
	hostile := generators.WithHostiles(all)
	if h.Terminal {
		hostile[0] = all[0]
	}
	cases := h.request.Cases
	if h.Object != "" {
		cases *= 3 // A fault needs the right statement, hook, action and state at once.
	}
	if err := h.addAllocatorStage(ctx, usual, h.base, hostile, cases); err != nil {
		return err
	}
	if h.FailAllocations {
		return h.addFailingStage(ctx, h.base, all, nil, false)
	}
	return nil
}

func (h *hunt) callTypes(examples []value.Input) ([]value.Type, error) {
	params := generators.TypesOf(examples)
	if h.Terminal && (len(params) == 0 || params[0].Kind != value.Bytes) {
		return nil, errors.New("with --terminal, the first argument of each example is what is typed\n  make it bytes, as in --example \"b'yes\\n', 'Sure? '\"")
	}
	return params, nil
}

// planComparisons gives the first stage its twin, and plans those for wrong types and another interpreter.
func (h *hunt) planComparisons(ctx context.Context, twin *oracle.Oracle) (err error) {
	var own *oracle.Oracle
	if twin != nil || h.Against != "" {
		if own, err = h.lenient(ctx, "", false); err != nil {
			return err
		}
	}
	withTwin := func(s *stage) {
		if twin != nil {
			s.how.Against, s.target.Against, s.target.Model, s.target.CPython = "twin", difftest.AgainstTwin, twin, own
		}
	}
	if withTwin(&h.stages[0]); twin != nil {
		h.stages[0].name = "values, against the twin"
	}
	if params := h.stages[0].target.Params; h.Object == "" && !h.Terminal && len(params) > 0 {
		h.add("wrong types", h.request.Cases/10, func(s *stage) {
			withTwin(s)
			s.target.Params, s.target.OnlyWrongTypes = generators.WithWrongTypes(params), true
		})
	}
	if h.Against == "" {
		return nil
	}
	path, err := toolchain.Python(h.cache, h.Against)
	var other *oracle.Oracle
	if err == nil {
		other, err = h.lenient(ctx, path, false)
	}
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return fmt.Errorf("--against %s: %s\n  name an interpreter, 3.11 or later, that has what is hunted", h.Against, cause)
	}
	h.add("values, against CPython "+other.Version, h.request.Cases, func(s *stage) {
		s.how.Against, s.target.Against, s.target.Model, s.target.CPython = "version", difftest.AgainstVersion, other, own
	})
	return nil
}
