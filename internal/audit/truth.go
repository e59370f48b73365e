package audit

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/generators"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// provenShare is the share of a run's inputs that a proven statement gets, among its clauses. It is
	// true of the model, so only a place where the model is not CPython can make it false.
	provenShare = 5
	// leastCases is how many inputs a clause gets, however many clauses there are.
	leastCases = 2500
	// largestProven is the size in bytes of the largest input for a proven statement, which may take cubic time.
	largestProven = 1500
	sampleSize    = 1000
	// clauseBudget is how long inputs are drawn for a clause that is slow to decide.
	clauseBudget = 30 * time.Second
)

// Sample has the model answer the inputs that statements start from, and that wrong copies are compared on.
func (a *Auditor) Sample(ctx context.Context) (err error) {
	if a.Call == nil {
		return nil
	}
	m := a.model()
	source := generators.New(generators.Config{Params: m.Params, Examples: a.Seeds, Constants: slices.Concat(m.Constants, a.statedConstants()), Seed: a.Options.Seed, Wanted: sampleSize})
	var inputs []value.Input
	for _, n := range []int{len(a.Seeds) + sampleSize/4, sampleSize / 4, sampleSize / 2} {
		inputs = append(inputs, source.Draw(n)...)
	}
	inputs = slices.DeleteFunc(inputs, func(in value.Input) bool { return len(in.Wire()) > largestProven })
	slices.SortFunc(inputs, generators.Compare)
	calls, err := a.answers(ctx, inputs, wrongCopy{})
	a.samples = slices.DeleteFunc(calls, func(call bridge.Call) bool { return !call.Result.Status.Answered() })
	return err
}

func inputsOf(calls []bridge.Call) []value.Input {
	inputs := make([]value.Input, len(calls))
	for i, call := range calls {
		inputs[i] = call.Input
	}
	return inputs
}

// statedConstants returns those of the statements.
func (a *Auditor) statedConstants() (constants []value.Value) {
	for _, s := range a.Statements {
		for _, constant := range s.Constants {
			if !slices.Contains(constants, constant) {
				constants = append(constants, constant)
			}
		}
	}
	return constants
}

// answers returns what a wrong copy, or the model itself, gives for each input.
func (a *Auditor) answers(ctx context.Context, inputs []value.Input, wrong wrongCopy) ([]bridge.Call, error) {
	cases, calls := make([]bridge.Case, len(inputs)), make([]bridge.Call, len(inputs))
	for i, in := range inputs {
		cases[i], calls[i].Input = bridge.Case{Clause: a.Call, Input: in, StandIn: wrong.standIn}, in
	}
	checks, err := a.checkAs(ctx, wrong, cases, value.Request{MaxStops: 3, Variant: value.Variant{Feedback: true}})
	for i, check := range checks {
		if len(check.Calls) == 1 {
			calls[i].Result = check.Calls[0].Result
		}
	}
	return calls, err
}

// Test runs a statement on CPython's answers. Given has inputs to try first, by clause.
func (a *Auditor) Test(ctx context.Context, s *bridge.Statement, isSound bool, given map[int][]value.Input) (*Property, error) {
	p := &Property{Statement: s}
	for i, clause := range s.Clauses {
		run := &Run{Clause: clause}
		if p.Runs = append(p.Runs, run); clause.NotRunnable != "" {
			continue
		}
		efforts := []effort{{a.Options.Cases / provenShare, largestProven}}
		if s.Standing != "proven" || !isSound {
			// Most false statements are false on small inputs, and large ones can take long.
			efforts = []effort{{0, largestProven}, {a.Options.Cases, 0}}
		}
		var found *difftest.Finding
		var err error
		for ; len(efforts) > 0 && found == nil && err == nil; efforts = efforts[1:] {
			found, err = a.search(ctx, s, run, efforts[0], given[i])
		}
		if found != nil && p.Counterexample == nil {
			p.Counterexample = &Counterexample{Clause: i, Input: found.Input, Count: found.Count}
			p.Counterexample.Check, err = a.On(ctx, clause, found.Input)
			p.Counterexample.IsFalse = true
		}
		if err != nil {
			return nil, err
		}
	}
	return p, nil
}

// runsAboutOthers finds inputs for the statements about the other models.
func (a *Auditor) runsAboutOthers(ctx context.Context) (runs []*Run, err error) {
	for _, s := range a.Others {
		for _, clause := range s.Clauses {
			if clause.NotRunnable == "" && err == nil {
				runs = append(runs, &Run{Clause: clause})
				_, err = a.search(ctx, s, runs[len(runs)-1], effort{0, largestProven}, nil)
			}
		}
	}
	return runs, err
}

// effort is how many inputs a statement gets, and the size in bytes of the largest, or 0 for any.
type effort struct{ cases, largest int }

// search runs a clause afresh, and returns the smallest input on which it is false, if there is one.
func (a *Auditor) search(ctx context.Context, s *bridge.Statement, run *Run, effort effort, given []value.Input) (*difftest.Finding, error) {
	*run = Run{Clause: run.Clause, calls: map[uint64]bool{}}
	options := a.Options
	options.Cases, options.Budget = max(effort.cases/len(s.Clauses), leastCases), clauseBudget
	blanks, examples := a.blanks(run.Clause), slices.Clone(given)
	for i, sample := range a.samples {
		ways := run.Reaching(sample.Input)
		examples = append(examples, filled(ways[:min(len(ways), 2)], blanks, i, 1)...)
	}
	report, err := difftest.Run(ctx, difftest.Target{
		CPython: clauseSide{a, run, effort.largest}, Against: difftest.AgainstStatement, IsSearch: true, Params: run.Params,
		Examples: examples[:min(len(examples), len(given)+options.Cases/3)], Constants: slices.Concat(s.Constants, a.model().Constants),
	}, options)
	// Batches end in any order.
	for _, inputs := range [][]value.Input{run.met, run.unmet} {
		slices.SortFunc(inputs, func(a, b value.Input) int {
			return cmp.Or(len(a.Wire())-len(b.Wire()), strings.Compare(a.Wire(), b.Wire()))
		})
	}
	if err = cmp.Or(err, ctx.Err()); err != nil || len(report.Findings) == 0 {
		return nil, err
	}
	return &report.Findings[0], nil
}

// On runs a clause on one input, with CPython's answers. An input that does not fit it is Outside.
func (a *Auditor) On(ctx context.Context, clause *bridge.Clause, in value.Input) (bridge.Check, error) {
	if clause.NotRunnable != "" || !value.Accepts(clause.Params, in.Args()) {
		return bridge.Check{Status: value.Outside}, nil
	}
	checks, err := a.onCPython(ctx, clause, value.Request{Inputs: []value.Input{in}, Timeout: 10 * a.Options.Timeout})
	if err != nil {
		return bridge.Check{}, err
	}
	return checks[0], nil
}

// blanks returns inputs of a clause whose values can fill the slots that are left open.
func (a *Auditor) blanks(clause *bridge.Clause) []value.Input {
	const count = 64
	return generators.New(generators.Config{Params: clause.Params, Seed: a.Options.Seed, Wanted: count}).Draw(count)
}

// filled returns inputs that complete each way with the values of blanks, in up to `each` ways, starting at a blank.
func filled(ways [][]value.Value, blanks []value.Input, start, each int) (inputs []value.Input) {
	for _, way := range ways {
		if !slices.Contains(way, value.Value{}) {
			inputs = append(inputs, value.Call(way...))
			continue
		}
		for i := range min(each, len(blanks)) {
			args := blanks[(start+i*max(len(blanks)/each, 1))%len(blanks)].Args()
			for slot, v := range way {
				args[slot] = cmp.Or(v, args[slot])
			}
			inputs = append(inputs, value.Call(args...))
		}
	}
	return inputs
}

// Supplied returns, by clause, the inputs that have a user's values: some in the order of the variables, and some by name.
func (a *Auditor) Supplied(s *bridge.Statement, inOrder []value.Value, byName map[string]value.Value) (map[int][]value.Input, error) {
	given := map[int][]value.Input{}
	for name := range byName {
		if !slices.ContainsFunc(s.Clauses, func(c *bridge.Clause) bool {
			return c.NotRunnable != "" || slices.Contains(c.Slots, name) || slices.Contains(c.Variables, name)
		}) {
			return nil, fmt.Errorf("the statement has no variable %s", name)
		}
	}
	for i, clause := range s.Clauses {
		way := make([]value.Value, len(clause.Params))
		drawn := slices.DeleteFunc(slices.Clone(clause.Variables), func(name string) bool { return !slices.Contains(clause.Slots, name) })
		for slot, name := range clause.Slots[:len(way)] {
			if at := slices.Index(drawn, name); at >= 0 && at < len(inOrder) {
				way[slot] = inOrder[at]
			}
			if way[slot] = cmp.Or(byName[name], way[slot]); way[slot] != (value.Value{}) && !clause.Params[slot].Contains(way[slot]) {
				return nil, fmt.Errorf("%s must be %s, within the model's domain", name, clause.Params[slot])
			}
		}
		given[i] = filled([][]value.Value{way}, a.blanks(clause), 0, 64)
	}
	return given, nil
}
