package workspace

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/reproduce"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// The kinds of units. Evidence is kept of all but outlines.
const (
	OutlineKind = "build"
	RunKind     = "run"
	AuditKind   = "audit"
	HuntKind    = "hunt"
	RecordKind  = "record"
)

// Gist is the summary of a piece of evidence.
type Gist struct {
	// Findings has the ids of those that make it a failure.
	Findings []string           `json:"findings,omitempty"`
	Problems []difftest.Problem `json:"problems,omitempty"`
	// Faults are those of an audit's problems that make it a failure.
	Faults   []difftest.Problem `json:"faults,omitempty"`
	Distinct int                `json:"distinct,omitempty"`
	// Limits names the limits of time and memory that it had.
	Limits  string          `json:"limits,omitempty"`
	Helpers []ledger.Helper `json:"helpers,omitempty"`
	// Covers names what a review of an audited model is of, and Settled counts its proven and refuted statements.
	Covers  string `json:"covers,omitempty"`
	Settled int    `json:"settled,omitempty"`
	// Output is the end of what a record's reproducer printed, and Python the interpreter's version.
	Output string `json:"output,omitempty"`
	Python string `json:"python,omitempty"`
	// Why says why it could not tell, and Was what it said there before it changed its word.
	Why string           `json:"why,omitempty"`
	Was reproduce.Status `json:"was,omitempty"`
}

// GistOf reads the summary of some evidence, or of none.
func GistOf(e *findings.Evidence) (g Gist) {
	if e != nil {
		_ = json.Unmarshal(e.Summary, &g) // we wrote it
	}
	return g
}

func (g Gist) json() json.RawMessage {
	text, _ := json.Marshal(g) // it always encodes
	return text
}

func keyOf(parts ...any) string {
	text, _ := json.Marshal(parts) // these always encode
	return fmt.Sprintf("%.16x", sha256.Sum256(text))
}

// executableSum tells apart builds that share a version.
var executableSum = sync.OnceValue(func() uint32 {
	sum := crc32.NewIEEE()
	path, _ := os.Executable()
	if file, err := os.Open(path); err == nil {
		_, _ = io.Copy(sum, file) // a part of it still tells builds apart
		_ = file.Close()
	}
	return sum.Sum32()
})

// toolsOf names this leandiff and a version of Lean.
func toolsOf(version, lean string) string {
	if version == "(devel)" || strings.HasSuffix(version, "+dirty") {
		version = fmt.Sprintf("%s build %08x", version, executableSum())
	}
	return fmt.Sprintf("leandiff %s, Lean %s", version, lean)
}

func (r *runner) tools() string { return toolsOf(r.request.Version, r.leanVersion) }

func (c config) limits() string { return fmt.Sprintf("%v s, %d MB", c.Timeout, c.MemoryMB) }

// inputsKey names all in the sources that decides a run of a model.
func (w *Workspace) inputsKey(model bridge.Sketch) string {
	var grammar []byte
	if model.Grammar != "" {
		grammar, _ = readText(w.grammarPath(model.File, model.Grammar), maxGrammarSize+1) // the run reports it
	}
	return keyOf(model.Inputs, grammar, cited(model.Citing))
}

// auditKey adds to a run's key the proofs, and the ids of the counterexamples that have to be answered for.
func (d decisions) auditKey(tools, inputs, basis string, kept []*findings.Decision, found ...string) string {
	for _, k := range kept {
		found = append(found, k.ID)
	}
	found = slices.DeleteFunc(found, func(id string) bool { return withID(d.dismissals, id) != nil })
	slices.Sort(found)
	return keyOf(tools, inputs, basis, strings.Join(slices.Compact(found), " "))
}

// coversOf names what a review is of: the model, and each statement with its standing. No proof, name or tool counts.
func coversOf(proofs *bridge.Proofs) (covers string, settled int) {
	statements := []string{}
	for _, s := range proofs.Statements {
		if statements = append(statements, s.Digest+" "+s.Standing+" "+s.PromisedBy); s.Standing != "open" {
			settled++
		}
	}
	slices.Sort(statements)
	return keyOf(proofs.Models[0].Sketch.Digest, statements)[:16], settled
}

// newEvidence returns the trial's conclusion as evidence.
func (t *trial) newEvidence(kind, subject, key string, gist Gist) findings.Evidence {
	gist.Distinct, gist.Limits, gist.Problems = t.result.Distinct, t.config.limits(), t.result.Problems
	if kind == AuditKind {
		gist.Faults = t.faults
	}
	for _, f := range t.found {
		if !slices.Contains(t.refuted, f.ID) {
			gist.Findings = append(gist.Findings, f.ID)
		}
	}
	e := findings.Evidence{Kind: kind, Subject: subject, Python: t.result.Python.Build, Key: key, Verdict: string(t.result.Verdict), Summary: gist.json(), Detail: t.withLines(t.result)}
	if t.request.Cases < difftest.RequiredInputs && (!t.result.Exhausted || kind == AuditKind) {
		e.Cases = t.request.Cases
	}
	return e
}

// runEvidence leaves out what only an audit finds.
func (t *trial) runEvidence(kind string, model bridge.Sketch, inputs string, helpers []ledger.Helper) findings.Evidence {
	run, result := *t, *t.result
	run.result, result.Problems = &result, t.runProblems
	run.found = slices.DeleteFunc(slices.Clone(t.found), func(f findings.Finding) bool { return f.Kind == string(difftest.Property) })
	result.conclude(len(run.found) > 0)
	return run.newEvidence(kind, model.ID, keyOf(t.tools(), inputs), Gist{Helpers: helpers})
}

func (a *auditing) auditEvidence(inputs string) findings.Evidence {
	var found []string
	for _, f := range a.found {
		if f.Kind == string(difftest.Property) {
			found = append(found, f.ID)
		}
	}
	covers, settled := coversOf(a.Proofs)
	key := a.decisions.auditKey(a.tools(), inputs, a.Basis, a.kept, found...)
	return a.newEvidence(AuditKind, a.Models[0].Sketch.ID, key, Gist{Covers: covers, Settled: settled})
}

// recallAudit fills in a result from a full audit that still holds, unless it or a later run has failed.
func (r *runner) recallAudit(ctx context.Context, proofs *bridge.Proofs, kept []*findings.Decision, result *TargetResult) (isCurrent bool, err error) {
	_, python, err := r.probePython(ctx)
	if err != nil {
		return false, err
	}
	model := proofs.Models[0].Sketch
	inputs := r.inputsKey(model)
	err = r.withStore(ctx, func(store *findings.Store) error {
		all, err := store.Evidence(ctx, python.Build)
		holding := func(kind, key string) int {
			return slices.IndexFunc(all, func(e findings.Evidence) bool {
				return e.Kind == kind && e.Subject == model.ID && e.Key == key && e.Cases == 0 && e.Verdict != string(Fail)
			})
		}
		audit := holding(AuditKind, r.decisions.auditKey(r.tools(), inputs, proofs.Basis, kept))
		if isCurrent = audit >= 0 && holding(RunKind, keyOf(r.tools(), inputs)) >= 0; !isCurrent {
			return err
		}
		if err := store.Detail(ctx, &all[audit], &storedResult{TargetResult: result}); err != nil {
			return err
		}
		// Evidence outlasts edits that move lines and rename statements.
		isCurrent = result.Line == model.Line && slices.EqualFunc(result.Properties, proofs.Statements, func(p PropertyResult, s *bridge.Statement) bool {
			return p.Name == s.Name && p.File == s.File && p.Line == s.Line
		})
		if !isCurrent {
			*result = *newTargetResult(proofs.Models[0])
		}
		return nil
	})
	return isCurrent, err
}
