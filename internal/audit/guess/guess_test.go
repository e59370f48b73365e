package guess_test

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/audit/guess"
	"github.com/leandiff/leandiff/internal/fakeside"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

var (
	integer = value.Type{Kind: value.Int}
	list    = value.Type{Kind: value.List, Parts: []value.Type{integer}}
	text    = value.Type{Kind: value.Str}
	n       = value.NewInt
)

func str(s string) value.Value { return value.NewText(value.Str, s) }

// expectAmong checks that the inputs are well typed, and that some are among them.
func expectAmong(t *testing.T, inputs []value.Input, params []value.Type, want []string) {
	t.Helper()
	var texts []string
	for _, in := range inputs {
		texts = append(texts, strings.Join(in.Literals(), ", "))
		if !value.Accepts(params, in.Args()) {
			t.Errorf("(%s) is ill typed", texts[len(texts)-1])
		}
	}
	for _, wanted := range want {
		if !slices.Contains(texts, wanted) {
			t.Errorf("(%s) is not among the %d inputs", wanted, len(inputs))
		}
	}
}

func TestSmall(t *testing.T) {
	one := 1
	option := value.Type{Parts: []value.Type{{Kind: value.None}, integer}}
	far := value.Type{Kind: value.Int, Min: big.NewInt(500), Max: big.NewInt(502)}
	constants := []value.Value{n(1000), str("-")}
	plain, bounds := guess.Plain(constants), guess.Bounds(constants)
	cases := map[string]struct {
		alphabet guess.Alphabet
		params   []value.Type
		want     []string
	}{
		"no variable": {plain, nil, []string{""}},
		"two numbers": {plain, []value.Type{integer, integer}, []string{"0, 0", "2, 3", "-3, 2", "0, 30"}},
		"lists":       {plain, []value.Type{list, list}, []string{"[], []", "[0], [1]", "[1, 0], [0]"}},
		"a text":      {plain, []value.Type{text}, []string{"''", "'a-'", "' '", "'aaaa'"}},
		"a character": {plain, []value.Type{{Kind: value.Str, MinLen: 1, MaxLen: &one}}, []string{"'a'", "'-'"}},
		"an option":   {plain, []value.Type{option}, []string{"None", "-1"}},
		"a bool":      {plain, []value.Type{{Kind: value.Bool}}, []string{"False", "True"}},
		"a far range": {plain, []value.Type{far}, []string{"501"}},
		"bounds":      {bounds, []value.Type{list}, []string{"[999]", "[1001]", "[2000]"}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) { expectAmong(t, c.alphabet.Small(c.params, 500), c.params, c.want) })
	}
}

func TestNearUndoesWhatALawMayHaveDone(t *testing.T) {
	items := value.NewContainer(value.List, n(7), n(8), n(9))
	cases := map[string]struct {
		arg    value.Value
		params []value.Type
		want   []string
	}{
		"sums and digits": {n(1234), []value.Type{integer, integer}, []string{"617, 617", "1233, 1", "123, 4"}},
		"a list":          {items, []value.Type{integer, list}, []string{"7, [8, 9]", "9, [7, 8]"}},
		"a text":          {str(" xy"), []value.Type{text}, []string{"'xy'", "' '"}},
		"the answer":      {n(1234), []value.Type{integer}, []string{"35"}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			call := bridge.Call{Input: value.Call(c.arg), Result: fakeside.Int(35)}
			allOpen := [][]value.Value{make([]value.Value, len(c.params))}
			inputs := guess.New(c.params, []value.Value{n(10)}).Near(call, allOpen, 2000)
			expectAmong(t, inputs, c.params, c.want)
		})
	}
}

func TestIsSmall(t *testing.T) {
	cases := map[value.Value]bool{
		n(-12): true, n(13): false, n(1001): true, n(1002): false, n(3000): true,
		str("\U0001F600abcd"): true, str("abcdef"): false,
		value.NewContainer(value.List, n(0), n(50)): false,
	}
	for v, want := range cases {
		if got := guess.IsSmall(value.Call(v), []value.Value{n(1000)}); got != want {
			t.Errorf("IsSmall(%s) = %t", v, got)
		}
	}
}
