// Package triage judges records: whether they are well formed, how much they matter, and which tell of one fault.
package triage

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
)

// The states of a record.
const (
	New       = "new"
	Triaged   = "triaged"
	Reported  = "reported"
	Fixed     = "fixed"
	Intended  = "intended"
	Duplicate = "duplicate"
)

// The keys that go with the states Reported and Duplicate.
const (
	LinkKey     = "link"
	OriginalKey = "duplicate_of"
)

var (
	// States are in the order of a record's life, and Priorities from the highest.
	States     = []string{New, Triaged, Reported, Fixed, Intended, Duplicate}
	Priorities = []string{"P1", "P2", "P3", "P4", "P5"}
	// ListKeys are those whose values are lists of texts.
	ListKeys = []string{"files", "functions"}

	neededKeys = []string{"title", "priority", "kind", "reproducer"}
	usualKeys  = []string{"module", "files", "functions", "summary", "likelihood", "maybe_intended", "expected", "promised_by", "cause", "possible_fix", "duplicates", "lean"}
)

// StateOf returns a record's state. Broyojo/python-formalization has the key status for it. A record with neither is new.
func StateOf(d *findings.Decision) string {
	if status := strings.ToLower(d.Field("status").Text()); d.State == "" && slices.Contains(States, status) {
		return status
	}
	return cmp.Or(d.State, New)
}

// OriginalOf returns the id of the record that this one is a duplicate of, or "".
func OriginalOf(d *findings.Decision) string {
	if StateOf(d) != Duplicate {
		return ""
	}
	return d.Field(OriginalKey).Text()
}

// Folder has records by id. Of two with one id, it has the first.
type Folder map[string]*findings.Decision

// FolderOf indexes records.
func FolderOf(records []*findings.Decision) Folder {
	folder := make(Folder, len(records))
	for _, d := range slices.Backward(records) {
		folder[d.ID] = d
	}
	return folder
}

// maxChain is far above the number of times that a record's original is merged on.
const maxChain = 100

// Survivor follows duplicates to the record that stands for them. It reports whether there is one.
func (f Folder) Survivor(d *findings.Decision) (*findings.Decision, bool) {
	for at, steps := d, 0; steps < maxChain; steps++ {
		next := f[OriginalOf(at)]
		if next == nil {
			return at, true
		}
		if next.ID == d.ID {
			break
		}
		at = next
	}
	return d, false
}

// Problem is something wrong with a record. One that is only a warning breaks nothing here.
type Problem struct {
	findings.FileError
	IsWarning bool `json:"warning"`
}

// IsWebLink reports whether text is an http or https address.
func IsWebLink(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

var issueReference = regexp.MustCompile(`^https?://|#\d|\b(gh|bpo)-\d`)

// Check returns the problems of a record, by line.
func (f Folder) Check(d *findings.Decision) (problems []Problem) {
	when := func(isWrong, isWarning bool, key, format string, args ...any) {
		if isWrong {
			problems = append(problems, Problem{findings.FileError{Path: d.Path, Line: max(d.Field(key).Line, 1), Reason: fmt.Sprintf(format, args...)}, isWarning})
		}
	}
	stem, other := strings.TrimSuffix(filepath.Base(d.Path), filepath.Ext(d.Path)), f[d.ID]
	when(!strings.EqualFold(stem, d.ID), false, "id", "the id is %s, and the file's name says %s", d.ID, stem)
	if other != nil {
		when(filepath.Base(other.Path) != filepath.Base(d.Path), false, "id", "%s has this id too", other.Path)
	}
	for _, key := range neededKeys {
		when(d.Field(key).Text() == "", false, key, "it has no %s", key)
		when(key != "reproducer" && strings.Contains(d.Field(key).Text(), "\n"), false, key, "the %s has more than one line", key)
	}
	when(d.Priority != "" && !slices.Contains(Priorities, d.Priority), false, "priority", "the priority %s is none of P1 to P5", d.Priority)
	when(!slices.Contains(States, StateOf(d)), false, "state", "the state %s is none of %s", d.State, strings.Join(States, ", "))
	when(strings.TrimSpace(d.Reproducer) != "" && !strings.Contains(d.Reproducer, d.ID), true, "reproducer", "the reproducer does not mention %s, which its marker needs", d.ID)
	status := strings.ToLower(d.Field("status").Text())
	when(status != "" && status != StateOf(d), true, "status", "the status %s does not count: the state is %s", status, StateOf(d))
	link, original := d.Field(LinkKey).Text(), OriginalOf(d)
	when(StateOf(d) == Reported && link == "", false, "state", "the state reported needs a link")
	when(link != "" && !IsWebLink(link), false, LinkKey, "the link is no http or https address")
	when(StateOf(d) == Duplicate && original == "", false, "state", "the state duplicate needs duplicate_of: a record's id, or an issue such as python/cpython#1")
	when(original != "" && f[original] == nil && !issueReference.MatchString(original), false, OriginalKey, "no record has the id %s", original)
	_, hasSurvivor := f.Survivor(d)
	when(!hasSurvivor, false, OriginalKey, "its duplicates go round in a circle")
	for _, key := range ListKeys {
		when(d.Field(key).Text() != "" && !d.Field(key).IsList(), true, key, "%s is not a list of texts", key)
	}
	missing := slices.DeleteFunc(slices.Clone(usualKeys), func(key string) bool { return d.Field(key).Line > 0 })
	when(len(missing) > 0, true, "", "it lacks the usual keys %s", strings.Join(missing, ", "))
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.Line - b.Line })
	return problems
}
