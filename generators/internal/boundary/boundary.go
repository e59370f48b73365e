// Package boundary lists the inputs that a run must try on every seed, because chance seldom or never makes them.
//
// Each is an ordinary input with one part replaced. Take a model of a list of ints that names the number 10000.
// From the input ([3, 1],) the series of lengths makes a list of over 10,000 items, in case that number is the
// model's fuel. The series of huge ints makes ([10**4300],) and ([3, 10**4300],).
//
// A slot is a place in the parameters' types where such a part can go (slot.go).
// The series are in size.go and table.go.
package boundary

import (
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// Config says what the series are made from.
type Config struct {
	Params []value.Type
	// Constants are those of the model.
	Constants []value.Value
	// CharRuns has the first code point of each run that CPython treats alike.
	CharRuns []rune
	// MaxTableInputs bounds the one series that may have thousands.
	MaxTableInputs int
}

// Series is a list of inputs of one sort, which are made on demand.
type Series struct {
	// IsOversized is set if they are larger than any that chance makes, and so may be too slow for a side.
	IsOversized bool
	edits       []edit
}

// edit says how to make one input from an ordinary one.
type edit struct {
	slot *slot
	// isAlone drops the other items of each container on the way to the slot.
	isAlone bool
	// replace returns the new part, given a member of the slot's type. It may return no value.
	replace func(d *draw.Drawer, old value.Value) value.Value
}

// All returns the series for a model. Some may be empty.
func All(d *draw.Drawer, config Config) []*Series {
	slots := slotsOf(config.Params)
	return []*Series{
		{IsOversized: true, edits: hugeInts(slots)},
		{IsOversized: true, edits: longSequences(slots, config.Constants)},
		{IsOversized: true, edits: deepNests(slots, config.Constants)},
		{edits: tableEdges(d, slots, config)},
	}
}

// Len returns how many inputs it has.
func (s *Series) Len() int { return len(s.edits) }

// Make returns the arguments of the input at index i, given those of an ordinary one, which may be nil. It reports
// false if the parameters refuse them.
func (s *Series) Make(d *draw.Drawer, i int, params []value.Type, base []value.Value) ([]value.Value, bool) {
	e := &s.edits[i]
	d.NewSwarm()
	d.Scale = draw.Tiny
	args := make([]value.Value, min(len(base), len(params)))
	copy(args, base)
	for len(args) < len(params) && (len(args) <= e.slot.arg || !params[len(args)].Optional) {
		args = append(args, d.Value(&params[len(args)], 0))
	}
	args[e.slot.arg] = e.apply(d, e.slot.path, args[e.slot.arg])
	d.GiveNeeded(params, args)
	return args, args[e.slot.arg] != noValue && value.Accepts(params, args)
}

// noValue is what an edit gives when it has nothing to offer.
var noValue value.Value

// always returns the replacement that is one value.
func always(v value.Value) func(*draw.Drawer, value.Value) value.Value {
	return func(*draw.Drawer, value.Value) value.Value { return v }
}

// namedNumbers returns the sizes of the ints among the constants, as far as they lie from least to most.
func namedNumbers(constants []value.Value, least, most int) (numbers []int) {
	for _, constant := range constants {
		n, isSmall := constant.Int64()
		n = max(n, -n)
		if constant.Kind() == value.Int && isSmall && int64(least) <= n && n <= int64(most) {
			numbers = append(numbers, int(n))
		}
	}
	return numbers
}
