package trial_test

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/hunt"
	"github.com/leandiff/leandiff/internal/stage"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// The target of these tests is the identity on 0 to 99. That domain is small enough to exhaust, so it can pass.

// machine stands for Lean and CPython. A side that is left out answers rightly.
type machine struct {
	trial.Sides
	model, python difftest.Side
	// unconfirmed, if set, is why no reproducer holds.
	unconfirmed error
	// running counts the sides that have been started and not closed.
	running atomic.Int32
}

type runningModel struct {
	trial.ModelSide
	side    difftest.Side
	machine *machine
}

func (m runningModel) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	return m.side.Answer(ctx, request)
}
func (runningModel) Unmeasured() string { return "" }
func (m runningModel) Close()           { m.machine.running.Add(-1) }

func (m *machine) Build(context.Context, bridge.Sketch) (*bridge.Model, error) {
	return identity(), nil
}

func (m *machine) StartModel(context.Context, *bridge.Model, int64) (trial.ModelSide, error) {
	m.running.Add(1)
	return runningModel{side: orRight(m.model), machine: m}, nil
}

func (m *machine) StartPython(context.Context, oracle.Config) (*stage.Python, error) {
	m.running.Add(1)
	return &stage.Python{
		Side: orRight(m.python), Version: "3.15.1", Build: "3.15.1 fake",
		Close: func() { m.running.Add(-1) },
	}, nil
}

func (m *machine) Confirm(context.Context, *findings.Finding) (string, error) {
	if m.unconfirmed != nil {
		return "", decision.UnconfirmedError{Reason: m.unconfirmed}
	}
	return "print('REPRODUCED')\n", nil
}

func orRight(side difftest.Side) difftest.Side {
	if side == nil {
		return fakeside.New(func(c *fakeside.Call) value.Result { return fakeside.Int(c.Int(0)) })
	}
	return side
}

// onSeven returns a side that is right on every other input.
func onSeven(answer func(*fakeside.Call) value.Result) difftest.Side {
	return fakeside.New(func(c *fakeside.Call) value.Result {
		if c.Int(0) == 7 {
			return answer(c)
		}
		return fakeside.Int(c.Int(0))
	})
}

func wrongOnSeven() difftest.Side {
	return onSeven(func(*fakeside.Call) value.Result { return fakeside.Int(-1) })
}

func crashesOnSeven() difftest.Side {
	return onSeven(func(*fakeside.Call) value.Result { return fakeside.Ends(value.Crashed, "SIGSEGV") })
}

func identity() *bridge.Model {
	params := []value.Type{{Kind: value.Int, Min: big.NewInt(0), Max: big.NewInt(99)}}
	sketch := bridge.Sketch{ID: "pos", Name: "pos", Callable: "operator.pos", File: "Pos.lean", Line: 3}
	return &bridge.Model{
		Name: sketch.Name, Callable: sketch.Callable, File: sketch.File, Line: sketch.Line,
		Params: params, Unbounded: params, Sketch: sketch,
	}
}

func jobOf(subject trial.Subject) trial.Job {
	return trial.Job{
		Subject: subject,
		Effort:  trial.Effort{Cases: difftest.RequiredInputs, Seed: 1, Jobs: 2},
		Limits:  workspace.Limits{TimeoutSeconds: 1, MemoryMB: 100},
	}
}

func (m *machine) tools(t *testing.T) trial.Tools {
	return trial.Tools{
		Workspace: &workspace.Workspace{Root: t.TempDir()}, Sides: m, Name: "fake", Progress: func(string, int, int) {},
	}
}

// test runs a job, and checks what holds of every trial: it ends its sides, and leaves the workspace as it was.
func (m *machine) test(t *testing.T, job trial.Job) *trial.Result {
	t.Helper()
	tools := m.tools(t)
	result, err := trial.Run(t.Context(), tools, job)
	if err != nil {
		t.Fatal(err)
	}
	if left := m.running.Load(); left != 0 {
		t.Errorf("%d sides are still running", left)
	}
	if written, err := os.ReadDir(tools.Workspace.Root); err != nil || len(written) > 0 {
		t.Errorf("the workspace has %v, %v", written, err)
	}
	return result
}

// reasons lists a report's error, the kinds of its findings and the procedures of its problems.
func reasons(report *trial.Report) string {
	firstLine, _, _ := strings.Cut(report.Error, "\n")
	all := []string{firstLine}
	for _, f := range report.Findings {
		all = append(all, f.Kind)
	}
	for _, p := range report.Problems {
		all = append(all, p.Procedure)
	}
	return strings.TrimSpace(strings.Join(all, " "))
}

func TestVerdictOfAModel(t *testing.T) {
	timesOutOnce := func(c *fakeside.Call) value.Result {
		if c.Attempt == 0 {
			return fakeside.Ends(value.TimedOut, "")
		}
		return fakeside.Int(7)
	}
	lost := fakeside.Failing(errors.New("no such worker"))
	panics := func(*fakeside.Call) value.Result { panic("out of range") }
	for name, test := range map[string]struct {
		model, python difftest.Side
		verdict       trial.Verdict
		reasons       string
	}{
		"both sides agree":         {verdict: trial.Pass},
		"the model is wrong":       {model: wrongOnSeven(), verdict: trial.Fail, reasons: "divergence"},
		"the model crashes":        {model: crashesOnSeven(), verdict: trial.Fail, reasons: "model-fault"},
		"CPython crashes":          {python: crashesOnSeven(), verdict: trial.Fail, reasons: "crash"},
		"CPython times out once":   {python: onSeven(timesOutOnce), verdict: trial.Concerns, reasons: "input-limits"},
		"the model times out once": {model: onSeven(timesOutOnce), verdict: trial.Concerns, reasons: "input-limits"},
		"a side is lost":           {python: lost, verdict: trial.Error, reasons: "no such worker"},
		"a frame is broken":        {model: fakeside.Replying("\xff\x00"), verdict: trial.Error},
		"a side panics":            {python: onSeven(panics), verdict: trial.Error, reasons: "out of range"},
	} {
		t.Run(name, func(t *testing.T) {
			m := &machine{model: test.model, python: test.python}
			result := m.test(t, jobOf(trial.OfModel(identity())))
			got := reasons(result.Report)
			if result.Report.Verdict != test.verdict || !strings.Contains(got, test.reasons) {
				t.Errorf("got %s for %q, want %s for %q", result.Report.Verdict, got, test.verdict, test.reasons)
			}
			if (result.Rows == nil) != (test.verdict == trial.Error) {
				t.Errorf("a verdict of %s has the rows %v", test.verdict, result.Rows)
			}
		})
	}
}

func TestTooFewInputsAreNoPass(t *testing.T) {
	model := identity()
	model.Params = []value.Type{{Kind: value.Int, Min: big.NewInt(0), Max: big.NewInt(1 << 40)}}
	job := jobOf(trial.OfModel(model))
	job.Cases = 600
	result := new(machine).test(t, job)
	if result.Report.Verdict != trial.Concerns || reasons(result.Report) != "too-few-inputs" {
		t.Errorf("got %s for %q", result.Report.Verdict, reasons(result.Report))
	}
	if cases := result.Rows.Evidence[0].Cases; cases != 600 {
		t.Errorf("its evidence says %d cases, and so would count as that of a whole run", cases)
	}
}

func TestCodeThatIsDoubtedIsNoPass(t *testing.T) {
	model := identity()
	model.Doubts = []bridge.Doubt{{Cause: "implemented_by", Subject: "pos"}}
	report := new(machine).test(t, jobOf(trial.OfModel(model))).Report
	if report.Verdict != trial.Concerns || reasons(report) != "untrusted-code" {
		t.Errorf("got %s for %q", report.Verdict, reasons(report))
	}
}

func TestOnlyAConfirmedFaultOfCPythonGetsARecord(t *testing.T) {
	for name, test := range map[string]struct {
		machine *machine
		records int
	}{
		"a crash":                   {&machine{python: crashesOnSeven()}, 1},
		"a crash that is not shown": {&machine{python: crashesOnSeven(), unconfirmed: errors.New("it ran")}, 0},
		"a wrong model":             {&machine{model: wrongOnSeven()}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			result := test.machine.test(t, jobOf(trial.OfModel(identity())))
			if result.Report.Verdict != trial.Fail {
				t.Errorf("got %s for %q", result.Report.Verdict, reasons(result.Report))
			}
			if len(result.Files) != test.records || len(result.Confirmed) != test.records {
				t.Errorf("got %d files and %q, want %d records", len(result.Files), result.Confirmed, test.records)
			}
		})
	}
}

func TestAFindingKeepsItsIDUntilItIsFixed(t *testing.T) {
	job := jobOf(trial.OfModel(identity()))
	job.Past.Findings = (&machine{model: wrongOnSeven()}).test(t, job).Rows.Findings
	id := job.Past.Findings[0].ID

	again := (&machine{model: wrongOnSeven()}).test(t, job).Report
	if len(again.Findings) != 1 || again.Findings[0].ID != id || len(again.Closed) != 0 {
		t.Errorf("with the same mistake, got %v and closed %q", again.Findings, again.Closed)
	}
	if mended := new(machine).test(t, job).Report; !slices.Equal(mended.Closed, []string{id}) {
		t.Errorf("once mended, closed %q, want %s", mended.Closed, id)
	}
	job.Past.StillFailing = []string{id}
	if namesake := new(machine).test(t, job).Report; len(namesake.Closed) != 0 {
		t.Errorf("a namesake closed %q, which another model still has", namesake.Closed)
	}
}

func TestAJobGivesTheSameResultAsBytes(t *testing.T) {
	job := jobOf(trial.OfModel(identity()))
	text, err := json.Marshal(job)
	if err != nil {
		t.Fatal(err)
	}
	var sent trial.Job
	if err := json.Unmarshal(text, &sent); err != nil {
		t.Fatal(err)
	}
	here := (&machine{model: wrongOnSeven()}).test(t, job).Report
	there := (&machine{model: wrongOnSeven()}).test(t, sent).Report
	if here.Findings[0].ID != there.Findings[0].ID || here.Drawn != there.Drawn || here.File != there.File {
		t.Errorf("got %+v, want %+v", there, here)
	}
}

func TestAnInterruptedTrialLeavesNoEvidence(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	m := &machine{python: onSeven(func(*fakeside.Call) value.Result {
		interrupt()
		return fakeside.Int(7)
	})}
	result, err := trial.Run(ctx, m.tools(t), jobOf(trial.OfModel(identity())))
	if err != nil {
		t.Fatal(err)
	}
	if result.Report.Verdict == trial.Pass || len(result.Rows.Evidence) > 0 {
		t.Errorf("got %s, with the evidence %v", result.Report.Verdict, result.Rows.Evidence)
	}
}

func TestAHuntOnWhichNothingIsAnsweredIsNoPass(t *testing.T) {
	refuses := fakeside.New(func(*fakeside.Call) value.Result { return fakeside.Ends(value.Refused, "socket") })
	spec := &hunt.Spec{Name: "os.getpid", Budget: hunt.DefaultBudget}
	report := (&machine{python: refuses}).test(t, jobOf(trial.Subject{Hunt: spec})).Report
	if report.Verdict != trial.Concerns || !strings.Contains(reasons(report), "too-few-inputs") {
		t.Errorf("got %s for %q", report.Verdict, reasons(report))
	}
}

func TestGravest(t *testing.T) {
	inOrder := []trial.Verdict{trial.Pass, trial.Concerns, trial.Fail, trial.Error}
	var reports []*trial.Report
	for _, verdict := range inOrder {
		reports = slices.Insert(reports, len(reports)/2, &trial.Report{Verdict: verdict})
		if got := trial.Gravest(reports); got != verdict {
			t.Errorf("got %s, want %s", got, verdict)
		}
	}
}
