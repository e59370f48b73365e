package workspace

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/generators"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

const maxGrammarSize = 1 << 20

// Branches says which of a model's branches the compared inputs took.
type Branches struct {
	Total     int             `json:"total"`
	Unreached []bridge.Branch `json:"unreached"`
	// Unmeasured, unless empty, says why that is not known.
	Unmeasured string `json:"unmeasured,omitempty"`
}

// Mutants says how many small wrong copies of a model the inputs would have caught.
type Mutants struct {
	Total     int             `json:"total"`
	Killed    int             `json:"killed"`
	Survivors []bridge.Mutant `json:"survivors"`
	// Untried, unless empty, says why that is not known.
	Untried string `json:"untried,omitempty"`
}

// guide gives a target all that steers its inputs.
func (t *trial) guide(ctx context.Context, model *bridge.Model, target *difftest.Target) (err error) {
	if model.Grammar != "" {
		if target.Grammar, err = t.readGrammar(model); err != nil {
			return modelError(model, "grammar: %w\n  see docs/models.md#grammar", err)
		}
	}
	target.Constants = model.Constants
	for _, mutant := range model.Mutants {
		target.Mutants = append(target.Mutants, difftest.Mutant{Number: mutant.Number, Site: mutant.Site})
	}
	target.Corpus, err = t.store.Corpus(ctx, t.result.Target, t.draw)
	target.Corpus = append(target.Corpus, t.leads...)
	return err
}

// drawOf returns a name for all that decides a run's inputs.
func drawOf(request RunRequest, more ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%d %d %#v", request.Seed, request.Cases, more)))
}

// grammarPath returns where the grammar is that a file names: beside it, or else under the root.
func (w *Workspace) grammarPath(file, grammar string) string {
	path := w.absolute(grammar)
	if beside := filepath.Join(filepath.Dir(w.absolute(file)), grammar); exists(beside) || !exists(path) {
		return beside
	}
	return path
}

func (r *runner) readGrammar(model *bridge.Model) (*generators.Grammar, error) {
	if at, _ := generators.TextParam(model.Params); at < 0 {
		return nil, errors.New("no argument is a str or bytes")
	}
	path := r.grammarPath(model.File, model.Grammar)
	text, err := readText(path, maxGrammarSize+1)
	if err != nil {
		return nil, err
	}
	if len(text) > maxGrammarSize {
		return nil, fmt.Errorf("%s is over the limit of %d MB", display(path), maxGrammarSize>>20)
	}
	return generators.ParseGrammar(display(path), string(text))
}

// measure fills in how much of the model the inputs tested.
func (t *TargetResult) measure(model *bridge.Model, unmeasured string, report *difftest.Report, withMutants bool) {
	if t.Branches.Unmeasured = unmeasured; unmeasured == "" {
		t.Branches.Total = len(model.Branches)
		t.Branches.Unreached = slices.DeleteFunc(append([]bridge.Branch{}, model.Branches...), func(b bridge.Branch) bool { return report.Took(b.Site, b.Outcome) })
	}
	if !withMutants {
		return
	}
	t.Mutants = &Mutants{Total: len(model.Mutants), Survivors: []bridge.Mutant{}}
	if unmeasured != "" || report.Mutants == nil && len(model.Mutants) > 0 {
		t.Mutants.Untried = cmp.Or(unmeasured, "the model itself did not get through the inputs")
		return
	}
	for _, mutant := range model.Mutants {
		if slices.ContainsFunc(report.Mutants.Survivors, func(m difftest.Mutant) bool { return m.Number == mutant.Number }) {
			t.Mutants.Survivors = append(t.Mutants.Survivors, mutant)
		}
	}
	t.Mutants.Killed = t.Mutants.Total - len(t.Mutants.Survivors)
}
