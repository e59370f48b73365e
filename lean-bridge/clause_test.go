package bridge

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/value"
)

func TestAnInputLeadsBackToTheSlotsOfAClause(t *testing.T) {
	xs := pattern{Kind: "slot", Slot: 0}
	ys := pattern{Kind: "slot", Slot: 1}
	n := pattern{Kind: "slot", Slot: 2}
	constant := pattern{Kind: "constant"}
	of := func(kind string, parts ...pattern) pattern { return pattern{Kind: kind, Parts: parts} }
	plus := func(offset int64) pattern { return pattern{Kind: "plus", Offset: offset, Parts: []pattern{n}} }
	// The input is (b'ab', 5). Each way gives xs, ys and n, with _ for one that is open.
	tests := map[string]struct {
		call []pattern
		want string
	}{
		"f xs n":         {call: []pattern{xs, n}, want: "b'ab' _ 5"},
		"f xs.reverse 5": {call: []pattern{of("reversed", xs), constant}, want: "b'ba' _ _"},
		"f (n :: ys) 5":  {call: []pattern{of("cons", n, ys), constant}, want: "_ b'b' 97"},
		"f xs (n + 1)":   {call: []pattern{xs, plus(1)}, want: "b'ab' _ 4"},
		"f xs (n + 6)":   {call: []pattern{xs, plus(6)}},
		"f xs (-n)":      {call: []pattern{xs, of("negated", n)}},
		"f [] n":         {call: []pattern{of("empty"), n}},
		"f (xs ++ ys) 5": {
			call: []pattern{of("append", xs, ys), constant},
			want: "b'' b'ab' _; b'a' b'b' _; b'ab' b'' _",
		},
		"f (g xs ys) n": {call: []pattern{of("computed"), n}, want: "b'ab' _ 5; _ b'ab' 5; _ _ 5"},
	}
	m := mustModel(t, taking(natsForm, natForm)+`, "options": {"signature": "bytes, int"}`)
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			forms := []form{m.forms[0], m.forms[0], m.forms[1]}
			clause := newClause(clauseDescription{Index: 1, Forms: forms, Calls: [][]pattern{test.call}}, m)
			var ways []string
			for _, way := range clause.Reaching(value.Call(bytesOf("ab"), num(5))) {
				ways = append(ways, describeBinding(way))
			}
			if got := strings.Join(ways, "; "); got != test.want {
				t.Errorf("got %q; want %q", got, test.want)
			}
			if clause.IsTransparent() == strings.Contains(name, "g ") {
				t.Errorf("IsTransparent is %v", clause.IsTransparent())
			}
		})
	}
}

func describeBinding(b binding) string {
	texts := make([]string, len(b))
	for i, v := range b {
		texts[i] = "_"
		if isValue(v) {
			texts[i] = v.String()
		}
	}
	return strings.Join(texts, " ")
}

func TestASlotOfTextMayMeetAListThatHasNoCodePoints(t *testing.T) {
	m := mustModel(t, taking(formOf("list", formOf("bool"))))
	calls := [][]pattern{{{Kind: "computed"}}}
	clause := newClause(clauseDescription{Index: 1, Forms: []form{{Kind: "str"}}, Calls: calls}, m)
	ways := clause.Reaching(value.Call(newList(value.NewBool(true))))
	if len(ways) == 0 || isValue(ways[len(ways)-1][0]) {
		t.Errorf("got %v; want a last way that leaves the slot open", ways)
	}
}

func TestOnlyASlotThatIsPassedAsItIsTakesTheDomainsBounds(t *testing.T) {
	m := mustModel(t, taking(natForm)+`, "bounds": [{"max": "5"}]`)
	calls := [][]pattern{{{Kind: "slot", Slot: 1}}}
	clause := newClause(clauseDescription{Index: 1, Forms: []form{m.forms[0], m.forms[0]}, Calls: calls}, m)
	if !clause.Params[0].Contains(num(6)) || clause.Params[1].Contains(num(6)) {
		t.Errorf("the slots have the bounds %v and %v", clause.Params[0].Max, clause.Params[1].Max)
	}
	if inputs := clause.Calling(value.Call(num(6), num(2))); len(inputs) != 1 || inputs[0].Args()[0] != num(2) {
		t.Errorf("it calls the model on %v", inputs)
	}
}

func TestARefutationAppliesTheStatementToTheAssignment(t *testing.T) {
	statement := &Statement{Name: "Laws.P", named: "Laws.P"}
	// The host has left out the term of the second variable.
	clause := &Clause{script: []any{"  have h := @h ", 0.0, " ", 1.0, " (", nil, ")\n"}}
	got := refutationText(statement, clause, []string{"7"}, "decide")
	want := "theorem P_refuted : ¬ Laws.P := by\n  intro h\n  have h := @h 7 _ (by decide)\n" +
		"  exact absurd h (by decide)\n"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
