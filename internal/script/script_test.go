package script_test

// These tests put the test binary in the place of CPython. The text of the script's file says how it behaves.

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/fakeworker"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/script"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "-c" {
		beWorker(os.Args[5:])
	}
	m.Run()
}

func str(text string) value.Value { return value.NewText(value.Str, text) }

// beWorker is the worker that runs the script, if it is given one, and else the translator.
func beWorker(paths []string) {
	fake := &fakeScript{}
	if len(paths) > 0 {
		text, _ := os.ReadFile(paths[0])
		fake.behaviour = string(text)
	}
	greeting := protocol.Fields{"version": str("3.99"), "line": value.NewInt(7), "cases": value.NewInt(9)}
	switch fake.behaviour {
	case "exits":
		fakeworker.Exit(3)
	case "has no main":
		greeting = protocol.Fields{"fault": str("it ended")}
	}
	fakeworker.Serve([]string{greeting.Dict().Wire()}, fake.answer)
}

// fakeScript draws a number n below a million, and answers with it. On the driver's lines n is a numeral.
type fakeScript struct {
	behaviour string
	// draws counts the calls of gen_case.
	draws int64
}

func (f *fakeScript) answer(header, input string) string {
	if header == "outcome" {
		n, _ := strconv.ParseInt(strings.TrimSpace(input), 10, 64)
		return value.NewInt(n).Wire()
	}
	tuple, _, _ := value.Cut(input)
	first := tuple.Items()[0]
	switch header {
	case "draw":
		return f.draw(first).Dict().Wire()
	case "record":
		return value.NewContainer(value.List, choice(first)).Wire()
	case "line":
		return protocol.FieldsOf(first)["n"].String() + "\n"
	}
	fields := protocol.FieldsOf(first)
	if fields.Int("n") < 0 {
		fakeworker.Exit(4)
	}
	if f.behaviour == "keeps a table" && f.draws == 0 {
		return "-" + str("KeyError").Wire()
	}
	return fields["n"].Wire()
}

// choice returns the n of a seed, or of a list of choices.
func choice(choices value.Value) value.Value {
	var n int64
	if choices.Kind() == value.Int {
		n, _ = choices.Int64()
	} else if choices.Len() > 0 {
		n, _ = choices.Items()[0].Int64()
	}
	return value.NewInt(max(n, 0) % 1_000_000)
}

func (f *fakeScript) draw(choices value.Value) protocol.Fields {
	f.draws++
	fields := caseWith(choice(choices))
	switch f.behaviour {
	case "raises":
		return protocol.Fields{"fault": str("ValueError")}
	case "dies":
		fakeworker.Exit(5)
	case "skips":
		return protocol.Fields{}
	case "keeps a table", "counts":
		fields["key"] = value.NewInt(f.draws)
	}
	return protocol.Fields{"case": fields.Dict(), "identity": value.NewText(value.Bytes, fields.Dict().Wire())}
}

func caseWith(n value.Value) protocol.Fields {
	return protocol.Fields{"mod": str("m"), "fn": str("f"), "n": n}
}

func numberOf(in value.Input) int { return protocol.FieldsOf(in.Args()[0]).Int("n") }

func config(t *testing.T, behaviour, driver string) script.Config {
	t.Helper()
	binary, err := os.Executable()
	testenv.Check(t, err)
	path := testenv.Write(t, t.TempDir(), "diff.py", behaviour)
	return script.Config{Python: binary, Script: path, Driver: driver, Memory: 1 << 30, Timeout: time.Minute}
}

func start(t *testing.T, behaviour string) *script.Script {
	t.Helper()
	s, err := script.Start(t.Context(), config(t, behaviour, "cat"))
	testenv.Check(t, err)
	t.Cleanup(s.Close)
	return s
}

func draw(t *testing.T, s *script.Script, seed uint64, n int) (*script.Source, []value.Input) {
	t.Helper()
	source, err := s.NewSource(t.Context(), seed)
	testenv.Check(t, err)
	inputs, err := source.Draw(t.Context(), n)
	testenv.Check(t, err)
	return source, inputs
}

func TestWhatDoesNotStartIsExplained(t *testing.T) {
	noScript := config(t, "", "cat")
	noScript.Script = t.TempDir()
	tests := map[string]script.Config{
		"name an executable":                              config(t, "", filepath.Join(t.TempDir(), "driver")),
		"it fails with no input at all (exit code 1)":     config(t, "", "false"),
		"there is no such file":                           noScript,
		"did not get as far as common.main (exit code 3)": config(t, "exits", "cat"),
		"it ended\n  a script must end in common.main":    config(t, "has no main", "cat"),
	}
	for want, config := range tests {
		_, err := script.Start(t.Context(), config)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBothSidesAnswer(t *testing.T) {
	t.Parallel()
	s := start(t, "")
	if s.Version != "3.99" || s.Line != 7 || s.Cases != 9 {
		t.Errorf("the greeting gave %q, line %d and %d cases", s.Version, s.Line, s.Cases)
	}
	request := value.Request{Timeout: time.Minute}
	for _, n := range []int64{1, -2, 3} {
		request.Inputs = append(request.Inputs, value.Call(caseWith(value.NewInt(n)).Dict()))
	}
	python, err := s.Answer(t.Context(), request)
	testenv.Check(t, err)
	model, err := s.Driver.Answer(t.Context(), request)
	testenv.Check(t, err)
	for i, want := range []string{"1 and 1", "crashed: exit code 4 and -2", "3 and 3"} {
		if got := python[i].Last().String() + " and " + model[i].Last().String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASeedGivesTheSameDistinctCases(t *testing.T) {
	t.Parallel()
	s := start(t, "")
	numbers := func(seed uint64) []int {
		_, inputs := draw(t, s, seed, 30)
		var all []int
		for _, input := range inputs {
			all = append(all, numberOf(input))
		}
		return all
	}
	first := numbers(1)
	if !slices.Equal(first, numbers(1)) || slices.Equal(first, numbers(2)) {
		t.Error("the cases do not follow the seed")
	}
	slices.Sort(first)
	if distinct := slices.Compact(first); len(distinct) != 30 {
		t.Errorf("%d of 30 are distinct", len(distinct))
	}
}

func TestAGeneratorThatOnlySkipsRunsDry(t *testing.T) {
	t.Parallel()
	if _, inputs := draw(t, start(t, "skips"), 1, 20_000); len(inputs) > 0 {
		t.Errorf("got %d inputs", len(inputs))
	}
}

func TestAGeneratorThatFailsIsAnError(t *testing.T) {
	t.Parallel()
	tests := map[string]string{"raises": "ValueError", "dies": "gen_case did not return (exit code 5)"}
	for behaviour, want := range tests {
		_, err := start(t, behaviour).NewSource(t.Context(), 1)
		if err == nil || !strings.Contains(err.Error(), want+"\n  mend gen_case") {
			t.Errorf("%s: got %v", behaviour, err)
		}
	}
}

func TestAnInputHasARecipeOnlyIfItsCaseNeedsATable(t *testing.T) {
	t.Parallel()
	for behaviour, want := range map[string]string{"keeps a table": "('key',)", "counts": ""} {
		_, inputs := draw(t, start(t, behaviour), 1, 1)
		bookkeeping := ""
		if args := inputs[0].Args(); len(args) > 1 {
			bookkeeping = args[1].Items()[1].String()
		}
		if bookkeeping != want {
			t.Errorf("%s: the bookkeeping is %q", behaviour, bookkeeping)
		}
	}
}

func TestShrinkingFindsTheSmallestCaseThatCanBeDrawn(t *testing.T) {
	t.Parallel()
	source, inputs := draw(t, start(t, ""), 1, 1)
	best := numberOf(inputs[0])
	fails := func(candidates []value.Input) ([]bool, error) {
		var results []bool
		for _, candidate := range candidates {
			results = append(results, numberOf(candidate) >= 37)
			if numberOf(candidate) >= 37 {
				best = numberOf(candidate)
				break
			}
		}
		return results, nil
	}
	stranger := value.Call(caseWith(value.NewInt(500)).Dict())
	testenv.Check(t, source.Shrink(t.Context(), stranger, fails))
	if best != numberOf(inputs[0]) {
		t.Errorf("a case that was not drawn was shrunk to %d", best)
	}
	testenv.Check(t, source.Shrink(t.Context(), inputs[0], fails))
	if best != 37 || source.Function(inputs[0]) != "m.f" {
		t.Errorf("%d was shrunk to %d, in %s", numberOf(inputs[0]), best, source.Function(inputs[0]))
	}
}

func TestSourcesFollowImports(t *testing.T) {
	dir := t.TempDir()
	path := testenv.Write(t, dir, "diff.py", "import common, os\ndef f():\n    from first import x\nunused = 1\n")
	testenv.Write(t, dir, "first.py", "import second\n")
	testenv.Write(t, dir, "second.py", "import first, diff\n")
	testenv.Write(t, dir, "common.py", "")
	testenv.Write(t, dir, "unused.py", "")
	tests := map[string]value.Input{
		"diff.py first.py second.py":                  value.Call(str("case")),
		"diff.py first.py leandiff_tape.py second.py": value.Call(str("case"), str("recipe")),
	}
	for want, input := range tests {
		sources, err := script.Sources(path, input)
		testenv.Check(t, err)
		if got := strings.Join(slices.Sorted(maps.Keys(sources)), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
