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

// ReproducerKey is the key of the evidence about a record. Only an edit to its reproducer withdraws that.
func ReproducerKey(record *findings.Decision) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(record.Reproducer)))
}

// Checks has, by a record's id, what its reproducers said on each interpreter, from the oldest version of CPython on.
// They are stored as evidence, apart from the record's file, since each machine has its own interpreters.
type Checks map[string][]triage.Check

// ChecksOf picks the checks out of all evidence.
func ChecksOf(all []findings.Evidence) Checks {
	checks := Checks{}
	for _, e := range all {
		if e.Kind == evidence.Record {
			checks[e.Subject] = append(checks[e.Subject], checkOf(&e))
		}
	}
	for _, list := range checks {
		triage.SortChecks(list)
	}
	return checks
}

// Current returns the checks of a record's reproducer as it is now.
func (checks Checks) Current(record *findings.Decision) []triage.Check {
	if len(checks[record.ID]) == 0 {
		return []triage.Check{}
	}
	key := ReproducerKey(record)
	return slices.DeleteFunc(slices.Clone(checks[record.ID]), func(c triage.Check) bool { return c.Key != key })
}

// newCheck returns the check that has just given a verdict. Its Was is the last other status that could tell on this
// interpreter, so that a change stays in view however often the record is checked after it.
func newCheck(
	record *findings.Decision, python workspace.Interpreter, verdict reproduce.Verdict, earlier []triage.Check,
) triage.Check {
	check := triage.Check{
		Version: python.Version, Build: python.Build, Verdict: verdict,
		At: time.Now().UTC(), Key: ReproducerKey(record),
	}
	for _, old := range earlier {
		if old.Build != python.Build {
			continue
		}
		check.Was = old.Was
		if old.Status.Tells() && old.Status != verdict.Status {
			check.Was = old.Status
		}
	}
	if check.Was == check.Status {
		check.Was = "" // It could not tell for a while, and now says what it said before.
	}
	return check
}

// evidenceOf returns a check of a record as it is stored.
func evidenceOf(id string, check triage.Check) findings.Evidence {
	return findings.Evidence{
		Kind: evidence.Record, Subject: id, Python: check.Build, Key: check.Key, Verdict: string(check.Status),
		Summary: evidence.Summary{Output: check.Output, Python: check.Version, Why: check.Why, Was: check.Was}.JSON(),
	}
}

// checkOf undoes evidenceOf.
func checkOf(e *findings.Evidence) triage.Check {
	summary := evidence.SummaryOf(e)
	return triage.Check{
		Version: summary.Python, Build: e.Python, Was: summary.Was, At: e.At, Key: e.Key,
		Verdict: reproduce.Verdict{Status: reproduce.Status(e.Verdict), Why: summary.Why, Output: summary.Output},
	}
}

// LastStatus returns a record's last status that could tell: on this interpreter, or else on the newest that is no
// newer. It is empty if there is none.
func (checks Checks) LastStatus(id string, python workspace.Interpreter) reproduce.Status {
	var last reproduce.Status
	for _, check := range checks[id] {
		status := check.Status
		if !status.Tells() {
			status = check.Was
		}
		if status == "" || triage.CompareVersions(check.Version, python.Version) > 0 {
			continue
		}
		if check.Build == python.Build {
			return status
		}
		last = status
	}
	return last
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
	return evidenceOf(r.Record.ID, newCheck(r.Record, python, said, r.Earlier)), err
}
