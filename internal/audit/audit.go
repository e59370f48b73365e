// Package audit runs the statements about a model: on CPython's answers, to see whether they are true, and on
// wrong copies' answers, to see whether they are hollow. It starts no process and writes no file.
package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Auditor audits one model.
type Auditor struct {
	*bridge.Proofs
	// Side is the running model, and Pythons has CPython's side for each of Proofs.Models.
	Side    *bridge.Side
	Pythons []difftest.Side
	Options difftest.Options
	// Seeds are inputs of the model that reach far into it.
	Seeds []value.Input

	// samples are answered calls of the model, the simplest first.
	samples []bridge.Call
	mu      sync.Mutex
	// suspects are inputs that statements gave the model, and on which CPython differs from it.
	suspects []value.Input
}

// Property is what came of running a statement.
type Property struct {
	*bridge.Statement
	Runs []*Run
	// Counterexample is nil unless it is false on CPython's answers.
	Counterexample *Counterexample
}

// Run is what came of running a clause.
type Run struct {
	*bridge.Clause
	// Tried counts the inputs on which it was decided, and Met those that met its hypotheses and differ in their calls.
	Tried, Met int

	// met and unmet are those inputs.
	met, unmet []value.Input
	calls      map[uint64]bool
	// metLarge is set if an input that met them has more than small numbers and lengths.
	metLarge bool
	// relates is set if one made several calls.
	relates bool
}

// Counterexample is an input on which a clause is false.
type Counterexample struct {
	// Clause is an index into the statement's clauses.
	Clause int
	Input  value.Input
	// Count is how many inputs made the clause false.
	Count int
	bridge.Check
}

// Suspects returns a few inputs that statements gave the model, and on which CPython differs from it.
func (a *Auditor) Suspects() []value.Input {
	slices.SortFunc(a.suspects, func(a, b value.Input) int { return strings.Compare(a.Wire(), b.Wire()) })
	return a.suspects
}

func (a *Auditor) model() *bridge.Model { return a.Models[0] }

// fewInputs is how many inputs must meet a clause's hypotheses, unless it states a base case.
const fewInputs = 100

// Judge returns what the statements about a faithful model leave open, and notes on that. Differences are those of its mutants.
func (a *Auditor) Judge(ctx context.Context, properties []*Property, differences map[int][]value.Input) (problems []difftest.Problem, coverage *Coverage, err error) {
	if len(properties) == 0 {
		return []difftest.Problem{{
			Procedure: "no-property", Subject: a.model().Name, Witness: "no property calls " + a.model().Name,
			Remedy: "state what it returns and when it raises, and mark the theorems @[property]",
		}}, nil, nil
	}
	if len(a.model().Methods) > 0 {
		return a.judgeObject(properties), nil, nil
	}
	h := hollowness{Auditor: a, subject: a.model().Name, statements: "proven statement"}
	var names []string
	for _, p := range properties {
		if p.Standing != "proven" {
			continue
		}
		if !slices.ContainsFunc(p.Runs, func(r *Run) bool { return !r.Restates }) {
			problems = append(problems, difftest.Problem{
				Procedure: "restated-definition", Subject: p.Name, Witness: fmt.Sprintf("%s only says the definition of %s again: %s", p.Name, a.model().Name, p.Text),
				Remedy: "say what the answer must be like, in terms that do not come from the model",
			})
			h.statements = "proven statement that goes beyond the definition"
			continue
		}
		names = append(names, p.Name)
		h.runs = append(h.runs, slices.DeleteFunc(slices.Clone(p.Runs), func(r *Run) bool { return r.NotRunnable != "" || r.Restates })...)
	}
	if len(names) == 1 {
		h.subject = names[0]
	}
	if h.others, err = a.runsAboutOthers(ctx); err != nil {
		return nil, nil, err
	}
	var hollow []difftest.Problem
	if a.Call != nil {
		if hollow, coverage, err = h.witnesses(ctx, differences); err != nil {
			return nil, nil, err
		}
	}
	// A restatement does no harm beside statements that leave nothing open.
	if a.Call != nil && len(hollow) == 0 && len(h.runs) > 0 {
		problems = nil
	}
	for _, p := range properties {
		problems = append(problems, p.shortfalls(len(hollow) > 0)...)
	}
	return append(problems, hollow...), coverage, nil
}

// judgeObject says that the statements about an object were not run, and names each method that none of them settles anything of.
func (a *Auditor) judgeObject(properties []*Property) []difftest.Problem {
	problems := []difftest.Problem{{
		Procedure: "unrunnable-property", Subject: a.model().Name,
		Witness: "its statements cannot be run, so they were not checked: Python cannot be given an object's hidden state",
		Remedy:  "have a reviewer read them, and say what they leave open",
	}}
	for _, m := range append([]*bridge.Model{a.model()}, a.model().Methods...) {
		if !slices.ContainsFunc(properties, func(p *Property) bool { return p.Standing != "open" && slices.Contains(p.Calls, m.Name) }) {
			problems = append(problems, difftest.Problem{
				Procedure: "no-property", Subject: m.Name, Witness: "no proven or refuted property calls " + m.Name,
				Remedy: "prove what it returns, and what it does to the state",
			})
		}
	}
	return problems
}

// shortfalls names a statement that could not be run, or that too few inputs tested. A base case,
// such as the empty list, is met by few; it may be where the statements together leave nothing open.
func (p *Property) shortfalls(isHollow bool) []difftest.Problem {
	for _, r := range p.Runs {
		part := p.Name
		if len(p.Runs) > 1 {
			part = fmt.Sprintf("`%s` in %s", r.Text, p.Name)
		}
		switch {
		case r.NotRunnable != "":
			return []difftest.Problem{{
				Procedure: "unrunnable-property", Subject: p.Name, Witness: part + " cannot be run, so it was not checked: " + r.NotRunnable,
				Remedy: "bound its quantifiers, or give its propositions an instance of Decidable",
			}}
		case p.Standing != "refuted" && (r.Met == 0 || r.Met < fewInputs && r.IsGuarded && len(r.Params) > 0 && (isHollow || r.metLarge)):
			return []difftest.Problem{{
				Procedure: "vacuous-property", Subject: p.Name, Witness: fmt.Sprintf("%d of %d inputs met the hypotheses of %s", r.Met, r.Tried, part),
				Remedy: "drop a hypothesis, or build the inputs that it is about from free variables",
			}}
		}
	}
	return nil
}

func (a *Auditor) callText(in value.Input) string {
	callable := a.model().Callable
	if a.model().Call != "" {
		callable = "(" + a.model().Call + ")"
	}
	return callable + "(" + strings.Join(in.Literals(), ", ") + ")"
}
