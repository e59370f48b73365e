// Package review keeps reviews as text: one file each, so that any two branches merge.
package review

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/renameio/v2"
	"go.yaml.in/yaml/v3"
)

const (
	version = 1
	maxSize = 1 << 20
	// MaxReason keeps a review far within maxSize.
	MaxReason = 100_000
)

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
	// Audit is the audit's verdict then, and Covers names the model and the statements.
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
	{"mirror", "Does the model follow CPython's source branch by branch (or, for a promise, the documentation), with no domain, call or unchecked message that hides a difference?"},
	{"property", "Do the statements say what a user of the function relies on, in terms other than the model's own code, with no hypothesis that shuts out the hard cases?"},
	{"settled", "Is each statement that matters proven or refuted, and does your reason say what the audit shows to be left open?"},
}

// Set has reviews by what they cover, oldest first.
type Set map[string][]*Review

// Standing returns the review that counts, or nil. A rejection stands until the same reviewer accepts.
// Where the audit has concerns, an acceptance counts only if it had some then.
func (s Set) Standing(covers string, hasConcerns bool) (standing *Review) {
	reviews := s[covers]
	for i, r := range reviews {
		isLast := !slices.ContainsFunc(reviews[i+1:], func(later *Review) bool { return IsSame(later.Reviewer, r.Reviewer) })
		isBlind := hasConcerns && r.Verdict == Accepted && r.Audit != "concerns"
		if isLast && !isBlind && r.AuthorAmong() == "" && (standing == nil || standing.Verdict == Accepted) {
			standing = r
		}
	}
	return standing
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
	parts := func(identity string) (parts []string) {
		for _, part := range strings.FieldsFunc(strings.ToLower(identity), func(r rune) bool { return r == '<' || r == '>' }) {
			if part = strings.Join(strings.Fields(part), " "); part != "" {
				parts = append(parts, part)
			}
		}
		return parts
	}
	others := parts(b)
	return slices.ContainsFunc(parts(a), func(part string) bool { return slices.Contains(others, part) })
}

// ReadAll reads the reviews in a directory, which need not exist. It returns those that it can read, with an error for the others.
func ReadAll(dir string) (Set, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	set := Set{}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if entry.IsDir() || name[0] == '.' || !strings.HasSuffix(name, ".yaml") && !strings.HasSuffix(name, ".yml") {
			continue
		}
		r := &Review{Path: filepath.Join(dir, entry.Name())}
		if failure := r.read(); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w\n  mend the file; docs/ledger.md has the format", r.Path, failure))
		} else {
			set[r.Covers] = append(set[r.Covers], r)
		}
	}
	for _, reviews := range set {
		slices.SortStableFunc(reviews, func(a, b *Review) int { return a.At.Compare(b.At) })
	}
	return set, err
}

func (r *Review) read() error {
	file, err := os.Open(r.Path)
	if err != nil {
		return err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(text) > maxSize {
		return fmt.Errorf("it is over the limit of %d MB", maxSize>>20)
	}
	err = cmp.Or(err, yaml.Unmarshal(text, r))
	if malformed, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("at is %q, and must be a time such as 2026-12-26T09:00:00Z", malformed.Value)
	} else if err != nil {
		return errors.New(strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
	}
	for _, word := range []*string{&r.Verdict, &r.Audit, &r.Covers, &r.Answers.Mirror, &r.Answers.Property, &r.Answers.Settled} {
		*word = strings.ToLower(*word)
	}
	if r.Version != version {
		return fmt.Errorf("its version is %d, and this leandiff reads version %d", r.Version, version)
	}
	return r.Check()
}

// Check says what is wrong with a review by itself.
func (r *Review) Check() error {
	for i, answer := range []string{r.Answers.Mirror, r.Answers.Property, r.Answers.Settled} {
		if answer != "yes" && answer != "no" && answer != "-" {
			return fmt.Errorf("the answer for %s is %q, and must be yes, no or -", Questions[i].Key, answer)
		} else if answer == "no" && r.Verdict == Accepted {
			return fmt.Errorf("the answer for %s is no, so the verdict cannot be %s", Questions[i].Key, Accepted)
		}
	}
	switch {
	case r.Verdict != Accepted && r.Verdict != Rejected:
		return fmt.Errorf("the verdict is %q, and must be %s or %s", r.Verdict, Accepted, Rejected)
	case !IsSame(r.Reviewer, r.Reviewer) || strings.TrimSpace(r.Reason) == "" || r.Covers == "":
		return errors.New("a review needs a reviewer, a reason and what it covers")
	case len(r.Reason) > MaxReason:
		return fmt.Errorf("the reason is over the limit of %d bytes", MaxReason)
	}
	return nil
}

var unsafeInName = regexp.MustCompile(`[^\w.]+`)

// Write writes the review to a file of its own in dir, and sets its Path.
func (r *Review) Write(dir string) error {
	r.Version, r.Reason, r.Reviewer = version, strings.ToValidUTF8(r.Reason, "\uFFFD"), strings.ToValidUTF8(r.Reviewer, "\uFFFD")
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(r), encoder.Close(), os.MkdirAll(dir, 0o755))
	r.Path = filepath.Join(dir, fmt.Sprintf("%.80s-%.4x.yaml", strings.TrimLeft(unsafeInName.ReplaceAllString(r.Function, "_"), "."), sha256.Sum256(text.Bytes())))
	if err == nil {
		err = renameio.WriteFile(r.Path, text.Bytes(), 0o644)
	}
	if err != nil {
		return fmt.Errorf("write %s: %w\n  check that the disk has room and that you may write there", r.Path, err)
	}
	return nil
}
