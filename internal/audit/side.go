package audit

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxCorrections is how often a clause is run again with more answers from outside.
	maxCorrections = 8
	maxSuspects    = 200
)

// onCPython runs a clause with CPython's answers in the place of the models'. The models answer first, and
// CPython is asked the same; only where it differs is the clause run again, with its answers.
func (a *Auditor) onCPython(ctx context.Context, clause *bridge.Clause, request value.Request) ([]bridge.Check, error) {
	request.Variant = value.Variant{Feedback: true}
	return a.corrected(ctx, casesOf(clause, request.Inputs, nil), request, func(checks []bridge.Check, _ []bridge.Case, round int) ([][]bridge.Call, error) {
		answers, err := a.ask(ctx, checks, request)
		corrections := make([][]bridge.Call, len(checks))
		for i := 0; i < len(checks) && err == nil; i++ {
			corrections[i] = a.corrections(&checks[i], answers, round == 0)
		}
		return corrections, err
	})
}

// checkAs runs cases with a wrong copy answering. For a rule, the models answer first, and the cases are run again with what it makes of that.
func (a *Auditor) checkAs(ctx context.Context, wrong wrongCopy, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	request.Timeout, request.Mutant = a.Options.Timeout, wrong.mutant
	if wrong.rule == nil {
		return a.Check(ctx, a.Side, cases, request)
	}
	request.Feedback = true
	answers := map[question]value.Result{}
	return a.corrected(ctx, cases, request, func(checks []bridge.Check, cases []bridge.Case, _ int) ([][]bridge.Call, error) {
		var fresh []bridge.Call
		for _, check := range checks {
			for _, call := range check.Calls {
				if _, isKnown := answers[questionOf(call)]; !isKnown {
					answers[questionOf(call)], fresh = call.Result, append(fresh, call)
				}
			}
		}
		err := wrong.rule(ctx, fresh)
		for _, call := range fresh {
			answers[questionOf(call)] = call.Result
		}
		corrections := make([][]bridge.Call, len(checks))
		for i, check := range checks {
			for _, call := range check.Calls {
				isGiven := cases[i].StandIn != nil && slices.ContainsFunc(cases[i].StandIn.Calls, func(c bridge.Call) bool { return questionOf(c) == questionOf(call) })
				if answer := answers[questionOf(call)]; !isGiven && differs(call.Result, answer) {
					corrections[i] = append(corrections[i], bridge.Call{Model: call.Model, Input: call.Input, Result: answer})
				}
			}
		}
		return corrections, err
	})
}

// corrected runs each case again and again, with the answers that correct gives for its calls, until it gives no more.
func (a *Auditor) corrected(ctx context.Context, cases []bridge.Case, request value.Request,
	correct func(checks []bridge.Check, cases []bridge.Case, round int) ([][]bridge.Call, error),
) ([]bridge.Check, error) {
	final, places := make([]bridge.Check, len(cases)), make([]int, len(cases))
	for i := range places {
		places[i] = i
	}
	for round := 0; len(cases) > 0; round++ {
		checks, err := a.Check(ctx, a.Side, cases, request)
		if err != nil {
			return nil, err
		}
		corrections, err := correct(checks, cases, round)
		if err != nil {
			return nil, err
		}
		again := 0
		for i, check := range checks {
			if final[places[i]] = check; len(corrections[i]) == 0 || check.Status != value.Returned {
				continue
			}
			if final[places[i]] = (bridge.Check{Status: value.GaveUp}); round < maxCorrections {
				if cases[i].StandIn != nil {
					corrections[i] = append(corrections[i], cases[i].StandIn.Calls...)
				}
				cases[again], places[again] = bridge.Case{Clause: cases[i].Clause, Input: cases[i].Input, StandIn: &bridge.StandIn{Calls: corrections[i]}}, places[i]
				again++
			}
		}
		cases = cases[:again]
	}
	return final, nil
}

// question is a call without its answer.
type question struct {
	model int
	args  string
}

func questionOf(call bridge.Call) question { return question{call.Model, call.Input.Wire()} }

// ask returns CPython's answer to each call that it may be given.
func (a *Auditor) ask(ctx context.Context, checks []bridge.Check, request value.Request) (map[question]*value.Result, error) {
	answers, inputs := make(map[question]*value.Result, len(checks)), make([][]value.Input, len(a.Models))
	for _, check := range checks {
		for _, call := range check.Calls {
			q := questionOf(call)
			if _, isAsked := answers[q]; !isAsked && call.Result.Status != value.Undefined && value.Accepts(a.Models[call.Model].Unbounded, call.Input.Args()) {
				answers[q], inputs[call.Model] = nil, append(inputs[call.Model], call.Input)
			}
		}
	}
	request.Variant = value.Variant{}
	for model, own := range inputs {
		request.Inputs = own
		outcomes, err := a.Pythons[model].Answer(ctx, request)
		if err != nil {
			return nil, err
		}
		for i, outcome := range outcomes {
			answers[question{model, own[i].Wire()}] = outcome.Last()
		}
	}
	return answers, nil
}

// corrections returns the calls that CPython answers otherwise. If it does not answer one, the check is marked undecided.
func (a *Auditor) corrections(check *bridge.Check, answers map[question]*value.Result, isModel bool) (corrected []bridge.Call) {
	for _, call := range check.Calls {
		answer := answers[questionOf(call)]
		if answer == nil {
			*check = bridge.Check{Status: value.Outside}
			return nil
		}
		target := difftest.Target{Stateful: a.Models[call.Model].Stateful}
		agrees := target.Agrees(call.Input, call.Result, *answer)
		if !agrees && isModel && call.Model == 0 {
			a.suspect(call.Input)
		}
		if !answer.Status.Answered() {
			*check = bridge.Check{Status: value.GaveUp}
			return nil
		}
		if !agrees || !call.Result.Status.Answered() {
			isUnchecked := call.Result.Exception.Message.Kind() == value.None
			if call.Result = *answer; isUnchecked && answer.Status == value.Raised {
				call.Result.Exception.Message = value.NewNone()
			}
			corrected = append(corrected, call)
		}
	}
	return corrected
}

func (a *Auditor) suspect(in value.Input) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.suspects) < maxSuspects {
		a.suspects = append(a.suspects, in)
	}
}

// clauseSide shows a clause to the one loop: it returns whether the clause holds, and raises where its hypotheses are
// not met. So the loop's balance of outcomes seeks inputs that meet them.
type clauseSide struct {
	*Auditor
	run *Run
	// largest is the size in bytes of the largest input that is run, or 0 for any.
	largest int
}

var (
	unmet    = value.Result{Status: value.Raised, Exception: value.Exception{Class: "Unmet", Message: value.NewStr(nil)}}
	hashSeed = maphash.MakeSeed()
)

func (s clauseSide) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	all, isTooLarge := request.Inputs, func(in value.Input) bool { return s.largest > 0 && len(in.Wire()) > s.largest }
	request.Inputs = slices.DeleteFunc(slices.Clone(all), isTooLarge)
	checks, err := s.onCPython(ctx, s.run.Clause, request)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	outcomes := value.NewOutcomes(len(all))
	for i, in := range all {
		check, result := bridge.Check{Status: value.Outside}, outcomes[i].Last()
		if !isTooLarge(in) {
			check, checks = checks[0], checks[1:]
		}
		switch check.Status {
		case value.Returned:
			if s.run.count(in, check); !check.IsMet {
				*result = unmet
				break
			}
			result.Status, result.Value = value.Returned, value.NewBool(!check.IsFalse)
		case value.Outside, value.Skipped:
			result.Status = check.Status
		case value.TimedOut:
			// It is a limit that the loop steers away from, and no hang.
			result.Status = value.TooLarge
		default:
			result.Status = value.GaveUp
		}
	}
	return outcomes, nil
}

func (r *Run) count(in value.Input, check bridge.Check) {
	if r.Tried++; !check.IsMet {
		r.unmet = append(r.unmet, in)
		return
	}
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	for _, call := range check.Calls {
		hash.WriteString(call.Input.Wire())
		r.metLarge = r.metLarge || !isSmall(call.Input.Steps[0].Args)
	}
	r.calls[hash.Sum64()], r.relates = true, r.relates || len(check.Calls) > 1
	r.Met, r.met = len(r.calls), append(r.met, in)
}

// isSmall reports whether every integer in a value is under 1,000, and every text short.
func isSmall(v value.Value) bool {
	if v.Kind() == value.Int {
		n, ok := v.Int64()
		return ok && -1000 < n && n < 1000
	}
	return v.Len() < 10 && !slices.ContainsFunc(v.Items(), func(item value.Value) bool { return !isSmall(item) })
}
