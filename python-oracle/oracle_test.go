package oracle_test

import (
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

func config(t *testing.T, callable string, examples ...string) oracle.Config {
	return oracle.Config{Python: testenv.Tool(t, "python3"), Cache: testenv.Cache(t), Callable: callable, Examples: examples, Memory: 512 << 20}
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

// Each expression runs for the middle one of three inputs, and must spoil neither neighbour.
func TestHazards(t *testing.T) {
	t.Setenv("PYTHONHASHSEED", "7")
	t.Setenv("TZ", "XXX-5")
	for name, c := range map[string]struct{ expression, want string }{
		"a crash":                   {"faulthandler._sigsegv()", `^crashed: SIGSEGV$`},
		"an exit":                   {"os._exit(0)", `^crashed: exit code 0$`},
		"SystemExit":                {"sys.exit(3)", `^raises SystemExit\('3'\)$`},
		"a loop in C":               {"sum(itertools.repeat(0))", `^did not return$`},
		"a sleep":                   {"time.sleep(60)", `^did not return: it was waiting$`},
		"memory":                    {"bytes(1 << 40)", `^ran out of memory`},
		"recursion":                 {"(lambda f: f(f))(lambda f: f(f))", `^ran out of memory: RecursionError`},
		"printing":                  {"os.write(1, bytes(100_000)) + os.write(2, bytes(100_000))", `^200000$`},
		"reading":                   {"input()", `^raises EOFError`},
		"closing descriptors":       {"os.closerange(0, 100)", `^None$`},
		"types that marshal hides":  {"[bytearray(b'a'), array.array('b', [1])]", `^\[bytearray\(b'a'\), array.array\('b', \[1\]\)\]$`},
		"a memoryview":              {"memoryview(b'a')", `memoryview`},
		"an int past repr's limit":  {"1 << 20_000", `^0x1(0{1000})+$`},
		"the limit stays on":        {"str(10 ** 5000)", `^raises ValueError\('Exceeds`},
		"an address":                {"{}[object()]", `at 0x\.\.\.>`},
		"a warning, every time":     {"[warnings.warn('w') for _ in 'ab']", `(, warns UserWarning\('w'\)){2}$`},
		"the pinned environment":    {"(sys.flags.hash_randomization, time.timezone, sys.flags.utf8_mode, sys.flags.dev_mode)", `^\(0, 0, 1, False\)$`},
		"a scratch directory":       {"os.listdir()", `^\[\]$`},
		"an endless iterator":       {"itertools.count()", `too large`},
		"a list that holds itself":  {"(x := [], x.append(x))", `too large`},
		"an outcome over the limit": {"'a' * (2 << 20)", `too large`},
	} {
		t.Run(name, func(t *testing.T) {
			o := start(t, "lambda n: ("+c.expression+") if n == 1 else n")
			outcomes := answer(t, o, value.Call(value.NewInt(0)), value.Call(value.NewInt(1)), value.Call(value.NewInt(2)))
			if got := outcomes[1].Last().String(); !regexp.MustCompile(c.want).MatchString(got) {
				t.Errorf("got %.200s, want %s", got, c.want)
			}
			if before, after := outcomes[0].Last().String(), outcomes[2].Last().String(); before != "0" || after != "2" {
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
		outcomes, err := o.Answer(t.Context(), value.Request{Inputs: []value.Input{value.Call()}, Timeout: time.Second, Alone: alone})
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
