//go:build !quick

package oracle_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/testenv"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

func config(t *testing.T, callable string, examples ...string) oracle.Config {
	return oracle.Config{
		Python:   testenv.Tool(t, "python3"),
		Cache:    testenv.Cache(t),
		Callable: callable,
		Examples: examples,
		Memory:   512 << 20,
	}
}

func start(t *testing.T, callable string) *oracle.Oracle {
	o, err := oracle.Start(t.Context(), config(t, callable))
	testenv.Check(t, err)
	t.Cleanup(o.Close)
	return o
}

func answer(t *testing.T, o *oracle.Oracle, inputs ...value.Input) []value.Outcome {
	outcomes, err := o.Answer(t.Context(), value.Request{Inputs: inputs, Timeout: 500 * time.Millisecond})
	testenv.Check(t, err)
	return outcomes
}

func TestValuesAndLiteralsSurviveCPython(t *testing.T) {
	t.Parallel()
	o := start(t, "lambda v, literal: (v, eval(literal))")
	rapid.Check(t, func(r *rapid.T) {
		v := testenv.Values().Draw(r, "v")
		got := answer(t, o, value.Call(v, value.NewText(value.Str, v.String())))[0].Last()
		if got.Value != value.NewContainer(value.Tuple, v, v) || got.After != (value.Value{}) {
			r.Fatalf("got %v", got)
		}
	})
}

// hazards has expressions that could upset a worker, each with a pattern for its result.
var hazards = map[string]struct{ expression, want string }{
	"a crash":                   {expression: "faulthandler._sigsegv()", want: `^crashed: SIGSEGV$`},
	"an exit":                   {expression: "os._exit(0)", want: `^crashed: exit code 0$`},
	"SystemExit":                {expression: "sys.exit(3)", want: `^raises SystemExit\('3'\)$`},
	"a loop in C":               {expression: "sum(itertools.repeat(0))", want: `^did not return$`},
	"a sleep":                   {expression: "time.sleep(60)", want: `^did not return: it was waiting$`},
	"memory":                    {expression: "bytes(1 << 40)", want: `^ran out of memory`},
	"reading":                   {expression: "input()", want: `^raises EOFError`},
	"closing descriptors":       {expression: "os.closerange(0, 100)", want: `^None$`},
	"a memoryview":              {expression: "memoryview(b'a')", want: `memoryview`},
	"an int past repr's limit":  {expression: "1 << 20_000", want: `^0x1(0{1000})+$`},
	"the limit stays on":        {expression: "str(10 ** 5000)", want: `^raises ValueError\('Exceeds`},
	"an address":                {expression: "{}[object()]", want: `at 0x\.\.\.>`},
	"a scratch directory":       {expression: "os.listdir()", want: `^\[\]$`},
	"an endless iterator":       {expression: "itertools.count()", want: `too large.* not ended after 200,000 items$`},
	"a list that holds itself":  {expression: "(x := [], x.append(x))", want: `too large`},
	"an outcome over the limit": {expression: "'a' * (2 << 20)", want: `too large`},
	"recursion": {
		expression: "(lambda f: f(f))(lambda f: f(f))",
		want:       `^ran out of memory: RecursionError`,
	},
	"printing": {
		expression: "os.write(1, bytes(100_000)) + os.write(2, bytes(100_000))",
		want:       `^200000$`,
	},
	"types that marshal hides": {
		expression: "[bytearray(b'a'), array.array('b', [1])]",
		want:       `^\[bytearray\(b'a'\), array.array\('b', \[1\]\)\]$`,
	},
	"a warning, every time": {
		expression: "[warnings.warn('w') for _ in 'ab']",
		want:       `(, warns UserWarning\('w'\)){2}$`,
	},
	"the pinned environment": {
		expression: "(sys.flags.hash_randomization, time.timezone, sys.flags.utf8_mode, sys.flags.dev_mode)",
		want:       `^\(0, 0, 1, False\)$`,
	},
	"the worker's own memory": {
		expression: "sys.modules['answer'].warned.extend([bytes(1 << 20)] * 4096)",
		want:       `^ran out of memory: exit code 71$`,
	},
}

func callOn(n int64) value.Input { return value.Call(value.NewInt(n)) }

// Each expression runs for the middle one of three inputs, and must spoil neither neighbour.
func TestHazards(t *testing.T) {
	t.Setenv("PYTHONHASHSEED", "7")
	t.Setenv("TZ", "XXX-5")
	for name, c := range hazards {
		t.Run(name, func(t *testing.T) {
			o := start(t, "lambda n: ("+c.expression+") if n == 1 else n")
			outcomes := answer(t, o, callOn(0), callOn(1), callOn(2))
			got := outcomes[1].Last().String()
			if !regexp.MustCompile(c.want).MatchString(got) {
				t.Errorf("got %.200s, want %s", got, c.want)
			}
			before, after := outcomes[0].Last().String(), outcomes[2].Last().String()
			if before != "0" || after != "2" {
				t.Errorf("its neighbours gave %s and %s", before, after)
			}
		})
	}
}

func TestAloneSeesNoEarlierState(t *testing.T) {
	t.Parallel()
	o := start(t, "lambda calls=itertools.count(): next(calls)")
	answer(t, o, value.Call())
	for alone, want := range map[bool]string{true: "0", false: "1"} {
		request := value.Request{Inputs: []value.Input{value.Call()}, Timeout: time.Second, Alone: alone}
		outcomes, err := o.Answer(t.Context(), request)
		if err != nil || outcomes[0].Last().String() != want {
			t.Errorf("alone %v: got %v, %v", alone, outcomes, err)
		}
	}
}

func TestTheBadExampleIsNamed(t *testing.T) {
	t.Parallel()
	_, err := oracle.Start(t.Context(), config(t, "abs", "1", "1 // 0"))
	if fault, ok := errors.AsType[*oracle.ExpressionError](err); !ok || fault.Example != 1 {
		t.Errorf("got %#v", err)
	}
}

func TestNothingIsTypedWhileALongPromptIsShown(t *testing.T) {
	t.Parallel()
	c := config(t, "lambda: input('x' * 200_000)")
	c.Terminal = true
	o, err := oracle.Start(t.Context(), c)
	testenv.Check(t, err)
	defer o.Close()
	for range 200 {
		got := answer(t, o, value.Call(value.NewText(value.Bytes, "yes\n")))[0].Last()
		if screen := got.After.Items()[0].Text(); screen != strings.Repeat("x", 200_000)+"yes\r\n" {
			t.Fatalf("the echo is at byte %d of %d", strings.Index(screen, "y"), len(screen))
		}
	}
}

func TestCompanionsAreResolvedWithTheCallable(t *testing.T) {
	t.Parallel()
	c := config(t, "list")
	c.Companions = []string{"lambda heap: heapq.heappop(heap)"}
	o, err := oracle.Start(t.Context(), c)
	testenv.Check(t, err)
	defer o.Close()
	if got := strings.Join(o.Modules, " "); got != "heapq" {
		t.Errorf("the modules are %q", got)
	}

	c.Companions = []string{"lambda heap: heapq.heapop(heap)"}
	_, err = oracle.Start(t.Context(), c)
	fault, ok := errors.AsType[*oracle.ExpressionError](err)
	if !ok || fault.Example != -1 || !strings.Contains(fault.Reason, "did you mean heappop?") {
		t.Errorf("got %#v", err)
	}
}

func TestServices(t *testing.T) {
	t.Parallel()
	tests := []struct {
		service, argument string
		isTwin            bool
		want              string
	}{
		{service: protocol.ListModules, want: `"json.decoder"`},
		{service: protocol.ListCallables, argument: "bisect", want: `"name": "bisect.insort"`},
		{service: protocol.Locate, argument: "heapq.heappop", want: `"owner": "_heapq"`},
		{service: protocol.Locate, argument: "heapq.heappop", isTwin: true, want: `"file": "Lib/heapq.py"`},
		{service: protocol.ShowSource, argument: "heapq.heappop", want: `{"doc": "heapq.heappop(heap`},
		{service: protocol.ShowSource, argument: "heapq.heappop", isTwin: true, want: `"text": "def heappop(`},
	}
	for _, test := range tests {
		c := config(t, test.service)
		c.Twin = test.isTwin
		o, err := oracle.Start(t.Context(), c)
		testenv.Check(t, err)
		request := value.Request{Inputs: []value.Input{value.Call(str(test.argument))}, Timeout: 20 * time.Second}
		outcomes, err := o.Answer(t.Context(), request)
		o.Close()
		testenv.Check(t, err)
		if got := outcomes[0].Last(); !strings.Contains(protocol.Text(got.Value), test.want) {
			t.Errorf("%+v: got %.300s", test, got)
		}
	}
}
