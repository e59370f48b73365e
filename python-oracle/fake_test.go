package oracle_test

// These tests put the test binary in the place of CPython, and so test Go's end of the protocol alone.

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/fakeworker"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/testenv"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "-S" {
		fakeworker.Serve([]string{fakeGreeting()}, fakeAnswer)
	}
	m.Run()
}

func str(text string) value.Value { return value.NewText(value.Str, text) }

func list(items ...value.Value) value.Value { return value.NewContainer(value.List, items...) }

// fakeGreeting depends on the callable. The usual one has the worker's settings as its build.
func fakeGreeting() string {
	settings := os.Args[5:]
	switch {
	case slices.Contains(settings, "callable=no value"):
		return "x"
	case slices.Contains(settings, "callable=no fields"):
		return list().Wire()
	case slices.Contains(settings, "callable=fault"):
		return protocol.Fields{"fault": str("why"), "example": value.NewInt(1)}.Dict().Wire()
	}
	pop := protocol.Fields{"name": str("pop"), "is_callable": value.NewBool(true)}
	basePop := protocol.Fields{"name": str("pop"), "builtin": str("list"), "depth": value.NewInt(1)}
	greeting := protocol.Fields{
		"version":     str("3.99"),
		"sees_python": value.NewBool(true),
		"build":       str(strings.Join(settings, " ") + " " + os.Getenv("PYTHONMALLOC")),
		"has_twin":    value.NewBool(true),
		"modules":     list(str("math")),
		"examples":    list(value.NewContainer(value.Tuple, str("a"))),
		"class":       protocol.Fields{"members": list(pop.Dict()), "overridden": list(basePop.Dict())}.Dict(),
	}
	return greeting.Dict().Wire()
}

// fakeAnswer does what an input's last argument says. For "reply", the argument before is the reply.
func fakeAnswer(header, input string) string {
	tuple, _, _ := value.Cut(input)
	args := tuple.Items()
	switch protocol.Text(args[len(args)-1]) {
	case "reply":
		return args[0].Text()
	case "unchanged":
		return "N@" + input
	case "crash":
		fakeworker.SetStage(2)
		fakeworker.Die(syscall.SIGTERM)
	case "be killed":
		fakeworker.Die(syscall.SIGKILL)
	case "babble":
		fakeworker.Write([]byte("\x01\x00\x00\x00x"))
		fakeworker.Sleep()
	case "run out of memory":
		fakeworker.Exit(71)
	case "print MemoryError":
		fmt.Fprintln(os.Stderr, "MemoryError")
		fakeworker.Exit(1)
	case "sleep":
		fakeworker.Sleep()
	case "print":
		fmt.Print("shown\x00leandiff: end of screen\x00")
		return "N"
	}
	return header
}

func startFake(t *testing.T, config oracle.Config) (*oracle.Oracle, error) {
	t.Helper()
	binary, err := os.Executable()
	testenv.Check(t, err)
	config.Python = binary
	config.Cache = t.TempDir()
	o, err := oracle.Start(t.Context(), config)
	if err == nil {
		t.Cleanup(o.Close)
	}
	return o, err
}

func askFake(t *testing.T, o *oracle.Oracle, args ...value.Value) (value.Outcome, error) {
	t.Helper()
	request := value.Request{Inputs: []value.Input{value.Call(args...)}, Timeout: time.Minute}
	if args[0] == str("sleep") {
		request.Timeout = 50 * time.Millisecond
	}
	outcomes, err := o.Answer(t.Context(), request)
	if err != nil {
		return value.Outcome{}, err
	}
	return outcomes[0], nil
}

func TestSettingsGoOutAndTheGreetingComesBack(t *testing.T) {
	t.Parallel()
	o, err := startFake(t, oracle.Config{
		Callable: "f", Companions: []string{"g"}, Examples: []string{"x=1", "2"},
		Memory: 9, Twin: true, Hunt: true, DebugAllocator: true,
	})
	testenv.Check(t, err)
	const settings = "memory=9 twin=true lenient=false hunt=true sequence=false terminal=false lazy=false " +
		"callable=f companion=g example=x=1 example=2 debug"
	operations := []oracle.Operation{{Text: "obj.pop(", Shared: true}, {Text: "list.pop(obj, "}}
	got := []any{o.Version, o.Build, o.HasTwin, o.Modules, o.Examples, o.Operations}
	want := []any{"3.99", settings, true, []string{"math"}, []value.Input{value.Call(str("a"))}, operations}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestAFaultInTheGreetingIsAnExpressionError(t *testing.T) {
	t.Parallel()
	_, err := startFake(t, oracle.Config{Callable: "fault"})
	fault, ok := errors.AsType[*oracle.ExpressionError](err)
	if !ok || *fault != (oracle.ExpressionError{Example: 1, Reason: "why"}) {
		t.Errorf("got %#v", err)
	}
}

func TestAMalformedGreetingIsAnError(t *testing.T) {
	t.Parallel()
	for _, callable := range []string{"no value", "no fields"} {
		_, err := startFake(t, oracle.Config{Callable: callable})
		if err == nil || !strings.Contains(err.Error(), "malformed greeting") {
			t.Errorf("%s: got %v", callable, err)
		}
	}
}

func TestTheHeaderSaysWhatABatchNeeds(t *testing.T) {
	t.Parallel()
	o, err := startFake(t, oracle.Config{})
	testenv.Check(t, err)
	bytes := value.NewText(value.Bytes, "b")
	tests := map[string]struct {
		args    []value.Value // Each is an input of the batch.
		variant value.Variant
		want    []string
	}{
		"immutable":     {args: []value.Value{bytes, value.NewContainer(value.FrozenSet)}},
		"one mutable":   {args: []value.Value{str(""), list()}, want: []string{"mutable"}},
		"bytes in one":  {args: []value.Value{list(bytes)}, want: []string{"mutable", "rich"}},
		"an object":     {args: []value.Value{value.NewObject("bytearray", bytes)}, want: []string{"rich"}},
		"feedback":      {variant: value.Variant{Feedback: true}, want: []string{"feedback"}},
		"a whole path":  {variant: value.Variant{WholePath: true}, want: []string{"whole_path"}},
		"failing calls": {variant: value.Variant{FailAllocations: true}, want: []string{"fail_allocations"}},
	}
	for name, test := range tests {
		request := value.Request{Variant: test.variant, Timeout: time.Minute}
		for _, arg := range append(test.args, value.NewNone()) {
			request.Inputs = append(request.Inputs, value.Call(arg))
		}
		outcomes, err := o.Answer(t.Context(), request)
		testenv.Check(t, err)
		var got []string
		for field, isSet := range protocol.FieldsOf(outcomes[0].Last().Value) {
			if isSet.Bool() {
				got = append(got, field)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestHowAWorkerEndsBecomesAResult(t *testing.T) {
	tests := map[string]string{
		"unchanged":         "None",
		"crash":             "crashed: SIGTERM",
		"be killed":         "ran out of memory: SIGKILL",
		"babble":            "gave a malformed answer",
		"run out of memory": "ran out of memory: exit code 71",
		"print MemoryError": "crashed: exit code 1",
		"sleep":             "did not return: it was waiting",
	}
	for action, want := range tests {
		t.Run(action, func(t *testing.T) {
			t.Parallel()
			o, err := startFake(t, oracle.Config{})
			testenv.Check(t, err)
			outcome, err := askFake(t, o, str(action))
			testenv.Check(t, err)
			if got := outcome.Last().String(); got != want || len(outcome.Steps) != 1 {
				t.Errorf("got %v, want %s", outcome.Steps, want)
			}
		})
	}
}

func TestACrashInASequenceIsPinnedToItsStep(t *testing.T) {
	t.Parallel()
	o, err := startFake(t, oracle.Config{Sequence: true})
	testenv.Check(t, err)
	outcome, err := askFake(t, o, str("crash"))
	testenv.Check(t, err)
	if got := fmt.Sprint(outcome.Steps); got != "[was not run was not run crashed: SIGTERM]" {
		t.Errorf("got %s", got)
	}
}

func TestEnteredFunctionsAreGatheredOnceAndInOrder(t *testing.T) {
	t.Parallel()
	o, err := startFake(t, oracle.Config{})
	testenv.Check(t, err)
	function := func(name string, line int64) value.Value {
		first, yes := value.NewInt(line), value.NewBool(true)
		return protocol.Fields{
			"key": list(str("Lib/m.py"), str(name), first), "has_file": yes, "near": yes,
			"lines": list(list(first, list())), "hits": list(list(value.NewInt(1), first)),
		}.Dict()
	}
	report := protocol.Fields{"python": list(function("f", 9), function("g", 2), function("f", 9))}
	reply := "|" + report.Dict().Wire() + "T"
	outcome, err := askFake(t, o, value.NewText(value.Bytes, reply), str("reply"))
	testenv.Check(t, err)
	want := []oracle.Function{{File: "Lib/m.py", Name: "g", Line: 2}, {File: "Lib/m.py", Name: "f", Line: 9}}
	if got := o.Reached(); !slices.Equal(got, want) || !outcome.Last().Value.Bool() {
		t.Errorf("got %v after %v", got, outcome.Steps)
	}
}

func TestAMalformedReplyIsAnError(t *testing.T) {
	t.Parallel()
	o, err := startFake(t, oracle.Config{})
	testenv.Check(t, err)
	for _, reply := range []string{"x", "i\x01", "|x", "|" + list(str("f")).Wire() + "T"} {
		if outcome, err := askFake(t, o, value.NewText(value.Bytes, reply), str("reply")); err == nil {
			t.Errorf("%q was read as %v", reply, outcome.Steps)
		}
	}
}

func TestOnATerminalTheFirstArgumentBecomesTheScreen(t *testing.T) {
	t.Parallel()
	o, err := startFake(t, oracle.Config{Terminal: true})
	testenv.Check(t, err)
	typed := value.NewText(value.Bytes, "")
	tooLong := value.NewText(value.Bytes, strings.Repeat("x", 501))
	steps := []struct {
		input value.Input
		want  string
	}{
		{input: value.Call(str("no bytes"), str("print")), want: "is outside the domain"},
		{input: value.Call(tooLong, str("print")), want: "is outside the domain"},
		{input: value.Call(typed, str("crash")), want: "crashed: SIGTERM"},
		{input: value.Call(typed, str("print")), want: "None, leaves the arguments as (b'shown', 'print')"},
		{input: value.Call(typed, str("crash")), want: "crashed: SIGTERM"},
		{input: value.Call(typed, str("print")), want: "was not run"},
	}
	request := value.Request{Timeout: time.Minute, MaxStops: 2}
	for _, step := range steps {
		request.Inputs = append(request.Inputs, step.input)
	}
	outcomes, err := o.Answer(t.Context(), request)
	testenv.Check(t, err)
	for i, step := range steps {
		if got := outcomes[i].Last().String(); got != step.want {
			t.Errorf("input %d: got %s, want %s", i, got, step.want)
		}
	}
}

func TestHelpersNeedNothingOfTheWorkers(t *testing.T) {
	for _, module := range []string{"observe", "hostile", "twin", "allocation", "leak"} {
		source := oracle.HelperSource(module)
		if !strings.Contains(source, "\ndef ") {
			t.Errorf("%s has no function", module)
		}
		for _, banned := range []string{"\nfrom ", "import protocol", "global "} {
			if strings.Contains(source, banned) {
				t.Errorf("%s has %q, which would not work inside a reproducer's function", module, banned)
			}
		}
	}
}
