package workspace_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// fakeBuilder has the models of each file that builds, by its name. All other files fail with one error.
type fakeBuilder map[string][]*bridge.Model

func (b fakeBuilder) Load(_ context.Context, path string) ([]*bridge.Model, error) {
	models, builds := b[filepath.Base(path)]
	if !builds {
		return nil, errors.New("broken")
	}
	return models, nil
}

func (b fakeBuilder) Subjects(context.Context, string) ([]*bridge.Model, error) {
	return []*bridge.Model{{Name: "subject"}}, nil
}

// describe gives each choice's Lean name, or the first line of its error.
func describe(choices []workspace.Choice) string {
	var texts []string
	for _, choice := range choices {
		if choice.Err == nil {
			texts = append(texts, choice.Model.Name)
			continue
		}
		firstLine, _, _ := strings.Cut(choice.Err.Error(), "\n")
		texts = append(texts, strings.TrimSpace(choice.File+" "+firstLine))
	}
	return strings.Join(texts, ", ")
}

func TestChoose(t *testing.T) {
	enter(t, map[string]string{
		workspace.ConfigName: "",
		"A.lean":             `@[model "math.gcd"] def myGcd @[model "abs"] def myAbs`,
		"B.lean":             `@[model "list"] def myList @[model "list.pop"] def myPop @[model "abs"] def otherAbs`,
		"Broken.lean":        `@[model "math.lcm"] def myLcm := myGcd @[model "list"] def brokenList`,
		"BrokenToo.lean":     `@[model "len"] def myLen`,
		"Proofs.lean":        `theorem t`,
	})
	lean := fakeBuilder{
		"A.lean": {{Name: "myGcd", Callable: "math.gcd"}, {Name: "myAbs", Callable: "abs"}},
		"B.lean": {
			{Name: "myList", Callable: "list", Methods: []*bridge.Model{{Name: "myPop", Callable: "list.pop"}}},
			{Name: "otherAbs", Callable: "abs"},
		},
		"Proofs.lean": nil,
	}
	w, err := workspace.Open("")
	testenv.Check(t, err)
	for name, c := range map[string]struct {
		args         string
		withSubjects bool
		want         string
	}{
		"all, with each error once":        {"", false, "myGcd, myAbs, myList, otherAbs, Broken.lean broken"},
		"a file":                           {"A.lean", false, "myGcd, myAbs"},
		"every model of a callable":        {"abs", false, "myAbs, otherAbs"},
		"a method picks its object":        {"list.pop", false, "myList"},
		"in order, and once each":          {"myAbs A.lean", false, "myAbs, myGcd"},
		"a broken file that only uses it":  {"myGcd", false, "myGcd"},
		"a broken file that attaches it":   {"list", false, "myList, Broken.lean broken"},
		"a broken file that may define it": {"myLcm", false, "Broken.lean broken"},
		"an unknown name":                  {"nope", false, "no model has the callable or the full Lean name nope"},
		"a file with no model":             {"Proofs.lean", false, "nothing to test: Proofs.lean attaches no model"},
		"the subjects of a named file":     {"Proofs.lean math.gcd", true, "subject, myGcd"},
	} {
		selection := workspace.Selection{Args: strings.Fields(c.args), WithSubjects: c.withSubjects, Jobs: 2}
		choices, err := w.Choose(t.Context(), lean, selection)
		if got := describe(choices); err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestChooseRefusesWhatItCannotLookFor(t *testing.T) {
	enter(t, nil)
	w, err := workspace.Open("")
	testenv.Check(t, err)
	for arg, want := range map[string]string{
		"Gone.lean": "Gone.lean: no such file",
		"abs":       "there is no leandiff.toml here or above",
	} {
		_, err := w.Choose(t.Context(), fakeBuilder{}, workspace.Selection{Args: []string{arg}, Jobs: 1})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
