//go:build !quick

package watch_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/testextension"
	"github.com/leandiff/leandiff/internal/watch"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

const classify = testextension.Module + ".classify"

// unwatchable has ways in which C cannot be watched, each with what Unmeasured then says. Spoil returns an expression
// to evaluate before the first call, or "".
var unwatchable = map[string]struct {
	spoil func(*testing.T, *testextension.Extension, *watch.Config) string
	want  string
}{
	"a stripped file": {
		want: "the C of winsound.so is not watched, since it has no debug information",
		spoil: func(t *testing.T, e *testextension.Extension, _ *watch.Config) string {
			testenv.Check(t, exec.CommandContext(t.Context(), "strip", e.Path).Run())
			return ""
		},
	},
	"another processor": {
		want: "the C of other.so is not watched, since it is not for an x86-64 processor",
		spoil: func(t *testing.T, e *testextension.Extension, _ *watch.Config) string {
			// No such file can be loaded here, so the module is made to give one as its own.
			const machineOffset, aarch64 = 18, 183
			other := []byte(testenv.Read(t, e.Path))
			other[machineOffset] = aarch64
			path := testenv.Write(t, e.Tree, "other.so", string(other))
			return "setattr(winsound, '__file__', " + value.NewText(value.Str, path).String() + ")"
		},
	},
	"no compiler": {
		want: "lines of C are not watched, since their watcher cannot be built: no C compiler was found",
		spoil: func(t *testing.T, _ *testextension.Extension, config *watch.Config) string {
			// The tables are slow to make, so the new cache gets those of the usual one.
			start(t, oracle.Config{Callable: "len"}, *config)
			tables, err := filepath.Glob(filepath.Join(config.Cache, "native", "python*"))
			testenv.Check(t, err)
			config.Cache, config.Compiler = t.TempDir(), ""
			testenv.Check(t, os.Mkdir(filepath.Join(config.Cache, "native"), 0o755))
			for _, path := range tables {
				if ending := filepath.Ext(path); ending == ".table" || ending == ".addresses" {
					testenv.Check(t, os.Symlink(path, filepath.Join(config.Cache, "native", filepath.Base(path))))
				}
			}
			return ""
		},
	},
	"unwritable code": {
		want: "lines of C are not all watched, since breakpoints cannot be set: " +
			"code cannot be made writable: Permission denied",
		spoil: func(t *testing.T, e *testextension.Extension, _ *watch.Config) string {
			// It fails as it does under a policy that forbids writable code.
			const mprotect = "#include <errno.h>\nint mprotect() { errno = EACCES; return -1; }\n"
			source, library := testenv.Write(t, e.Tree, "deny.c", mprotect), filepath.Join(e.Tree, "deny.so")
			testenv.Check(t, exec.CommandContext(t.Context(), "gcc", "-shared", "-fPIC", "-o", library, source).Run())
			preload := "2i export LD_PRELOAD=" + library
			testenv.Check(t, exec.CommandContext(t.Context(), "sed", "-i", preload, e.Python).Run())
			return ""
		},
	},
	"SIGTRAP is taken": {
		want: "lines of C are not all watched, since breakpoints cannot be set: SIGTRAP is in other use",
		spoil: func(*testing.T, *testextension.Extension, *watch.Config) string {
			return "signal.signal(signal.SIGTRAP, print)"
		},
	},
	"turned off": {
		want: "lines of C are not watched, since the configuration has watch_c = false",
		spoil: func(_ *testing.T, _ *testextension.Extension, config *watch.Config) string {
			config.SkipsC = true
			return ""
		},
	},
}

func TestARunGoesOnWhereCCannotBeWatched(t *testing.T) {
	t.Parallel()
	for name, c := range unwatchable {
		t.Run(name, func(t *testing.T) {
			extension, lines := buildExtension(t, "-g"), watchConfig(t, classify)
			const callable = "lambda n: calendar.isleap(n) and " + classify + "(n)"
			config := oracle.Config{Python: extension.Python, Callable: callable}
			if expression := c.spoil(t, extension, &lines); expression != "" {
				config.Companions = []string{expression}
			}
			w := start(t, config, lines)
			if got := resultsOf(w.run(callOn(4))); got[0] != "'round'" {
				t.Errorf("got %s", got)
			}
			if got := w.Unmeasured(); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if isEntered, isWatched := w.Entry(classify); isEntered || isWatched {
				t.Errorf("entered %v, watched %v", isEntered, isWatched)
			}
			if w.function("isleap").Reached == 0 {
				t.Error("Python was not watched either")
			}
		})
	}
}

// signalHazards has expressions that a breakpoint could upset, each with its result. In them, fresh() runs lines of C
// that still have their breakpoints.
var signalHazards = map[string]struct{ expression, want string }{
	"blocks it":  {"signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTRAP]), fresh()", "(set(), 'round')"},
	"blocks all": {"signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()) or fresh()", "'round'"},
	"ignores it": {
		"signal.signal(5, signal.SIG_IGN).name, signal.raise_signal(5), fresh()", "('SIG_DFL', None, 'round')",
	},
	"takes it": {
		"(got := []), signal.signal(5, lambda *_: got.append(1)).name, fresh(), signal.raise_signal(5)",
		"([1], 'SIG_DFL', 'round', None)",
	},
	"resets it": {"signal.signal(5, signal.SIG_DFL).name, fresh()", "('SIG_DFL', 'round')"},
	"blocks it by a bare system call": {
		"ctypes.CDLL(None).syscall(14, 0, bytes([255] * 8), None, 8), fresh()", "(0, 'round')",
	},
	"starts threads": {
		"set(concurrent.futures.ThreadPoolExecutor(8)" +
			".map(lambda _: zlib.compress(bytes(99999)) and fresh(), 'a' * 32))",
		"{'round'}",
	},
	"uses much stack":        {"winsound.recurse(10_000)", "0"},
	"overflows the stack":    {"winsound.recurse(-1)", "crashed: SIGSEGV"},
	"recurses in Python":     {"(f := lambda: f())()", "ran out of memory: RecursionError"},
	"aborts":                 {"os.abort()", "crashed: SIGABRT"},
	"raises it":              {"signal.raise_signal(signal.SIGTRAP)", "crashed: SIGTRAP"},
	"has its own breakpoint": {"winsound.stop()", "crashed: SIGTRAP"},
}

func TestABreakpointChangesNoOutcome(t *testing.T) {
	t.Parallel()
	extension := buildExtension(t, "-g")
	for name, c := range signalHazards {
		t.Run(name, func(t *testing.T) {
			callable := "lambda n, fresh=lambda: winsound.classify(4): " +
				"(" + c.expression + ") if n == 1 else winsound.classify(n)"
			config := oracle.Config{Python: extension.Python, Callable: callable}
			// The last input runs new lines too, in the worker that the expression has upset.
			inputs := []value.Input{callOn(-5), callOn(1), callOn(7)}
			want := []string{"'negative'", c.want, "6"}
			for name, lines := range map[string]watch.Config{"watched": watchConfig(t), "unwatched": {}} {
				if got := resultsOf(start(t, config, lines).run(inputs...)); !slices.Equal(got, want) {
					t.Errorf("%s: got %q, want %q", name, got, want)
				}
			}
		})
	}
}

func TestRemovedBreakpointsAreReported(t *testing.T) {
	t.Parallel()
	const callable = "lambda: signal.signal(signal.SIGUSR1, print) and 0 or math.isqrt(4)"
	w := start(t, oracle.Config{Callable: callable}, watchConfig(t, "math.isqrt"))
	w.run(value.Call())
	if _, isWatched := w.Entry("math.isqrt"); isWatched || !strings.Contains(w.Unmeasured(), "uses sigaction()") {
		t.Errorf("watched %v, and unmeasured is %q", isWatched, w.Unmeasured())
	}
}

func TestAnExtensionThatACallImportsIsWatchedFromTheNextRequestOn(t *testing.T) {
	t.Parallel()
	extension := buildExtension(t, "-g")
	const callable = "lambda n: os._exit(1) if n == 0 else __import__('winsound').classify(n)"
	w := start(t, oracle.Config{Python: extension.Python, Callable: callable}, watchConfig(t))
	w.run(callOn(7))
	w.run(callOn(-5))
	// The worker that takes the place of a lost one sets its breakpoints as it imports the module.
	w.run(callOn(0), callOn(4))
	for comment, want := range map[string]bool{"negative": true, "round": true, "rare": false} {
		if w.hasReached("classify", comment) != want {
			t.Errorf("the line %q is not reached=%v", comment, want)
		}
	}
	if w.function("PyInit_winsound").Reached > 0 {
		t.Error("the import was credited")
	}
}

// notTheCalls has callables, each with functions that only the worker or an import runs.
var notTheCalls = map[string]struct {
	callable, example string
	functions         []string
}{
	"decoding and encoding": {
		callable: "lambda x: x", example: "[1.5, 'é', 2**70, bytearray(b'a'), {1}]",
		functions: []string{"unicode_decode_utf8", "PyFloat_Pack8", "bytearray___init___impl"},
	},
	"an example": {
		callable: "abs", example: "math.isqrt(10**40)", functions: []string{"math_integer_isqrt", "math_isqrt"},
	},
	"the repr of a result": {
		callable: "decimal.Decimal", example: "1", functions: []string{"dec_repr", "mpd_to_sci"},
	},
	"taking an iterator's items": {
		callable: "reversed", example: "'ab'",
		functions: []string{"islice_next", "list_extend", "map_next", "repeat_next"},
	},
	"an import": {
		callable:  "lambda: __import__('fractions') and 0",
		functions: []string{"_sre_compile_impl", "compile", "_operator_fallbacks", "Fraction._operator_fallbacks"},
	},
	"the guard": {
		callable: "lambda: os.listdir('.')", functions: []string{"os_lstat_impl", "os_getcwd_impl", "realpath"},
	},
	"a table of answers": {
		callable:  "lambda: sys.modules['hostile'].table([((), (False, 1))], None)()",
		functions: []string{"list_index_impl"},
	},
}

func TestOnlyTheWorkOfACallIsCredited(t *testing.T) {
	t.Parallel()
	for name, c := range notTheCalls {
		t.Run(name, func(t *testing.T) {
			w := start(t, oracle.Config{Callable: c.callable, Examples: []string{c.example}}, watchConfig(t))
			// There are enough for some to be sampled, and some not.
			outcomes := w.run(slices.Repeat(w.oracle.Examples, 300)...)
			if outcomes[0].Last().Status != value.Returned || w.Unmeasured() != "" {
				t.Fatalf("got %v, and unmeasured is %q", outcomes[0].Last(), w.Unmeasured())
			}
			for _, function := range c.functions {
				if w.function(function).Reached > 0 {
					t.Errorf("%s was credited", function)
				}
			}
		})
	}
}

func TestAnIteratorsLinesCountOnlyInARequestForFeedback(t *testing.T) {
	t.Parallel()
	extension := buildExtension(t, "-g")
	config := oracle.Config{Python: extension.Python, Callable: "lambda n: map(" + classify + ", [n])"}
	w := start(t, config, watchConfig(t))
	w.run(callOn(4))
	w.ask(value.Request{Inputs: []value.Input{callOn(-5)}})
	w.run(callOn(4))
	if !w.hasReached("classify", "round") || w.hasReached("classify", "negative") {
		t.Errorf("got %+v", w.function("classify"))
	}
}

func TestPlumbingIsMeasuredOnlyIfItIsCited(t *testing.T) {
	t.Parallel()
	for _, cited := range [][]string{nil, {"Objects/tupleobject.c"}} {
		lines := watchConfig(t)
		lines.CitedFiles = cited
		w := start(t, oracle.Config{Callable: "lambda n: (n, n) * n"}, lines)
		w.run(callOn(3))
		if f := w.function("tuple_repeat"); f.Reached > 0 != (cited != nil) {
			t.Errorf("with %q cited: got %+v", cited, f)
		}
	}
}
