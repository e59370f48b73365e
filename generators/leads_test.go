package generators_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// fakeSource stands in for a function of CPython with its watcher. It tells of each line once, as a worker does.
type fakeSource struct {
	// lines has the constants of each line.
	lines     [][]value.Value
	isReached map[int]bool
	// probes and leads are those of the input that is running.
	probes []byte
	leads  []value.Value
}

func siteOf(line int) uint32 { return 1<<31 | uint32(line) }

// at notes that a line runs, and gives a lead to the next. It is true, so that it can be part of a condition.
func (f *fakeSource) at(line int) bool {
	const passedOnce = 1 << 8
	if f.isReached[line] {
		return true
	}
	f.isReached[line] = true
	f.probes = binary.LittleEndian.AppendUint32(f.probes, siteOf(line))
	f.probes = binary.LittleEndian.AppendUint64(f.probes, passedOnce)
	var nearby []value.Value
	for _, constants := range f.lines {
		nearby = append(nearby, constants[:min(len(constants), 12)]...)
	}
	next := integer(int64(siteOf(line + 1)))
	f.leads = append(f.leads, tuple(next, integer(0), list(f.lines[line]...), list(nearby...)))
	return true
}

// feedback returns that of the input which has just run.
func (f *fakeSource) feedback() value.Feedback {
	outcome := value.NewOutcomes(1)[0]
	wire := "&" + value.NewText(value.Bytes, string(f.probes)).Wire() + "/" + list(f.leads...).Wire() + "N"
	if err := outcome.UnmarshalWire(wire); err != nil {
		panic(err)
	}
	f.probes, f.leads = nil, nil
	return outcome.Feedback
}

// omission is a function with a rare branch, of which the model knows nothing.
type omission struct {
	params   []value.Type
	examples []value.Input
	lines    [][]value.Value
	// takesBranch runs the function.
	takesBranch func(f *fakeSource, args []value.Value) bool
}

func (o omission) draw(seed uint64, isWatched bool) (inputs []value.Input, isFound bool) {
	f := &fakeSource{lines: o.lines, isReached: map[int]bool{}}
	config := generators.Config{Params: o.params, Examples: o.examples, Seed: seed, Wanted: sized(8000, 500)}
	inputs, _ = drawAll(config, func(args []value.Value) generators.Observation {
		isFound = o.takesBranch(f, args) || isFound
		seen := returning(value.NewNone())
		if isWatched {
			seen.Feedback[1] = f.feedback()
		}
		return seen
	})
	return inputs, isFound
}

func strs(texts ...string) (constants []value.Value) {
	for _, text := range texts {
		constants = append(constants, str(text))
	}
	return constants
}

func ints(numbers ...int64) (constants []value.Value) {
	for _, n := range numbers {
		constants = append(constants, integer(n))
	}
	return constants
}

func TestOneSeedFollowsLeadsAlike(t *testing.T) {
	o := omission{
		params: params(anyStr), lines: [][]value.Value{strs("&#"), strs(";"), ints(8364)},
		takesBranch: func(f *fakeSource, args []value.Value) bool {
			_, rest, hasEscape := strings.Cut(args[0].Text(), "&#")
			return f.at(0) && hasEscape && f.at(1) && strings.Contains(rest, ";") && f.at(2)
		},
	}
	first, _ := o.draw(1, true)
	second, _ := o.draw(1, true)
	if !slices.EqualFunc(first, second, func(a, b value.Input) bool { return a.Wire() == b.Wire() }) {
		t.Error("the inputs differ")
	}
}

func TestWhatLeadsMakeIsWellFormed(t *testing.T) {
	constants := slices.Concat(strs("", "\x00", "é😀", "ab"), ints(-1, 48, 0xD800, 1<<40))
	constants = append(constants, value.NewFloat(0.5))
	wanted := sized(400, 40)
	for name, s := range subjects() {
		t.Run(name, func(t *testing.T) {
			c := newChecker(t, s)
			f := &fakeSource{lines: slices.Repeat([][]value.Value{constants}, 12), isReached: map[int]bool{}}
			config := generators.Config{Params: c.params, Examples: c.examples, Seed: 1, Wanted: wanted}
			drawAll(config, func(args []value.Value) generators.Observation {
				c.check(args)
				seen := erratic(args)
				if hash := int(hashOf(args)); hash%10 == 0 {
					f.at(hash / 10 % len(f.lines))
				}
				seen.Feedback[1] = f.feedback()
				return seen
			})
		})
	}
}

func TestPlansOnALargeInputKeepToTheSizeBudget(t *testing.T) {
	const length = 20_000
	o := omission{
		params:      params(anyStr),
		examples:    []value.Input{value.Call(str(strings.Repeat("a;", length/2)))},
		lines:       [][]value.Value{strs("path", "secure", "port", ";", "=")},
		takesBranch: func(f *fakeSource, _ []value.Value) bool { return f.at(0) },
	}
	inputs, _ := o.draw(1, true)
	if large := where(inputs, func(args []value.Value) bool { return args[0].Len() > length/2 }); len(large) > 50 {
		t.Errorf("%d inputs are large", len(large))
	}
}
