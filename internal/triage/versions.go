package triage

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/leandiff/leandiff/internal/reproduce"
)

var versionPart = regexp.MustCompile(`\d+|a|b|rc`)

// prereleases are below the 0 that ends the numbers of a release.
var prereleases = map[string]int{"a": -3, "b": -2, "rc": -1}

// numbersOf turns 3.15.0rc1 into [3 15 0 -1 1 0], and 3.15.0 into [3 15 0 0].
func numbersOf(version string) []int {
	var numbers []int
	for _, part := range versionPart.FindAllString(version, -1) {
		number, isPrerelease := prereleases[part]
		if !isPrerelease {
			number, _ = strconv.Atoi(part) // it has only digits
		}
		numbers = append(numbers, number)
	}
	return append(numbers, 0)
}

// CompareVersions orders CPython's versions. An alpha, a beta and a candidate come before their release.
func CompareVersions(a, b string) int {
	if a == b {
		return 0 // This is the usual case, and needs no parsing.
	}
	return slices.Compare(numbersOf(a), numbersOf(b))
}

// Check is what a record's reproducer last said on one interpreter.
type Check struct {
	Version string `json:"version"`
	Build   string `json:"build"`
	reproduce.Verdict
	// Was, unless empty, is the other status that it had on this interpreter before.
	Was reproduce.Status `json:"was,omitempty"`
	At  time.Time        `json:"at"`
	// Key names the reproducer.
	Key string `json:"-"`
}

// SortChecks puts checks in order, from the oldest version on.
func SortChecks(checks []Check) {
	slices.SortStableFunc(checks, func(a, b Check) int {
		return cmp.Or(CompareVersions(a.Version, b.Version), a.At.Compare(b.At))
	})
}

// Regressed is, like Fixed, a kind of Change.
const Regressed = "regressed"

// Change says that a fault is fixed or has regressed, and the first version that shows it.
type Change struct {
	Kind    string `json:"kind"`
	Version string `json:"version"`
}

func (c *Change) String() string {
	if c == nil {
		return ""
	}
	return c.Kind + " in " + c.Version
}

// ChangeOf returns the last change among sorted checks, or nil. A check that could not tell counts for nothing.
func ChangeOf(checks []Check) (change *Change) {
	kinds := map[reproduce.Status]string{reproduce.Gone: Fixed, reproduce.Reproduced: Regressed}
	var last Check
	for _, check := range checks {
		if !check.Status.Tells() {
			continue
		}
		differsFromLast := last.Status != "" && last.Status != check.Status
		// If the older build has itself changed, that explains the difference: a fault that it has only just lost is
		// not new in a later version.
		if check.Was != "" || differsFromLast && last.Was == "" {
			change = &Change{Kind: kinds[check.Status], Version: check.Version}
		}
		last = check
	}
	return change
}

// Newest returns the status on the newest interpreter that could tell, or "".
func Newest(checks []Check) reproduce.Status {
	for _, check := range slices.Backward(checks) {
		if check.Status.Tells() {
			return check.Status
		}
	}
	return ""
}
