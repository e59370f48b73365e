package workspace

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// probe is an argument with which an operation is tried, and the type that is drawn if the operation takes it.
type probe struct {
	value value.Value
	drawn value.Type
}

func intsBetween(least, most int64) value.Type {
	return value.Type{Kind: value.Int, Min: big.NewInt(least), Max: big.NewInt(most)}
}

// itself is the index of the probe that is the object.
const itself = 8

// probes returns one for each kind of argument. The first four are also tried in threes.
func probes() []probe {
	// Sizes that are large but can be allocated are left out: they only take long.
	var edges value.Type
	for _, n := range []int64{1<<31 - 1, 1 << 32, 1<<63 - 1, -1 << 63} {
		edges.Parts = append(edges.Parts, value.Type{Kind: value.Int, Only: value.NewInt(n)})
	}
	small, one, a := intsBetween(-2, 24), value.NewInt(1), value.NewText(value.Bytes, "a")
	number := value.Type{Parts: []value.Type{small, small, small, small, intsBetween(-300, 300), edges}}
	text, bytes := value.Type{Kind: value.Str, MaxLen: new(300)}, value.Type{Kind: value.Bytes, MaxLen: new(300)}
	item := value.Type{Parts: []value.Type{small, small, text, bytes}}
	return []probe{
		{one, number},
		{value.NewText(value.Str, "a"), text},
		{a, bytes},
		{value.NewContainer(value.List), value.Type{Kind: value.List, Parts: []value.Type{item}, MaxLen: new(100)}},
		{value.NewCode(value.Expression, "bytearray("+value.Hole+")", a), value.CodeType(value.Expression, "bytearray("+value.Hole+")", bytes)},
		{value.NewNone(), value.Type{Kind: value.None}},
		{value.NewFloat(1.5), value.Type{Kind: value.Float}},
		{value.NewContainer(value.Dict, one, one), value.Type{Kind: value.Dict, Parts: []value.Type{item, small}, MaxLen: new(100)}},
		{value.NewCode(value.Expression, "obj"), value.CodeType(value.Expression, "obj")},
		{value.NewCode(value.Expression, "(lambda *_: 0)"), value.CodeType(value.Expression, "(lambda *_: 0)")},
	}
}

// textsOf returns an operation's statement for each number of arguments that it might take.
func textsOf(operation oracle.Operation) (texts []string) {
	const mostArguments = 3
	if !strings.HasSuffix(operation.Text, "(") && !strings.HasSuffix(operation.Text, ", ") {
		return []string{operation.Text}
	}
	for arity := range mostArguments + 1 {
		texts = append(texts, strings.TrimSuffix(operation.Text+strings.Repeat(value.Hole+", ", arity), ", ")+")")
	}
	return texts
}

// sequenceTypes finds out what each operation takes, by trying it. It returns the parameters
// of all sequences, and of those that the twin, if there is one, should agree on.
func (h *hunt) sequenceTypes(ctx context.Context, usual, twin *oracle.Oracle) (all, shared []value.Type, err error) {
	for _, operation := range usual.Operations {
		for _, text := range textsOf(operation) {
			taken, err := h.tryStatement(ctx, usual, text, combinations(strings.Count(text, value.Hole)))
			if err != nil {
				return nil, nil, err
			}
			all = appendStatement(all, text, taken)
			if twin != nil && operation.Shared {
				// Twins promise nothing of an object that is given itself.
				taken = slices.DeleteFunc(taken, func(choice []int) bool { return slices.Contains(choice, itself) })
				if taken, err = h.tryStatement(ctx, twin, text, taken); err != nil {
					return nil, nil, err
				}
			}
			if twin == nil && h.Against == "" || operation.Shared {
				shared = appendStatement(shared, text, taken)
			}
		}
	}
	if len(shared) == 0 {
		return nil, nil, fmt.Errorf("--object %q: it has no method or operator that can be called\n  name an object that has some", h.Object)
	}
	return []value.Type{value.SequenceType(all)}, []value.Type{value.SequenceType(shared)}, nil
}

// combinations returns each choice of a probe for this many arguments.
func combinations(arity int) [][]int {
	choices, count := [][]int{{}}, len(probes())
	if arity > 2 {
		count = 4
	}
	for range arity {
		var longer [][]int
		for _, choice := range choices {
			for i := range count {
				longer = append(longer, append(slices.Clone(choice), i))
			}
		}
		choices = longer
	}
	return choices
}

// tryStatement returns the choices of probes that a fresh object does not refuse for their types or their number.
func (h *hunt) tryStatement(ctx context.Context, python *oracle.Oracle, text string, choices [][]int) (taken [][]int, err error) {
	request, known := value.Request{Timeout: h.config.timeout() / 2, MaxStops: 2}, probes()
	for _, choice := range choices {
		var parts []value.Value
		for _, i := range choice {
			parts = append(parts, known[i].value)
		}
		request.Inputs = append(request.Inputs, value.Call(value.NewContainer(value.List, value.NewCode(value.Statement, text, parts...))))
	}
	outcomes, err := python.Answer(ctx, request)
	for i, outcome := range outcomes {
		switch result := outcome.Last(); {
		case result.Status == value.TimedOut, result.Status == value.Refused, result.Status == value.Skipped:
			// It waits by design, as the get of an empty queue does, or it leaves the worker.
		case slices.Contains([]string{"TypeError", "AttributeError", "NotImplementedError"}, result.Exception.Class):
		case strings.HasSuffix(result.Exception.Class, "UnsupportedOperation") && slices.Max(append(choices[i], 0)) > 0:
			// It would refuse anything, so one type is enough.
		case strings.Contains(result.Value.Class(), "NotImplemented"):
		case result.Exception.Class == "NameError" && slices.Max(append(choices[i], 0)) > 0:
			// Its variable is not set yet, and an iterator or a view takes ints.
		default:
			taken = append(taken, choices[i])
		}
	}
	return taken, err
}

// appendStatement adds the type of a statement whose arguments have been seen to take these probes.
func appendStatement(statements []value.Type, text string, taken [][]int) []value.Type {
	if len(taken) == 0 {
		return statements
	}
	known := probes()
	parts := make([]value.Type, len(taken[0]))
	for at := range parts {
		for i, p := range known {
			if slices.ContainsFunc(taken, func(choice []int) bool { return choice[at] == i }) {
				// An int is what most arguments are for, where they take one at all.
				parts[at].Parts = append(parts[at].Parts, slices.Repeat([]value.Type{p.drawn}, max(3-2*i, 1))...)
			}
		}
	}
	return append(statements, value.CodeType(value.Statement, text, parts...))
}
