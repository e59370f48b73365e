package records

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
)

// ReproducerKey is the key of the evidence about a record.
func ReproducerKey(record *findings.Decision) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(record.Reproducer)))
}

// Checks has by record what its reproducers said, from the oldest version of CPython on.
type Checks map[string][]triage.Check

// ChecksOf picks them out of all evidence.
func ChecksOf(all []findings.Evidence) Checks {
	checks := Checks{}
	for i, e := range all {
		if e.Kind == evidence.Record {
			summary := evidence.SummaryOf(&all[i])
			verdict := reproduce.Verdict{Status: reproduce.Status(e.Verdict), Why: summary.Why, Output: summary.Output}
			checks[e.Subject] = append(checks[e.Subject], triage.Check{Version: summary.Python, Build: e.Python, Verdict: verdict, Was: summary.Was, At: e.At, Key: e.Key})
		}
	}
	for _, list := range checks {
		triage.SortChecks(list)
	}
	return checks
}

// Current returns those of a record's reproducer as it is now.
func (checks Checks) Current(record *findings.Decision) []triage.Check {
	if len(checks[record.ID]) == 0 {
		return []triage.Check{}
	}
	key := ReproducerKey(record)
	return slices.DeleteFunc(slices.Clone(checks[record.ID]), func(c triage.Check) bool { return c.Key != key })
}

// newCheck remembers what the interpreter said before, if that was something else.
func newCheck(record *findings.Decision, python workspace.Interpreter, verdict reproduce.Verdict, earlier []triage.Check) triage.Check {
	check := triage.Check{Version: python.Version, Build: python.Build, Verdict: verdict, At: time.Now().UTC(), Key: ReproducerKey(record)}
	for _, old := range earlier {
		if old.Build != python.Build {
			continue
		}
		if check.Was = old.Was; old.Status.Tells() && old.Status != verdict.Status {
			check.Was = old.Status
		}
	}
	if check.Was == check.Status {
		check.Was = ""
	}
	return check
}

func recordEvidence(id string, check triage.Check) findings.Evidence {
	return findings.Evidence{
		Kind: evidence.Record, Subject: id, Python: check.Build, Key: check.Key, Verdict: string(check.Status),
		Summary: evidence.Summary{Output: check.Output, Python: check.Version, Why: check.Why, Was: check.Was}.JSON(),
	}
}

// LastStatus returns the last word that could tell, of this interpreter or else of the newest that is no newer.
func (checks Checks) LastStatus(id string, python workspace.Interpreter) (status reproduce.Status) {
	for _, check := range checks[id] {
		said := check.Status
		if !said.Tells() {
			said = check.Was
		}
		if said == "" || triage.CompareVersions(check.Version, python.Version) > 0 {
			continue
		}
		if status = said; check.Build == python.Build {
			break
		}
	}
	return status
}

// Recheck asks for a record's reproducer to be run again. Earlier has its current checks.
type Recheck struct {
	Record  *findings.Decision
	Earlier []triage.Check
}

// Run runs it on the workspace's interpreter, and returns the evidence to store.
func (r *Recheck) Run(ctx context.Context, w *workspace.Workspace) (findings.Evidence, error) {
	python, err := w.Identify(ctx, "")
	if err != nil {
		return findings.Evidence{}, err
	}
	said, err := reproduce.Verify(ctx, python.Path, r.Record.ID, r.Record.Reproducer)
	return recordEvidence(r.Record.ID, newCheck(r.Record, python, said, r.Earlier)), err
}
