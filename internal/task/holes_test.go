package task

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/testenv"
)

// laws is a source of a reference. Its proofs start on lines 7 and 13.
const laws = `import Model
-- BEGIN helpers one
theorem step : 1 = 1 := rfl
-- END helpers one
theorem one : f 1 = 1
-- BEGIN proof one
  := step
-- END proof one
-- BEGIN helpers two
-- END helpers two
theorem two : f 2 = 2
-- BEGIN proof two
  := rfl
-- END proof two
`

func mustParse(t *testing.T, text string) source {
	t.Helper()
	s, err := parseSource("Laws.lean", text)
	testenv.Check(t, err)
	return s
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v; want an error with %q", err, want)
	}
}

func TestASourceIsReadWhateverAnEditorDidToItsMarkers(t *testing.T) {
	for name, text := range map[string]string{
		"as written":        laws,
		"Windows line ends": strings.ReplaceAll(laws, "\n", "\r\n"),
		"other spaces":      strings.ReplaceAll(laws, "-- END proof one", "\t--END   proof one  "),
		"no last line end":  strings.TrimSuffix(laws, "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			s := mustParse(t, text)
			if diff := cmp.Diff(laws, s.String()); diff != "" {
				t.Error(diff)
			}
			if got := s.holeNames(proofHole); !slices.Equal(got, []string{"one", "two"}) {
				t.Errorf("its proofs are %q", got)
			}
		})
	}
}

func TestABlankSourceKeepsNoneOfTheAuthorsWork(t *testing.T) {
	s := mustParse(t, laws)
	blank := s.blanked().String()
	if strings.Contains(blank, "step") || strings.Contains(blank, "rfl") || strings.Count(blank, "sorry") != 2 {
		t.Errorf("got\n%s", blank)
	}
	if s.String() != laws {
		t.Error("the original was changed")
	}
}

func TestMarkersThatDoNotPairAreRefused(t *testing.T) {
	const begin, end = "-- BEGIN proof a\n", "-- END proof a\n"
	tests := map[string]struct{ text, want string }{
		"no begin":    {text: "\n" + end, want: "A.lean:2: END proof a has no BEGIN"},
		"no end":      {text: begin + "x\n", want: "A.lean:2: BEGIN proof a has no END"},
		"another end": {text: begin + "-- END code a\n", want: "A.lean:2: END code a has no BEGIN"},
		"nested":      {text: begin + "-- BEGIN code b\n", want: "A.lean:2: BEGIN proof a has no END before this"},
		"twice":       {text: begin + end + begin + end, want: "A.lean:3: BEGIN proof a is there twice"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := parseSource("A.lean", test.text)
			wantError(t, err, test.want)
		})
	}
}

func FuzzHoles(f *testing.F) {
	f.Add(laws)
	f.Add(" --BEGIN  code «a b» \r\n:= 1\r\r\n--END code «a b»")
	f.Add("-- BEGIN proof a\n-- BEGIN proof b\n")
	located := regexp.MustCompile(`^A\.lean:[1-9]\d*: (BEGIN|END) `)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parseSource("A.lean", text)
		if err != nil {
			if !located.MatchString(err.Error()) {
				t.Fatalf("the error names no line and marker: %v", err)
			}
			return
		}
		if len(s.pieces)%2 == 0 {
			t.Fatalf("it has %d pieces", len(s.pieces))
		}
		for i, p := range s.pieces {
			if p.isFixed() != (i%2 == 0) {
				t.Fatalf("fixed text and holes do not take turns at piece %d", i)
			}
			if !p.isFixed() && s.pieceAt(s.lineOf(i)) != i {
				t.Fatalf("piece %d is not found at its own line", i)
			}
		}
		again, err := parseSource("A.lean", s.String())
		isSame := func(a, b piece) bool { return a.hole == b.hole && sameWords(a.text, b.text) }
		if err != nil || !slices.EqualFunc(s.pieces, again.pieces, isSame) {
			t.Fatalf("%q was read back as %q, %v", s, again, err)
		}
	})
}

func TestForbiddenWordsCountInCodeAndNotInComments(t *testing.T) {
	tests := map[string]struct{ text, want string }{
		"a plain proof":            {text: ":= by simp [external, macros, unsafety]"},
		"init as a name":           {text: "@[simp] theorem a : init = tactic := rfl"},
		"a guard":                  {text: "#guard 1 = 1"},
		"a line comment":           {text: ":= rfl -- no macro here"},
		"a docstring":              {text: "/-- It needs\nno unsafe code. -/\ndef a := 1"},
		"other code":               {text: "@[implemented_by g] def f := 1", want: "implemented_by"},
		"no kernel":                {text: "set_option debug.skipKernelTC true", want: "skipKernelTC"},
		"a command":                {text: "#eval 1", want: "#eval"},
		"a kind of elaborator":     {text: "@[term_elab a] def b := c", want: "term_elab"},
		"an attribute":             {text: "@[inline, init a] def b := 1", want: "@[inline, init"},
		"an attribute afterwards":  {text: "attribute [tactic a] b", want: "attribute [tactic"},
		"code after a comment":     {text: "/- a -/ unsafe def b := 1", want: "unsafe"},
		"dashes in a string":       {text: `def a := " -- " unsafe def b := 1`, want: "unsafe"},
		"dashes in a name":         {text: "def «a -- » := 1 unsafe def b := 1", want: "unsafe"},
		"dashes in a comment":      {text: "def a := 1 /- -- -/ unsafe def b := 1", want: "unsafe"},
		"an opening in a string":   {text: "def a := \"\n/- \" unsafe def b := 1 -- -/", want: "unsafe"},
		"dashes in an interpolant": {text: "def a := s!\" -- {unsafe b\n}\"", want: "unsafe"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			if got := forbiddenIn(test.text); got != test.want {
				t.Errorf("got %q; want %q", got, test.want)
			}
		})
	}
}

func TestHiddenCommandsGoIntoHolesForHelpers(t *testing.T) {
	s, err := layOut("A.lean", []command{
		{Kind: fixedCommand, Text: "import LeanDiff"},
		{Kind: hiddenCommand, Text: "def a := 1"},
		{Kind: fixedCommand, Text: "def b := 2"},
		{Kind: hiddenCommand, Text: "def c := 3"},
		{Kind: codeHole, Name: "f", Text: "def f : Nat", Body: ":= a + c"},
		{Kind: proofHole, Name: "p", Text: "theorem p : f = 4"},
	})
	testenv.Check(t, err)
	want := `import LeanDiff

-- BEGIN helpers 1
def a := 1
-- END helpers 1

def b := 2

-- BEGIN helpers f
def c := 3
-- END helpers f
def f : Nat
-- BEGIN code f
  := a + c
-- END code f

-- BEGIN helpers p
-- END helpers p
theorem p : f = 4
-- BEGIN proof p
  := sorry
-- END proof p
`
	if diff := cmp.Diff(want, s.String()); diff != "" {
		t.Error(diff)
	}
	_, err = layOut("A.lean", []command{{Kind: fixedCommand, Text: "-- BEGIN code a\n-- END code a"}})
	wantError(t, err, "reads as the BEGIN or END of a hole")
}
