package hollow

import (
	"context"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/audit/anchor"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/judge"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// secondFunction returns a wrong copy that no clause catches, and that differs from the model on an unanchored call.
// It returns nil if it finds none. The tables come first, since a reader can check one at a glance.
func (s *Specification) secondFunction(ctx context.Context, u *anchor.Unanchored) (*wrongCopy, error) {
	slices.SortStableFunc(u.Tables, func(a, b []bridge.Call) int { return len(a) - len(b) })
	var candidates []wrongCopy
	for _, table := range u.Tables {
		candidates = append(candidates, s.tableCopy(table))
	}
	if s.Object != nil {
		candidates = append(candidates, s.relabelledCopies(u.Call, u.Wrong, u.TiedTo)...)
	}
	for _, r := range perturb.Relabellings(u.Call) {
		candidates = append(candidates, wrongCopy{text: "the model with " + r.Text, rewrite: s.relabelling(r)})
	}
	candidates = append(candidates, s.confinedCopies(perturb.SubdomainsAround(u.Call.Input, s.StatedConstants()))...)

	for _, candidate := range candidates {
		wrong, err := s.answersOf(ctx, candidate, []value.Input{u.Call.Input})
		if err != nil {
			return nil, err
		}
		if !judge.DiffersBeyondMessages(u.Call.Result, wrong[0].Result) {
			continue
		}
		if candidate.differences == nil {
			others, err := s.differencesOf(ctx, candidate)
			if err != nil {
				return nil, err
			}
			candidate.differences = append([]value.Input{u.Call.Input}, others...)
		}
		isWrong, err := s.expose(ctx, &candidate)
		if err != nil {
			return nil, err
		}
		if !isWrong {
			continue
		}
		isCaught, err := s.catches(ctx, candidate)
		if err != nil {
			return nil, err
		}
		if !isCaught {
			return &candidate, nil
		}
	}
	return nil, nil
}

// tableCopy returns the copy that has a table's answers, and elsewhere the models'.
func (s *Specification) tableCopy(table []bridge.Call) wrongCopy {
	wrong := wrongCopy{text: anotherAnswer, standIn: &bridge.StandIn{Calls: table}}
	var rows []string
	for _, call := range table {
		rows = append(rows, "  "+s.callText(call)+" "+s.phrase(call))
		if call.Model == s.Varied {
			wrong.differences = append(wrong.differences, call.Input)
		}
	}
	if len(table) > 1 {
		wrong.isJoint = true
		wrong.text = "the model with these answers in the place of its own:\n" + strings.Join(rows, "\n")
	}
	return wrong
}

// relabelling returns the rewrite that asks the model about a relabelled input, and relabels its answer. Where that
// input is outside the model's domain, the answer stays as it is.
func (s *Specification) relabelling(r perturb.Relabelling) rewrite {
	return func(ctx context.Context, calls []bridge.Call) ([]bridge.Call, error) {
		var places []int
		var inputs []value.Input
		for i, call := range calls {
			if call.Model != s.Varied {
				continue
			}
			relabelled := r.Input(call.Input)
			if value.Accepts(s.Model().Params, relabelled.Args()) {
				places = append(places, i)
				inputs = append(inputs, relabelled)
			}
		}
		answers, err := s.ModelAnswers(ctx, inputs)
		if err != nil {
			return nil, err
		}
		changed := slices.Clone(calls)
		for i, answer := range answers {
			if checker.IsAnswered(answer) {
				changed[places[i]].Result = r.Result(calls[places[i]], answer, s.Model().Stateful)
			}
		}
		return changed, nil
	}
}
