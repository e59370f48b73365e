package findings

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/leandiff/leandiff/value"
	"go.yaml.in/yaml/v3"
)

const (
	// maxDecisionSize is far above any record, even one whose values are as large as outcomes can be.
	maxDecisionSize = 16 << 20
	originVersion   = 1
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
}

// Origin ties a decision to its target and input, so that a fresh clone knows the finding again.
type Origin struct {
	Version int `yaml:"version"`
	Target  `yaml:",inline"`
	Cause   string `yaml:"cause"`
	Call    string `yaml:"call,omitempty"`
	Stage   `yaml:",inline"`
	// Stored is the input as JSON, and Input is that read.
	Stored string      `yaml:"input"`
	Input  value.Input `yaml:"-"`
}

func originOf(f *Finding) *Origin {
	stored, _ := json.Marshal(f.Input) // an input always encodes
	return &Origin{Version: originVersion, Target: f.Target, Cause: f.Cause, Call: f.Call, Stage: f.Stage, Stored: string(stored)}
}

// plainID matches the ids that are safe in a file's name and in a script.
var plainID = regexp.MustCompile(`^\w[\w.-]*$`)

// ReadDecision reads a record or a dismissal.
func ReadDecision(path string) (*Decision, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxDecisionSize+1))
	if err != nil {
		return nil, err
	}
	d := &Decision{Path: path}
	if err := d.parse(text); err != nil {
		return nil, fmt.Errorf("%s: %w\n  mend the file; docs/findings.md has the format", path, err)
	}
	return d, nil
}

func (d *Decision) parse(text []byte) error {
	if len(text) > maxDecisionSize {
		return fmt.Errorf("it is over the limit of %d MB", maxDecisionSize>>20)
	}
	switch err := yaml.Unmarshal(text, d); {
	case err != nil:
		return errors.New(strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "yaml: ")), " "))
	case d.ID == "":
		return errors.New("it has no id")
	case d.Origin == nil:
		return nil
	case !plainID.MatchString(d.ID):
		return fmt.Errorf("its id %q has more than letters, digits, dots and dashes", d.ID)
	case d.Origin.Version != originVersion:
		return fmt.Errorf("leandiff.version is %d, and this leandiff reads version %d", d.Origin.Version, originVersion)
	}
	if err := json.Unmarshal([]byte(d.Origin.Stored), &d.Origin.Input); err != nil {
		return fmt.Errorf("leandiff.input: %w", err)
	}
	return nil
}

// ReadDecisions reads the records or dismissals in a directory, which need not
// exist. It returns those that it can read, with an error for the others.
func ReadDecisions(dir string) ([]*Decision, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	var decisions []*Decision
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if extension := filepath.Ext(name); entry.IsDir() || name[0] == '.' || extension != ".yaml" && extension != ".yml" {
			continue
		}
		if d, failure := ReadDecision(filepath.Join(dir, entry.Name())); failure != nil {
			err = errors.Join(err, failure)
		} else {
			decisions = append(decisions, d)
		}
	}
	return decisions, err
}

// WriteDismissal writes to dir why a finding is no bug, and returns the file's path.
func WriteDismissal(dir string, f *Finding, reason string) (string, error) {
	return writeDecision(dir, f.ID, struct {
		ID     string  `yaml:"id"`
		Call   string  `yaml:"call"`
		Reason string  `yaml:"reason"`
		Origin *Origin `yaml:"leandiff"`
	}{f.ID, f.Expression(), strings.ToValidUTF8(reason, "\uFFFD"), originOf(f)})
}

// writeDecision writes a file whole or not at all.
func writeDecision(dir, id string, content any) (string, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	path := filepath.Join(dir, id+".yaml")
	err := errors.Join(encoder.Encode(content), encoder.Close(), os.MkdirAll(dir, 0o755))
	if err == nil {
		err = renameio.WriteFile(path, text.Bytes(), 0o644)
	}
	if err != nil {
		return "", fmt.Errorf("write %s: %w\n  check that the disk has room and that you may write there", path, err)
	}
	return path, nil
}
