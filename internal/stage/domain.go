package stage

import (
	"context"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/value"
)

// WithinDomain returns a side that answers only the inputs inside a model's domain. It is for a stage that does not
// compare with the model, since CPython must not see what the domain shuts out in any stage.
func WithinDomain(model, side difftest.Side) difftest.Side {
	return withinDomain{model: model, side: side}
}

type withinDomain struct{ model, side difftest.Side }

func (w withinDomain) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	all := request.Inputs
	outcomes, err := w.model.Answer(ctx, value.Request{Inputs: all, Timeout: request.Timeout})
	if err != nil {
		return nil, err
	}
	// inside has the index in all of each input that is passed on.
	var inside []int
	request.Inputs = nil
	for i, outcome := range outcomes {
		if outcome.Last().Status != value.Outside {
			inside = append(inside, i)
			request.Inputs = append(request.Inputs, all[i])
		}
	}
	answers, err := w.side.Answer(ctx, request)
	for i, answer := range answers {
		outcomes[inside[i]] = answer
	}
	return outcomes, err
}
