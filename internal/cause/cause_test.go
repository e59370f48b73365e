package cause_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/internal/cause"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/judge"
	"github.com/leandiff/leandiff/value"
)

func TestBlame(t *testing.T) {
	const branch, otherBranch, trait, rareTrait cause.Feature = 5, 9, 1 << 31, 1<<31 + 1
	features := cause.Features{cause.Always, branch, otherBranch, trait, rareTrait}
	tests := map[string]struct {
		spectrum cause.Spectrum
		want     cause.Feature
	}{
		"the wider of two that always fail": {
			spectrum: cause.Spectrum{
				Failed: cause.Tally{cause.Always: 100, trait: 100, branch: 100, rareTrait: 10},
				Passed: cause.Tally{cause.Always: 9900, trait: 4900},
			},
			want: branch,
		},
		"a sure branch before a wider one that often passes": {
			spectrum: cause.Spectrum{
				Failed: cause.Tally{cause.Always: 300, otherBranch: 300, branch: 100},
				Passed: cause.Tally{cause.Always: 9000, otherBranch: 150},
			},
			want: branch,
		},
		"a trait where no branch tells": {
			spectrum: cause.Spectrum{
				Failed: cause.Tally{cause.Always: 100, branch: 100, trait: 100},
				Passed: cause.Tally{cause.Always: 9000, branch: 9000, trait: 50},
			},
			want: trait,
		},
		"nothing where every input fails": {
			spectrum: cause.Spectrum{Failed: cause.Tally{cause.Always: 100, branch: 60, trait: 100}},
			want:     cause.Always,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := test.spectrum.Blame(features); got != test.want {
				t.Errorf("got %d, want %d", got, test.want)
			}
		})
	}
}

func str(text string) value.Value { return value.NewText(value.Str, text) }

func list(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }

func TestSameGroup(t *testing.T) {
	const origin cause.Feature = 1 << 29
	many := list(str("a"), str("b"), str("c"))
	few := list(str("a"))
	base := cause.Group{Blamed: 1, Input: value.Call(str("x")), Model: many, CPython: list()}
	other := value.Call(str("y"))
	tests := map[string]struct {
		a, b cause.Group
		want bool
	}{
		"nothing in common": {a: base, b: cause.Group{Blamed: 2, Input: other}},
		"one feature":       {a: base, b: cause.Group{Blamed: 1, Input: other}, want: true},
		"one feature, but another origin": {
			a: base, b: cause.Group{Blamed: 1, Input: other, Features: cause.Features{origin}},
		},
		"one input": {a: base, b: cause.Group{Blamed: 2, Input: base.Input}, want: true},
		"the same values, with many items": {
			a: base, b: cause.Group{Blamed: 2, Input: other, Model: many, CPython: list()},
			want: true,
		},
		"the same values, with few": {
			a: cause.Group{Blamed: 1, Input: base.Input, Model: few, CPython: list()},
			b: cause.Group{Blamed: 2, Input: other, Model: few, CPython: list()},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := cause.SameGroup(test.a, test.b); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

// sequence returns a difference between twins, in which C gives a result on the last of some methods.
func sequence(c value.Result, methods ...string) *cause.Symptom {
	var statements []value.Value
	for _, method := range methods {
		statements = append(statements, value.NewCode(value.Statement, "obj."+method+"()"))
	}
	return &cause.Symptom{
		Kind:     judge.KindTwin,
		Cause:    "in obj." + methods[len(methods)-1],
		Aspect:   value.AspectResult,
		Input:    value.Call(list(statements...)),
		Model:    fakeside.Int(0),
		CPython:  c,
		Sequence: true,
	}
}

func TestRepeats(t *testing.T) {
	returns := fakeside.Int(1)
	raises := fakeside.Raises("ValueError", "closed")
	known := sequence(returns, "seek", "write", "tell")
	known.ID = "a"
	tests := map[string]struct {
		earlier, later *cause.Symptom
		want           bool
	}{
		"calls with the same words": {earlier: &cause.Symptom{Cause: "x"}, later: &cause.Symptom{Cause: "x"}},
		"the same words only when alone": {
			earlier: &cause.Symptom{Cause: "x"}, later: &cause.Symptom{Cause: "x", ChangedAlone: true},
			want: true,
		},
		"the same long setup": {
			earlier: sequence(returns, "seek", "write", "read"), later: sequence(returns, "seek", "write", "tell"),
			want: true,
		},
		"the same, but with an id to keep": {earlier: sequence(returns, "seek", "write", "read"), later: known},
		"the same short setup": {
			earlier: sequence(returns, "seek", "read"), later: sequence(returns, "seek", "tell"),
		},
		"the same short setup and exception": {
			earlier: sequence(raises, "seek", "read"), later: sequence(raises, "seek", "tell"),
			want: true,
		},
		"the same exception after another setup": {
			earlier: sequence(raises, "seek", "read"), later: sequence(raises, "write", "tell"),
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := cause.Repeats(test.earlier, test.later); got != test.want {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestMergeStage(t *testing.T) {
	plain := value.Call(str("hostile("))
	hostile := value.Call(list(value.NewObject(value.Hostile, value.NewNone())))
	tests := map[string]struct {
		later cause.Symptom
		// wantIDs are those of the merged findings. The earlier one has none.
		wantIDs []string
	}{
		"the same crash":           {later: cause.Symptom{Cause: "x", Input: plain}, wantIDs: []string{""}},
		"the same crash, if known": {later: cause.Symptom{ID: "a", Cause: "x", Input: plain}, wantIDs: []string{"a"}},
		"other words":              {later: cause.Symptom{Cause: "y", Input: plain}, wantIDs: []string{"", ""}},
		"with a hostile object":    {later: cause.Symptom{Cause: "x", Input: hostile}, wantIDs: []string{"", ""}},
		"with one, in a sequence": {
			later:   cause.Symptom{Cause: "x", Input: hostile, Sequence: true},
			wantIDs: []string{""},
		},
		"with a failed allocation": {
			later:   cause.Symptom{Cause: "x", Input: plain, FailAllocations: true},
			wantIDs: []string{"", ""},
		},
		"a difference": {
			later:   cause.Symptom{Cause: "x", Input: plain, Aspect: value.AspectResult},
			wantIDs: []string{"", ""},
		},
		"a minor difference": {
			later:   cause.Symptom{Cause: "x", Input: plain, Aspect: value.AspectResult, IsMinor: true},
			wantIDs: []string{""},
		},
	}
	itself := func(s cause.Symptom) cause.Symptom { return s }
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			earlier := []cause.Symptom{{Cause: "x", Input: plain}}
			var ids []string
			for _, merged := range cause.MergeStage(earlier, []cause.Symptom{test.later}, itself) {
				ids = append(ids, merged.ID)
			}
			if !slices.Equal(ids, test.wantIDs) {
				t.Errorf("got %q, want %q", ids, test.wantIDs)
			}
		})
	}

	twoCrashes := []cause.Symptom{{Cause: "x", Input: plain}, {Cause: "x", Input: plain}}
	if merged := cause.MergeStage(nil, twoCrashes, itself); len(merged) != 2 {
		t.Errorf("got %d findings, want the two that one stage told apart", len(merged))
	}
}
