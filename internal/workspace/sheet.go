package workspace

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/ledger"
)

// mutantsKind is that of a run's evidence that has mutants. It outlasts later runs that try none.
const mutantsKind = "mutants"

// maxSourceSize is that of a Lean file.
const maxSourceSize = 64 << 20

// Note is something that evidence says of a line of a model's source.
type Note struct {
	// Kind is unreached or mutant, or a property's standing.
	Kind, Title, Text string
	File              string
	Line              int
}

// diffMarks matches all of a diff but the text of its new lines.
var diffMarks = regexp.MustCompile(`(?m)^-.*\n?|^\+ *`)

func (t *TargetResult) notes() (notes []Note) {
	for _, b := range t.Branches.Unreached {
		notes = append(notes, Note{"unreached", b.Text, "", b.File, b.Line})
	}
	for _, m := range cmp.Or(t.Mutants, &Mutants{}).Survivors {
		notes = append(notes, Note{"mutant", "survives", strings.TrimSpace(diffMarks.ReplaceAllString(m.Diff, "")), m.File, m.Line})
	}
	for _, p := range t.Properties {
		if p.Finding != "" && p.Standing != "refuted" {
			p.Name += ": false on CPython's answers"
		}
		notes = append(notes, Note{p.Standing, p.Name, p.Statement, p.File, p.Line})
	}
	return notes
}

// storedResult is the detail of some evidence. Evidence outlasts edits that move lines, so Lines has the text of each that a note is on.
type storedResult struct {
	*TargetResult
	Lines map[string]string `json:"lines,omitempty"`
}

func (n Note) place() string { return fmt.Sprint(n.File, ":", n.Line) }

// sourceLines reads each file once. One that cannot be read has no lines.
func (w *Workspace) sourceLines(files map[string][]string, file string) []string {
	if _, isRead := files[file]; !isRead {
		if text, err := readText(w.absolute(file), maxSourceSize); err == nil {
			files[file] = strings.Split(strings.TrimRight(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), "\n")
		}
	}
	return files[file]
}

func (w *Workspace) withLines(result *TargetResult) storedResult {
	stored, files := storedResult{result, map[string]string{}}, map[string][]string{}
	for _, n := range result.notes() {
		if lines := w.sourceLines(files, n.File); n.Line >= 1 && n.Line <= len(lines) {
			stored.Lines[n.place()] = strings.TrimSpace(lines[n.Line-1])
		}
	}
	return stored
}

// Sheet is a model's source, with what today's evidence says of it.
type Sheet struct {
	*ledger.Model
	// Each of these is nil if there is no such evidence, or if it is outdated.
	Run, Mutated, Audit *TargetResult
	// Files has the lines of the model's own and of those that Notes are on. A note whose line is gone has the line 0.
	Files map[string][]string
	Notes []Note
}

// Sheet returns that of the ledger's model at an index.
func (d *Desk) Sheet(ctx context.Context, status *StatusResult, index int) (*Sheet, error) {
	s := &Sheet{Model: status.Models[index], Files: map[string][]string{}}
	d.w.sourceLines(s.Files, s.File)
	for i, into := range []**TargetResult{&s.Run, &s.Mutated, &s.Audit} {
		e, stored := status.evidence[index][i], storedResult{}
		if e == nil {
			continue
		}
		if err := d.store.Detail(ctx, e, &stored); err != nil {
			return nil, err
		}
		*into = stored.TargetResult
		for _, n := range stored.notes() {
			if kinds := map[string]string{"unreached": RunKind, "mutant": mutantsKind}; cmp.Or(kinds[n.Kind], AuditKind) != e.Kind {
				continue
			}
			text, guess := stored.Lines[n.place()], n.Line
			if n.File == s.File {
				guess += s.Line - stored.Line
			}
			n.Line = nearestLine(d.w.sourceLines(s.Files, n.File), text, guess)
			s.Notes = append(s.Notes, n)
		}
	}
	slices.SortStableFunc(s.Notes, func(a, b Note) int { return a.Line - b.Line })
	return s, nil
}

// nearestLine returns the number of the line with a text that is nearest to a guess, or 0.
func nearestLine(lines []string, text string, guess int) (nearest int) {
	distance := func(line int) int { return max(line-guess, guess-line) }
	for i, line := range lines {
		if text != "" && strings.TrimSpace(line) == text && (nearest == 0 || distance(i+1) < distance(nearest)) {
			nearest = i + 1
		}
	}
	return nearest
}

// evidenceOf returns that which still holds of a model's run, its mutants and its audit.
func (s *Survey) evidenceOf(run, audit *Unit) (all [3]*findings.Evidence) {
	mutants := s.newUnit(mutantsKind, run.Subject)
	mutants.Key = run.Key
	for i, u := range []*Unit{run, mutants, audit} {
		if u != nil {
			all[i] = u.Evidence()
		}
	}
	return all
}
