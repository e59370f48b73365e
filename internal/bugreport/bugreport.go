// Package bugreport writes records as reports for CPython's tracker, and as tests for its suite. It sends nothing.
//
// The short code of a report is made by the Python in drafter/, which has a parser to inline a call with. Nothing that
// it makes is shown unless running it showed the fault.
package bugreport

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/triage"
)

// Measurement is what a record's reproducer has just said on one interpreter.
type Measurement struct {
	Version string           `json:"version"`
	Build   string           `json:"build"`
	Status  reproduce.Status `json:"status"`
	// Python is the interpreter's path, and Output what the reproducer printed.
	Python string `json:"-"`
	Output string `json:"-"`
}

// Bug is a record with all that was measured for its report.
type Bug struct {
	ID       string        `json:"id"`
	Versions []Measurement `json:"versions"`
	// Code is what the report shows. It is the record's own reproducer unless IsShort.
	Code     string   `json:"code"`
	IsShort  bool     `json:"short"`
	Warnings []string `json:"-"`

	record *findings.Decision
	draft  draft
	// banners has what `python -VV` prints on each interpreter that shows the fault.
	banners []string
}

// Prepare makes and runs a record's short code, and its test if asTest. The first interpreter that shows the fault
// gives the output.
func Prepare(ctx context.Context, record *findings.Decision, versions []Measurement, asTest bool) (*Bug, error) {
	b := &Bug{ID: record.ID, Versions: versions, Code: record.Reproducer, record: record}
	b.warnOfState()
	showing := b.with(reproduce.Reproduced)
	if len(showing) == 0 {
		b.warnf("it does not reproduce on %s, so do not send this; the code is the record's own reproducer",
			versionsOf(versions))
		return b, nil
	}
	for _, m := range showing {
		exit, _, err := pythonRun{python: m.Python}.run(ctx, "-VV")
		if err != nil {
			return nil, err
		}
		b.banners = append(b.banners, strings.TrimSpace(exit.Stdout))
	}

	var err error
	b.draft, err = makeDraft(ctx, record, showing, asTest)
	if err != nil {
		return nil, err
	}
	b.IsShort = b.draft.Unfit == ""
	if b.IsShort {
		b.Code = b.draft.Code
	} else {
		b.warnf("the code is the record's own reproducer: %s", b.draft.Unfit)
	}

	if !asTest || b.draft.Test != nil {
		return b, nil
	}
	if b.IsShort {
		b.warnf("the test runs the record's own reproducer: no short test fails on this fault")
	}
	return b, b.checkFallback(ctx, showing[0].Python)
}

func (b *Bug) warnf(format string, args ...any) {
	b.Warnings = append(b.Warnings, b.ID+": "+oneLine(fmt.Sprintf(format, args...)))
}

// warnOfState warns if the record's state is a reason not to send the report.
func (b *Bug) warnOfState() {
	after := func(words, key string) string {
		if text := b.record.Field(key).Text(); text != "" {
			return words + text
		}
		return ""
	}
	switch triage.StateOf(b.record) {
	case triage.New:
		b.warnf("nobody has triaged it; make sure that it is a bug, and that it has not been reported")
	case triage.Fixed:
		b.warnf("it is marked as fixed")
	case triage.Intended:
		b.warnf("it is marked as intended")
	case triage.Duplicate:
		b.warnf("it is marked as a duplicate%s", after(" of ", triage.OriginalKey))
	case triage.Reported:
		b.warnf("it has been reported already%s", after(": ", triage.LinkKey))
	}
}

// with returns the measurements that have a status.
func (b *Bug) with(status reproduce.Status) []Measurement {
	return slices.DeleteFunc(slices.Clone(b.Versions), func(m Measurement) bool { return m.Status != status })
}

// versionsOf lists the versions of some interpreters, each once and in order.
func versionsOf(measured []Measurement) string {
	var versions []string
	for _, m := range measured {
		versions = append(versions, m.Version)
	}
	slices.SortFunc(versions, triage.CompareVersions)
	return strings.Join(slices.Compact(versions), ", ")
}

// distinct keeps the first of each text.
func distinct(texts []string) (kept []string) {
	for _, text := range texts {
		if !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}
