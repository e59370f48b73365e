// Package fakeproofs has models and statements that are written in Go, for tests of audits that need no Lean.
//
// A clause is a function that says whether it holds, and that calls the model through its Env:
//
//	nonneg := fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool { return 0 <= e.Int(e.Var(0)) }}
//	lean := fakeproofs.New([]fakeproofs.Model{abs}, fakeproofs.Proven("nonneg", nonneg))
//	auditor := &audit.Auditor{Proofs: lean.Proofs, Runner: lean, ...}
//
// As in Lean, the calls are recorded, and a stand-in or a mutant may answer them.
package fakeproofs

import (
	"context"
	"slices"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Function answers the arguments of a call.
type Function func(args []value.Value) value.Result

// Model is a model that keeps no state.
type Model struct {
	// Name is also that of its callable.
	Name   string
	Params []value.Type
	// Returns holds the values that can be given in the place of its own. The zero Type holds all.
	Returns value.Type
	// CanRaise is set if an exception can be given too.
	CanRaise bool
	Answer   Function
	// Mutants are numbered from 1, and each is at the line of its number.
	Mutants []Function
}

// Statement is a property.
type Statement struct {
	Name string
	// Standing is "proven", "refuted" or "open".
	Standing string
	Clauses  []Clause
	// Constants are the numbers and texts that it mentions.
	Constants []value.Value
	// IsAboutOthers is set if it does not call the first model.
	IsAboutOthers bool
}

// Proven returns a proven statement.
func Proven(name string, clauses ...Clause) Statement {
	return Statement{Name: name, Standing: "proven", Clauses: clauses}
}

// Clause is a conjunct of a statement. Its variables are named a, b, c and so on, and have the types of the first
// model's parameters.
type Clause struct {
	Text string
	// Given is its hypothesis, if it has one, and Holds is its conclusion.
	Given, Holds func(*Env) bool
	// Reaching returns the values of its variables with which it calls the first model on some arguments.
	// If it is nil, they are those arguments.
	Reaching func(args []value.Value) [][]value.Value
	// Computes is set if it also calls the model in a way that Reaching does not find.
	Computes bool
	// Restates and NotRunnable are as in bridge.Clause.
	Restates    bool
	NotRunnable string
}

// Lean stands for the compiled statements about a model. It is an checker.Runner, and is safe for concurrent use if
// the functions that it was given are.
type Lean struct {
	Proofs *bridge.Proofs
	// Mishap, if set, is asked before each case. A status other than Returned becomes that of the case's check.
	Mishap func(bridge.Case) value.Status

	models  []Model
	clauses map[*bridge.Clause]Clause
}

// New returns the proofs about the first of some models.
func New(models []Model, statements ...Statement) *Lean {
	l := &Lean{Proofs: &bridge.Proofs{}, models: models, clauses: map[*bridge.Clause]Clause{}}
	for _, model := range models {
		l.Proofs.Models = append(l.Proofs.Models, describe(model))
	}
	l.Proofs.Call = l.addClause(Clause{Holds: func(e *Env) bool {
		e.Call(0, e.Vars...)
		return true
	}})
	for _, s := range statements {
		described := &bridge.Statement{
			Name:      s.Name,
			Text:      s.Name,
			Meaning:   s.Name,
			Standing:  s.Standing,
			Constants: s.Constants,
		}
		for _, clause := range s.Clauses {
			described.Clauses = append(described.Clauses, l.addClause(clause))
		}
		if s.IsAboutOthers {
			l.Proofs.Others = append(l.Proofs.Others, described)
			continue
		}
		described.Calls = []string{models[0].Name}
		l.Proofs.Statements = append(l.Proofs.Statements, described)
	}
	return l
}

func describe(model Model) *bridge.Model {
	described := &bridge.Model{Name: model.Name, Callable: model.Name, Params: model.Params, Unbounded: model.Params}
	for i := range model.Mutants {
		described.Mutants = append(described.Mutants, bridge.Mutant{Number: i + 1, File: "Fake.lean", Line: i + 1})
	}
	return described
}

func (l *Lean) addClause(clause Clause) *bridge.Clause {
	described := &bridge.Clause{
		Text:        clause.Text,
		NotRunnable: clause.NotRunnable,
		Params:      l.models[0].Params,
		IsGuarded:   clause.Given != nil,
		Restates:    clause.Restates,
	}
	for i := range described.Params {
		described.Slots = append(described.Slots, string(rune('a'+i)))
	}
	described.Variables = described.Slots
	l.clauses[described] = clause
	return described
}

// Check runs cases. As a real side does, it skips the rest once MaxStops of them have crashed or timed out.
func (l *Lean) Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	checks := make([]bridge.Check, len(cases))
	stops := 0
	for i, c := range cases {
		if request.MaxStops > 0 && stops == request.MaxStops {
			break
		}
		checks[i] = l.run(c, request)
		if checks[i].Status == value.Crashed || checks[i].Status == value.TimedOut {
			stops++
		}
	}
	return checks, ctx.Err()
}

func (l *Lean) run(c bridge.Case, request value.Request) bridge.Check {
	if l.Mishap != nil {
		if status := l.Mishap(c); status != value.Returned {
			return bridge.Check{Status: status}
		}
	}
	clause := l.clauses[c.Clause]
	env := &Env{Vars: c.Input.Args(), IsThorough: c.IsThorough, models: l.models, mutant: request.Mutant}
	if c.StandIn != nil {
		env.standIn = *c.StandIn
	}
	check := bridge.Check{Status: value.Returned}
	check.IsMet = clause.Given == nil || clause.Given(env)
	check.IsFalse = check.IsMet && !clause.Holds(env)
	if env.isOutside {
		return bridge.Check{Status: value.Outside}
	}
	if request.Feedback {
		check.Calls = env.calls
	}
	if check.IsFalse {
		check.Assignment = c.Input.Literals()
	}
	return check
}

// Reaching returns the values of a clause's variables with which it calls the first model on an input.
func (l *Lean) Reaching(clause *bridge.Clause, in value.Input) [][]value.Value {
	reaching := l.clauses[clause].Reaching
	if reaching == nil {
		return [][]value.Value{in.Args()}
	}
	return slices.DeleteFunc(reaching(in.Args()), func(vars []value.Value) bool {
		return !value.Accepts(clause.Params, vars)
	})
}

// IsTransparent reports whether Reaching finds all of them.
func (l *Lean) IsTransparent(clause *bridge.Clause) bool { return !l.clauses[clause].Computes }

// Calling returns the clause's input, if the clause passes its variables to the model as they are.
func (l *Lean) Calling(clause *bridge.Clause, in value.Input) []value.Input {
	if l.clauses[clause].Reaching != nil {
		return nil
	}
	return []value.Input{in}
}

// Refutation returns a text that names a statement and the values on which it is false. It always compiles.
func (l *Lean) Refutation(
	_ context.Context, s *bridge.Statement, _ *bridge.Clause, assignment []string,
) (text string, compiles bool) {
	return s.Name + " is refuted by " + strings.Join(assignment, ", "), true
}
