package binding_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/binding"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/stage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// largest returns a model of max, which has no signature. Its second argument is key, and has a default.
func largest(t *testing.T, keywords ...string) *bridge.Model {
	t.Helper()
	list := []parameter.Argument{{Name: "xs"}, {Name: "key", HasDefault: true}}
	plan, err := parameter.NewPlan(parameter.Arguments{List: list, Keywords: keywords}, parameter.Signature{})
	if err != nil {
		t.Fatal(err)
	}
	model := &bridge.Model{Plan: plan}
	model.Name = "largest"
	model.Callable = "max"
	model.File = "Max.lean"
	model.Line = 4
	return model
}

func TestOnlyARefusalOfTheModelsOwnKeywordIsAnError(t *testing.T) {
	for name, test := range map[string]struct {
		keywords []string
		message  string
		isError  bool
	}{
		"in Python":       {[]string{"key"}, "f() got an unexpected keyword argument 'key'", true},
		"in C":            {[]string{"key"}, "'key' is an invalid keyword argument for f()", true},
		"any keyword":     {[]string{"key"}, "f() takes no keyword arguments", true},
		"another keyword": {[]string{"key"}, "f() got an unexpected keyword argument 'other'", false},
		"another fault":   {[]string{"key"}, "'int' object is not callable", false},
		"none is passed":  {nil, "f() takes no keyword arguments", false},
	} {
		t.Run(name, func(t *testing.T) {
			err := binding.CheckKeywords(largest(t, test.keywords...), test.message)
			if (err != nil) != test.isError {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestADefaultThatIsNeverLeftOutGetsANote(t *testing.T) {
	if notes := binding.Notes(largest(t)); len(notes) != 1 || !strings.Contains(notes[0], "no call left out key") {
		t.Errorf("with no keywords option, the notes are %q", notes)
	}
	if notes := binding.Notes(largest(t, "key")); notes != nil {
		t.Errorf("with that option, the notes are %q", notes)
	}
}

func TestEachFurtherInterpreterFollowsTheConvention(t *testing.T) {
	var convention string
	side := fakeside.Func(func(_ context.Context, request value.Request) ([]value.Outcome, error) {
		convention = request.Convention
		return nil, nil
	})
	start := func(context.Context, oracle.Config) (*stage.Python, error) { return &stage.Python{Side: side}, nil }
	python, err := binding.Starter(start, largest(t, "key"))(t.Context(), oracle.Config{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := python.Answer(t.Context(), value.Request{}); err != nil || convention != "0, key=1" {
		t.Errorf("the convention is %q, and the error %v", convention, err)
	}
}

func TestAFailedStartIsPutAtTheLineThatIsAtFault(t *testing.T) {
	const class = "fractions.Fraction(numerator, denom)"
	for name, test := range map[string]struct {
		call    string
		failure error
		want    string
	}{
		"the name":   {"", &oracle.ExpressionError{Example: -1}, "Max.lean:4: model largest: unknown callable max"},
		"the call":   {"f", &oracle.ExpressionError{Example: -1}, `Max.lean:4: model largest: call "f"`},
		"an example": {"", &oracle.ExpressionError{Example: 0}, `Max.lean:4: model largest: example "[1"`},
		"a class":    {"", &oracle.PyclassError{Class: class}, "Frac.lean:2: pyclass "},
		"no mistake": {"", errors.New("no such interpreter"), "no such interpreter"},
	} {
		t.Run(name, func(t *testing.T) {
			model := largest(t)
			model.Call = test.call
			model.Examples = []string{"[1"}
			model.Pyclasses = []bridge.Pyclass{{Type: value.ObjectType(class), File: "Frac.lean", Line: 2}}
			start := func(context.Context, oracle.Config) (*stage.Python, error) { return nil, test.failure }
			_, err := binding.Start(t.Context(), start, model, nil)
			if err == nil || !strings.HasPrefix(err.Error(), test.want) {
				t.Errorf("got %v, want %s", err, test.want)
			}
		})
	}
}
