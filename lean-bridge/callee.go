package bridge

// This file lets a host ask about assumed callees. Package callee answers, and host/callees.h is the other end.

import (
	"context"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/callee"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

const (
	// argumentCallees tells a host that its cases may ask, and so must be able to pause.
	argumentCallees = "callees"
	// markRejected starts the reply to a case whose callee gave what its type cannot hold. The question follows.
	markRejected = "x"
)

// assumptionsDescription has the callees that a model or its statements can reach, and the classes in all that code.
type assumptionsDescription struct {
	Callees   []calleeDescription
	Pyclasses []pyclassDescription
}

// calleeDescription is a callee.Callee without its File, which is looked up in Module. One that the library declares
// has no Line.
type calleeDescription struct {
	callee.Callee
	Module string
}

// addCallees sets Callees, CalleeClasses and the callees of Sketch.
func (m *Model) addCallees(described assumptionsDescription) error {
	// The classes are gathered apart, since they must not change how the model's own results are read.
	apart := &Model{File: m.File, Line: m.Line}
	if err := apart.addPyclasses(modelDescription{Pyclasses: described.Pyclasses}, m.module); err != nil {
		return err
	}
	m.CalleeClasses = apart.Pyclasses
	for _, d := range described.Callees {
		c := d.Callee
		if c.Line > 0 {
			c.File = m.module.ImportNamed(d.Module).File
		}
		m.Callees = append(m.Callees, c)
		if c.IsAssumed && !slices.Contains(m.Sketch.Callees, c.Callable) {
			m.Sketch.Callees = append(m.Sketch.Callees, c.Callable)
		}
	}
	slices.Sort(m.Sketch.Callees)
	// One may be in a module of the user's, whose text then bears on the evidence.
	m.Sketch.Expressions = append(m.Sketch.Expressions, m.Sketch.Callees...)
	return nil
}

// askerOf returns who asks in a request: a mutant if it names one, and else the usual asker.
func askerOf(request value.Request, usual callee.Asker) callee.Asker {
	if request.Mutant > 0 {
		return callee.Mutant
	}
	return usual
}

// askerOfClauses returns who asks in some cases of clauses.
func askerOfClauses(request value.Request, cases []Case) callee.Asker {
	hasStandIn := slices.ContainsFunc(cases, func(c Case) bool { return c.StandIn != nil })
	if hasStandIn {
		return askerOf(request, callee.StandIn)
	}
	return askerOf(request, callee.Statement)
}

// hostAnswer is what came of a case in a host.
type hostAnswer struct {
	process.Answer
	// rejection, if set, is the result of a case that a callee has ended.
	rejection *value.Result
}

// read fills in an outcome that value.NewOutcomes made.
func (a hostAnswer) read(outcome *value.Outcome) error {
	if a.rejection != nil {
		*outcome.Last() = *a.rejection
		return nil
	}
	return readAnswer(a.Answer, outcome)
}

// run runs a batch, and has CPython answer what its cases ask.
func (s *Side) run(ctx context.Context, batch process.Batch, asker callee.Asker) ([]hostAnswer, error) {
	asking := s.callees.As(asker, batch.Timeout)
	if len(s.model.Callees) > 0 {
		batch.Consult = asking.Consult
	}
	answers, err := s.hosts.Run(ctx, batch)
	if err != nil {
		return nil, err
	}
	read := make([]hostAnswer, len(answers))
	var rejected []int
	for i, answer := range answers {
		read[i].Answer = answer
		if batch.Consult != nil && strings.HasPrefix(answer.Reply, markRejected) {
			rejected = append(rejected, i)
		}
	}
	// An error shows one call, and the shortest is the easiest to read.
	slices.SortStableFunc(rejected, func(i, j int) int { return len(answers[i].Reply) - len(answers[j].Reply) })
	for _, i := range rejected {
		result, err := asking.Rejection(ctx, strings.TrimPrefix(answers[i].Reply, markRejected))
		if err != nil {
			return nil, err
		}
		read[i].rejection = &result
	}
	return read, nil
}

// rejectionInConstant returns the error for a host that greets with a rejection, as it could not compute a constant.
func rejectionInConstant(ctx context.Context, callees *callee.Answerer, greeting string) error {
	question, isRejection := strings.CutPrefix(greeting, markRejected)
	if !isRejection || callees == nil {
		return errMalformedReply
	}
	result, err := callees.AsLoading().Rejection(ctx, question)
	if err != nil {
		return err
	}
	return &LoadError{Reason: "in a constant, " + result.Detail}
}
