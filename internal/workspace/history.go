package workspace

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/triage"
)

func reproducerKey(record *findings.Decision) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(record.Reproducer)))
}

// checksOf returns by record the evidence of reproducers, from the oldest version of CPython on.
func checksOf(all []findings.Evidence) map[string][]triage.Check {
	checks := map[string][]triage.Check{}
	for i, e := range all {
		if e.Kind == RecordKind {
			gist := GistOf(&all[i])
			verdict := reproduce.Verdict{Status: reproduce.Status(e.Verdict), Why: gist.Why, Output: gist.Output}
			checks[e.Subject] = append(checks[e.Subject], triage.Check{Version: gist.Python, Build: e.Python, Verdict: verdict, Was: gist.Was, At: e.At, Key: e.Key})
		}
	}
	for _, list := range checks {
		triage.SortChecks(list)
	}
	return checks
}

// currentChecks returns those of a record's reproducer as it is now.
func currentChecks(checks map[string][]triage.Check, record *findings.Decision) []triage.Check {
	if len(checks[record.ID]) == 0 {
		return []triage.Check{}
	}
	key := reproducerKey(record)
	return slices.DeleteFunc(slices.Clone(checks[record.ID]), func(c triage.Check) bool { return c.Key != key })
}

// newCheck remembers what the interpreter said before, if that was something else.
func newCheck(record *findings.Decision, python Interpreter, verdict reproduce.Verdict, earlier []triage.Check) triage.Check {
	check := triage.Check{Version: python.Version, Build: python.Build, Verdict: verdict, At: time.Now().UTC(), Key: reproducerKey(record)}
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
		Kind: RecordKind, Subject: id, Python: check.Build, Key: check.Key, Verdict: string(check.Status),
		Summary: Gist{Output: check.Output, Python: check.Version, Why: check.Why, Was: check.Was}.json(),
	}
}

// statusBefore returns the last word that could tell, of this interpreter or else of the newest that is no newer.
func statusBefore(checks []triage.Check, python Interpreter) (status reproduce.Status) {
	for _, check := range checks {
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

// StatusBefore returns what was known of a record's fault when the survey was last read.
func (u *Unit) StatusBefore() reproduce.Status {
	return statusBefore(u.survey.checks[u.Subject], u.survey.Python)
}
