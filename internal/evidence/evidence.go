// Package evidence names what a stored verdict depends on.
//
// A piece of evidence is the last word on one subject, such as the run of one model. It is stored with a key, which is
// a hash of all that went into it. A trial writes the key, and a survey works it out again from today's sources: while
// the two are the same, the evidence holds. Both use this package, so they cannot drift apart.
package evidence

import (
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
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/reproduce"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// The kinds of evidence. They are stored, so they keep their texts.
const (
	Run    = "run"
	Audit  = "audit"
	Hunt   = "hunt"
	Record = "record"
	// Mutants is a run that tried mutants. It is kept apart, so that it outlasts later runs that try none.
	Mutants = "mutants"
)

// Label says what a piece of evidence is of. Subject tells it from the others of its Kind.
type Label struct {
	Kind, Subject, Key string
}

// Summary is the part of a piece of evidence that is read for every subject. The rest is read on demand.
type Summary struct {
	// Findings has the ids of those that make it a failure.
	Findings []string           `json:"findings,omitempty"`
	Problems []difftest.Problem `json:"problems,omitempty"`
	// Faults are those of an audit's problems that make it a failure.
	Faults   []difftest.Problem `json:"faults,omitempty"`
	Distinct int                `json:"distinct,omitempty"`
	// Gaps are those of its trial. They have no part in its verdict, even if that trial was strict.
	Gaps []gap.Gap `json:"gaps,omitempty"`
	// FailedAllocations is set if its trial had a stage that failed allocations. NeedsFailedAllocations is set if that
	// is how it found a failure. The database reads both: only a trial with such a stage can withdraw such a failure.
	FailedAllocations      bool `json:"failedAllocations,omitempty"`
	NeedsFailedAllocations bool `json:"needsFailedAllocations,omitempty"`
	// Limits names the limits of time and memory that it had.
	Limits  string         `json:"limits,omitempty"`
	Helpers []ledger.Place `json:"helpers,omitempty"`
	// Covers names what a review of an audited model is of, and Settled counts its proven and refuted statements.
	Covers  string `json:"covers,omitempty"`
	Settled int    `json:"settled,omitempty"`
	// IsDetermined is set if an audit has a proof that the statements allow only the model.
	IsDetermined bool `json:"determined,omitempty"`
	// Output is the end of what a record's reproducer printed, and Python the interpreter's version.
	Output string `json:"output,omitempty"`
	Python string `json:"python,omitempty"`
	// Why says why the reproducer could not tell, and Was what it said there before it changed its word.
	Why string           `json:"why,omitempty"`
	Was reproduce.Status `json:"was,omitempty"`
}

// SummaryOf reads the summary of some evidence. That of none is empty.
func SummaryOf(e *findings.Evidence) Summary {
	var summary Summary
	if e != nil {
		_ = json.Unmarshal(e.Summary, &summary) // we wrote it
	}
	return summary
}

// JSON returns the summary as it is stored.
func (s Summary) JSON() json.RawMessage {
	text, _ := json.Marshal(s) // it always encodes
	return text
}

// Hash names some values by their JSON. Reviews store what it returns, so it must stay as it is.
func Hash(parts ...any) string {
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

// Tools names a version of leandiff and one of Lean.
func Tools(version, lean string) string {
	if version == "(devel)" || strings.HasSuffix(version, "+dirty") {
		version = fmt.Sprintf("%s build %08x", version, executableSum())
	}
	return fmt.Sprintf("leandiff %s, Lean %s", version, lean)
}

// RunKey returns the key of a run, from what Tools and Sources return.
func RunKey(tools, sources string) string { return Hash(tools, sources) }

// AuditBasis is all that an audit depends on.
type AuditBasis struct {
	// Tools is as for a run, Sources is from Reader.AuditSources, and Proofs names the statements and their proofs.
	Tools, Sources, Proofs string
	// Counterexamples are those kept for the model. Found has the ids of those that the audit itself has just added.
	Counterexamples []*findings.Decision
	Found           []string
	// Decisions may dismiss a counterexample, which then need not be answered for.
	Decisions decision.Set
}

// Key returns the key of the audit.
func (b AuditBasis) Key() string {
	ids := slices.Clone(b.Found)
	for _, counterexample := range b.Counterexamples {
		ids = append(ids, counterexample.ID)
	}
	ids = slices.DeleteFunc(ids, b.Decisions.IsDismissed)
	slices.Sort(ids)
	return Hash(b.Tools, b.Sources, b.Proofs, strings.Join(slices.Compact(ids), " "))
}

// Settled counts the statements that are proven or refuted.
func Settled(proofs *bridge.Proofs) int {
	count := 0
	for _, s := range proofs.Statements {
		if s.Standing != "open" {
			count++
		}
	}
	return count
}
