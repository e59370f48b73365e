package trial_test

import (
	"context"
	"errors"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/audit/fakeproofs"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// These clauses are about a model of abs. The first two determine it, and the last is false from 100 on.
var (
	absIsNonneg  = fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool { return e.Int(e.Var(0)) >= 0 }}
	absKeepsSize = fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool {
		answer := e.Int(e.Var(0))
		return answer == e.Var(0) || answer == -e.Var(0)
	}}
	absIsSmall = fakeproofs.Clause{Holds: func(e *fakeproofs.Env) bool { return e.Int(e.Var(0)) < 100 }}

	completeSpec = fakeproofs.Proven("complete", absIsNonneg, absKeepsSize)
	weakSpec     = fakeproofs.Proven("nonneg", absIsNonneg)
	openAndFalse = fakeproofs.Statement{Name: "small", Standing: "open", Clauses: []fakeproofs.Clause{absIsSmall}}
)

func absOf(args []value.Value) value.Result {
	n, _ := args[0].Int64()
	return fakeside.Int(max(n, -n))
}

// fakeAudit is an audit of a model of abs, on a domain that every search exhausts. It is its own trial.Sides, and a
// test changes its fields before it runs.
type fakeAudit struct {
	// Sides is nil. An audit of proofs that are built, which writes no record, calls only the two methods below.
	trial.Sides
	lean       *fakeproofs.Lean
	prover     trial.Prover
	python     difftest.Side
	unmeasured string
	past       trial.Past
}

func newFakeAudit(statements ...fakeproofs.Statement) *fakeAudit {
	domain := value.Type{Kind: value.Int, Min: big.NewInt(-20), Max: big.NewInt(120)}
	model := fakeproofs.Model{Name: "abs", Params: []value.Type{domain}, Answer: absOf}
	lean := fakeproofs.New([]fakeproofs.Model{model}, statements...)
	return &fakeAudit{lean: lean, prover: lean, python: absSide()}
}

func absSide() difftest.Side {
	return fakeside.New(func(c *fakeside.Call) value.Result { return absOf(c.Input.Args()) })
}

func (f *fakeAudit) StartModel(context.Context, *bridge.Model, int64) (trial.ModelSide, error) {
	return auditedSide{Side: absSide(), audit: f}, nil
}

func (f *fakeAudit) StartPython(context.Context, oracle.Config) (*stage.Python, error) {
	return &stage.Python{
		Side: f.python, Version: "3.15.1", Build: "3.15.1 fake",
		Close: func() {},
	}, nil
}

type auditedSide struct {
	difftest.Side
	audit *fakeAudit
}

func (s auditedSide) Unmeasured() string { return s.audit.unmeasured }

func (s auditedSide) Prover(*bridge.Proofs) trial.Prover { return s.audit.prover }

func (auditedSide) Close() {}

func (f *fakeAudit) run(ctx context.Context, t *testing.T) *trial.Result {
	t.Helper()
	tools := trial.Tools{
		Workspace: &workspace.Workspace{Root: t.TempDir()}, Sides: f, Progress: func(string, int, int) {},
	}
	result, err := trial.Run(ctx, tools, trial.Job{
		Subject: trial.OfProofs(f.lean.Proofs),
		Effort:  trial.Effort{Cases: 1000, Seed: 1, Jobs: 2},
		Limits:  workspace.Limits{TimeoutSeconds: 1, MemoryMB: 100},
		Past:    f.past,
	})
	testenv.Check(t, err)
	return result
}

// expectAudit checks a verdict, and its grounds: the kind of each finding, and then the procedure of each problem.
func expectAudit(t *testing.T, result *trial.Result, verdict trial.Verdict, grounds ...string) {
	t.Helper()
	report := result.Report
	var got []string
	for _, f := range report.Findings {
		got = append(got, f.Kind)
	}
	for _, p := range report.Problems {
		got = append(got, p.Procedure)
	}
	if report.Verdict != verdict || !slices.Equal(got, grounds) {
		t.Fatalf("got %s on %q (error %q), want %s on %q", report.Verdict, got, report.Error, verdict, grounds)
	}
}

// attestedVerdict returns that of a result's evidence of a kind, or "" if it has none.
func attestedVerdict(result *trial.Result, kind string) trial.Verdict {
	for _, e := range result.Rows.Evidence {
		if e.Kind == kind {
			return trial.Verdict(e.Verdict)
		}
	}
	return ""
}

func TestAuditVerdicts(t *testing.T) {
	refuted := openAndFalse
	refuted.Standing = "refuted"
	cases := map[string]struct {
		statements []fakeproofs.Statement
		change     func(*fakeAudit)
		verdict    trial.Verdict
		grounds    []string
		// ofRun is the verdict that the audit leaves as evidence of the model's run.
		ofRun trial.Verdict
	}{
		"complete":    {statements: []fakeproofs.Statement{completeSpec}, verdict: trial.Pass, ofRun: trial.Pass},
		"no property": {verdict: trial.Concerns, grounds: []string{"no-property"}, ofRun: trial.Pass},
		"hollow": {
			statements: []fakeproofs.Statement{weakSpec},
			verdict:    trial.Concerns, grounds: []string{"hollow-property", "hollow-property"}, ofRun: trial.Pass,
		},
		"no mutant can be tried": {
			statements: []fakeproofs.Statement{completeSpec},
			change:     func(f *fakeAudit) { f.unmeasured = "it is Lean's own" },
			verdict:    trial.Concerns, grounds: []string{"hollow-property"}, ofRun: trial.Pass,
		},
		"a false statement, which hides that the others are hollow": {
			statements: []fakeproofs.Statement{weakSpec, openAndFalse},
			verdict:    trial.Fail, grounds: []string{"property"}, ofRun: trial.Pass,
		},
		"a false statement that is refuted": {
			statements: []fakeproofs.Statement{completeSpec, refuted},
			verdict:    trial.Pass, grounds: []string{"property"}, ofRun: trial.Pass,
		},
		"an unsound proof": {
			statements: []fakeproofs.Statement{completeSpec},
			change: func(f *fakeAudit) {
				f.lean.Proofs.Doubts = []bridge.Doubt{{Subject: "complete", Cause: "sorry"}}
			},
			verdict: trial.Fail, grounds: []string{"unsound-proof"}, ofRun: trial.Pass,
		},
		"code that may not be the definition": {
			statements: []fakeproofs.Statement{completeSpec},
			change: func(f *fakeAudit) {
				f.lean.Proofs.Doubts = []bridge.Doubt{{Subject: "abs", Cause: "implemented_by"}}
				f.lean.Proofs.Models[0].Doubts = f.lean.Proofs.Doubts
			},
			verdict: trial.Fail, grounds: []string{"untrusted-code"}, ofRun: trial.Concerns,
		},
		"the model is not CPython": {
			statements: []fakeproofs.Statement{weakSpec},
			change: func(f *fakeAudit) {
				f.python = fakeside.New(func(c *fakeside.Call) value.Result { return fakeside.Int(max(c.Int(0), 0)) })
			},
			verdict: trial.Fail, grounds: []string{"divergence"}, ofRun: trial.Fail,
		},
		"every clause crashes": {
			statements: []fakeproofs.Statement{completeSpec},
			change: func(f *fakeAudit) {
				f.lean.Mishap = func(bridge.Case) value.Status { return value.Crashed }
			},
			verdict: trial.Concerns, grounds: []string{"vacuous-property"}, ofRun: trial.Pass,
		},
		"a clause times out once, and then answers": {
			statements: []fakeproofs.Statement{completeSpec},
			change: func(f *fakeAudit) {
				var hasTimedOut atomic.Bool
				f.lean.Mishap = func(c bridge.Case) value.Status {
					if c.Clause != f.lean.Proofs.Call && !hasTimedOut.Swap(true) {
						return value.TimedOut
					}
					return value.Returned
				}
			},
			verdict: trial.Pass, ofRun: trial.Pass,
		},
		// A domain this small passes only if every input of it was compared.
		"CPython times out once in the model's run": {
			statements: []fakeproofs.Statement{completeSpec},
			change: func(f *fakeAudit) {
				f.python = fakeside.New(func(c *fakeside.Call) value.Result {
					if c.Int(0) == 7 && c.Attempt == 0 {
						return fakeside.Ends(value.TimedOut, "")
					}
					return absOf(c.Input.Args())
				})
			},
			verdict: trial.Concerns, grounds: []string{"input-limits"}, ofRun: trial.Concerns,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			fake := newFakeAudit(c.statements...)
			if c.change != nil {
				c.change(fake)
			}
			result := fake.run(t.Context(), t)
			expectAudit(t, result, c.verdict, c.grounds...)
			if got := attestedVerdict(result, evidence.Audit); got != c.verdict {
				t.Errorf("the audit's evidence says %q, want %q", got, c.verdict)
			}
			if got := attestedVerdict(result, evidence.Run); got != c.ofRun {
				t.Errorf("the run's evidence says %q, want %q", got, c.ofRun)
			}
		})
	}
}

// keptCounterexample reads the one file that a result has, as a later audit would.
func keptCounterexample(t *testing.T, result *trial.Result) *findings.Decision {
	t.Helper()
	name := result.Report.Findings[0].ID + ".yaml"
	path := filepath.Join(t.TempDir(), name)
	testenv.Check(t, os.WriteFile(path, result.Files[workspace.CounterexamplesFolder+"/"+name], 0o600))
	kept, err := findings.ReadDecision(path)
	testenv.Check(t, err)
	return kept
}

func TestAnAuditAnswersForAKeptCounterexample(t *testing.T) {
	kept := keptCounterexample(t, newFakeAudit(completeSpec, openAndFalse).run(t.Context(), t))
	if got := kept.Falsehood; got.Where != "a = 100" || got.Refutation != "small is refuted by 100" {
		t.Fatalf("the counterexample is %+v", got)
	}

	narrowed := absIsSmall
	narrowed.Given = func(e *fakeproofs.Env) bool { return e.Var(0) < 100 }
	cases := map[string]struct {
		statements []fakeproofs.Statement
		change     func(*fakeAudit)
		verdict    trial.Verdict
		grounds    []string
	}{
		"the statement is still false": {
			statements: []fakeproofs.Statement{completeSpec, openAndFalse},
			verdict:    trial.Fail, grounds: []string{"property"},
		},
		"it is removed": {
			statements: []fakeproofs.Statement{completeSpec},
			verdict:    trial.Fail, grounds: []string{"property", "dropped-counterexample"},
		},
		"it is narrowed until it is true": {
			statements: []fakeproofs.Statement{completeSpec, fakeproofs.Proven("small", narrowed)},
			change:     func(f *fakeAudit) { f.lean.Proofs.Statements[1].Meaning = "small, below 100" },
			verdict:    trial.Fail, grounds: []string{"property", "dropped-counterexample"},
		},
		"it cannot be decided there": {
			statements: []fakeproofs.Statement{completeSpec, openAndFalse},
			change: func(f *fakeAudit) {
				f.lean.Mishap = func(c bridge.Case) value.Status {
					if c.Clause == f.lean.Proofs.Statements[1].Clauses[0] {
						return value.TimedOut
					}
					return value.Returned
				}
			},
			verdict: trial.Fail, grounds: []string{"property", "dropped-counterexample"},
		},
		"its negation is proven": {
			statements: []fakeproofs.Statement{completeSpec},
			change:     func(f *fakeAudit) { f.lean.Proofs.Refuted = []string{kept.Falsehood.Meaning} },
			verdict:    trial.Pass,
		},
		"it is dismissed": {
			statements: []fakeproofs.Statement{completeSpec},
			change:     func(f *fakeAudit) { f.past.Decisions.Dismissals = []*findings.Decision{{ID: kept.ID}} },
			verdict:    trial.Pass,
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			fake := newFakeAudit(c.statements...)
			fake.past.Counterexamples = []*findings.Decision{kept}
			if c.change != nil {
				c.change(fake)
			}
			result := fake.run(t.Context(), t)
			expectAudit(t, result, c.verdict, c.grounds...)
			for _, f := range result.Report.Findings {
				if f.ID != kept.ID {
					t.Errorf("the finding has the id %s, want %s", f.ID, kept.ID)
				}
			}
			if len(result.Files) > 0 {
				t.Errorf("the audit writes %d files, want none", len(result.Files))
			}
		})
	}
}

// failingProver calls a function in the place of running any clause of one statement.
type failingProver struct {
	trial.Prover
	statement *bridge.Statement
	fail      func() error
}

func (p failingProver) Check(ctx context.Context, cases []bridge.Case, request value.Request) ([]bridge.Check, error) {
	if len(cases) > 0 && slices.Contains(p.statement.Clauses, cases[0].Clause) {
		return nil, p.fail()
	}
	return p.Prover.Check(ctx, cases, request)
}

func TestAnAuditThatBreaksIsAnErrorAndKeepsItsCounterexample(t *testing.T) {
	cases := map[string]func() error{
		"a broken frame": func() error { return errors.New("a broken frame") },
		"a panic":        func() error { panic("a panic") },
	}
	for name, fail := range cases {
		t.Run(name, func(t *testing.T) {
			fake := newFakeAudit(openAndFalse, completeSpec)
			fake.prover = failingProver{Prover: fake.lean, statement: fake.lean.Proofs.Statements[1], fail: fail}
			result := fake.run(t.Context(), t)
			expectAudit(t, result, trial.Error)
			if !strings.Contains(result.Report.Error, name) {
				t.Errorf("the error is %q, want %q in it", result.Report.Error, name)
			}
			if result.Rows != nil || len(result.Files) != 1 {
				t.Errorf("got the rows %+v and %d files, want only the counterexample", result.Rows, len(result.Files))
			}
		})
	}
}

func TestAnInterruptedAuditDoesNotPassAndLeavesNoEvidence(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	fake := newFakeAudit(completeSpec)
	fake.prover = failingProver{Prover: fake.lean, statement: fake.lean.Proofs.Statements[0], fail: func() error {
		interrupt()
		return ctx.Err()
	}}
	result := fake.run(ctx, t)
	expectAudit(t, result, trial.Concerns, "interrupted")
	if got := attestedVerdict(result, evidence.Audit); got != "" {
		t.Errorf("it leaves evidence that says %q", got)
	}
}
