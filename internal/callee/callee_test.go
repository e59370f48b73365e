package callee_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/callee"
	"github.com/leandiff/leandiff/value"
)

// python is a fake interpreter, which counts its requests and stops a batch as a worker's pool does.
type python struct {
	call     func(arg value.Value, request value.Request) value.Result
	requests int
	callee.Python
}

func (p *python) answer(_ context.Context, request value.Request) ([]value.Outcome, error) {
	p.requests++
	outcomes := value.NewOutcomes(len(request.Inputs))
	for i, input := range request.Inputs {
		result := p.call(input.Args()[0], request)
		*outcomes[i].Last() = result
		if result.Status == value.TimedOut || result.Status == value.Crashed {
			break
		}
	}
	return outcomes, nil
}

// start returns an answerer for a model that assumes f.
func (p *python) start(t *testing.T) *callee.Answerer {
	t.Helper()
	p.Answer = p.answer
	p.Close = func() {}
	answerer, err := callee.Start(t.Context(), callee.Config{
		Caller:  callee.Caller{Name: "g", File: "G.lean", Line: 9},
		Callees: []callee.Callee{{Name: "pyF", Callable: "f", File: "F.lean", Line: 4, IsAssumed: true}},
		Start:   func(context.Context, callee.Callee) (*callee.Python, error) { return &p.Python, nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	return answerer
}

func returned(v value.Value) value.Result { return value.Result{Status: value.Returned, Value: v} }

func identity(arg value.Value, _ value.Request) value.Result { return returned(arg) }

func question(callable string, arg value.Value) string {
	return value.NewText(value.Str, callable).Wire() + value.Call(arg).Wire()
}

// consult asks f about some numbers, and returns the answers as Python.
func consult(t *testing.T, a *callee.Answerer, asker callee.Asker, numbers ...int64) ([]string, error) {
	t.Helper()
	var questions, shown []string
	for _, n := range numbers {
		questions = append(questions, question("f", value.NewInt(n)))
	}
	answers, err := a.As(asker, time.Second).Consult(t.Context(), questions)
	for _, answer := range answers {
		v, _, _ := value.Cut(answer)
		shown = append(shown, v.String())
	}
	return shown, err
}

func expectError(t *testing.T, err error, part string) {
	t.Helper()
	const start = "F.lean:4: callee pyF, of model g at G.lean:9: "
	if !errors.As(err, new(*callee.Error)) || !strings.HasPrefix(err.Error(), start+part) {
		t.Errorf("got %v, want an error that starts with %q", err, start+part)
	}
}

func TestAnswersAreBatchedAndRemembered(t *testing.T) {
	p := &python{call: identity}
	a := p.start(t)
	got, err := consult(t, a, callee.Model, 1, 2, 1)
	if want := []string{"[1]", "[2]", "[1]"}; err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %v and %v, want %v", got, err, want)
	}
	before := p.requests
	for _, numbers := range [][]int64{{2, 1}, {3, 4, 1, 5}, {5}} {
		if _, err := consult(t, a, callee.Model, numbers...); err != nil {
			t.Fatal(err)
		}
	}
	if p.requests != before+1 {
		t.Errorf("one batch of new questions took %d requests", p.requests-before)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	large := value.NewText(value.Bytes, strings.Repeat("x", value.MaxOutcome/2))
	p := &python{call: func(value.Value, value.Request) value.Result { return returned(large) }}
	asking := p.start(t).As(callee.Model, time.Second)
	ask := func(n int64) {
		if _, err := asking.Consult(t.Context(), []string{question("f", value.NewInt(n))}); err != nil {
			t.Fatal(err)
		}
	}
	for n := range int64(50) {
		ask(n)
	}
	before := p.requests
	ask(0)
	if p.requests == before {
		t.Error("25 MB of answers were all kept")
	}
}

func TestAnAnswerMustDependOnItsArgumentsAlone(t *testing.T) {
	var calls int64
	for name, call := range map[string]func(value.Value, value.Request) value.Result{
		"on earlier calls": func(value.Value, value.Request) value.Result {
			calls++
			return returned(value.NewInt(calls))
		},
		"on the process": func(_ value.Value, request value.Request) value.Result {
			return returned(value.NewBool(request.Alone))
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := consult(t, (&python{call: call}).start(t), callee.Model, 7)
			expectError(t, err, "f(7) returns ")
		})
	}
}

func TestOnlyTheModelIsKeptFromItsOwnCallable(t *testing.T) {
	onInts := callee.Python{Dispatches: []callee.Dispatch{{Callable: "int.__f__", Classes: []string{"int"}}}}
	onLists := callee.Python{Dispatches: []callee.Dispatch{{Callable: "list.__f__", Classes: []string{"list"}}}}
	entering := callee.Python{Entered: func() string { return "own" }}
	for _, c := range []struct {
		name   string
		python callee.Python
		asker  callee.Asker
		want   string
	}{
		{"by its slot", onInts, callee.Model, "f(7) is a call of int.__f__"},
		{"in a constant", onInts, callee.Constant, "f(7) is a call of int.__f__"},
		{"on another class", onLists, callee.Model, ""},
		{"in a statement", onInts, callee.Statement, ""},
		{"by entering it", entering, callee.Model, "f was seen to enter own"},
		{"in a mutant", entering, callee.Mutant, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := consult(t, (&python{call: identity, Python: c.python}).start(t), c.asker, 7)
			if c.want != "" {
				expectError(t, err, c.want)
			} else if err != nil {
				t.Error(err)
			}
		})
	}
}

func TestACallThatEndsAWorkerEndsTheBatch(t *testing.T) {
	p := &python{call: func(arg value.Value, _ value.Request) value.Result {
		if arg == value.NewInt(2) {
			return value.Result{Status: value.TimedOut}
		}
		return returned(arg)
	}}
	a := p.start(t)
	got, err := consult(t, a, callee.Mutant, 1, 2, 3)
	if want := []string{"[1]", "False"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	got, err = consult(t, a, callee.Model, 3)
	if want := []string{"[3]"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("the call that was not made gives %v and %v, want %v", got, err, want)
	}
}

func TestWhatComesOfARejectedAnswer(t *testing.T) {
	raised := value.Result{Status: value.Raised}
	raised.Exception = value.Exception{Class: "KeyError", Message: value.NewText(value.Str, "k")}
	for _, c := range []struct {
		name   string
		result value.Result
		asker  callee.Asker
		status value.Status
		error  string
	}{
		{"another type", returned(value.NewNone()), callee.Model, 0, "f(7) returns None, and its result type"},
		{"an exception", raised, callee.Statement, 0, "f(7) raises KeyError('k'), and its result type"},
		{"a crash", value.Result{Status: value.Crashed, Detail: "SIGSEGV"}, callee.Model, 0, "f(7) crashed: SIGSEGV"},
		{"a hang", value.Result{Status: value.TimedOut}, callee.Constant, 0, "f(7) did not return"},
		{"a limit", value.Result{Status: value.TooLarge}, callee.Model, value.GaveUp, ""},
		{"a limit of a mutant's", value.Result{Status: value.TooLarge}, callee.Mutant, value.GaveUp, ""},
		{"a mutant", raised, callee.Mutant, value.Panicked, ""},
		{"a stand-in", raised, callee.StandIn, value.GaveUp, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := &python{call: func(value.Value, value.Request) value.Result { return c.result }}
			result, err := p.start(t).As(c.asker, time.Second).Rejection(t.Context(), question("f", value.NewInt(7)))
			if c.error != "" {
				expectError(t, err, c.error)
			} else if err != nil || result.Status != c.status {
				t.Errorf("got %v and %v", result, err)
			}
		})
	}
}

func TestOnlyAConstantMayAskAboutAnUnlistedCallee(t *testing.T) {
	a := (&python{call: identity}).start(t)
	unlisted := []string{question("other", value.NewInt(1))}
	if _, err := a.AsLoading().Consult(t.Context(), unlisted); err != nil {
		t.Error(err)
	}
	if _, err := a.As(callee.Model, time.Second).Consult(t.Context(), unlisted); err == nil {
		t.Error("the model was answered")
	}
}
