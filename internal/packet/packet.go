// Package packet gathers all that a reviewer reads of a model, and records the reviewer's verdict.
package packet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/catalogue"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/git"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/usercode"
	"github.com/leandiff/leandiff/internal/workspace"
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
	// Python has the user's own files that the model's name and options need, and Installed the packages.
	Python    []Excerpt `json:"python,omitempty"`
	Installed []string  `json:"installed,omitempty"`
	// Pairs has CPython's side of those definitions that have one.
	Pairs []Pair `json:"pairs"`
	// Sources has what the interpreter shows of each callable, and Cites the functions that the docstrings name.
	Sources   []NamedSource     `json:"sources"`
	Cites     []ledger.Place    `json:"cites"`
	Audit     *trial.Report     `json:"audit"`
	Questions []review.Question `json:"questions"`
	// Reviews are those of the model as it is now, oldest first.
	Reviews []*review.Review `json:"reviews"`
	// Obstacle, unless empty, says why it cannot be accepted.
	Obstacle string `json:"obstacle,omitempty"`
	// Command is the start of one that records a verdict.
	Command string `json:"command"`
}

// Excerpt is a declaration as it is written.
type Excerpt struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Numbered returns its lines, for a page to show beside CPython's.
func (e Excerpt) Numbered() []source.MarkedLine {
	return source.Listing{First: e.Line, Text: e.Text}.Marked()
}

// NamedSource is the source of a callable, or of its pure-Python twin.
type NamedSource struct {
	Name   string `json:"name"`
	IsTwin bool   `json:"twin"`
	catalogue.Source
}

// newPacket leaves out the audit and the earlier reviews. Declared are the authors that the user names.
func newPacket(ctx context.Context, w *workspace.Workspace, proofs *bridge.Proofs, declared []string) (*Packet, error) {
	model := proofs.Models[0]
	reader := evidence.NewReader(w)
	code := reader.Reviewed(model.Sketch)
	if code.Err != nil {
		return nil, code.Err
	}
	written, err := authorsOf(ctx, w, proofs, code)
	if err != nil {
		return nil, err
	}
	p := &Packet{
		Target: findings.Target{Name: model.Callable, Model: model.Name}, File: model.File, Line: model.Line,
		Covers:      reader.Covers(proofs),
		Authors:     distinct(slices.Concat(declared, written)),
		Definitions: excerptsOf(model.Parts),
		Sources:     sourcesOf(ctx, w, model),
		Questions:   review.Questions,
	}
	p.Command = workspace.CommandLine("review", model.Name) + " --covers " + p.Covers
	for _, f := range code.Files {
		p.Python = append(p.Python, Excerpt{File: w.Relative(f.Path), Line: 1, Text: f.Text()})
	}
	for _, installed := range code.Direct() {
		p.Installed = append(p.Installed, installed.String())
	}
	var stated []bridge.Part
	for _, statement := range proofs.Statements {
		stated = append(stated, statement.Parts...)
	}
	p.Specifications = slices.DeleteFunc(excerptsOf(stated), func(e Excerpt) bool {
		return slices.Contains(p.Definitions, e)
	})
	for _, part := range model.Parts {
		p.Cites = append(p.Cites, evidence.Cited(part.Doc)...)
	}
	p.Cites = distinct(p.Cites)
	return p, nil
}

// addPairs comes after the audit, which says what the inputs reached.
func (p *Packet) addPairs(model *bridge.Model, lister *source.Lister) {
	subject := Subject{Name: model.Name, File: model.File, Line: model.Line, Parts: model.Parts}
	for _, s := range p.Sources {
		if s.Text != "" && (!s.IsTwin || model.Twin) {
			subject.Places = append(subject.Places, ledger.Place{File: s.File, Line: s.Line})
		}
	}
	p.Pairs = subject.Pairs(lister)
}

// Shows reports whether one of the pairs has any line of a source.
func (p *Packet) Shows(s NamedSource) bool {
	last := s.Line + strings.Count(s.Text, "\n") - 1
	isOfIt := func(l source.Listing) bool { return l.File == s.File && l.First <= last && s.Line <= l.Last }
	return slices.ContainsFunc(p.Pairs, func(pair Pair) bool { return slices.ContainsFunc(pair.CPython, isOfIt) })
}

// excerptsOf returns each part once, in the order of files and lines.
func excerptsOf(parts []bridge.Part) []Excerpt {
	excerpts := make([]Excerpt, len(parts))
	for i, part := range parts {
		excerpts[i] = Excerpt{File: part.File, Line: part.First, Text: part.Text}
	}
	slices.SortFunc(excerpts, func(a, b Excerpt) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return distinct(excerpts)
}

// authorsOf asks git who wrote the lines of a model, of its statements, of the definitions that either uses, and of
// the user's Python that it names.
func authorsOf(
	ctx context.Context, w *workspace.Workspace, proofs *bridge.Proofs, code usercode.Code,
) ([]string, error) {
	model := proofs.Models[0]
	// ranges has first and last lines, by file.
	ranges := map[string][][2]int{model.File: {{model.Line, model.Line}}}
	parts := slices.Clone(model.Parts)
	for _, s := range proofs.Statements {
		ranges[s.File] = append(ranges[s.File], [2]int{s.Line, s.Line})
		parts = slices.Concat(parts, s.Declared, s.Parts)
	}
	for _, part := range parts {
		ranges[part.File] = append(ranges[part.File], [2]int{part.First, part.Last})
	}
	for _, f := range code.Files {
		if text := strings.TrimSuffix(string(f.Data), "\n"); text != "" {
			ranges[f.Path] = [][2]int{{1, 1 + strings.Count(text, "\n")}}
		}
	}
	var authors []string
	for _, file := range slices.Sorted(maps.Keys(ranges)) {
		written, err := git.Authors(ctx, w.Absolute(file), distinct(ranges[file]))
		if err != nil {
			return nil, err
		}
		authors = append(authors, written...)
	}
	return authors, nil
}

// sourcesOf returns what the interpreter shows of a model's callable and methods. One in C gets its twin's source
// too. A name that stands for nothing is passed over, as that of a model with a call may.
func sourcesOf(ctx context.Context, w *workspace.Workspace, model *bridge.Model) []NamedSource {
	sources := []NamedSource{}
	for _, name := range distinct(append([]string{model.Callable}, model.Sketch.Methods...)) {
		own, err := catalogue.SourceOf(ctx, w, model.File, name, false)
		if err != nil {
			continue
		}
		sources = append(sources, NamedSource{Name: name, Source: own})
		if own.Text != "" {
			continue
		}
		if twin, err := catalogue.SourceOf(ctx, w, model.File, name, true); err == nil && twin.Text != "" {
			sources = append(sources, NamedSource{Name: name, IsTwin: true, Source: twin})
		}
	}
	return sources
}

// distinct keeps the first of each item. It never returns nil, which JSON would show as null.
func distinct[T comparable](items []T) []T {
	kept := []T{}
	for _, item := range items {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// checkReviewer refuses one who is an author, or may be.
func (p *Packet) checkReviewer(reviewer string) error {
	if len(p.Authors) == 0 {
		return fmt.Errorf("git does not say who wrote %s, so the reviewer may be its author\n"+
			"  commit it, or pass --author NAME", p.Model)
	}
	draft := review.Review{Reviewer: reviewer, Authors: p.Authors}
	if author := draft.AuthorAmong(); author != "" {
		return fmt.Errorf("%s is an author of %s or its statements, and cannot review it\n"+
			"  have someone else review it; --reviewer NAME says who", author, p.Model)
	}
	return nil
}
