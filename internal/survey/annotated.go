package survey

import (
	"context"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/trial"
)

// AnnotatedModel is a model's source, with what today's evidence says of it.
type AnnotatedModel struct {
	*ledger.Model
	// Each of these is nil if there is no such evidence, or if it is outdated.
	Run, Mutated, Audit *trial.Report
	// Files has the lines of the model's own file, and of those that annotations are on.
	Files map[string][]string
	// Annotations are in the order of their lines. One whose line is gone has the line 0.
	Annotations []trial.Annotation
}

// evidenceOf returns that which still holds of a model's run, its mutants and its audit, which may be nil.
func (s *Survey) evidenceOf(run, audit *Unit) []*findings.Evidence {
	mutants := s.newUnit(evidence.Mutants, run.Subject)
	mutants.Key = run.Key
	var holding []*findings.Evidence
	for _, u := range []*Unit{run, mutants, audit} {
		if u != nil && u.Evidence() != nil {
			holding = append(holding, u.Evidence())
		}
	}
	return holding
}

// Annotated returns the whole ledger's model at an index.
func (st *Status) Annotated(ctx context.Context, store *findings.Store, index int) (*AnnotatedModel, error) {
	m := &AnnotatedModel{Model: st.Models[index]}
	m.Files = map[string][]string{m.File: st.w.Lines(m.File)}
	for _, e := range st.evidence[index] {
		var stored trial.StoredReport
		if err := store.Detail(ctx, e, &stored); err != nil {
			return nil, err
		}
		switch e.Kind {
		case evidence.Run:
			m.Run = stored.Report
		case evidence.Mutants:
			m.Mutated = stored.Report
		case evidence.Audit:
			m.Audit = stored.Report
		}
		for _, a := range stored.Annotations() {
			if a.Evidence != e.Kind {
				continue
			}
			if m.Files[a.File] == nil {
				m.Files[a.File] = st.w.Lines(a.File)
			}
			m.add(a, stored)
		}
	}
	slices.SortStableFunc(m.Annotations, func(a, b trial.Annotation) int { return a.Line - b.Line })
	return m, nil
}

// add puts an annotation where its line is today. Lines have most likely moved as far as the model has.
func (m *AnnotatedModel) add(a trial.Annotation, stored trial.StoredReport) {
	guess := a.Line
	if a.File == m.File {
		guess += m.Line - stored.Line
	}
	a.Line = nearestLine(m.Files[a.File], stored.Lines[a.Place()], guess)
	m.Annotations = append(m.Annotations, a)
}

// nearestLine returns the number of the line with a text that is nearest to a guess, or 0.
func nearestLine(lines []string, text string, guess int) int {
	if text == "" {
		return 0
	}
	distance := func(line int) int { return max(line-guess, guess-line) }
	nearest := 0
	for i, line := range lines {
		if strings.TrimSpace(line) == text && (nearest == 0 || distance(i+1) < distance(nearest)) {
			nearest = i + 1
		}
	}
	return nearest
}
