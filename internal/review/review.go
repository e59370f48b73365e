// Package review keeps reviews as text: one file each, so that any two branches merge.
package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// MaxReason is in bytes. It keeps a review's file far within maxSize.
const MaxReason = 100_000

// The verdicts.
const (
	Accepted = "accepted"
	Rejected = "rejected"
)

// Review is one person's verdict on a model and its statements, as they were then.
type Review struct {
	Path     string `yaml:"-" json:"path"`
	Version  int    `yaml:"version" json:"-"`
	Function string `yaml:"function" json:"name"`
	Model    string `yaml:"model" json:"model"`
	Verdict  string `yaml:"verdict" json:"verdict"`
	Reviewer string `yaml:"reviewer" json:"reviewer"`
	// IsModelLabelled is set if the reviewer is a language model.
	IsModelLabelled bool      `yaml:"model_labelled,omitempty" json:"modelLabelled"`
	Reason          string    `yaml:"reason" json:"reason"`
	Answers         Answers   `yaml:"answers" json:"answers"`
	At              time.Time `yaml:"at" json:"at"`
	// Audit is the audit's verdict then. Covers is the digest of the model and the statements, as evidence makes it.
	Audit   string   `yaml:"audit" json:"audit"`
	Covers  string   `yaml:"covers" json:"covers"`
	Authors []string `yaml:"authors" json:"authors"`
}

// Answers are "yes", "no" or "-", to each of the Questions.
type Answers struct {
	Mirror   string `yaml:"mirror" json:"mirror"`
	Property string `yaml:"property" json:"property"`
	Settled  string `yaml:"settled" json:"settled"`
}

// Question is something that no tool can decide for the reviewer.
type Question struct {
	Key  string `json:"key"`
	Text string `json:"text"`
}

// Questions are those of every review.
var Questions = []Question{
	{"mirror", "Does the model follow CPython's source branch by branch (or, for a promise, the documentation), " +
		"with no domain, call or unchecked message that hides a difference?"},
	{"property", "Do the statements say what a user of the function relies on, " +
		"in terms other than the model's own code, with no hypothesis that shuts out the hard cases?"},
	{"settled", "Is each statement that matters proven or refuted, " +
		"and does your reason say what the audit shows to be left open?"},
}

// AuthorAmong returns the author who is also the reviewer, if there is one.
func (r *Review) AuthorAmong() string {
	if i := slices.IndexFunc(r.Authors, func(author string) bool { return IsSame(author, r.Reviewer) }); i >= 0 {
		return r.Authors[i]
	}
	return ""
}

// IsSame reports whether two identities, each "Name <address>" or one of those, share a name or an address.
func IsSame(a, b string) bool {
	others := partsOf(b)
	return slices.ContainsFunc(partsOf(a), func(part string) bool { return slices.Contains(others, part) })
}

// partsOf returns the name and the address that an identity has, in lower case and with single spaces.
func partsOf(identity string) []string {
	isBracket := func(r rune) bool { return r == '<' || r == '>' }
	var parts []string
	for _, part := range strings.FieldsFunc(strings.ToLower(identity), isBracket) {
		if words := strings.Fields(part); len(words) > 0 {
			parts = append(parts, strings.Join(words, " "))
		}
	}
	return parts
}

// Check says what is wrong with a review by itself.
func (r *Review) Check() error {
	for i, answer := range []string{r.Answers.Mirror, r.Answers.Property, r.Answers.Settled} {
		if answer != "yes" && answer != "no" && answer != "-" {
			return fmt.Errorf("the answer for %s is %q, and must be yes, no or -", Questions[i].Key, answer)
		}
		if answer == "no" && r.Verdict == Accepted {
			return fmt.Errorf("the answer for %s is no, so the verdict cannot be %s", Questions[i].Key, Accepted)
		}
	}
	switch {
	case r.Verdict != Accepted && r.Verdict != Rejected:
		return fmt.Errorf("the verdict is %q, and must be %s or %s", r.Verdict, Accepted, Rejected)
	case len(partsOf(r.Reviewer)) == 0 || strings.TrimSpace(r.Reason) == "" || r.Covers == "":
		return errors.New("a review needs a reviewer, a reason and what it covers")
	case len(r.Reason) > MaxReason:
		return fmt.Errorf("the reason is over the limit of %d bytes", MaxReason)
	}
	return nil
}
