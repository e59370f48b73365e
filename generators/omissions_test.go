//go:build !quick

package generators_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

func omissions() map[string]omission {
	var table []value.Value
	for i := range 2000 {
		table = append(table, str(fmt.Sprint("key", i)))
	}
	type lines = [][]value.Value
	return map[string]omission{
		"a constant under a constant key": {
			params: params(containerOf(value.Dict, anyStr, anyStr)), lines: lines{strs("HTTPS", "yes", "enabled")},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				items := args[0].Items()
				at := slices.Index(items, str("HTTPS"))
				return f.at(0) && at%2 == 0 && items[at+1] == str("enabled")
			},
		},
		"two arguments that each need one": {
			params: params(anyStr, anyInt), lines: lines{{str("little"), integer(70001)}},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && args[0] == str("little") && args[1] == integer(70001)
			},
		},
		"an argument that is optional": {
			params: params(anyInt, optional(unionOf(noneType, anyBytes))), lines: lines{strs("hours")},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && len(args) == 2 && args[1].Text() == "hours"
			},
		},
		"a word within a line": {
			params: params(anyStr), lines: lines{strs(";"), strs("secure")},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				fields := strings.Split(args[0].Text(), ";")
				return f.at(0) && f.at(1) && len(fields) > 2 && fields[1] == "secure"
			},
		},
		"an escape, its digits and its end": {
			params: params(anyStr), lines: lines{strs("&#"), strs(";"), ints(8364)},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				_, rest, hasEscape := strings.Cut(args[0].Text(), "&#")
				digits, _, hasEnd := strings.Cut(rest, ";")
				n, err := strconv.Atoi(digits)
				return f.at(0) && hasEscape && f.at(1) && hasEnd && err == nil && f.at(2) && n == 8364
			},
		},
		"characters that are compared in turn": {
			params: params(anyBytes), lines: lines{ints(0xEF, 0xBB, 0xBF, 0x51)},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && strings.HasPrefix(args[0].Text(), "\xEF\xBB\xBF\x51")
			},
		},
		"a field of binary data, compared as a signed number": {
			params: params(anyBytes), lines: lines{ints(-0x20000)},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && strings.HasPrefix(args[0].Text(), "\x00\x00\xFE\xFF")
			},
		},
		"a word that follows another": {
			params: params(anyStr), lines: lines{strs("inf"), strs("inity")},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				rest, isInf := strings.CutPrefix(args[0].Text(), "inf")
				return f.at(0) && isInf && f.at(1) && rest == "inity"
			},
		},
		"a word that is stripped before it is looked up": {
			params: params(anyStr), lines: lines{strs(".", " ", "NUL", "AUX")},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				stem, _, hasDot := strings.Cut(args[0].Text(), ".")
				return f.at(0) && hasDot && (stem == "NUL " || stem == "AUX ")
			},
		},
		"another case": {
			params: params(anyStr), lines: lines{strs("trailers")},
			takesBranch: func(f *fakeSource, args []value.Value) bool { return f.at(0) && args[0] == str("TRAILERS") },
		},
		"another case, after a separator, in a list's item": {
			params: params(listOf(anyStr)), lines: lines{strs(";"), strs("path", "secure", "max-age")},
			examples: []value.Input{value.Call(list(str("id=7"), str("id=8;other=1")))},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				return f.at(0) && slices.ContainsFunc(args[0].Items(), func(header value.Value) bool {
					_, name, hasName := strings.Cut(header.Text(), ";")
					return hasName && f.at(1) && name != "max-age" && strings.EqualFold(name, "max-age")
				})
			},
		},
		"two escapes in a row, each with a number in a range": {
			params: params(anyStr), lines: lines{ints(0xD800, 0xDBFF), nil, ints(0xDC00, 0xDFFF)},
			examples: []value.Input{value.Call(str(`a\u00e9`))},
			takesBranch: func(f *fakeSource, args []value.Value) bool {
				var high, low int
				_, rest, _ := strings.Cut(args[0].Text(), `\u`)
				count, _ := fmt.Sscanf(rest, `%4x\u%4x`, &high, &low)
				return count > 0 && f.at(0) && high>>10 == 0x36 && count == 2 && f.at(1) && f.at(2) && low>>10 == 0x37
			},
		},
		"a length": {
			params: params(listOf(noneType)), lines: lines{ints(777)},
			takesBranch: func(f *fakeSource, args []value.Value) bool { return f.at(0) && args[0].Len() == 778 },
		},
		"one key of a large table, with no branch": {
			params: params(anyStr), lines: lines{table},
			takesBranch: func(f *fakeSource, args []value.Value) bool { return f.at(0) && args[0] == str("key1987") },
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

func TestSeveralNumbersComeToTheirEndsAtOnce(t *testing.T) {
	ends := []int{5000, 47, 19, 6}
	config := generators.Config{Params: params(anyStr), Examples: []value.Input{value.Call(str("2021/10/05/3"))}}
	config.Seed, config.Wanted = 1, 30_000
	inputs, _ := drawAll(config, func(args []value.Value) generators.Observation {
		parts := strings.Split(args[0].Text(), "/")
		isValid := len(parts) == len(ends)
		for i := 0; isValid && i < len(ends); i++ {
			n, err := strconv.Atoi(parts[i])
			isValid = err == nil && n >= 1 && n <= ends[i]
		}
		if !isValid {
			return raising("ValueError", "out of range")
		}
		return returning(value.NewNone())
	})
	if len(where(inputs, func(args []value.Value) bool { return args[0] == str("5000/47/19/6") })) == 0 {
		t.Error("no input has every number at its end")
	}
}
