package trial

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/source"
)

// attestation is a piece of evidence that still lacks its verdict.
type attestation struct {
	label evidence.Label
	// summary has what only the trial's subject knows.
	summary evidence.Summary
}

// attestRun asks for the evidence of a model's run. An audit leaves it too, so that no run has to follow it.
func (t *trial) attestRun(run *modelRun, key string) {
	label := evidence.Label{Kind: evidence.Run, Subject: run.model.Sketch.ID, Key: key}
	summary := evidence.Summary{Helpers: helpersIn(t.report.Source)}
	t.attested = append(t.attested, attestation{label: label, summary: summary})
	if t.Mutants {
		label.Kind = evidence.Mutants
		t.attested = append(t.attested, attestation{label: label})
	}
}

// evidenceOf fills in an attestation, once the trial is concluded.
func (t *trial) evidenceOf(a attestation) findings.Evidence {
	isAudit := a.label.Kind == evidence.Audit
	g := t.runGrounds()
	if isAudit {
		g = t.grounds()
	}
	// It is a copy, since the trial's own report goes on to gain records and closed findings.
	report := *t.report
	report.Findings = slices.Clone(report.Findings)
	g.writeTo(&report)

	summary := a.summary
	summary.Findings = g.failures
	summary.Problems = report.Problems
	summary.Faults = g.faults()
	summary.Gaps = report.Gaps
	summary.Distinct = report.Distinct
	summary.IsDetermined = isAudit && report.IsDetermined()
	summary.Limits = t.Limits.Name()
	summary.FailedAllocations = t.failedAllocations
	summary.NeedsFailedAllocations = slices.ContainsFunc(t.found, needsFailedAllocations) ||
		slices.ContainsFunc(summary.Faults, audit.IsOfAllocation)
	e := findings.Evidence{
		Kind: a.label.Kind, Subject: a.label.Subject, Key: a.label.Key, Python: report.Python.Build,
		Verdict: string(report.Verdict), Summary: summary.JSON(), Detail: t.withLines(&report),
	}
	// A domain that was exhausted needs no more inputs, but the statements about it may.
	if t.Cases < difftest.RequiredInputs && (isAudit || !report.Exhausted) {
		e.Cases = t.Cases
	}
	return e
}

func needsFailedAllocations(f findings.Finding) bool { return f.Open && f.FailAllocations }

// StoredReport is the detail of a piece of evidence.
type StoredReport struct {
	*Report
	// Lines has the text of each line that an annotation is on, by its Place. Evidence outlasts edits that move lines,
	// and the text lets such a line be found again.
	Lines map[string]string `json:"lines,omitempty"`
	// Starts are those of the report's Source, which commands leave out of their JSON.
	Starts map[string][]source.Start `json:"starts,omitempty"`
}

// ReadStored returns the detail of a piece of evidence.
func ReadStored(ctx context.Context, store *findings.Store, e *findings.Evidence) (StoredReport, error) {
	stored := StoredReport{Report: &Report{}}
	err := store.Detail(ctx, e, &stored)
	stored.Source.Starts = stored.Starts
	return stored, err
}

func (t *trial) withLines(report *Report) StoredReport {
	stored := StoredReport{Report: report, Lines: map[string]string{}, Starts: report.Source.Starts}
	files := map[string][]string{}
	for _, a := range report.Annotations() {
		if files[a.File] == nil {
			files[a.File] = t.tools.Workspace.Lines(a.File)
		}
		if lines := files[a.File]; a.Line >= 1 && a.Line <= len(lines) {
			stored.Lines[a.Place()] = strings.TrimSpace(lines[a.Line-1])
		}
	}
	return stored
}

// Annotation is something that a report says of a line of Lean.
type Annotation struct {
	// Evidence is the kind of evidence that has the last word on it.
	Evidence string
	// Kind is unreached or mutant, or a property's standing.
	Kind, Title, Text string
	File              string
	Line              int
}

// Place returns its file and line.
func (a Annotation) Place() string { return fmt.Sprint(a.File, ":", a.Line) }

// diffMarks matches all of a diff but the text of its new lines.
var diffMarks = regexp.MustCompile(`(?m)^-.*\n?|^\+ *`)

// Annotations returns one for each unreached branch, each mutant that survives, and each property.
func (r *Report) Annotations() []Annotation {
	var all []Annotation
	for _, b := range r.Branches.Unreached {
		all = append(all, Annotation{
			Evidence: evidence.Run, Kind: "unreached", Title: b.Text, File: b.File, Line: b.Line,
		})
	}
	if r.Mutants != nil {
		for _, m := range r.Mutants.Survivors {
			text := strings.TrimSpace(diffMarks.ReplaceAllString(m.Diff, ""))
			all = append(all, Annotation{
				Evidence: evidence.Mutants, Kind: "mutant", Title: "survives", Text: text, File: m.File, Line: m.Line,
			})
		}
	}
	for _, p := range r.Properties {
		title := p.Name
		if p.Finding != "" && p.Standing != "refuted" {
			title += ": false on CPython's answers"
		}
		all = append(all, Annotation{
			Evidence: evidence.Audit, Kind: p.Standing, Title: title, Text: p.Statement, File: p.File, Line: p.Line,
		})
	}
	return all
}
