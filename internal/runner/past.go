package runner

import (
	"context"
	"crypto/sha256"
	"fmt"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
)

// History is all that a workspace keeps of earlier trials and of people's decisions, about every target.
type History struct {
	Store           *findings.Store
	Decisions       decision.Set
	Counterexamples []*findings.Decision
}

// LoadPast gives a job the part of the history that is its target's.
func (h History) LoadPast(ctx context.Context, w *workspace.Workspace, job *trial.Job) (err error) {
	subject := job.Subject
	past := trial.Past{Decisions: h.Decisions}
	if subject.Audit != nil {
		past.Counterexamples = decision.CounterexamplesOf(w, subject.Model.Sketch, h.Counterexamples)
	}
	if past.Findings, err = h.Store.Findings(ctx, findings.Filter{Target: subject.Target()}); err != nil {
		return err
	}
	if past.Draw, err = drawOf(ctx, w, job); err != nil {
		return err
	}
	if past.Draw != "" {
		if past.Corpus, err = h.Store.Corpus(ctx, subject.Target(), past.Draw); err != nil {
			return err
		}
	}
	job.Past = past
	return nil
}

// drawOf names all that decides a job's inputs, apart from its corpus. It is empty if the subject keeps no corpus.
//
// Each trial adds to the corpus, which changes what the next one draws. So that --seed can repeat a trial, the store
// gives one whose draw it has seen the corpus that the earlier one started from.
func drawOf(ctx context.Context, w *workspace.Workspace, job *trial.Job) (string, error) {
	var parts []any
	switch subject := job.Subject; {
	case subject.Model != nil:
		parts = []any{evidence.Sources(w, subject.Model.Sketch)}
	case subject.Hunt != nil:
		python, err := w.Identify(ctx, "")
		if err != nil {
			return "", err
		}
		parts = []any{subject.Hunt.Call, subject.Hunt.Examples, python.Build}
	default:
		return "", nil
	}
	text := fmt.Appendf(nil, "%d %d %#v", job.Seed, job.Cases, parts)
	return fmt.Sprintf("%.16x", sha256.Sum256(text)), nil
}
