package hollow

import (
	"context"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// These say which inputs get single wrong answers. Each input has several, and each of those takes several cases.
const (
	// variedSamples is how many of the samples do, and largestVaried is their greatest size in bytes.
	variedSamples = 400
	largestVaried = 300
	// variedPerMember takes the place of variedSamples for each member of an object, so that all together cost as much.
	variedPerMember = 100
	// variedForEstimate takes the place of variedSamples if a clause computes its arguments. Most inputs then seem
	// open, which takes longest to tell, and only the simplest can be witnesses.
	variedForEstimate = 40
	// variedPerKind is how many samples of each kind of outcome are taken in any case, so that a rare one is too.
	variedPerKind = 10
	// variedSmall is how many of the smallest inputs are listed, from each alphabet.
	variedSmall = 100
	// variedUnmet is about how many more there are of the inputs that a clause's hypotheses shut out.
	variedUnmet = 24
	// Of drawnForNumbers inputs drawn around the statements' numbers, about variedPerNumber are taken for each.
	drawnForNumbers = 6000
	variedPerNumber = 6
)

// callsToVary returns the model's calls that get single wrong answers: an even spread of the samples, and then the
// smallest inputs and those that a hypothesis may shut out. Samples seldom hit a narrow hole, such as the one that
// `n ≠ 4300` leaves.
func (s *Specification) callsToVary(ctx context.Context) ([]bridge.Call, error) {
	sampled := s.spreadOfSamples()
	chosen := inputSet{seen: map[string]bool{}}
	for _, call := range sampled {
		chosen.seen[call.Input.Wire()] = true
	}
	numbers := s.statedNumbers()
	s.chooseSmall(&chosen)
	s.chooseUnmet(&chosen, numbers)
	s.chooseAround(&chosen, numbers)
	inputs, err := s.Instances.Repair(ctx, s.Model().Params, chosen.inputs)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(inputs, generators.Compare)

	shutOut, err := s.ModelAnswers(ctx, inputs)
	if err != nil {
		return nil, err
	}
	reached, err := s.Object.Reached(ctx, lists.Filter(shutOut, checker.IsAnswered))
	return append(sampled, reached...), err
}

func (s *Specification) spreadOfSamples() []bridge.Call {
	wanted := variedSamples
	if s.Object != nil {
		wanted = variedPerMember
	}
	if s.computesArguments() {
		wanted = variedForEstimate
	}
	small := lists.Filter(s.Samples, func(sample bridge.Call) bool { return isSmallEnoughToVary(sample.Input) })
	stride := len(small)/wanted + 1
	var taken []bridge.Call
	takenByKind := map[string]int{}
	for i, sample := range small {
		kind := kindOf(sample)
		if i%stride == 0 || takenByKind[kind] < variedPerKind {
			taken = append(taken, sample)
			takenByKind[kind]++
		}
	}
	return taken
}

func isSmallEnoughToVary(in value.Input) bool { return in.Size() <= largestVaried }

// statedNumbers returns the integers that the statements mention, but for -3 to 3, which the samples have anyway.
func (s *Specification) statedNumbers() []value.Value {
	return lists.Filter(s.StatedConstants(), func(v value.Value) bool {
		return v.Kind() == value.Int && v.BigInt().BitLen() > 2
	})
}

// chooseSmall adds the smallest inputs, where base cases are, and the smallest on both sides of each stated constant.
func (s *Specification) chooseSmall(chosen *inputSet) {
	constants := s.StatedConstants()
	for _, alphabet := range []guess.Alphabet{guess.Plain(constants), guess.Bounds(constants)} {
		for _, in := range alphabet.Small(s.Model().Params, variedSmall) {
			chosen.add(in)
		}
	}
}

// chooseUnmet adds inputs of the model from cases that did not meet a clause, above all those with a stated number.
func (s *Specification) chooseUnmet(chosen *inputSet, numbers []value.Value) {
	for _, clause := range s.Clauses {
		var inputs []value.Input
		for _, in := range clause.Unmet {
			inputs = append(inputs, s.Runner.Calling(clause.Clause, in)...)
		}
		chosen.addSome(inputs, variedUnmet)
		chosen.addSome(lists.Filter(inputs, perturb.WithNumber(numbers...).Contains), variedUnmet)
	}
}

// chooseAround adds inputs that have each stated number as a value, and as a length. The latter may be large.
func (s *Specification) chooseAround(chosen *inputSet, numbers []value.Value) {
	if len(numbers) == 0 {
		return
	}
	source := generators.New(generators.Config{
		Params:    s.Model().Params,
		Constants: numbers,
		Seed:      s.Seed,
		Wanted:    drawnForNumbers,
	})
	drawn := source.Draw(drawnForNumbers)
	slices.SortFunc(drawn, generators.Compare)
	small := lists.Filter(drawn, isSmallEnoughToVary)
	for _, number := range numbers {
		chosen.addSome(lists.Filter(small, perturb.WithNumber(number).Contains), variedPerNumber)
		chosen.addSome(lists.Filter(drawn, perturb.WithLength(number).Contains), variedPerNumber)
	}
}

// inputSet gathers distinct inputs.
type inputSet struct {
	inputs []value.Input
	// seen has the wire form of those, and of any that are not to be added.
	seen map[string]bool
}

// addSome adds about count of some inputs: half from the start, where the simplest are, and half evenly spread.
func (s *inputSet) addSome(inputs []value.Input, count int) {
	stride := 2*len(inputs)/count + 1
	for i, in := range inputs {
		if i < count/2 || i%stride == 0 {
			s.add(in)
		}
	}
}

func (s *inputSet) add(in value.Input) {
	if !s.seen[in.Wire()] {
		s.seen[in.Wire()] = true
		s.inputs = append(s.inputs, in)
	}
}
