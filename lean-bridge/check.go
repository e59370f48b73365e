package bridge

import (
	"context"
	"fmt"
	"strconv"

	"github.com/leandiff/leandiff/value"
)

// This file runs clauses in a host. The other end is runClause, in lean/LeanDiff/StandIn.lean.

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
	// Otherwise the model with this index always gives Constant, if that has a status, or returns its Argument, from 1.
	Model    int
	Constant value.Result
	Argument int
	// RaisesAlike keeps those two to the inputs on which the model returns.
	RaisesAlike bool
	// TriesAliases leaves it to the models, and then tries each alias of their answers: another Lean value with the
	// same outcome in Python. The check is false if that changes whether the clause holds.
	TriesAliases bool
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

	// heartbeats is Lean's count of the small objects that the case allocated.
	heartbeats int64
}

// Check runs clauses in the first model's side. The request's Feedback asks for their calls, and its Inputs are not
// used.
func (p *Proofs) Check(ctx context.Context, side *Side, cases []Case, request value.Request) ([]Check, error) {
	header := headerClause + strconv.Itoa(request.Mutant)
	batch := newBatch(request, header, p.encodeCases(cases, request.Feedback))
	var spent work
	if request.Charge != nil {
		batch.Used = spent.addCPU
	}
	answers, err := side.run(ctx, batch, askerOfClauses(request, cases))
	if err != nil {
		return nil, err
	}
	outcomes := value.NewOutcomes(len(answers))
	checks := make([]Check, len(answers))
	for i, answer := range answers {
		if err := answer.read(&outcomes[i]); err != nil {
			return nil, err
		}
		checks[i], err = p.decodeCheck(outcomes[i].Last())
		if err != nil {
			return nil, fmt.Errorf("model %s: %w", side.model.Name, err)
		}
		if clause := cases[i].Clause; clause.isPlain && clause.model.Lazy {
			checks[i].Calls = longestCall(checks[i].Calls)
		}
		spent.addCase(answer.Answer, checks[i])
	}
	if request.Charge != nil {
		request.Charge(spent.nominalTime(request.Timeout))
	}
	return checks, nil
}

// encodeCases returns the arguments of runClause for each case.
func (p *Proofs) encodeCases(cases []Case, wantsCalls bool) []string {
	wires := make([]string, len(cases))
	// Neighbouring cases mostly share their stand-in, which is then encoded once.
	var standIn *StandIn
	encodedStandIn := p.encodeStandIn(standIn)
	for i, c := range cases {
		if c.StandIn != standIn {
			standIn = c.StandIn
			encodedStandIn = p.encodeStandIn(standIn)
		}
		wires[i] = value.Call(
			value.NewInt(int64(c.Clause.index)),
			encodedStandIn,
			value.NewBool(wantsCalls),
			value.NewBool(c.IsThorough),
			c.Clause.inputToLean(c.Input),
		).Wire()
	}
	return wires
}

// encodeStandIn returns what the library calls Trial.answers.
func (p *Proofs) encodeStandIn(s *StandIn) value.Value {
	switch {
	case s == nil:
		return value.NewNone()
	case s.TriesAliases:
		return value.NewBool(true)
	case s.Argument > 0:
		return s.encodeConstant(value.NewInt(int64(s.Argument - 1)))
	case s.Constant.Status != value.Skipped:
		return s.encodeConstant(p.Models[s.Model].encodeCallResult(s.Constant))
	}
	var rows []value.Value
	for _, call := range s.Calls {
		m := p.Models[call.Model]
		args := newTuple(m.argumentsToLean(call.Input)...)
		rows = append(rows, newTuple(value.NewInt(int64(call.Model)), args, m.encodeCallResult(call.Result)))
	}
	return newList(rows...)
}

// encodeConstant returns the stand-in that gives one answer on every input: an outcome, or the index of an argument.
func (s *StandIn) encodeConstant(answer value.Value) value.Value {
	return newTuple(value.NewInt(int64(s.Model)), value.NewBool(s.RaisesAlike), answer)
}

// decodeCheck reads what runClause returned: whether the clause holds, whether its hypotheses were met, its calls,
// its assignment and its heartbeats.
func (p *Proofs) decodeCheck(result *value.Result) (Check, error) {
	if result.Status != value.Returned {
		return Check{Status: result.Status}, nil
	}
	fields, err := fieldsOf(result.Value, 5, "the result of a clause")
	if err != nil {
		return Check{}, err
	}
	holds, isMet, calls, assignment := fields[0], fields[1], fields[2], fields[3]
	if holds.Kind() != value.Bool || isMet.Kind() != value.Bool {
		return Check{}, fmt.Errorf("%w: a clause is neither true nor false", errMalformedReply)
	}
	check := Check{Status: value.Returned, IsFalse: !holds.Bool(), IsMet: isMet.Bool()}
	if heartbeats := fields[4]; heartbeats.Kind() == value.Int {
		check.heartbeats, _ = heartbeats.Int64()
	}
	for _, row := range calls.Items() {
		call, err := p.decodeCall(row)
		if err != nil {
			return Check{}, err
		}
		check.Calls = append(check.Calls, call)
	}
	for _, item := range assignment.Items() {
		term, err := decodeText(item, "a term of an assignment")
		if err != nil {
			return Check{}, err
		}
		check.Assignment = append(check.Assignment, term)
	}
	return check, nil
}

// decodeCall reads a model's index, its arguments and its result.
func (p *Proofs) decodeCall(row value.Value) (Call, error) {
	fields, err := fieldsOf(row, 3, "a call")
	if err != nil {
		return Call{}, err
	}
	index, isModel := p.decodeModelIndex(fields[0])
	if !isModel {
		return Call{}, fmt.Errorf("%w: a call names no model", errMalformedReply)
	}
	m := p.Models[index]
	args := fields[1].Items()
	if len(args) > len(m.Params) {
		return Call{}, fmt.Errorf("%w: a call of %s has %d arguments", errMalformedReply, m.Name, len(args))
	}
	input := m.argumentsToPython(args)
	result, err := m.decodeCallResult(input, fields[2])
	if err != nil {
		return Call{}, err
	}
	return Call{Model: index, Input: input, Result: result}, nil
}

// decodeModelIndex returns the number in v, and reports whether it is an index into Models.
func (p *Proofs) decodeModelIndex(v value.Value) (int, bool) {
	if v.Kind() != value.Int {
		return 0, false
	}
	index, ok := v.Int64()
	return int(index), ok && 0 <= index && index < int64(len(p.Models))
}

// decodeCallResult reads the result of a call in a clause: its value, its exception, a list that has its state if
// there is one, and its warnings.
func (m *Model) decodeCallResult(input value.Input, encoded value.Value) (value.Result, error) {
	fields, err := fieldsOf(encoded, 4, "the result of a call")
	if err != nil {
		return value.Result{}, err
	}
	returned, raised, states, warnings := fields[0], fields[1], fields[2], fields[3]
	result, err := decodeResult(returned, raised, warnings)
	if err != nil {
		return value.Result{}, err
	}
	if state := states.Items(); len(state) > 0 {
		result.After = state[0]
	}
	m.resultToPython(input, &result)
	return result, nil
}

// encodeCallResult undoes decodeCallResult. It returns None for a result that the model's types cannot hold, and the
// library then lets the model answer.
func (m *Model) encodeCallResult(result value.Result) value.Value {
	returned := value.NewNone()
	raised := value.NewNone()
	switch {
	case result.Status == value.Raised:
		raised = encodeException(exceptionToLean(result.Exception))
	case !isValue(result.Value) || !m.returns.Contains(result.Value):
		return value.NewNone()
	case m.signature != nil:
		returned = m.signature.ResultToLean(result.Value)
	default:
		returned = result.Value
	}
	states := newList()
	if after := result.After.Items(); m.Stateful && len(after) > 0 {
		state := after[0]
		if !m.Unbounded[0].Contains(state) {
			return value.NewNone()
		}
		if m.signature != nil {
			state = m.signature.ArgumentToLean(0, state)
		}
		states = newList(state)
	}
	var warnings []value.Value
	for _, warning := range result.Warnings {
		warnings = append(warnings, encodeException(warning))
	}
	return newTuple(returned, raised, states, newList(warnings...))
}
