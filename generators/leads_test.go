package generators_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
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
	params []value.Type
	lines  [][]value.Value
	// takesBranch runs the function.
	takesBranch func(f *fakeSource, args []value.Value) bool
}

func (o omission) draw(seed uint64, isWatched bool) (inputs []value.Input, isFound bool) {
	f := &fakeSource{lines: o.lines, isReached: map[int]bool{}}
	config := generators.Config{Params: o.params, Seed: seed, Wanted: 8000}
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

func omissions() map[string]omission {
	var table []value.Value
	for i := range 2000 {
		table = append(table, str(fmt.Sprint("key", i)))
	}
	type lines = [][]value.Value
	return map[string]omission{
		"a constant under a constant key": {
			params(containerOf(value.Dict, anyStr, anyStr)), lines{strs("HTTPS", "yes", "enabled")},
			func(f *fakeSource, args []value.Value) bool {
				items := args[0].Items()
				at := slices.Index(items, str("HTTPS"))
				return f.at(0) && at%2 == 0 && items[at+1] == str("enabled")
			},
		},
		"two arguments that each need one": {
			params(anyStr, anyInt), lines{{str("little"), integer(70001)}},
			func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && args[0] == str("little") && args[1] == integer(70001)
			},
		},
		"an argument that is optional": {
			params(anyInt, optional(unionOf(noneType, anyBytes))), lines{strs("hours")},
			func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && len(args) == 2 && args[1].Text() == "hours"
			},
		},
		"a word within a line": {
			params(anyStr), lines{strs(";"), strs("secure")},
			func(f *fakeSource, args []value.Value) bool {
				fields := strings.Split(args[0].Text(), ";")
				return f.at(0) && f.at(1) && len(fields) > 2 && fields[1] == "secure"
			},
		},
		"an escape, its digits and its end": {
			params(anyStr), lines{strs("&#"), strs(";"), ints(8364)},
			func(f *fakeSource, args []value.Value) bool {
				_, rest, hasEscape := strings.Cut(args[0].Text(), "&#")
				digits, _, hasEnd := strings.Cut(rest, ";")
				n, err := strconv.Atoi(digits)
				return f.at(0) && hasEscape && f.at(1) && hasEnd && err == nil && f.at(2) && n == 8364
			},
		},
		"characters that are compared in turn": {
			params(anyBytes), lines{ints(0xEF, 0xBB, 0xBF, 0x51)},
			func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && strings.HasPrefix(args[0].Text(), "\xEF\xBB\xBF\x51")
			},
		},
		"a field of binary data, compared as a signed number": {
			params(anyBytes), lines{ints(-0x20000)},
			func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && strings.HasPrefix(args[0].Text(), "\x00\x00\xFE\xFF")
			},
		},
		"a word that follows another": {
			params(anyStr), lines{strs("inf"), strs("inity")},
			func(f *fakeSource, args []value.Value) bool {
				rest, isInf := strings.CutPrefix(args[0].Text(), "inf")
				return f.at(0) && isInf && f.at(1) && rest == "inity"
			},
		},
		"a word that is stripped before it is looked up": {
			params(anyStr), lines{strs(".", " ", "NUL", "AUX")},
			func(f *fakeSource, args []value.Value) bool {
				stem, _, hasDot := strings.Cut(args[0].Text(), ".")
				return f.at(0) && hasDot && (stem == "NUL " || stem == "AUX ")
			},
		},
		"another case": {
			params(anyStr), lines{strs("trailers")},
			func(f *fakeSource, args []value.Value) bool { return f.at(0) && args[0] == str("TRAILERS") },
		},
		"a length": {
			params(listOf(noneType)), lines{ints(777)},
			func(f *fakeSource, args []value.Value) bool { return f.at(0) && args[0].Len() == 778 },
		},
		"one key of a large table, with no branch": {
			params(anyStr), lines{table},
			func(f *fakeSource, args []value.Value) bool { return f.at(0) && args[0] == str("key1987") },
		},
	}
}

func TestAnOmittedBranchIsFoundOnlyByItsLeads(t *testing.T) {
	for name, o := range omissions() {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(2) {
				if _, isFound := o.draw(seed, true); !isFound {
					t.Errorf("seed %d missed it", seed)
				}
			}
			if _, isFound := o.draw(0, false); isFound {
				t.Error("it came by chance, so it shows nothing")
			}
		})
	}
}

func TestOneSeedFollowsLeadsAlike(t *testing.T) {
	o := omissions()["an escape, its digits and its end"]
	first, _ := o.draw(1, true)
	second, _ := o.draw(1, true)
	if !slices.EqualFunc(first, second, func(a, b value.Input) bool { return a.Wire() == b.Wire() }) {
		t.Error("the inputs differ")
	}
}

func TestManyLinesOfCPythonDoNotCrowdOutTheModel(t *testing.T) {
	f := &fakeSource{isReached: map[int]bool{}}
	for line := range int64(300) {
		f.lines = append(f.lines, ints(1000+line))
	}
	constants := []value.Value{str("tmp"), integer(56), integer(123456)}
	config := generators.Config{Params: params(anyStr, anyInt), Constants: constants, Seed: 1, Wanted: 8000}
	inputs, _ := drawAll(config, func(args []value.Value) generators.Observation {
		seen := check(args)
		f.at(int(hashOf(args)) % len(f.lines))
		seen.Feedback[1] = f.feedback()
		return seen
	})
	if len(where(inputs, func(args []value.Value) bool { return check(args).Failed })) == 0 {
		t.Error("no input fails")
	}
}

func TestWhatLeadsMakeIsWellFormed(t *testing.T) {
	constants := slices.Concat(strs("", "\x00", "é😀", "ab"), ints(-1, 48, 0xD800, 1<<40))
	constants = append(constants, value.NewFloat(0.5))
	for name, s := range subjects() {
		t.Run(name, func(t *testing.T) {
			c := newChecker(t, s)
			f := &fakeSource{lines: slices.Repeat([][]value.Value{constants}, 12), isReached: map[int]bool{}}
			config := generators.Config{Params: c.params, Examples: c.examples, Seed: 1, Wanted: 400}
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
