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
	// maxDifferences is how many inputs are kept of those that kill a mutant.
	maxDifferences = 16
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
	// An answer far larger than its input is slow to make, for each survivor, and an audit needs only some of them.
	if r.WantsDifferences && len(t.python.Value.Wire()) > 8*len(t.input.Wire())+500 && len(r.witnesses)%16 != 0 {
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
	alive, differences := r.Mutants, map[int][]value.Input{}
	for chase := 0; len(r.failures.piles) == 0 && !r.cutShort; chase++ {
		var err error
		if alive, err = r.survivors(ctx, alive, differences); err != nil {
			return err
		}
		if len(alive) == 0 || chase == chases || r.report.Exhausted {
			r.report.Mutants = &MutantReport{Survivors: alive, Differences: differences}
			return nil
		}
		sites := make([]uint32, len(alive))
		for i, mutant := range alive {
			sites[i] = mutant.Site
		}
		r.generator.Focus(sites)
		r.witnesses, r.wanted = nil, r.wanted+r.options.Cases/chaseShare
		if err := r.feed(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) survivors(ctx context.Context, mutants []Mutant, differences map[int][]value.Input) ([]Mutant, error) {
	killers := make([][]value.Input, len(mutants))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(r.options.Jobs, 1))
	for i, mutant := range mutants {
		group.Go(func() (err error) {
			killers[i], err = r.killers(ctx, mutant)
			return err
		})
	}
	err := group.Wait()
	var alive []Mutant
	for i, mutant := range mutants {
		if killers[i] == nil {
			alive = append(alive, mutant)
		} else {
			differences[mutant.Number] = killers[i]
		}
	}
	return alive, err
}

// killers returns nil if a mutant, had it been the model, would have got through the witnesses.
// Otherwise it returns some on which it differs, or none if it does not answer.
func (r *run) killers(ctx context.Context, mutant Mutant) (differing []value.Input, err error) {
	request := value.Request{Timeout: r.options.Timeout, MaxStops: 1, Variant: value.Variant{Mutant: mutant.Number}}
	// Most mutants die on one of the first inputs, so the batches start small.
	for rest, size := r.witnesses, 32; len(rest) > 0 && differing == nil; size = min(4*size, 4*roundSize) {
		var batch []*witness
		for request.Inputs = nil; len(rest) > 0 && len(batch) < size; rest = rest[1:] {
			if w := &rest[0]; w.sites[mutant.Site/64%4]&(1<<(mutant.Site%64)) != 0 {
				batch, request.Inputs = append(batch, w), append(request.Inputs, w.input)
			}
		}
		outcomes, err := r.ask(ctx, r.Model, request)
		if err != nil {
			return nil, err
		}
		for i, outcome := range outcomes {
			switch f := r.judge(batch[i].input, outcome.Last(), &batch[i].python); {
			case f == fault{}, f.aspect == value.AspectMessage && r.WantsDifferences:
			case f.aspect == 0:
				return []value.Input{}, nil
			default:
				differing = append(differing, batch[i].input)
			}
		}
	}
	slices.SortStableFunc(differing, func(a, b value.Input) int { return len(a.Wire()) - len(b.Wire()) })
	return differing[:min(len(differing), maxDifferences)], nil
}
