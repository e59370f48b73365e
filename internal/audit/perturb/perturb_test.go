package perturb_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/audit/perturb"
	"github.com/leandiff/leandiff/internal/fakeside"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

var integer = value.NewInt

func text(s string) value.Value              { return value.NewText(value.Str, s) }
func list(items ...value.Value) value.Value  { return value.NewContainer(value.List, items...) }
func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }

// returning is a call of one argument, 0.
func returning(v value.Value) bridge.Call {
	return bridge.Call{Input: value.Call(integer(0)), Result: fakeside.Returns(v)}
}

var raising = bridge.Call{Input: value.Call(integer(1)), Result: fakeside.Raises("KeyError", "k")}

func expect(t *testing.T, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func TestWrongAnswers(t *testing.T) {
	cases := map[string]struct {
		// The first sample gets the wrong answers.
		samples    []bridge.Call
		isStateful bool
		constants  []value.Value
		want       []string
	}{
		"a bool":   {samples: []bridge.Call{returning(value.NewBool(true))}, want: []string{"False"}},
		"zero":     {samples: []bridge.Call{returning(integer(0))}, want: []string{"1", "-1", "2"}},
		"a number": {samples: []bridge.Call{returning(integer(5))}, want: []string{"6", "4", "-5", "0", "7", "10"}},
		"a float":  {samples: []bridge.Call{returning(value.NewFloat(1))}, want: []string{"1.0000000000000002"}},
		"a tuple": {
			samples: []bridge.Call{returning(tuple(integer(0), value.NewBool(false)))},
			want:    []string{"(1, False)", "(-1, False)", "(0, True)", "(False, 0)"},
		},
		"a short list varies everywhere": {
			samples: []bridge.Call{returning(list(integer(1), integer(2)))},
			want: []string{
				"[1, 3]", "[1, 1]", "[1, -2]", "[1]", "[1, 2, 2]", "[2, 1]", "[2, 2]",
				"[0, 2]", "[-1, 2]", "[2]", "[1, 1, 2]",
			},
		},
		"a long text varies at its end": {
			samples: []bridge.Call{returning(text("hello"))},
			want: []string{
				"'helloa'", "'helln'", "'hellm'", "'hellO'",
				"'hell'", "'helloo'", "'helol'", "'heloo'", "'helll'", "'olleh'",
			},
		},
		"an empty list gives way to another input's": {
			samples: []bridge.Call{returning(list()), returning(list(integer(7)))},
			want:    []string{"[7]"},
		},
		"a number gives way to the next that the model returns": {
			samples: []bridge.Call{
				returning(integer(0)), returning(integer(50)), returning(integer(60)), returning(integer(10)),
			},
			want: []string{"1", "-1", "2", "50", "60", "10"},
		},
		"None gives way to another input's value": {
			samples: []bridge.Call{returning(value.NewNone()), returning(integer(7))},
			want:    []string{"7"},
		},
		"a state": {
			samples:    []bridge.Call{returning(value.NewNone())},
			isStateful: true,
			want: []string{
				"None, leaves the arguments as (1)",
				"None, leaves the arguments as (-1)",
				"None, leaves the arguments as (2)",
			},
		},
		"an exception": {
			samples:   []bridge.Call{raising, returning(integer(7))},
			constants: []value.Value{text("ValueError"), text("no class"), integer(3)},
			want: []string{
				"7", "raises OtherError (any message)", "raises KeyError('k')", "raises ValueError (any message)",
			},
		},
		"a model that never raises gets no exception": {
			samples:   []bridge.Call{returning(value.NewBool(true))},
			constants: []value.Value{text("ValueError")},
			want:      []string{"False"},
		},
		"no answer": {samples: []bridge.Call{{Result: fakeside.Ends(value.GaveUp, "")}, raising}},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, result := range perturb.NewWrongAnswers(c.samples, c.isStateful, c.constants).For(c.samples[0]) {
				got = append(got, result.String())
			}
			expect(t, got, c.want)
		})
	}
}

func TestChanges(t *testing.T) {
	cases := map[string]struct {
		answer     value.Value
		isStateful bool
		want       []string
	}{
		"a text": {
			answer: text("x"),
			want:   []string{"puts an a before the model's answer: 'ax'", "puts an a after the model's answer: 'xa'"},
		},
		"a list within a tuple": {
			answer: tuple(value.NewNone(), list(value.NewBool(true), value.NewBool(false))),
			want: []string{
				"puts one more item before item 1 of the model's answer: (None, [True, True, False])",
				"puts one more item after item 1 of the model's answer: (None, [True, False, True])",
				"negates the last item of item 1 of the model's answer: (None, [True, True])",
			},
		},
		"a state": {
			answer:     value.NewNone(),
			isStateful: true,
			want: []string{
				"adds 1 to the model's final state: None, leaves the arguments as (1)",
				"takes 1 from the model's final state: None, leaves the arguments as (-1)",
			},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			call := returning(c.answer)
			model := &bridge.Model{Params: make([]value.Type, 1), Stateful: c.isStateful}
			var got []string
			for _, change := range perturb.Changes([]bridge.Call{call, call}, model) {
				got = append(got, change.Text+": "+change.Apply(call).String())
			}
			shown := c.answer.String()
			always := []string{"always returns " + shown + ": " + shown, "returns its argument 1: 0"}
			expect(t, got, append(always, c.want...))
		})
	}
}

func TestStandIns(t *testing.T) {
	samples := []bridge.Call{returning(integer(0)), raising, raising, returning(integer(0))}
	var got []string
	for _, standIn := range perturb.StandIns(samples, &bridge.Model{Params: make([]value.Type, 1)}) {
		got = append(got, standIn.Text)
		if standIn.Answers.RaisesAlike != strings.HasPrefix(standIn.Text, "raises as") {
			t.Errorf("one that %s answers as %+v", standIn.Text, standIn.Answers)
		}
	}
	expect(t, got, []string{
		"always returns its argument 1",
		"always returns 0",
		"always raises KeyError('k')",
		"raises as the model does, and otherwise returns its argument 1",
		"raises as the model does, and otherwise returns 0",
		"always raises Exception",
	})
}

func TestSubdomains(t *testing.T) {
	cases := map[string]struct {
		arg  value.Value
		want []string
	}{
		"zero":         {arg: integer(0)},
		"at the bound": {arg: integer(-2), want: []string{"a number under 0", "a number further from 0 than 0"}},
		"deep inside": {
			arg: tuple(tuple(integer(3))),
			want: []string{
				"a number over 0", "a number further from 0 than 0",
				"a number over 2", "a number further from 0 than 2",
			},
		},
		"a text": {
			arg:  text("ab"),
			want: []string{"a length over 0", "a character or byte over 0", "a character or byte over 2"},
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, subdomain := range perturb.Subdomains([]value.Value{integer(-2), integer(2), text("x")}) {
				if subdomain.Contains(value.Call(c.arg)) {
					got = append(got, subdomain.Text)
				}
			}
			expect(t, got, c.want)
		})
	}
}

func TestAChangeWithinASubdomainLeavesTheRestRight(t *testing.T) {
	sample := returning(integer(5))
	addOne := perturb.Shifts([]bridge.Call{sample}, false)[0].Within(perturb.WithLength(integer(2)))
	var got []string
	for _, arg := range []string{"a", "ab", "abc", "abcd"} {
		sample.Input = value.Call(text(arg))
		got = append(got, addOne.Apply(sample).String())
	}
	expect(t, got, []string{"5", "6", "6", "5"})
}

func anyValue(depth int) *rapid.Generator[value.Value] {
	scalars := rapid.OneOf(
		rapid.Just(value.NewNone()),
		rapid.Map(rapid.Bool(), value.NewBool),
		rapid.Map(rapid.Int64(), value.NewInt),
		rapid.Map(rapid.StringN(0, 6, -1), text),
	)
	if depth == 0 {
		return scalars
	}
	items := rapid.SliceOfN(anyValue(depth-1), 0, 5)
	return rapid.OneOf(
		scalars,
		rapid.Map(items, func(items []value.Value) value.Value { return list(items...) }),
		rapid.Map(items, func(items []value.Value) value.Value { return tuple(items...) }),
	)
}

func TestWrongValuesDifferAndKeepTheirKind(t *testing.T) {
	values := anyValue(2)
	rapid.Check(t, func(t *rapid.T) {
		right := values.Draw(t, "right")
		other := values.Draw(t, "other")
		samples := []bridge.Call{returning(right)}
		results := perturb.NewWrongAnswers(samples, false, nil).For(samples[0])
		for _, shift := range perturb.Shifts(samples, false) {
			if shifted := shift.Apply(returning(other)).Value; shifted.Kind() != other.Kind() {
				t.Fatalf("one that %s makes %s of %s", shift.Text, shifted, other)
			}
		}
		for _, wrong := range results {
			if wrong.Value == right || wrong.Value.Kind() != right.Kind() {
				t.Fatalf("%s is given as a wrong answer for %s", wrong.Value, right)
			}
		}
	})
}

func TestRelabellings(t *testing.T) {
	call := bridge.Call{
		Input:  value.Call(list(integer(0), integer(5)), text("ab")),
		Result: fakeside.Returns(list(integer(5), integer(0))),
	}
	// Each is the input that the model is asked about, and what becomes of the answer [5, 0].
	want := map[string]string{
		"its arguments 1 and 2 exchanged":               "'ab', [0, 5] -> [5, 0]",
		"every sequence reversed in its input":          "[5, 0], 'ba' -> [5, 0]",
		"every number negated in its answer":            "[0, 5], 'ab' -> [-5, 0]",
		"0 and 1 exchanged in its input and its answer": "[1, 5], 'ab' -> [5, 1]",
		"'A' in the place of 'a' in its input":          "[0, 5], 'Ab' -> [5, 0]",
	}
	for _, r := range perturb.Relabellings(call) {
		got := strings.Join(r.Input(call.Input).Literals(), ", ") + " -> " + r.Result(call, call, false).String()
		if wanted, ok := want[r.Text]; ok && got != wanted {
			t.Errorf("%s: got %s, want %s", r.Text, got, wanted)
		}
		delete(want, r.Text)
	}
	if len(want) > 0 {
		t.Errorf("these were not made: %v", want)
	}
}

func TestSubdomainsAroundAnInputHoldIt(t *testing.T) {
	in := value.Call(integer(103), text("ab"))
	var texts []string
	for _, subdomain := range perturb.SubdomainsAround(in, []value.Value{integer(100)}) {
		texts = append(texts, subdomain.Text)
		if !subdomain.Contains(in) {
			t.Errorf("the inputs with %s do not have it", subdomain.Text)
		}
	}
	expect(t, texts, []string{
		"a length over 1", "a number over 102", "a number under 104", "a number further from 0 than 102",
		"a number n with n % 2 == 1", "a number n with n % 100 == 3", "'a'",
	})
}

func TestATreeHasFewerWrongAnswersThanNodesAndSomeAreDeep(t *testing.T) {
	const nodes = 50
	around := func(leaf int64) value.Value {
		tree := value.NewContainer(value.Dict, text("a"), integer(leaf))
		for range nodes {
			tree = tuple(text("link"), tree)
		}
		return tree
	}
	call := returning(around(0))
	answers := perturb.NewWrongAnswers([]bridge.Call{call}, false, nil).For(call)
	changesLeaf := slices.ContainsFunc(answers, func(r value.Result) bool { return r.Value == around(1) })
	if len(answers) >= nodes || !changesLeaf {
		t.Errorf("there are %d wrong answers, and that one changes the leaf is %v", len(answers), changesLeaf)
	}
}
