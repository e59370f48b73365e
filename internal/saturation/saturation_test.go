package saturation_test

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strconv"
	"testing"

	"github.com/leandiff/leandiff/internal/saturation"
	"github.com/leandiff/leandiff/value"
)

func str(text string) value.Value { return value.NewText(value.Str, text) }

// calls returns the inputs that a function makes of the numbers below count.
func calls(count int, args func(n int) []value.Value) (inputs []value.Input) {
	for n := range count {
		inputs = append(inputs, value.Call(args(n)...))
	}
	return inputs
}

func texts(count int, text func(n int) string) []value.Input {
	return calls(count, func(n int) []value.Value { return []value.Value{str(text(n))} })
}

func ints(count int, number func(n int64) int64) []value.Input {
	return calls(count, func(n int) []value.Value { return []value.Value{value.NewInt(number(int64(n)))} })
}

// passing returns the feedback of an input that passed one probe, with these of value.Probe.Marks.
func passing(t *testing.T, marks uint64) value.Feedback {
	probe := binary.LittleEndian.AppendUint64([]byte{1, 0, 0, 0}, marks)
	outcome := value.NewOutcomes(1)[0]
	if err := outcome.UnmarshalWire("&" + value.NewText(value.Bytes, string(probe)).Wire() + "N"); err != nil {
		t.Fatal(err)
	}
	return outcome.Feedback
}

func TestWhenTheSuccessesAreAllFound(t *testing.T) {
	const wentFalse, wentTrue, tied = 1, 1 << 8, 1 << 39
	octets := texts(256, strconv.Itoa)
	words := []string{"north", "south", "east", "west"}
	spelt := texts(len(words), func(n int) string { return words[n] })
	checksummed := func(n int) string { return fmt.Sprintf("%d:%08x", n, crc32.ChecksumIEEE([]byte{byte(n)})) }
	pair := func(n int) []value.Value {
		return []value.Value{value.NewInt(int64(n / 30)), value.NewInt(int64(n % 30))}
	}
	tests := map[string]struct {
		successes []value.Input
		constants []value.Value
		// isLate puts the last success near the end of the run.
		isLate bool
		marks  uint64
		want   bool
	}{
		"the octets":             {successes: octets, want: true},
		"a range of ints":        {successes: ints(7, func(n int64) int64 { return 1900 + n }), want: true},
		"months with their days": {successes: calls(360, pair), want: true},
		"words that the model lists": {
			successes: spelt,
			constants: []value.Value{str("east"), str("west"), str("north"), str("south")},
			want:      true,
		},
		"words that it does not":             {successes: spelt},
		"checksums":                          {successes: texts(256, checksummed)},
		"the first cubes":                    {successes: ints(20, func(n int64) int64 { return n * n * n })},
		"one alone":                          {successes: octets[:1]},
		"new ones keep coming":               {successes: octets, isLate: true},
		"a test has gone both ways":          {successes: octets, marks: wentFalse | wentTrue | tied, want: true},
		"an arm of a match has only one way": {successes: octets, marks: wentTrue, want: true},
		"a test was never true":              {successes: octets, marks: wentFalse},
		"a comparison was never false":       {successes: octets, marks: wentTrue | tied},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var search saturation.Search
			feedback := passing(t, test.marks)
			addAll := func(inputs []value.Input, isSuccess bool) {
				for _, in := range inputs {
					search.Add(in, isSuccess, feedback)
				}
			}
			failures := ints(1000, func(n int64) int64 { return -1 - n })
			last := len(test.successes) - 1
			addAll(test.successes[:last], true)
			if test.isLate {
				addAll(failures[100:], false)
				failures = failures[:100]
			}
			addAll(test.successes[last:], true)
			addAll(failures, false)
			if got := search.HasFoundAll(test.constants); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}
