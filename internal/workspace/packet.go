package workspace

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/git"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/review"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Packet is all that a reviewer reads of one model.
type Packet struct {
	findings.Target
	File string `json:"file"`
	Line int    `json:"line"`
	// Covers names the model and its statements as they are now.
	Covers  string   `json:"covers"`
	Authors []string `json:"authors"`
	// Definitions are the model's, and Specifications the others that its statements use.
	Definitions    []Excerpt `json:"definitions"`
	Specifications []Excerpt `json:"specifications"`
	// Sources has what the interpreter shows of each callable, and Cites the functions that the docstrings name.
	Sources   []NamedSource     `json:"sources"`
	Cites     []ledger.Helper   `json:"cites"`
	Audit     *TargetResult     `json:"audit"`
	Questions []review.Question `json:"questions"`
	// Reviews are those of the model as it is now, oldest first.
	Reviews []*review.Review `json:"reviews"`
	// Obstacle, unless empty, says why it cannot be accepted.
	Obstacle string `json:"obstacle,omitempty"`
	// Command is the start of one that records a verdict.
	Command string `json:"command"`

	settled int
}

// Excerpt is a declaration as it is written.
type Excerpt struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// NamedSource is the source of a callable, or of its pure-Python twin.
type NamedSource struct {
	Name   string `json:"name"`
	IsTwin bool   `json:"twin"`
	PythonSource
}

// packetOf leaves out the audit. Authors are those that the user declares.
func (w *Workspace) packetOf(ctx context.Context, model *bridge.Model, proofs *bridge.Proofs, reviews review.Set, authors []string) (*Packet, error) {
	p := &Packet{
		Target: findings.Target{Name: model.Callable, Model: model.Name}, File: model.File, Line: model.Line, Authors: append([]string{}, authors...),
		Sources: []NamedSource{}, Cites: []ledger.Helper{}, Questions: review.Questions,
	}
	p.Covers, p.settled = coversOf(proofs)
	p.Reviews, p.Command = append([]*review.Review{}, reviews[p.Covers]...), commandFor("review", model.Name)+" --covers "+p.Covers
	lines := map[string][][2]int{model.File: {{model.Line, model.Line}}}
	var stated []bridge.Part
	for _, s := range proofs.Statements {
		stated, lines[s.File] = append(stated, s.Parts...), append(lines[s.File], [2]int{s.Line, s.Line})
		for _, own := range s.Declared {
			lines[own.File] = append(lines[own.File], [2]int{own.First, own.Last})
		}
	}
	seen := map[Excerpt]bool{}
	excerpts := func(parts []bridge.Part) []Excerpt {
		found := []Excerpt{}
		for _, part := range parts {
			if excerpt := (Excerpt{part.File, part.First, part.Text}); !seen[excerpt] {
				seen[excerpt], found, lines[part.File] = true, append(found, excerpt), append(lines[part.File], [2]int{part.First, part.Last})
			}
		}
		slices.SortFunc(found, func(a, b Excerpt) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
		return found
	}
	p.Definitions, p.Specifications = excerpts(model.Parts), excerpts(stated)
	for _, part := range model.Parts {
		p.Cites = appendNew(p.Cites, cited(part.Doc)...)
	}
	for _, file := range slices.Sorted(maps.Keys(lines)) {
		written, err := git.Authors(ctx, w.absolute(file), lines[file])
		if err != nil {
			return nil, err
		}
		p.Authors = appendNew(p.Authors, written...)
	}
	p.addSources(ctx, w, model)
	return p, nil
}

func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// addSources passes over a name that stands for nothing, as that of a model with a call may.
func (p *Packet) addSources(ctx context.Context, w *Workspace, model *bridge.Model) {
	for _, name := range appendNew([]string{model.Callable}, model.Sketch.Methods...) {
		own, err := w.sourceOf(ctx, name)
		if err != nil {
			continue
		}
		if p.Sources = append(p.Sources, NamedSource{name, false, own}); own.Text == "" {
			if twin, err := w.twinSourceOf(ctx, name); err == nil && twin.Text != "" {
				p.Sources = append(p.Sources, NamedSource{name, true, twin})
			}
		}
	}
}

// weigh sets the Obstacle, once the audit is over.
func (p *Packet) weigh() {
	switch {
	case p.Audit.Verdict == Fail:
		p.Obstacle = "its audit fails"
	case p.settled == 0:
		p.Obstacle = "none of its properties is proven or refuted"
	}
}
