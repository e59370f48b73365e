package mutate

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/value"
)

// planned returns the texts that a plan makes of one text, in order.
func planned(start string, edited Edited, hints *Hints) (texts []string) {
	params := []value.Type{{Kind: value.Str}}
	m := newMutator(1, params, nil)
	plan := NewPlan(params, []value.Value{str(start)}, edited, hints)
	for m.Follow(plan) {
		texts = append(texts, m.Args[0].Text())
	}
	return texts
}

func TestAPlanTriesEachFormAtEachPlace(t *testing.T) {
	for name, c := range map[string]struct {
		start     string
		constants []value.Value
		want      []string
	}{
		"a word":   {"a:b", []value.Value{str("ftp")}, []string{"ftp", "ftpa:b", "a:bftp", "ftp:b", "aftpb", "aftp"}},
		"a number": {"x=7", []value.Value{value.NewInt(200)}, []string{"200", "x=200", "x=199", "x=201", "xÈ7"}},
		"a letter": {"\\n", []value.Value{value.NewInt('n'), value.NewInt('U')}, []string{"\\U", "\\U00011111"}},

		"another case": {"a;port", []value.Value{str("port"), str("max-age")}, []string{"MAX-AGE", "a;MAX-AGE"}},
		"an escape": {
			`\u00e9a%7E`, []value.Value{value.NewInt(0xD800), value.NewInt(10)},
			[]string{`\ud800a%7E`, `\ud7ffa%7E`, `\ud800\ud800a%7E`, `\u00e9a%0a`},
		},
		"a field's width and base": {"30 fe80", []value.Value{value.NewInt(9)}, []string{"09 fe80", "30 000a"}},
	} {
		got := planned(c.start, Edited{}, &Hints{Constants: c.constants})
		for _, want := range c.want {
			if !slices.Contains(got, want) {
				t.Errorf("%s: %q is not among %q", name, want, got)
			}
		}
	}
}

func TestAPlanStartsWhereOneOfItsConstantsIs(t *testing.T) {
	got := planned("20 Nov 1995", Edited{}, &Hints{Constants: []value.Value{str("may"), str("nov")}})
	if got[0] != "20 may 1995" {
		t.Errorf("it starts with %q", got[0])
	}
}

func TestAPlanCanGoOnFromAnEdit(t *testing.T) {
	edited := Difference([]value.Value{str("-xyz")}, []value.Value{str("-infxyz")})
	got := planned("-infxyz", edited, &Hints{Constants: []value.Value{str("inity")}, KeepsEdit: true})
	if got[0] != "-infinity" || slices.Contains(got, "inity") {
		t.Errorf("got %q", got)
	}
	if !edited.IsKeptIn(value.Call(str("inf"))) || edited.IsKeptIn(value.Call(str("-xyz"))) {
		t.Errorf("the edit is taken to be %v", edited.span)
	}
}

func TestSimplifyingCanLeaveOnlyTheEditAndAPlainEnd(t *testing.T) {
	start := []value.Value{str("0o\u0085z")}
	edited := Difference([]value.Value{str("\u0085z")}, start)
	m := newMutator(1, []value.Type{{Kind: value.Str}}, nil)
	for range 200 {
		m.Args = slices.Clone(start)
		if m.Simplify(edited) && m.Args[0] == str("0o1") {
			return
		}
	}
	t.Error("it never became '0o1'")
}

func TestAnEditCanBeRepeatedOrPutInAnotherCase(t *testing.T) {
	start := []value.Value{str("x/up/")}
	edited := Difference([]value.Value{str("x//")}, start)
	m := newMutator(1, []value.Type{{Kind: value.Str}}, nil)
	var got []string
	for range 200 {
		m.Args = slices.Clone(start)
		m.Rework(edited)
		got = append(got, m.Args[0].Text())
	}
	for _, want := range []string{"x/upup/", "x/up/up/", "x/UP/", "x/Up/"} {
		if !slices.Contains(got, want) {
			t.Errorf("it never became %q", want)
		}
	}
}
