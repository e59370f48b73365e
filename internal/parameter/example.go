package parameter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Described is what a worker says of the expressions that it was asked to describe, and of its examples.
type Described struct {
	Signatures []Signature
	Examples   []Spelling
}

// Spelling is what the values of an example do not show of how it is written.
type Spelling struct {
	// Keywords are those of its last values.
	Keywords []string
	// Objects has a number for each value, which is the same for two that are one object. For a scalar it is 0.
	Objects []int
}

// ReadDescribed returns what a worker's greeting describes.
func ReadDescribed(greeting protocol.Fields) Described {
	var d Described
	for _, dict := range greeting.Items("described") {
		d.Signatures = append(d.Signatures, readSignature(protocol.FieldsOf(dict)))
	}
	for _, dict := range greeting.Items("spellings") {
		fields := protocol.FieldsOf(dict)
		d.Examples = append(d.Examples, Spelling{
			Keywords: textsOf(fields.Items("keywords")),
			Objects:  lists.Map(fields.Items("objects"), protocol.Int),
		})
	}
	return d
}

// Example returns the spelling of the example at an index. If there is none, all its values go by position.
func (d Described) Example(i int) Spelling {
	if i >= len(d.Examples) {
		return Spelling{}
	}
	return d.Examples[i]
}

// Convention returns the one that passes so many values just as they are written.
func (s Spelling) Convention(count int) Convention {
	plan := Plan{arguments: Arguments{List: make([]Argument, count)}}
	for i := range count {
		plan.steps = append(plan.steps, step{passing: passing{index: i}})
	}
	for i, name := range s.Keywords {
		keyword := &plan.steps[count-len(s.Keywords)+i]
		keyword.way, keyword.name = byKeyword, name
	}
	return plan.Convention()
}

// ErrMisfit is the error for an example that has another number of arguments than the target, or other types.
var ErrMisfit = errors.New("the arguments do not fit")

// Arrange returns the input's arguments that make the call which an example is. Params are their types. For
// int.to_bytes, the example `5, signed=True` gives 5, two that are left out, and True.
func (p Plan) Arrange(params []value.Type, values []value.Value, spelling Spelling) ([]value.Value, error) {
	args := values
	if len(p.steps) > 0 || len(spelling.Keywords) > 0 {
		sources, err := p.sourcesOf(len(values), spelling.Keywords)
		if err != nil {
			return nil, err
		}
		args = p.gather(params, sources, values, spelling.Objects)
	}
	if !value.Accepts(p.Omitting(params), args) {
		return nil, ErrMisfit
	}
	return args, nil
}

// sourcesOf returns, for each argument, the indices of the example's values that make it. Only *args has several.
func (p Plan) sourcesOf(count int, keywords []string) ([][]int, error) {
	sources := make([][]int, len(p.steps))
	positional := count - len(keywords)
	next := 0
	for i := range positional {
		if next == len(p.steps) {
			return nil, ErrMisfit
		}
		index := p.steps[next].index
		sources[index] = append(sources[index], i)
		if p.steps[next].way != starred {
			next++
		}
	}
	for i, name := range keywords {
		at := slices.IndexFunc(p.steps, func(s step) bool { return s.name == name })
		if at < 0 {
			return nil, fmt.Errorf("no argument goes by the keyword %s%s", name, suggestion(name, p.Names()))
		}
		index := p.steps[at].index
		if sources[index] != nil {
			return nil, fmt.Errorf("%s is given twice", name)
		}
		sources[index] = []int{positional + i}
	}
	return sources, nil
}

// gather returns the arguments, given where in an example each comes from.
func (p Plan) gather(params []value.Type, sources [][]int, values []value.Value, objects []int) []value.Value {
	objectOf := func(from []int) int {
		if len(from) == 0 || from[0] >= len(objects) {
			return 0
		}
		return objects[from[0]]
	}
	args := make([]value.Value, len(sources))
	for i, from := range sources {
		argument := p.arguments.List[i]
		switch {
		case argument.IsStarred:
			items := lists.Map(from, func(source int) value.Value { return values[source] })
			args[i] = value.NewContainer(params[i].Kind, items...)
		case len(from) == 0:
			args[i] = value.Omitted()
		case argument.MayBeSelf && objectOf(from) != 0 && objectOf(from) == objectOf(sources[0]):
			args[i] = value.Self()
		default:
			args[i] = values[from[0]]
		}
	}
	for len(args) > 0 && args[len(args)-1] == value.Omitted() && params[len(args)-1].Optional {
		args = args[:len(args)-1]
	}
	return args
}
