package triage

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/findings"
)

var (
	// It is an error for a record to lack one of neededKeys, and a warning to lack one of usualKeys.
	neededKeys = []string{"title", "priority", "kind", "reproducer"}
	usualKeys  = []string{
		"module", "files", "functions", "summary", "likelihood", "maybe_intended", "expected", "promised_by", "cause",
		"possible_fix", "duplicates", "lean",
	}
)

// Problem is something wrong with a record. One that is only a warning breaks nothing here.
type Problem struct {
	findings.FileError
	IsWarning bool `json:"warning"`
}

// Check returns the problems of a record, by line. The folder has the records beside it, and may have it too.
func (f Folder) Check(d *findings.Decision) []Problem {
	c := &checker{folder: f, record: d}
	c.checkID()
	c.checkNeededKeys()
	c.checkValues()
	c.checkLink()
	c.checkOriginal()
	c.checkUsualKeys()
	slices.SortStableFunc(c.problems, func(a, b Problem) int { return a.Line - b.Line })
	return c.problems
}

// checker collects the problems of one record.
type checker struct {
	folder   Folder
	record   *findings.Decision
	problems []Problem
}

// problemAt returns a problem at a key's line, or at the first if the record lacks that key.
func (c *checker) problemAt(key, reason string) findings.FileError {
	return findings.FileError{Path: c.record.Path, Line: max(c.record.Field(key).Line, 1), Reason: reason}
}

func (c *checker) errorf(key, format string, args ...any) {
	c.problems = append(c.problems, Problem{FileError: c.problemAt(key, fmt.Sprintf(format, args...))})
}

func (c *checker) warnf(key, format string, args ...any) {
	c.problems = append(c.problems, Problem{FileError: c.problemAt(key, fmt.Sprintf(format, args...)), IsWarning: true})
}

func (c *checker) checkID() {
	d := c.record
	name := filepath.Base(d.Path)
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	if !strings.EqualFold(stem, d.ID) {
		c.errorf("id", "the id is %s, and the file's name says %s", d.ID, stem)
	}
	if other := c.folder[d.ID]; other != nil && filepath.Base(other.Path) != name {
		c.errorf("id", "%s has this id too", other.Path)
	}
}

func (c *checker) checkNeededKeys() {
	for _, key := range neededKeys {
		text := c.record.Field(key).Text()
		if text == "" {
			c.errorf(key, "it has no %s", key)
		}
		if key != "reproducer" && strings.Contains(text, "\n") {
			c.errorf(key, "the %s has more than one line", key)
		}
	}
}

func (c *checker) checkValues() {
	d := c.record
	state := StateOf(d)
	if d.Priority != "" && !slices.Contains(Priorities, d.Priority) {
		c.errorf("priority", "the priority %s is none of P1 to P5", d.Priority)
	}
	if !slices.Contains(States, state) {
		c.errorf("state", "the state %s is none of %s", d.State, strings.Join(States, ", "))
	}
	if strings.TrimSpace(d.Reproducer) != "" && !strings.Contains(d.Reproducer, d.ID) {
		c.warnf("reproducer", "the reproducer does not mention %s, which its marker needs", d.ID)
	}
	if status := statusOf(d); status != "" && status != state {
		c.warnf(StatusKey, "the status %s does not count: the state is %s", status, state)
	}
}

// IsWebLink reports whether text is an http or https address.
func IsWebLink(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "https" || address.Scheme == "http")
}

func (c *checker) checkLink() {
	link := c.record.Field(LinkKey).Text()
	if link == "" && StateOf(c.record) == Reported {
		c.errorf("state", "the state reported needs a link")
	}
	if link != "" && !IsWebLink(link) {
		c.errorf(LinkKey, "the link is no http or https address")
	}
}

// issueReference matches an original that is an issue in a tracker, and so is no record.
var issueReference = regexp.MustCompile(`^https?://|#\d|\b(gh|bpo)-\d`)

func (c *checker) checkOriginal() {
	original := OriginalOf(c.record)
	if original == "" && StateOf(c.record) == Duplicate {
		c.errorf("state", "the state duplicate needs duplicate_of: a record's id, or an issue such as python/cpython#1")
	}
	if original != "" && c.folder[original] == nil && !issueReference.MatchString(original) {
		c.errorf(OriginalKey, "no record has the id %s", original)
	}
	if _, hasSurvivor := c.folder.Survivor(c.record); !hasSurvivor {
		c.errorf(OriginalKey, "its duplicates go round in a circle")
	}
}

func (c *checker) checkUsualKeys() {
	for _, key := range ListKeys {
		if field := c.record.Field(key); field.Text() != "" && !field.IsList() {
			c.warnf(key, "%s is not a list of texts", key)
		}
	}
	var missing []string
	for _, key := range usualKeys {
		if c.record.Field(key).Line == 0 {
			missing = append(missing, key)
		}
	}
	if len(missing) > 0 {
		c.warnf("", "it lacks the usual keys %s", strings.Join(missing, ", "))
	}
}
