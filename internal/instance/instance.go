// Package instance keeps the instances in inputs valid, as they are drawn and shrunk.
//
// A structure that stands for a class has values that Python cannot make: a Fraction is never 2/4, and a date is never
// in month 13. Neither side may be blamed for what it does with one. So the class has its say before the sides do. The
// service in worker/instances.py makes each instance from its fields and reads it back, which turns 2/4 into 1/2. While
// inputs are drawn, it also repairs those that the class refuses.
package instance

import (
	"context"
	"fmt"
	"time"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// Side is CPython, running the service protocol.RemakeInstances.
type Side interface {
	Answer(ctx context.Context, request value.Request) ([]value.Outcome, error)
}

// Maker asks classes what they make of fields. A nil Maker is that of inputs with no instances, and changes none.
type Maker struct {
	Side Side
	// Timeout is how long the instances of one input may take.
	Timeout time.Duration
	// variety is added to by each of its Sources.
	variety variety
}

// stopsPerBatch is how many inputs may crash or time out a class before the rest of their batch is given up.
const stopsPerBatch = 3

// mode says what is done about fields that a class refuses.
type mode struct{ repairs, explains bool }

// remade is what came of one input.
type remade struct {
	// input has no step if an instance was refused. Then reason says why, if the mode explains.
	input  value.Input
	reason string
}

func (r remade) isRefused() bool { return r.input.Steps == nil }

func (m *Maker) remake(ctx context.Context, inputs []value.Input, how mode) ([]remade, error) {
	if len(inputs) == 0 {
		return nil, nil
	}
	// A repair depends on those before it, so repairs have a worker to themselves.
	request := value.Request{Timeout: m.Timeout, MaxStops: stopsPerBatch}
	if how.repairs {
		request.Lane = 1
	}
	repairs, explains := value.NewBool(how.repairs), value.NewBool(how.explains)
	for _, in := range inputs {
		request.Inputs = append(request.Inputs, value.Call(value.NewText(value.Bytes, in.Wire()), repairs, explains))
	}
	outcomes, err := m.Side.Answer(ctx, request)
	if err != nil {
		return nil, err
	}
	if len(outcomes) != len(inputs) {
		return nil, fmt.Errorf("CPython made %d inputs of %d", len(outcomes), len(inputs))
	}
	all := make([]remade, len(inputs))
	for i, outcome := range outcomes {
		all[i] = readRemade(inputs[i], outcome.Last())
	}
	return all, nil
}

func readRemade(in value.Input, result *value.Result) remade {
	switch {
	case result.Status != value.Returned:
		return remade{reason: "making it: CPython " + result.String()}
	case result.Value.Kind() != value.Bytes:
		return remade{reason: result.Value.Text()}
	case result.Value.Text() == in.Wire():
		return remade{input: in}
	}
	args, _, err := value.Cut(result.Value.Text())
	if err != nil {
		return remade{reason: "what it reads back as is nested too deep"}
	}
	return remade{input: value.Call(args.Items()...)}
}

// AreValid reports of each input whether Python can make it just as it is.
func (m *Maker) AreValid(ctx context.Context, inputs []value.Input) ([]bool, error) {
	areValid := make([]bool, len(inputs))
	if m == nil {
		for i := range areValid {
			areValid[i] = true
		}
		return areValid, nil
	}
	all, err := m.remake(ctx, inputs, mode{})
	for i, made := range all {
		areValid[i] = made.input.Wire() == inputs[i].Wire()
	}
	return areValid, err
}

// Repair returns valid inputs in the place of some. It leaves out those of which it can make none that params accept.
func (m *Maker) Repair(ctx context.Context, params []value.Type, inputs []value.Input) ([]value.Input, error) {
	if m == nil {
		return inputs, nil
	}
	all, err := m.remake(ctx, inputs, mode{repairs: true})
	var repaired []value.Input
	seen := map[string]bool{}
	for _, made := range all {
		if made.fits(params) && !seen[made.input.Wire()] {
			seen[made.input.Wire()] = true
			repaired = append(repaired, made.input)
		}
	}
	return repaired, err
}

// fits reports whether an input was made, and its fields have read back as values of their types.
func (r remade) fits(params []value.Type) bool {
	return !r.isRefused() && value.Accepts(params, r.input.Args())
}

// WhyNone says why no valid input can be made of any of some, by the first. It is empty if one can.
func (m *Maker) WhyNone(ctx context.Context, params []value.Type, inputs []value.Input) (string, error) {
	all, err := m.remake(ctx, inputs, mode{repairs: true})
	if err != nil || len(inputs) == 0 {
		return "", err
	}
	for _, made := range all {
		if made.fits(params) {
			return "", nil
		}
	}
	return m.WhyInvalid(ctx, inputs[0])
}

// WhyInvalid says why Python cannot make an input just as it is. It is empty if it can.
func (m *Maker) WhyInvalid(ctx context.Context, in value.Input) (string, error) {
	all, err := m.remake(ctx, []value.Input{in}, mode{explains: true})
	switch {
	case err != nil:
		return "", err
	case all[0].isRefused():
		return "for " + shown(in) + ", " + all[0].reason, nil
	case all[0].input.Wire() != in.Wire():
		return shown(in) + " reads back as " + shown(all[0].input), nil
	}
	return "", nil
}

func shown(in value.Input) string {
	if args := in.Args(); len(args) == 1 {
		return args[0].String()
	}
	return in.Steps[0].Args.String()
}

// Shrink is generators.Shrink among valid inputs: fails is given what the classes make of each candidate.
//
// The shrinker may go on from 2/4 where it was 1/2 that failed, and then never tries 1/1 as a simpler 1/2. So it
// starts again from the input that really failed, until that is where it ends.
func (m *Maker) Shrink(ctx context.Context, params []value.Type, in value.Input, fails generators.Fails) error {
	if m == nil {
		_, err := generators.Shrink(ctx, params, in, fails)
		return err
	}
	s := shrinking{maker: m, params: params, fails: fails, smallest: in}
	for {
		end, err := generators.Shrink(ctx, params, s.smallest, func(candidates []value.Input) ([]bool, error) {
			return s.try(ctx, candidates)
		})
		if err != nil || s.isOver || end.Wire() == s.smallest.Wire() {
			return err
		}
	}
}

// shrinking is the state of one call of Shrink.
type shrinking struct {
	maker  *Maker
	params []value.Type
	fails  generators.Fails
	// smallest is the last input that failed. isOver is set once fails has ended the shrinking.
	smallest value.Input
	isOver   bool
}

// try is a generators.Fails. A candidate does not fail unless a valid input is made of it that is simpler than the
// smallest so far: timedelta(seconds=-1) is simple, and reads back with 86399 seconds.
func (s *shrinking) try(ctx context.Context, candidates []value.Input) ([]bool, error) {
	all, err := s.maker.remake(ctx, candidates, mode{})
	if err != nil {
		return nil, err
	}
	var offered []value.Input
	// places has the index in candidates of each input that is offered.
	var places []int
	for i, made := range all {
		if made.fits(s.params) && generators.Compare(made.input, s.smallest) < 0 {
			offered = append(offered, made.input)
			places = append(places, i)
		}
	}
	failed := make([]bool, len(candidates))
	if len(offered) == 0 {
		return failed, nil
	}
	answers, err := s.fails(offered)
	if len(answers) == 0 {
		s.isOver = true
		return nil, err
	}
	for n, hasFailed := range answers {
		if hasFailed {
			s.smallest = offered[n]
			failed[places[n]] = true
			break
		}
	}
	return failed[:places[len(answers)-1]+1], err
}
