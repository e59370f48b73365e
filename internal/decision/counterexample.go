package decision

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// ReadCounterexamples returns those that audits have kept. One that cannot be read is an error, since without it an
// audit might pass.
func ReadCounterexamples(w *workspace.Workspace) ([]*findings.Decision, error) {
	kept, err := findings.ReadDecisions(w.Path(workspace.CounterexamplesFolder))
	for _, k := range kept {
		if k.Origin == nil || k.Falsehood == nil || k.Falsehood.Clause < 0 || ClauseInput(k).Steps == nil {
			return nil, fmt.Errorf("%s: it is not a counterexample as `leandiff audit` writes them\n"+
				"  restore it from git", k.Path)
		}
	}
	if err != nil {
		return nil, err
	}
	return kept, nil
}

// ClauseInput returns the input on which a counterexample's clause was false. It has no steps if it cannot be read.
func ClauseInput(counterexample *findings.Decision) value.Input {
	var input value.Input
	_ = json.Unmarshal([]byte(counterexample.Falsehood.Drawn), &input)
	return input
}

// CounterexamplesOf returns those that a model has to answer for. Another file may have a model of the same name.
func CounterexamplesOf(w *workspace.Workspace, model bridge.Sketch, all []*findings.Decision) []*findings.Decision {
	var own []*findings.Decision
	for _, k := range all {
		if k.Origin.Name != model.Callable {
			continue
		}
		isOfModel := k.Origin.Model == model.Name && k.File == model.File
		if isOfModel || HasLostModel(w, k) {
			own = append(own, k)
		}
	}
	return own
}

// HasLostModel reports whether a counterexample's model has been renamed, moved or removed. Any model of its callable
// then answers for it.
func HasLostModel(w *workspace.Workspace, counterexample *findings.Decision) bool {
	if !w.Attaches(counterexample.File, counterexample.Origin.Name) {
		return true
	}
	text, _ := os.ReadFile(w.Absolute(counterexample.File)) // Attaches has just read it
	words := strings.FieldsFunc(string(text), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(".:,({[]", r)
	})
	// The file may define it inside a namespace, so only the last part of its name is sure to be there.
	fullName := counterexample.Origin.Model
	lastPart := fullName[strings.LastIndex(fullName, ".")+1:]
	return !slices.Contains(words, lastPart)
}
