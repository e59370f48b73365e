package generators_test

import (
	"encoding/binary"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

var (
	anyValue = value.Type{}
	anyInt   = value.Type{Kind: value.Int}
	anyFloat = value.Type{Kind: value.Float}
	anyStr   = value.Type{Kind: value.Str}
	anyBytes = value.Type{Kind: value.Bytes}
	noneType = value.Type{Kind: value.None}
)

func params(types ...value.Type) []value.Type { return types }

func between(least, most int64) value.Type {
	return value.Type{Kind: value.Int, Min: big.NewInt(least), Max: big.NewInt(most)}
}

func containerOf(kind value.Kind, parts ...value.Type) value.Type {
	return value.Type{Kind: kind, Parts: parts}
}

func listOf(item value.Type) value.Type { return containerOf(value.List, item) }

func recordOf(fields ...value.Type) value.Type {
	return value.Type{Kind: value.Tuple, Fixed: true, Parts: fields}
}

func unionOf(alternatives ...value.Type) value.Type { return value.Type{Parts: alternatives} }

func only(v value.Value) value.Type { return value.Type{Kind: v.Kind(), Only: v} }

func optional(t value.Type) value.Type {
	t.Optional = true
	return t
}

func integer(n int64) value.Value            { return value.NewInt(n) }
func str(text string) value.Value            { return value.NewText(value.Str, text) }
func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }
func list(items ...value.Value) value.Value  { return value.NewContainer(value.List, items...) }

func expression(text string, parts ...value.Value) value.Value {
	return value.NewCode(value.Expression, text, parts...)
}

// side stands in for the code under test. It says what came of a call.
type side func(args []value.Value) generators.Observation

// returning is the observation of a call that returned this value.
func returning(v value.Value) generators.Observation {
	return generators.Observation{Result: &value.Result{Status: value.Returned, Value: v}}
}

// drawAll draws until it has the wanted number of inputs, or there are no more.
// If there is a side, the source learns its answers after each round.
func drawAll(config generators.Config, answer side) ([]value.Input, *generators.Source) {
	source := generators.New(config)
	var inputs []value.Input
	for len(inputs) < config.Wanted {
		round := source.Draw(min(max(config.Wanted/8, 1), 250))
		if len(round) == 0 {
			break
		}
		inputs = append(inputs, round...)
		if answer == nil {
			continue
		}
		for _, in := range round {
			seen := answer(in.Args())
			seen.Input = in
			source.Learn(&seen)
		}
	}
	return inputs, source
}

// failingIf returns the Fails of a predicate.
func failingIf(fails func(args []value.Value) bool) generators.Fails {
	return func(candidates []value.Input) ([]bool, error) {
		failed := make([]bool, len(candidates))
		for i, in := range candidates {
			failed[i] = fails(in.Args())
		}
		return failed, nil
	}
}

// where returns the inputs whose arguments meet a predicate.
func where(inputs []value.Input, holds func(args []value.Value) bool) []value.Input {
	return slices.DeleteFunc(slices.Clone(inputs), func(in value.Input) bool { return !holds(in.Args()) })
}

// tracer gathers the feedback of a fake side, as a model's host does.
type tracer struct {
	probes    []byte
	constants []value.Value
}

// equal reports whether two numbers are equal, and records that comparison at a probe.
func (tr *tracer) equal(site uint32, left, right int64) bool {
	const wentFalse, wentTrue, hasOperands = 1, 1 << 8, 1 << 63
	tr.probes = binary.LittleEndian.AppendUint32(tr.probes, site)
	if left == right {
		tr.probes = binary.LittleEndian.AppendUint64(tr.probes, wentTrue)
		return true
	}
	for _, word := range []uint64{wentFalse | hasOperands, uint64(left), uint64(right)} {
		tr.probes = binary.LittleEndian.AppendUint64(tr.probes, word)
	}
	return false
}

// observation returns that of a call which returned None, with what was traced.
func (tr *tracer) observation() generators.Observation {
	outcome := value.NewOutcomes(1)[0]
	probes := value.NewText(value.Bytes, string(tr.probes))
	if err := outcome.UnmarshalWire("&" + probes.Wire() + "$" + list(tr.constants...).Wire() + "N"); err != nil {
		panic(err)
	}
	return generators.Observation{Result: outcome.Last(), Feedback: [2]value.Feedback{outcome.Feedback}}
}
