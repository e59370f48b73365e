//go:build !quick

package watch_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/testextension"
	"github.com/leandiff/leandiff/internal/watch"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// watched is a real interpreter with its Watch.
type watched struct {
	*watch.Watch
	t      *testing.T
	oracle *oracle.Oracle
}

func watchConfig(t *testing.T, named ...string) watch.Config {
	return watch.Config{Named: named, Cache: testenv.Cache(t), Compiler: testenv.Tool(t, "gcc")}
}

// start starts python3, unless the configuration has another interpreter.
func start(t *testing.T, config oracle.Config, lines watch.Config) *watched {
	t.Helper()
	config.Python = cmp.Or(config.Python, testenv.Tool(t, "python3"))
	config.Cache = testenv.Cache(t)
	config.Memory = 1 << 30
	config.Watch = watch.New(lines)
	o, err := oracle.Start(t.Context(), config)
	testenv.Check(t, err)
	t.Cleanup(o.Close)
	return &watched{Watch: config.Watch, t: t, oracle: o}
}

func (w *watched) ask(request value.Request) []value.Outcome {
	w.t.Helper()
	request.Timeout = 10 * time.Second
	outcomes, err := w.oracle.Answer(w.t.Context(), request)
	testenv.Check(w.t, err)
	return outcomes
}

// run asks for feedback on some inputs, or on the examples if it is given none.
func (w *watched) run(inputs ...value.Input) []value.Outcome {
	w.t.Helper()
	if inputs == nil {
		inputs = w.oracle.Examples
	}
	return w.ask(value.Request{Inputs: inputs, Variant: value.Variant{Feedback: true}})
}

// function returns the function of a name. It is zero if none was seen.
func (w *watched) function(name string) watch.Function {
	for _, f := range w.Functions() {
		if f.Name == name {
			return f
		}
	}
	return watch.Function{}
}

// hasReached reports whether a function of the extension was seen, and has not left a line unreached.
func (w *watched) hasReached(function, comment string) bool {
	f := w.function(function)
	return f.Reached > 0 && !slices.Contains(f.Unreached, source.Line{Line: testextension.LineOf(comment)})
}

func buildExtension(t *testing.T, flags ...string) *testextension.Extension {
	t.Helper()
	extension, err := testextension.Build(t.Context(), t.TempDir(), testenv.Tool(t, "python3"), flags...)
	testenv.Check(t, err)
	return extension
}

func callOn(n int64) value.Input { return value.Call(value.NewInt(n)) }

func resultsOf(outcomes []value.Outcome) (results []string) {
	for _, outcome := range outcomes {
		results = append(results, outcome.Last().String())
	}
	return results
}
