package call

import (
	"context"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// machine stands for Lean and CPython. Each side gives one result, and CPython evaluates any arguments to 7.
type machine struct {
	trial.Sides
	model, python value.Result
	// running counts the sides that have not been closed. The two start at once, so each has its own count.
	running [2]int
}

type fakeModel struct {
	trial.ModelSide
	side  difftest.Side
	close func()
}

func (m fakeModel) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	return m.side.Answer(ctx, request)
}
func (fakeModel) Unmeasured() string { return "" }
func (m fakeModel) Close()           { m.close() }

func (m *machine) StartModel(context.Context, *bridge.Model, int64) (trial.ModelSide, error) {
	m.running[0]++
	side := fakeside.New(func(c *fakeside.Call) value.Result {
		c.Branch(0, c.Int(0) < 0)
		return m.model
	})
	return fakeModel{side: side, close: func() { m.running[0]-- }}, nil
}

func (m *machine) StartPython(context.Context, oracle.Config) (*stage.Python, error) {
	m.running[1]++
	return &stage.Python{
		Side:     fakeside.New(func(*fakeside.Call) value.Result { return m.python }),
		Examples: []value.Input{value.Call(value.NewInt(7))},
		Close:    func() { m.running[1]-- },
	}, nil
}

func (m *machine) call(t *testing.T, model *bridge.Model) *Result {
	t.Helper()
	tools := trial.Tools{Workspace: &workspace.Workspace{}, Sides: m}
	result, err := perform(t.Context(), tools, model, Request{Name: "abs", Args: "7"})
	if err != nil {
		t.Fatal(err)
	}
	if m.running != [2]int{} {
		t.Errorf("sides are still running: %v", m.running)
	}
	return result
}

func absModel() *bridge.Model {
	return &bridge.Model{
		Name: "pyAbs", Callable: "abs", Unbounded: []value.Type{{Kind: value.Int}},
		Branches: []bridge.Branch{
			{Outcome: true, Text: "`n < 0` is never true"}, {Outcome: false, Text: "`n < 0` is never false"},
		},
	}
}

func TestConclusions(t *testing.T) {
	seven := fakeside.Int(7)
	crash, hang := fakeside.Ends(value.Crashed, "SIGSEGV"), fakeside.Ends(value.TimedOut, "")
	promise := absModel()
	promise.PromisedBy = "the manual"
	for name, test := range map[string]struct {
		attached      *bridge.Model
		model, python value.Result
		want          Conclusion
		kind          string
	}{
		"one value":          {absModel(), seven, seven, Agree, ""},
		"two values":         {absModel(), fakeside.Int(8), seven, Differ, "divergence"},
		"a broken promise":   {promise, fakeside.Int(8), seven, Differ, "promise"},
		"CPython crashes":    {absModel(), seven, crash, Differ, "crash"},
		"CPython hangs":      {absModel(), seven, hang, Differ, "hang"},
		"the model loops":    {absModel(), hang, seven, Differ, "model-fault"},
		"the model gives up": {absModel(), fakeside.Ends(value.GaveUp, ""), seven, Undecided, ""},
		// Had CPython been asked, its crash would show.
		"outside the domain": {absModel(), fakeside.Ends(value.Outside, ""), crash, Undecided, ""},
		"no model":           {nil, seven, seven, Alone, ""},
		"a crash alone":      {nil, seven, crash, Fault, "crash"},
		"a refusal alone":    {nil, seven, fakeside.Ends(value.Refused, ""), Undecided, ""},
	} {
		t.Run(name, func(t *testing.T) {
			result := (&machine{model: test.model, python: test.python}).call(t, test.attached)
			if result.Conclusion != test.want || result.Kind != test.kind {
				t.Errorf("got %s %q, want %s %q", result.Conclusion, result.Kind, test.want, test.kind)
			}
		})
	}
}

func TestOnlyTheBranchThatWasTakenIsListed(t *testing.T) {
	result := (&machine{model: fakeside.Int(7), python: fakeside.Int(7)}).call(t, absModel())
	if taken := result.Branches.Taken; len(taken) != 1 || taken[0].Text != "`n < 0` is false" {
		t.Errorf("got %+v", taken)
	}
}

func TestWordsBecomeOneArgumentList(t *testing.T) {
	for words, want := range map[string]string{
		"": "", "1, -2": "1, -2", "1| -2": "1, -2", "1,| -2": "1, -2", "1|,|2": "1, 2", "[1,|2]|3": "[1, 2], 3",
	} {
		if got := JoinWords(strings.Split(words, "|")); got != want {
			t.Errorf("%q gives %q, want %q", words, got, want)
		}
	}
}

func TestOneOfSeveralModelsIsPicked(t *testing.T) {
	models := []*bridge.Model{
		{Name: "mirror", Callable: "abs", File: "A.lean", Line: 1},
		{Name: "twice", Callable: "abs", File: "A.lean", Line: 2},
		{Name: "twice", Callable: "abs", File: "B.lean", Line: 3},
	}
	for word, line := range map[string]int{"mirror": 1, "B.lean:3": 3} {
		if model, err := pick(models, Request{Model: word}); err != nil || model.Line != line {
			t.Errorf("%s picks %+v, %v", word, model, err)
		}
	}
	for _, word := range []string{"", "twice", "missing"} {
		_, err := pick(models, Request{Model: word})
		lists := func(choice string) bool { return strings.Contains(err.Error(), "--model "+choice+" ") }
		if err == nil || !lists("mirror") || !lists("A.lean:2") {
			t.Errorf("%q gives the error %v", word, err)
		}
	}
}
