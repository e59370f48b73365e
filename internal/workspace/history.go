package workspace

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
)

var versionPart = regexp.MustCompile(`\d+|a|b|rc`)

// compareVersions orders CPython's versions. An alpha, a beta and a candidate come before their release.
func compareVersions(a, b string) int {
	parts := func(version string) (numbers []int) {
		for _, part := range versionPart.FindAllString(version, -1) {
			n, _ := strconv.Atoi(part) // a word is 0
			numbers = append(numbers, n+map[string]int{"a": -3, "b": -2, "rc": -1}[part])
		}
		return append(numbers, 0)
	}
	return slices.Compare(parts(a), parts(b))
}

// checksOf returns by record the evidence of reproducers, from the oldest version of CPython on.
func checksOf(all []findings.Evidence) map[string][]RecordCheck {
	checks := map[string][]RecordCheck{}
	for i, e := range all {
		if e.Kind == RecordKind {
			gist := GistOf(&all[i])
			checks[e.Subject] = append(checks[e.Subject], RecordCheck{Interpreter{gist.Python, e.Python}, reproduce.Verdict{Status: reproduce.Status(e.Verdict), Output: gist.Output}, e.At, e.Key})
		}
	}
	for _, list := range checks {
		slices.SortFunc(list, func(a, b RecordCheck) int { return cmp.Or(compareVersions(a.Version, b.Version), a.At.Compare(b.At)) })
	}
	return checks
}

// RecordCheck is what a record's reproducer last said on one interpreter.
type RecordCheck struct {
	Interpreter
	reproduce.Verdict
	At time.Time `json:"at"`

	key string
}

// statusBefore returns the last word that could tell, of this interpreter or else of the newest that is no newer.
func statusBefore(checks []RecordCheck, python Interpreter) (status reproduce.Status) {
	for _, check := range checks {
		if check.Status != reproduce.Reproduced && check.Status != reproduce.Gone || compareVersions(check.Version, python.Version) > 0 {
			continue
		}
		if status = check.Status; check.Build == python.Build {
			break
		}
	}
	return status
}

// StatusBefore returns what was known of a record's fault when the survey was last read.
func (u *Unit) StatusBefore() reproduce.Status {
	return statusBefore(u.survey.checks[u.Subject], u.survey.Python)
}
