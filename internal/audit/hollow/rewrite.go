package hollow

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// answersOf returns a wrong copy's call on each input. Where it gave no answer, the call has the zero result.
func (s *Specification) answersOf(ctx context.Context, wrong wrongCopy, inputs []value.Input) ([]bridge.Call, error) {
	return s.Answers(ctx, s.checkerAs(wrong, s.Tracing(checker.StopsPerBatch)), inputs, wrong.standIn)
}

// answererAs returns what answers calls of any model as a wrong copy does.
func (s *Specification) answererAs(wrong wrongCopy) object.Answerer {
	return func(ctx context.Context, calls []bridge.Call) ([]bridge.Call, error) {
		return s.AnswerCalls(ctx, s.checkerAs(wrong, s.Tracing(checker.StopsPerBatch)), calls, wrong.standIn)
	}
}

// checkerAs returns an Ask in which a wrong copy answers for the model. The cases must have its stand-in.
func (s *Specification) checkerAs(wrong wrongCopy, request value.Request) checker.Ask {
	request.Mutant = wrong.mutant
	if wrong.rewrite == nil {
		return s.Asking(request)
	}
	return func(ctx context.Context, cases []bridge.Case) ([]bridge.Check, error) {
		return s.CheckSubstituting(ctx, cases, request, rewriting(ctx, wrong.rewrite))
	}
}

// rewriting returns the substituter that puts in a rewrite's answers. It rewrites each call once, when it is first
// seen, since on a rerun the call reports the answer that was put in.
func rewriting(ctx context.Context, rewrite rewrite) checker.Substituter {
	rewritten := map[checker.CallKey]value.Result{}
	return func(cases []bridge.Case, checks []bridge.Check, _ int) ([][]bridge.Call, error) {
		unseen := lists.Filter(checker.DistinctCalls(checks), func(call bridge.Call) bool {
			_, isSeen := rewritten[checker.KeyOf(call)]
			return !isSeen
		})
		changed, err := rewrite(ctx, unseen)
		if err != nil {
			return nil, err
		}
		for _, call := range changed {
			rewritten[checker.KeyOf(call)] = call.Result
		}
		answers := make([][]bridge.Call, len(checks))
		for i, check := range checks {
			for _, call := range check.Calls {
				key := checker.KeyOf(call)
				if !judge.DiffersBeyondMessages(call.Result, rewritten[key]) {
					continue
				}
				// If the model's type cannot hold an answer that was put in, the call still reports the model's.
				wasPutIn := cases[i].StandIn != nil && hasCall(cases[i].StandIn.Calls, key)
				if !wasPutIn {
					call.Result = rewritten[key]
					answers[i] = append(answers[i], call)
				}
			}
		}
		return answers, nil
	}
}

func hasCall(calls []bridge.Call, key checker.CallKey) bool {
	return slices.ContainsFunc(calls, func(call bridge.Call) bool { return checker.KeyOf(call) == key })
}
