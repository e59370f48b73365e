package survey

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/packet"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/trial"
	bridge "github.com/leandiff/leandiff/lean-bridge"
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
	// Pairs has CPython's source beside the definitions that stand for it, marked by Run.
	Pairs []packet.Pair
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
		stored, err := trial.ReadStored(ctx, store, e)
		if err != nil {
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
	m.Pairs = st.pairsOf(m, st.parts[index])
	return m, nil
}

// pairsOf needs no build. It reads today's text of the parts that an outline has.
func (st *Status) pairsOf(m *AnnotatedModel, parts []bridge.Part) []packet.Pair {
	subject := packet.Subject{Name: m.Name, File: m.File, Line: m.Line}
	files := maps.Clone(m.Files)
	for _, part := range parts {
		if files[part.File] == nil {
			files[part.File] = st.w.Lines(part.File)
		}
		if lines := files[part.File]; part.Last <= len(lines) {
			part.Text = strings.Join(lines[part.First-1:part.Last], "\n")
		}
		subject.Parts = append(subject.Parts, part)
	}
	for _, f := range st.Functions {
		if source.IsPython(f.File) && m.Decides(f) {
			subject.Places = append(subject.Places, ledger.Place{File: f.File, Line: f.Line})
		}
	}
	var measured *source.Report
	if m.Run != nil {
		measured = &m.Run.Source
	}
	return subject.Pairs(source.NewLister(st.w.Tree(st.Python), measured, st.Python.Version))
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
