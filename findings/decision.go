package findings

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/findings/internal/document"
	"github.com/leandiff/leandiff/value"
)

const (
	// originVersion is that of the layout of an Origin.
	originVersion = 1
	// originKey and linksKey are the keys of a decision that only leandiff writes.
	originKey = "leandiff"
	linksKey  = "leandiff_links"
)

// Decision is a record, a dismissal or a kept counterexample, as read from its file.
// Of a dismissal, only the id, the reason and the origin are set.
type Decision struct {
	Path       string `yaml:"-"`
	ID         string `yaml:"id"`
	Title      string `yaml:"title"`
	Priority   string `yaml:"priority"`
	Kind       string `yaml:"kind"`
	State      string `yaml:"state"`
	Reproducer string `yaml:"reproducer"`
	Reason     string `yaml:"reason"`
	// File and Falsehood are set in a kept counterexample.
	File      string     `yaml:"file"`
	Falsehood *Falsehood `yaml:"counterexample"`
	// Origin is nil in a record that leandiff did not write.
	Origin *Origin `yaml:"leandiff"`
	Links  []Link  `yaml:"leandiff_links"`
	// Fields has every key, in the file's order. Digest names the file's content.
	Fields []Field `yaml:"-" json:"-"`
	Digest string  `yaml:"-" json:"-"`
}

// Origin ties a decision to its target and input, so that a fresh clone knows the finding again.
type Origin struct {
	Version int `yaml:"version"`
	Target  `yaml:",inline"`
	Cause   string `yaml:"cause"`
	Call    string `yaml:"call,omitempty"`
	// Convention is as in Details.
	Convention string `yaml:"convention,omitempty"`
	Stage      `yaml:",inline"`
	// Stored is the input as JSON. Input is that decoded, which is done when a decision is read.
	Stored string      `yaml:"input"`
	Input  value.Input `yaml:"-"`
}

func originOf(f *Finding) *Origin {
	stored, _ := json.Marshal(f.Input) // an input always encodes
	return &Origin{
		Version:    originVersion,
		Target:     f.Target,
		Cause:      f.Cause,
		Call:       f.Call,
		Convention: f.Convention,
		Stage:      f.Stage,
		Stored:     string(stored),
	}
}

// Link ties a finding to a record that was not written for it.
type Link struct {
	ID     string `yaml:"id"`
	Origin `yaml:",inline"`
}

// Origins returns the findings that a decision stands for: its own, and then those that are linked to it.
func (d *Decision) Origins() []Link {
	if d.Origin == nil {
		return d.Links
	}
	return append([]Link{{ID: d.ID, Origin: *d.Origin}}, d.Links...)
}

// FileError is a mistake in a file. Line is 0 if it is in no one place.
type FileError struct {
	Path   string `json:"file"`
	Line   int    `json:"line"`
	Reason string `json:"message"`
}

// Place returns the path, and the line if there is one.
func (e *FileError) Place() string {
	if e.Line == 0 {
		return e.Path
	}
	return fmt.Sprintf("%s:%d", e.Path, e.Line)
}

func (e *FileError) Error() string {
	return e.Place() + ": " + e.Reason + "\n  mend the file; docs/triage.md has the format"
}

// plainID matches the ids that are safe in a file's name and in a script.
var plainID = regexp.MustCompile(`^\w[\w.-]*$`)

// ReadDecision reads a record or a dismissal. A mistake in it is a FileError.
func ReadDecision(path string) (*Decision, error) {
	text, err := readLimited(path)
	if err != nil {
		return nil, err
	}
	return parseDecision(path, text)
}

func parseDecision(path string, text []byte) (*Decision, error) {
	d := &Decision{Path: path, Digest: fmt.Sprintf("%.12x", sha256.Sum256(text))}
	if mistake := d.parse(text); mistake != nil {
		return nil, &FileError{Path: path, Line: mistake.Line, Reason: mistake.Reason}
	}
	return d, nil
}

func (d *Decision) parse(text []byte) *document.Error {
	root, mistake := document.ParseAround(text, "reproducer")
	if mistake != nil {
		return mistake
	}
	if err := root.Decode(d); err != nil {
		return document.Explain(err)
	}
	d.Fields = fieldsOf(root)
	d.Title = strings.TrimSpace(d.Title)
	d.Kind = strings.TrimSpace(d.Kind)
	d.State = strings.ToLower(strings.TrimSpace(d.State))
	d.Priority = strings.ToUpper(strings.TrimSpace(d.Priority))
	if d.ID == "" {
		return document.Errorf(0, "it has no id")
	}
	if d.Origin != nil {
		if mistake := d.Origin.parse(d.ID, d.Field(originKey)); mistake != nil {
			return mistake
		}
	}
	for i := range d.Links {
		link := &d.Links[i]
		if mistake := link.parse(link.ID, d.Field(linksKey)); mistake != nil {
			return mistake
		}
	}
	return nil
}

// parse checks the origin of the finding with an id, and reads its input. in is the field that holds it.
func (o *Origin) parse(id string, in Field) *document.Error {
	switch {
	case !plainID.MatchString(id):
		return document.Errorf(in.Line, "its id %q has more than letters, digits, dots and dashes", id)
	case o.Version != originVersion:
		return document.Errorf(in.Line, "%s.version is %d, and this leandiff reads version %d",
			in.Key, o.Version, originVersion)
	}
	if err := json.Unmarshal([]byte(o.Stored), &o.Input); err != nil {
		return document.Errorf(in.Line, "%s.input: %v", in.Key, err)
	}
	if len(o.Input.Steps) == 0 {
		return document.Errorf(in.Line, "%s.input is empty", in.Key)
	}
	// A sequence's statements, what is typed, a number of steps and a script's case are each held in an argument.
	needsArgument := o.Sequence || o.Terminal || o.Lazy || o.Script
	if needsArgument && len(o.Input.Args()) == 0 {
		return document.Errorf(in.Line, "%s.input has no argument, which a sequence, terminal or script needs", in.Key)
	}
	return nil
}

// ReadDecisions reads the records or dismissals in a directory, which need not
// exist. It returns those that it can read, with an error for the others.
func ReadDecisions(dir string) ([]*Decision, error) {
	return new(Shelf).Read(dir)
}

// dismissal is the layout of a dismissal's file.
type dismissal struct {
	ID     string  `yaml:"id"`
	Call   string  `yaml:"call"`
	Reason string  `yaml:"reason"`
	Origin *Origin `yaml:"leandiff"`
}

// WriteDismissal writes to dir why a finding is no bug, and returns the file's path. Like WriteRecord, it replaces no
// file.
func WriteDismissal(dir string, f *Finding, reason string) (string, error) {
	return writeDecision(create, dir, f.ID, dismissal{
		ID:     f.ID,
		Call:   f.Expression(),
		Reason: strings.ToValidUTF8(reason, "\uFFFD"),
		Origin: originOf(f),
	})
}
