package mutate

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/gentest"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

func str(text string) value.Value { return value.NewText(value.Str, text) }

func list(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }

// newMutator returns one whose dictionary and comparisons have both ordinary and extreme numbers.
func newMutator(seed int64, params []value.Type, donor []value.Value) *Mutator {
	m := &Mutator{
		Drawer:      draw.New(seed),
		Params:      params,
		Dictionary:  &Dictionary{},
		Donor:       func() []value.Value { return donor },
		Comparisons: []Comparison{{Left: 3, Right: 20}, {Left: 'a', Right: -5}, {Left: 0, Right: math.MinInt64}},
	}
	m.Dictionary.Add(list(value.NewInt(48), value.NewInt(0x10FFFF), value.NewFloat(0.5), str("tmp\x00é")))
	m.MaxScale = draw.Medium
	m.NewSwarm()
	return m
}

func TestNoEditMakesAMalformedValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		declared := gentest.Params(t)
		seed := rapid.Int64().Draw(t, "seed")
		d := draw.New(seed)
		d.MaxScale = draw.Small
		start, ok := d.Input(declared)
		if !ok {
			return
		}
		donor, _ := d.Input(declared)
		checker := gentest.NewChecker(declared)
		m := newMutator(seed, gentest.Widened(t, declared), donor.Args())
		m.Args = start.Args()
		for range 2 * OperatorCount {
			before := slices.Clone(m.Args)
			operator := m.PickOperator()
			if !m.Apply(operator) && !slices.Equal(m.Args, before) {
				t.Fatalf("%q did not apply, yet changed %v to %v", operator, before, m.Args)
			}
			if err := checker.WellTyped(m.Params, m.Args); err != nil {
				t.Fatalf("%q on %v: %v", operator, before, err)
			}
		}
	})
}

func TestEveryOperatorChangesSomething(t *testing.T) {
	params := []value.Type{
		{Kind: value.Str}, {Kind: value.Str}, {Kind: value.Int}, {Kind: value.Dict},
		gentest.Nest(value.Type{Kind: value.Int}), {Kind: value.Int, Optional: true},
	}
	start := []value.Value{
		str("GMT+10"), str("ab"), value.NewInt(3), value.NewContainer(value.Dict),
		list(list(value.NewInt(1))), value.NewInt(900),
	}
	m := newMutator(1, params, []value.Value{str("other"), str("text"), value.NewInt(5)})
	for operator := range Operator(OperatorCount) {
		changes := 0
		for range 50 {
			m.Args = slices.Clone(start)
			if m.Apply(operator) && !slices.Equal(m.Args, start) {
				changes++
			}
		}
		if changes == 0 {
			t.Errorf("%q changed nothing", operator)
		}
	}
}

func TestFollowingAComparisonClosesItsDistance(t *testing.T) {
	tests := map[string]struct {
		missed      Comparison
		start, want value.Value
	}{
		"a sum":       {Comparison{Left: 55, Right: 123456}, value.NewInt(-1), value.NewInt(123400)},
		"a negation":  {Comparison{Left: 12, Right: 500}, value.NewInt(-12), value.NewInt(-500)},
		"a numeral":   {Comparison{Left: 12, Right: 500}, str("7.12"), str("7.500")},
		"a character": {Comparison{Left: 'b', Right: '%'}, str("abc"), str("a%c")},
		"a length":    {Comparison{Left: 2, Right: 40}, str("aa"), str(strings.Repeat("a", 40))},
		"an item":     {Comparison{Left: 12, Right: 500}, list(value.NewInt(12)), list(value.NewInt(500))},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			m := newMutator(1, []value.Type{{}}, nil)
			m.Comparisons = []Comparison{test.missed}
			for range 100 {
				m.Args = []value.Value{test.start}
				if m.followComparison() && m.Args[0] == test.want {
					return
				}
			}
			t.Errorf("%v never became %v", test.start, test.want)
		})
	}
}

func TestTheDictionaryKeepsAConstantInEachForm(t *testing.T) {
	var d Dictionary
	d.Add(list(value.NewInt(48), value.NewInt(-1), value.NewInt(48), value.NewFloat(math.NaN())))
	if want := []value.Value{value.NewInt(48), value.NewInt(-1)}; !slices.Equal(d.ints, want) {
		t.Errorf("the ints are %v, want %v", d.ints, want)
	}
	if !slices.Equal(d.floats, []float64{48, -1}) {
		t.Errorf("the floats are %v, want 48 and -1", d.floats)
	}
	if !slices.Equal(d.lengths, []int{48}) || d.HasCostlyLength() {
		t.Errorf("the lengths are %v, want only 48, which is cheap", d.lengths)
	}
	if got := string(d.Chars()); got != "0" {
		t.Errorf("the characters are %q, want only '0'", got)
	}
}

func TestTheDictionaryTakesTheNumbersOfAMessage(t *testing.T) {
	var d Dictionary
	d.AddMessage([]rune("Exceeds the limit (4300 digits)" + strings.Repeat(" ", maxMessageLength) + "77"))
	if !slices.Equal(d.ints, []value.Value{value.NewInt(4300)}) || !d.HasCostlyLength() {
		t.Errorf("the ints are %v, want only 4300, which is a costly length", d.ints)
	}
}

func TestTokens(t *testing.T) {
	for text, want := range map[string][]string{
		"":       nil,
		"GMT+10": {"GMT", "+", "10"},
		"0x1F":   {"0", "x", "1", "F"},
		"é--":    {"é", "-", "-"},
	} {
		var got []string
		for _, token := range tokens([]rune(text)) {
			got = append(got, string(token))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the tokens %q, want %q", text, got, want)
		}
	}
}
