package difftest

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/value"
	"golang.org/x/sync/errgroup"
)

// Mutant is a wrong copy that the model's side can answer as.
type Mutant struct {
	// Number is its value.Variant, and Site the probe nearest to its mistake.
	Number int
	Site   uint32
}

const (
	// chases is how often survivors steer more inputs, and chaseShare how many each time, as a share of the run.
	chases     = 2
	chaseShare = 10
	// maxWitnesses bounds the inputs that are kept to try mutants on.
	maxWitnesses = 4 * RequiredInputs
)

// witness is an input on which the model and CPython agree.
type witness struct {
	input  value.Input
	python value.Result
	// sites has a bit for each site that it passed, modulo its width.
	sites [4]uint64
}

func (r *run) keepWitness(t *trial) {
	if len(r.Mutants) == 0 || len(r.witnesses) >= maxWitnesses {
		return
	}
	w := witness{input: t.input, python: t.python.Clone()}
	for probe := range t.feedback[0].Probes() {
		w.sites[probe.Site/64%4] |= 1 << (probe.Site % 64)
	}
	if w.sites[0] |= 1; t.feedback[0] == (value.Feedback{}) {
		w.sites = [4]uint64{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	}
	r.witnesses = append(r.witnesses, w)
}

// huntMutants tries each mutant on the run's inputs, and then draws more near those that survive.
func (r *run) huntMutants(ctx context.Context) error {
	alive := r.Mutants
	for chase := 0; len(r.failures.piles) == 0 && !r.cutShort; chase++ {
		var err error
		if alive, err = r.survivors(ctx, alive); err != nil {
			return err
		}
		if len(alive) == 0 || chase == chases || r.report.Exhausted {
			r.report.Mutants = &MutantReport{Survivors: alive}
			return nil
		}
		sites := make([]uint32, len(alive))
		for i, mutant := range alive {
			sites[i] = mutant.Site
		}
		r.source.Focus(sites)
		r.witnesses, r.wanted = nil, r.wanted+r.options.Cases/chaseShare
		if err := r.feed(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) survivors(ctx context.Context, mutants []Mutant) ([]Mutant, error) {
	mutants = slices.Clone(mutants)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(r.options.Jobs, 1))
	for i, mutant := range mutants {
		group.Go(func() error {
			killed, err := r.kills(ctx, mutant)
			if killed {
				mutants[i].Number = 0
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(mutants, func(m Mutant) bool { return m.Number == 0 }), err
}

// kills reports whether a mutant, had it been the model, would not have got through the witnesses.
func (r *run) kills(ctx context.Context, mutant Mutant) (bool, error) {
	request := value.Request{Timeout: r.options.Timeout, MaxStops: 1, Variant: value.Variant{Mutant: mutant.Number}}
	// Most mutants die on one of the first inputs, so the batches start small.
	for rest, size := r.witnesses, 32; len(rest) > 0; size = min(4*size, 4*roundSize) {
		var batch []*witness
		for request.Inputs = nil; len(rest) > 0 && len(batch) < size; rest = rest[1:] {
			if w := &rest[0]; w.sites[mutant.Site/64%4]&(1<<(mutant.Site%64)) != 0 {
				batch, request.Inputs = append(batch, w), append(request.Inputs, w.input)
			}
		}
		outcomes, err := r.ask(ctx, r.Model, request)
		if err != nil {
			return false, err
		}
		for i, outcome := range outcomes {
			if r.judge(batch[i].input, outcome.Last(), &batch[i].python) != (fault{}) {
				return true, nil
			}
		}
	}
	return false, nil
}
