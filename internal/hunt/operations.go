package hunt

// An object comes with no examples, so the types of its operations are found by experiment. Each operation is tried on
// a fresh object with a sample of each type, in each position. For io.BytesIO(), obj.write(1) raises TypeError and
// obj.write(b'a') does not, so bytes are drawn for write and integers are not.

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/statement"
	"github.com/leandiff/leandiff/value"
)

// sample is an argument with which an operation is tried.
type sample struct {
	value value.Value
	// drawn is the type that is drawn where the operation takes the value.
	drawn value.Type
	// weight is how often it is drawn, beside the other types that the operation takes there.
	weight int
}

// objectItself stands for the object of the sequence, as an argument of one of its own operations.
var objectItself = value.NewCode(value.Expression, "obj")

// samples has one for each kind of argument, the commonest first.
var samples = newSamples()

func newSamples() []sample {
	intsBetween := func(least, most int64) value.Type {
		return value.Type{Kind: value.Int, Min: big.NewInt(least), Max: big.NewInt(most)}
	}
	// Sizes that are large but can be allocated are left out: they only take long.
	var edges value.Type
	for _, n := range []int64{1<<31 - 1, 1 << 32, 1<<63 - 1, -1 << 63} {
		edges.Parts = append(edges.Parts, value.Type{Kind: value.Int, Only: value.NewInt(n)})
	}
	small := intsBetween(-2, 24)
	number := value.Type{Parts: []value.Type{small, small, small, small, intsBetween(-300, 300), edges}}
	text := value.Type{Kind: value.Str, MaxLen: new(300)}
	bytes := value.Type{Kind: value.Bytes, MaxLen: new(300)}
	item := value.Type{Parts: []value.Type{small, small, text, bytes}}
	list := value.Type{Kind: value.List, Parts: []value.Type{item}, MaxLen: new(100)}
	dict := value.Type{Kind: value.Dict, Parts: []value.Type{item, small}, MaxLen: new(100)}

	const bytearray, callback = "bytearray(" + value.Hole + ")", "(lambda *_: 0)"
	one := value.NewInt(1)
	oneByte := value.NewText(value.Bytes, "a")
	return []sample{
		// An int is what most arguments are for, where they take one at all.
		{one, number, 3},
		{value.NewText(value.Str, "a"), text, 1},
		{oneByte, bytes, 1},
		{value.NewContainer(value.List), list, 1},
		{value.NewCode(value.Expression, bytearray, oneByte), value.CodeType(value.Expression, bytearray, bytes), 1},
		{value.NewNone(), value.Type{Kind: value.None}, 1},
		{value.NewFloat(1.5), value.Type{Kind: value.Float}, 1},
		{value.NewContainer(value.Dict, one, one), dict, 1},
		{objectItself, value.CodeType(value.Expression, "obj"), 1},
		{value.NewCode(value.Expression, callback), value.CodeType(value.Expression, callback), 1},
	}
}

// combination has an index into samples for each argument of a statement.
type combination []int

func (c combination) values() []value.Value {
	values := make([]value.Value, len(c))
	for position, i := range c {
		values[position] = samples[i].value
	}
	return values
}

func (c combination) hasObjectItself() bool { return slices.Contains(c.values(), objectItself) }

func (c combination) isAllInts() bool {
	return !slices.ContainsFunc(c.values(), func(v value.Value) bool { return v.Kind() != value.Int })
}

// combinations returns every one for this many arguments. For three, only the four commonest samples are used, since
// all ten would take a thousand calls for each operation.
func combinations(arity int) []combination {
	used := len(samples)
	if arity > 2 {
		used = 4
	}
	all := []combination{{}}
	for range arity {
		var longer []combination
		for _, shorter := range all {
			for i := range used {
				longer = append(longer, append(slices.Clone(shorter), i))
			}
		}
		all = longer
	}
	return all
}

// sequenceTypes finds out what each operation of the object takes.
func (p *planner) sequenceTypes(ctx context.Context) (paramTypes, error) {
	isCompared := p.twin != nil || p.Against != ""
	var all, shared []value.Type
	for _, operation := range p.usual.Operations {
		for _, text := range statement.Texts(operation.Text) {
			taken, err := p.taken(ctx, p.usual, text, combinations(strings.Count(text, value.Hole)))
			if err != nil {
				return paramTypes{}, err
			}
			all = appendStatement(all, text, taken)
			if isCompared && !operation.Shared {
				continue
			}
			if p.twin != nil {
				// Twins promise nothing of an object that is given itself.
				taken = slices.DeleteFunc(taken, combination.hasObjectItself)
				if taken, err = p.taken(ctx, p.twin, text, taken); err != nil {
					return paramTypes{}, err
				}
			}
			shared = appendStatement(shared, text, taken)
		}
	}
	if len(shared) == 0 {
		return paramTypes{}, fmt.Errorf("--object %q: it has no method or operator that can be called\n"+
			"  name an object that has some", p.Object)
	}
	return paramTypes{all: []value.Type{value.SequenceType(all)}, shared: []value.Type{value.SequenceType(shared)}}, nil
}

// taken returns those of the combinations that a fresh object takes in a statement.
func (p *planner) taken(
	ctx context.Context, python difftest.Side, text string, tried []combination,
) ([]combination, error) {
	request := value.Request{Timeout: p.Timeout / 2, MaxStops: 2}
	for _, c := range tried {
		sequence := value.NewContainer(value.List, value.NewCode(value.Statement, text, c.values()...))
		request.Inputs = append(request.Inputs, value.Call(sequence))
	}
	outcomes, err := python.Answer(ctx, request)
	if err != nil {
		return nil, err
	}
	var taken []combination
	for i, outcome := range outcomes {
		if isTaken(tried[i], outcome.Last()) {
			taken = append(taken, tried[i])
		}
	}
	return taken, nil
}

// isTaken reports whether a result shows that arguments of these types, and of this number, are worth drawing.
func isTaken(c combination, result *value.Result) bool {
	class := result.Exception.Class
	switch {
	case result.Status == value.TimedOut, result.Status == value.Refused, result.Status == value.Skipped:
		// It waits by design, as the get of an empty queue does, or it leaves the worker.
		return false
	case class == "TypeError", class == "AttributeError", class == "NotImplementedError":
		return false
	case strings.Contains(result.Value.Class(), "NotImplemented"):
		return false
	case strings.HasSuffix(class, "UnsupportedOperation"):
		// It would refuse anything, so one type is enough.
		return c.isAllInts()
	case class == "NameError":
		// Its variable is not set yet, and an iterator or a view takes ints.
		return c.isAllInts()
	}
	return true
}

// appendStatement adds the type of a statement that has been seen to take some combinations.
func appendStatement(types []value.Type, text string, taken []combination) []value.Type {
	if len(taken) == 0 {
		return types
	}
	// A type with no kind is the union of its parts, each of which is as likely to be drawn.
	unions := make([]value.Type, len(taken[0]))
	for position := range unions {
		union := &unions[position]
		for i, s := range samples {
			if slices.ContainsFunc(taken, func(c combination) bool { return c[position] == i }) {
				union.Parts = append(union.Parts, slices.Repeat([]value.Type{s.drawn}, s.weight)...)
			}
		}
	}
	return append(types, value.CodeType(value.Statement, text, unions...))
}
