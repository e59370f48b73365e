package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
)

// specification is one entry of a specifications.json: a faithful model with proven statements.
type specification struct {
	Model, Callable, Summary string
	// Hollow is set if another function meets the statements too, and Laws if they relate several calls.
	Hollow, Laws bool
}

// judged counts the specifications of one label, and those that an audit judged rightly.
type judged struct{ all, right int }

// specifications audits each half, and judges the goals on both together.
func (b *bench) specifications() error {
	lists, err := filepath.Glob("bench/specifications/*/specifications.json")
	if err != nil {
		return err
	}
	byLabel := map[bool]*judged{true: {}, false: {}}
	for _, list := range lists {
		if err := b.specificationsIn(list, byLabel); err != nil {
			return fmt.Errorf("%s: %w", list, err)
		}
	}
	hollow, complete := byLabel[true], byLabel[false]
	heading("Specifications in all:", "Hollow ones with concerns", "Complete ones that pass")
	row(b.goal(hollow.right == hollow.all, "%d of %d", hollow.right, hollow.all),
		b.goal(20*complete.right >= 19*complete.all, "%d of %d", complete.right, complete.all))
	return nil
}

func (b *bench) specificationsIn(list string, byLabel map[bool]*judged) error {
	text, err := os.ReadFile(list)
	if err != nil {
		return err
	}
	var all []specification
	if err := json.Unmarshal(text, &all); err != nil {
		return err
	}
	half := filepath.Base(filepath.Dir(list))
	dir := filepath.Join(b.scratch, "specifications", half)
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(list))); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, workspace.ConfigName), nil, 0o644); err != nil {
		return err
	}

	heading("Specifications, "+half+" half:", "Callable", "Label", "Of laws", "Verdict", "Why")
	for _, s := range all {
		if !b.only.MatchString(half + "/" + s.Model) {
			continue
		}
		report, err := b.auditReport(dir, s.Model)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Model, err)
		}
		label, isRight := "complete", report.Verdict == trial.Pass
		if s.Hollow {
			label, isRight = "hollow", report.Verdict == trial.Concerns && isCalledHollow(report)
		}
		byLabel[s.Hollow].all++
		if isRight {
			byLabel[s.Hollow].right++
		}
		row("`"+s.Callable+"`", label, strconv.FormatBool(s.Laws), string(report.Verdict), reasonOf(report))
	}
	return nil
}

// auditReport returns the report on one model. The command's exit code only repeats its verdict.
func (b *bench) auditReport(dir, model string) (*trial.Report, error) {
	seed := strconv.FormatUint(b.firstSeed, 10)
	output, runErr := command(dir, b.leandiff, "audit", "--json", "--seed", seed, model).Output()
	var document struct{ Targets []*trial.Report }
	if err := json.Unmarshal(output, &document); err != nil || len(document.Targets) != 1 {
		return nil, fmt.Errorf("the audit gave no report (%w): %s", runErr, output)
	}
	return document.Targets[0], nil
}

// isCalledHollow keeps a concern about something else from counting.
func isCalledHollow(report *trial.Report) bool {
	return slices.Contains(proceduresOf(report), "hollow-property")
}

func proceduresOf(report *trial.Report) (procedures []string) {
	for _, problem := range report.Problems {
		procedures = append(procedures, problem.Procedure)
	}
	return slices.Compact(procedures)
}

func reasonOf(report *trial.Report) string {
	reason := strings.Join(proceduresOf(report), ", ")
	if report.Coverage != nil && report.Coverage.IsUnanchored {
		reason += " (unanchored)"
	}
	return reason
}
