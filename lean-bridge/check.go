package bridge

import (
	"context"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// Call is one call that a statement makes, and its answer.
type Call struct {
	// Model is an index into Proofs.Models.
	Model  int
	Input  value.Input
	Result value.Result
}

// StandIn says what answers in the place of the models. The zero StandIn leaves it to them.
type StandIn struct {
	// Calls are answered as they say, where a model's type can hold the answer.
	Calls []Call
	// Otherwise the first model always gives Constant, if that has a status, or returns its Argument, from 1.
	Constant value.Result
	Argument int
	// RaisesAlike keeps those two to the inputs on which the model returns.
	RaisesAlike bool
}

// Case is one run of a clause.
type Case struct {
	Clause  *Clause
	Input   value.Input
	StandIn *StandIn
	// IsThorough has all of a range tried, where a part of it would do.
	IsThorough bool
}

// Check is what came of a Case.
type Check struct {
	// Status is Returned if the clause was decided, and Outside if it made a call outside a domain.
	Status value.Status
	// IsFalse is set if it is false, and IsMet if its hypotheses were met.
	IsFalse, IsMet bool
	Calls          []Call
	// Assignment has a Lean term for each of the clause's Variables, where it is false.
	Assignment []string
}

// Check runs clauses in the first model's side. The request's Feedback asks for their calls, and its Inputs are not used.
func (p *Proofs) Check(ctx context.Context, side *Side, cases []Case, request value.Request) ([]Check, error) {
	batch := process.Batch{Header: fmt.Sprint("s", request.Mutant), Timeout: request.Timeout, Alone: request.Alone, MaxStops: request.MaxStops}
	var last *StandIn
	answers := value.NewNone()
	for _, c := range cases {
		if c.StandIn != last {
			last, answers = c.StandIn, p.answersOf(c.StandIn)
		}
		batch.Cases = append(batch.Cases, value.Call(value.NewInt(int64(c.Clause.index)), answers, value.NewBool(request.Feedback), value.NewBool(c.IsThorough), c.Clause.toLean(c.Input)).Wire())
	}
	replies, err := side.pool.Run(ctx, batch)
	checks, outcomes := make([]Check, len(replies)), value.NewOutcomes(len(replies))
	for i := 0; err == nil && i < len(replies); i++ {
		if replies[i].Exit != nil {
			*outcomes[i].Last() = resultOfExit(*replies[i].Exit)
		} else if replies[i].Reply != "" {
			err = outcomes[i].UnmarshalWire(replies[i].Reply)
		}
		checks[i] = p.checkOf(outcomes[i].Last())
	}
	return checks, err
}

func (p *Proofs) checkOf(result *value.Result) Check {
	if result.Status != value.Returned {
		return Check{Status: result.Status}
	}
	fields := result.Value.Items()
	check := Check{Status: value.Returned, IsFalse: !fields[0].Bool(), IsMet: fields[1].Bool()}
	for _, row := range fields[2].Items() {
		parts := row.Items()
		index, _ := parts[0].Int64()
		call := Call{Model: int(index), Input: p.Models[index].pythonArguments(parts[1].Items())}
		call.Result = p.Models[index].resultOf(call.Input, parts[2].Items())
		check.Calls = append(check.Calls, call)
	}
	for _, term := range fields[3].Items() {
		check.Assignment = append(check.Assignment, term.Text())
	}
	return check
}

func (c *Clause) toLean(in value.Input) value.Value {
	if c.index == 0 {
		return value.NewContainer(value.Tuple, c.model.leanArguments(in)...)
	}
	if c.model.signature == nil {
		return in.Steps[0].Args
	}
	args := in.Args()
	for slot, like := range c.like {
		if like >= 0 && args[slot] != omitted {
			args[slot] = c.model.signature.ArgumentToLean(like, args[slot])
		}
	}
	return value.NewContainer(value.Tuple, args...)
}

func (m *Model) leanArguments(in value.Input) []value.Value {
	args := m.toLean(in).Args()
	return append(args, slices.Repeat([]value.Value{omitted}, len(m.Params)-len(args))...)
}

func (m *Model) pythonArguments(args []value.Value) value.Input {
	for len(args) > 0 && args[len(args)-1] == omitted {
		args = args[:len(args)-1]
	}
	for i := 0; m.signature != nil && i < len(args); i++ {
		if args[i] != omitted {
			args[i] = m.signature.ArgumentToPython(i, args[i])
		}
	}
	return value.Call(args...)
}

// resultOf reads an outcome as the library sends it inside a value: its value, its error, its state in a list, and its warnings.
func (m *Model) resultOf(in value.Input, fields []value.Value) value.Result {
	result := readResult(fields[0], fields[1], fields[3])
	if state := fields[2].Items(); len(state) > 0 {
		result.After = state[0]
	}
	m.translate(in, &result)
	return result
}

func readResult(returned, raised, warnings value.Value) value.Result {
	exception := func(pair value.Value) value.Exception {
		return value.Exception{Class: pair.Items()[0].Text(), Message: pair.Items()[1]}
	}
	result := value.Result{Status: value.Returned, Value: returned}
	if raised.Kind() != value.None {
		result = value.Result{Status: value.Raised, Exception: exception(raised)}
	}
	for _, warning := range warnings.Items() {
		result.Warnings = append(result.Warnings, exception(warning))
	}
	return result
}

// outcomeOf undoes resultOf. It returns None for a result that the model's types cannot hold.
func (m *Model) outcomeOf(result value.Result) value.Value {
	pair := func(e value.Exception) value.Value {
		return value.NewContainer(value.Tuple, value.NewText(value.Str, e.Class), e.Message)
	}
	returned, raised := value.NewNone(), value.NewNone()
	switch {
	case result.Status == value.Raised:
		raised = pair(result.Exception)
	case !m.returns.Contains(result.Value):
		return value.NewNone()
	case m.signature != nil:
		returned = m.signature.ResultToLean(result.Value)
	default:
		returned = result.Value
	}
	var state, warnings []value.Value
	if after := result.After.Items(); m.Stateful && len(after) > 0 {
		if state = after[:1]; !m.Unbounded[0].Contains(after[0]) {
			return value.NewNone()
		} else if m.signature != nil {
			state[0] = m.signature.ArgumentToLean(0, after[0])
		}
	}
	for _, warning := range result.Warnings {
		warnings = append(warnings, pair(warning))
	}
	return value.NewContainer(value.Tuple, returned, raised, value.NewContainer(value.List, state...), value.NewContainer(value.List, warnings...))
}

// answersOf returns the library's Trial.answers.
func (p *Proofs) answersOf(s *StandIn) value.Value {
	switch {
	case s == nil:
		return value.NewNone()
	case s.Argument > 0:
		return value.NewContainer(value.Tuple, value.NewBool(s.RaisesAlike), value.NewInt(int64(s.Argument-1)))
	case s.Constant.Status != value.Skipped:
		return value.NewContainer(value.Tuple, value.NewBool(s.RaisesAlike), p.Models[0].outcomeOf(s.Constant))
	}
	var rows []value.Value
	for _, call := range s.Calls {
		m := p.Models[call.Model]
		rows = append(rows, value.NewContainer(value.Tuple,
			value.NewInt(int64(call.Model)), value.NewContainer(value.Tuple, m.leanArguments(call.Input)...), m.outcomeOf(call.Result)))
	}
	return value.NewContainer(value.List, rows...)
}
