package object

import (
	"context"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/shown"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// sequenceClass is that of the value which is drawn for a state. What is observed of it is the maker's callable, the
// maker's place among the makers, the tuple of its arguments, and the list of the statements that follow.
// Counterexamples store such values, so the form stays as it is.
const sequenceClass = "<sequence>"

// sequenceType returns the type of those values.
func (o *Object) sequenceType() value.Type {
	var statements []value.Type
	for _, m := range o.methods {
		statements = append(statements, m.Statements()...)
	}
	calls := value.SequenceType(statements)
	calls.MinLen = 0
	only := func(v value.Value) value.Type { return value.Type{Kind: v.Kind(), Only: v} }
	var ways []value.Type
	for i, m := range o.makers {
		args := value.Type{Kind: value.Tuple, Fixed: true, Parts: slices.Clone(m.params)}
		for j := range args.Parts {
			args.Parts[j].Optional = false
		}
		place := value.NewInt(int64(i))
		ways = append(ways, value.ObjectType(sequenceClass, only(m.callable()), only(place), args, calls))
	}
	if len(ways) == 1 {
		return ways[0]
	}
	return value.Type{Parts: ways}
}

// callable returns what a maker calls. Its convention, if it has one, follows after a value.Hole.
func (m *member) callable() value.Value {
	text := m.model.Callable
	if m.model.Call != "" {
		text = "(" + strings.TrimSpace(m.model.Call) + ")"
	}
	if convention := m.model.Plan.Convention(); convention != "" {
		text += value.Hole + string(convention)
	}
	return value.NewText(value.Str, text)
}

// Params returns the types that a clause's variables are drawn from: a sequence for each state.
func (o *Object) Params(clause *bridge.Clause) []value.Type {
	if o == nil {
		return clause.Params
	}
	params := slices.Clone(clause.Params)
	for _, slot := range clause.States {
		params[slot] = o.sequenceType()
	}
	return params
}

// Text returns the Python of a value that was drawn for a state, or "" for any other value.
func Text(v value.Value) string {
	if v.Class() != sequenceClass {
		return ""
	}
	fields := v.Items()[0].Items()
	callable, convention, _ := strings.Cut(fields[0].Text(), value.Hole)
	making := "obj = " + shown.Call(callable, "", parameter.Convention(convention), fields[2].Items())
	return strings.Join(append([]string{making}, lists.Map(fields[3].Items(), value.Value.String)...), "; ")
}

// walkOf returns the steps of a drawn sequence.
func (o *Object) walkOf(sequence value.Value) walk {
	fields := sequence.Items()[0].Items()
	place, _ := fields[1].Int64()
	return o.walkFrom(o.makers[place], fields[2].Items(), fields[3].Items())
}

func (o *Object) walkFrom(maker *member, args, statements []value.Value) walk {
	steps := []step{{member: maker, args: args}}
	for _, statement := range statements {
		text, _ := statement.Code()
		if method := o.byStatement[text]; method != nil {
			steps = append(steps, step{member: method, args: method.Arguments(statement)})
		}
	}
	return walk{steps: steps}
}

// drawnAs returns the value that stands for a path's state.
func (o *Object) drawnAs(p *Path) value.Value {
	calls := p.calls()
	maker := o.members[calls[0].Model]
	args := o.sequenceOf(calls).Input.Args()
	place := value.NewInt(int64(slices.Index(o.makers, maker)))
	fields := value.NewContainer(value.Tuple, maker.callable(), place, calls[0].Input.Steps[0].Args, args[len(args)-1])
	return value.NewObject(sequenceClass, fields)
}

// pathsOf returns, for each case, the paths of the sequences that were drawn for its states.
func (o *Object) pathsOf(ctx context.Context, cases []bridge.Case) ([][]*Path, error) {
	var walks []walk
	for _, c := range cases {
		for _, slot := range c.Clause.States {
			walks = append(walks, o.walkOf(c.Input.Args()[slot]))
		}
	}
	paths, err := o.follow(ctx, o.answer, walks)
	if err != nil {
		return nil, err
	}
	byCase := make([][]*Path, len(cases))
	for i, c := range cases {
		byCase[i] = paths[:len(c.Clause.States)]
		paths = paths[len(c.Clause.States):]
	}
	return byCase, nil
}

// withStates returns a case with the states that its paths end in. It reports whether each ends in one.
func withStates(c bridge.Case, paths []*Path) (bridge.Case, bool) {
	args := c.Input.Args()
	for i, slot := range c.Clause.States {
		if !isValue(paths[i].state) {
			return c, false
		}
		args[slot] = paths[i].state
	}
	c.Input = value.Call(args...)
	return c, true
}

// OnSequences returns the runner of cases whose inputs have the types that Params gives. It is safe for concurrent use.
func (o *Object) OnSequences() checker.Runner {
	return onSequences{Runner: o.checker.Runner, object: o}
}

type onSequences struct {
	checker.Runner
	object *Object
}

// unmet is the check of a case that speaks of no state that is reached. That a state is reached is a hypothesis of
// every statement, so the drawing steers towards the cases that meet it.
var unmet = bridge.Check{Status: value.Returned}

func (r onSequences) Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	paths, err := r.object.pathsOf(ctx, cases)
	if err != nil {
		return nil, err
	}
	checks := make([]bridge.Check, len(cases))
	var run []bridge.Case
	var places []int
	for i, c := range cases {
		checks[i] = unmet
		if onStates, isReached := withStates(c, paths[i]); isReached {
			run = append(run, onStates)
			places = append(places, i)
		}
	}
	ran, err := r.object.checker.Check(ctx, run, request)
	for j, check := range ran {
		checks[places[j]] = check
	}
	return checks, err
}

// OnStates returns some inputs of a clause with states in the place of their sequences, and learns their paths.
// It leaves out the large ones, since a short sequence can reach a state on which every case is slow.
func (o *Object) OnStates(ctx context.Context, clause *bridge.Clause, inputs []value.Input) ([]value.Input, error) {
	cases := checker.CasesOf(clause, inputs, nil)
	paths, err := o.pathsOf(ctx, cases)
	if err != nil {
		return nil, err
	}
	var converted []value.Input
	seen := map[string]bool{}
	for i, c := range cases {
		onStates, isReached := withStates(c, paths[i])
		if !isReached || seen[onStates.Input.Wire()] || len(onStates.Input.Wire()) > largestSample {
			continue
		}
		seen[onStates.Input.Wire()] = true
		converted = append(converted, onStates.Input)
		for _, path := range paths[i] {
			o.learn(path.calls())
		}
	}
	return converted, nil
}

// Seeding returns values of a clause's variables with which it may make the calls of the members' samples. The members
// take turns, since a caller may use only the first.
func (o *Object) Seeding(clause *bridge.Clause) (partials []checker.Partial) {
	const perSample = 2
	params := o.Params(clause)
	for _, sample := range o.Samples() {
		ways := o.For(sample.Model).Runner.Reaching(clause, sample.Input)
		for _, partial := range lists.First(ways, perSample) {
			if o.putSequences(partial, clause, params) {
				partials = append(partials, partial)
			}
		}
	}
	return partials
}

// putSequences replaces each state that is assigned by a sequence that reaches it, and reports whether it could.
func (o *Object) putSequences(partial checker.Partial, clause *bridge.Clause, params []value.Type) bool {
	for _, slot := range clause.States {
		if !isValue(partial[slot]) {
			continue
		}
		path := o.pathTo(partial[slot])
		if path == nil {
			return false
		}
		partial[slot] = o.drawnAs(path)
		if !params[slot].Contains(partial[slot]) {
			return false
		}
	}
	return true
}
