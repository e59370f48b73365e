package workspace

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/google/renameio/v2"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/triage"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// order is a unit with all that it needs but the sources. It holds no path of the machine that gives it.
type order struct {
	Kind, Subject, Key, File string
	Seed                     uint64
	Jobs                     int
	Config                   config
	// Proofs are the files in which an audit looks for them.
	Proofs []string
	Hunt   *huntConfig
	Record *findings.Decision
	Checks []triage.Check
	// These are the target's alone.
	Earlier                   []findings.Finding
	Corpus                    []value.Input
	Records, Dismissals, Kept []*findings.Decision
}

// Outcome is what came of an order. Nothing of it has been stored or written.
type Outcome struct {
	// Error, unless empty, says why it could not be done.
	Error   string
	Outline *bridge.Outline
	Seconds float64
	Stored  findings.Result
	// Files has new records and counterexamples by their paths, and Confirmed the records' ids.
	Files     map[string][]byte
	Confirmed []string
}

// Order returns a unit as bytes for Perform, with the findings that its target has so far.
func (u *Unit) Order(ctx context.Context, seed uint64, jobs int) (payload []byte, err error) {
	s, request := u.survey, u.survey.request
	o := order{Kind: u.Kind, Subject: u.Subject, Key: u.Key, File: u.File, Seed: seed, Jobs: jobs, Config: s.w.config, Hunt: u.hunt, Record: u.record, Kept: u.kept}
	o.Config.Python, o.Config.Hunts, o.Config.Cases, request.Seed = "", nil, request.Cases, seed
	if u.Kind == RecordKind {
		o.Checks = currentChecks(s.checks, u.record)
	}
	if u.Kind == OutlineKind || u.Kind == RecordKind {
		return json.Marshal(o)
	}
	for _, path := range u.sources {
		if _, isProof := slices.BinarySearch(s.proving, path); isProof {
			o.Proofs = append(o.Proofs, s.w.relative(path))
		}
	}
	draw := drawOf(request, s.w.inputsKey(u.model))
	if u.hunt != nil {
		draw = drawOf(request, u.hunt.Call, u.hunt.Examples, s.Python.Build)
	}
	if o.Corpus, err = s.Store.Corpus(ctx, u.Target, draw); err != nil {
		return nil, err
	}
	if o.Earlier, err = s.Store.Findings(ctx, findings.Filter{Target: u.Target}); err != nil {
		return nil, err
	}
	own := func(all []*findings.Decision) (found []*findings.Decision) {
		for _, d := range all {
			isTargets := slices.ContainsFunc(d.Origins(), func(l findings.Link) bool { return l.Name == u.Name })
			if isTargets || withID(u.kept, d.ID) != nil || slices.ContainsFunc(o.Earlier, func(f findings.Finding) bool { return f.ID == d.ID }) {
				found = append(found, d)
			}
		}
		return found
	}
	o.Records, o.Dismissals = own(s.decisions.records), own(s.decisions.dismissals)
	return json.Marshal(o)
}

// ReadOutcome reads what Perform returned.
func ReadOutcome(result []byte) *Outcome {
	outcome, decoder := &Outcome{}, json.NewDecoder(bytes.NewReader(result))
	// A seed has more bits than a float.
	decoder.UseNumber()
	err := decoder.Decode(outcome)
	for path := range outcome.Files {
		if !outputPath.MatchString(path) {
			err = fmt.Errorf("it has a file %q", path)
		}
	}
	if err != nil {
		return &Outcome{Error: fmt.Sprintf("a worker's result cannot be read: %v\n  run the same leandiff on every machine", err)}
	}
	return outcome
}

var outputPath = regexp.MustCompile(`^(bugs|counterexamples)/\w[\w.-]*\.yaml$`)

// WriteFiles writes an outcome's files. It replaces no record, since a person may have written in it, and nothing if the outcome is old.
func (s *Survey) WriteFiles(files map[string][]byte, isFresh bool) error {
	for name, text := range files {
		path := s.w.absolute(name)
		if (!isFresh || filepath.Dir(path) == s.w.recordsDir()) && exists(path) {
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), renameio.WriteFile(path, text, 0o644)); err != nil {
			return errors.Join(err, errors.New("  check that the disk has room and that you may write there, and sweep again"))
		}
	}
	return nil
}
