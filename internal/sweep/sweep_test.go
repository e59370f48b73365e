package sweep

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/temporal"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/leandiff/leandiff/value"
)

// fakePool answers each order with the function that it has for the unit's title.
type fakePool map[string]answer

type answer func() ([]byte, error)

func (p fakePool) Do(_ context.Context, _, label string, _ []string, _ []byte) ([]byte, error) {
	return p[label]()
}

func (fakePool) Close() {}

func newWorkspace(t *testing.T) *workspace.Workspace { return &workspace.Workspace{Root: t.TempDir()} }

// beginSweep starts or resumes a sweep that has a real database, and a fake pool.
func beginSweep(t *testing.T, w *workspace.Workspace, pool fakePool) *sweeper {
	t.Helper()
	store, err := w.OpenStore(t.Context())
	testenv.Check(t, err)
	t.Cleanup(func() { testenv.Check(t, store.Close()) })
	s := newSweeper(w, Request{Run: runner.Request{Effort: trial.Effort{Jobs: 2}}, Logf: t.Logf})
	s.survey = &survey.Survey{History: runner.History{Store: store}}
	s.pool = pool
	s.orderOf = func(context.Context, *survey.Unit, uint64, int) ([]byte, error) { return nil, nil }
	s.stored, err = store.BeginSweep(t.Context(), findings.Run{Seed: 7})
	testenv.Check(t, err)
	testenv.Check(t, s.recallMarks())
	return s
}

// loadEvidence gives units their last evidence, as a survey does.
func loadEvidence(t *testing.T, s *sweeper, units []*survey.Unit) {
	t.Helper()
	all, err := s.survey.Store.Evidence(t.Context(), "")
	testenv.Check(t, err)
	for _, u := range units {
		for _, e := range all {
			if e.Kind == u.Kind && e.Subject == u.Subject {
				u.Last = &e
			}
		}
	}
}

// endSweep returns the summary of some units.
func endSweep(t *testing.T, s *sweeper, units ...*survey.Unit) *Summary {
	t.Helper()
	loadEvidence(t, s, units)
	entries, err := s.entriesOf(t.Context(), units)
	testenv.Check(t, err)
	summary := s.summarize(entries)
	testenv.Check(t, s.stored.End(t.Context(), summary.Totals))
	return summary
}

// sweepOne does a whole sweep of one unit, which gets the reply r.
func sweepOne(t *testing.T, w *workspace.Workspace, u *survey.Unit, r reply) *Summary {
	t.Helper()
	s := beginSweep(t, w, fakePool{u.Title(): r.answer})
	testenv.Check(t, s.doUnits(t.Context(), []*survey.Unit{u}, noDeadline))
	return endSweep(t, s, u)
}

func (r reply) answer() ([]byte, error) { return json.Marshal(r) }

func newUnit(kind, name string) *survey.Unit {
	return &survey.Unit{
		Label:  evidence.Label{Kind: kind, Subject: name, Key: "key"},
		Target: findings.Target{Name: name, Model: "model"},
	}
}

func replyOf(u *survey.Unit, verdict trial.Verdict, summary evidence.Summary) reply {
	e := findings.Evidence{
		Kind: u.Kind, Subject: u.Subject, Python: "build", Key: u.Key,
		Verdict: string(verdict), Summary: summary.JSON(),
	}
	return reply{Rows: findings.Result{Target: u.Target, Verdict: e.Verdict, Evidence: []findings.Evidence{e}}}
}

func passing(u *survey.Unit) reply { return replyOf(u, trial.Pass, evidence.Summary{}) }

// failing returns a reply with one finding, whose id is f1.
func failing(u *survey.Unit, kind difftest.Kind) reply {
	input := value.Call(value.NewInt(1))
	r := replyOf(u, trial.Fail, evidence.Summary{Findings: []string{"f1"}})
	r.Rows.Findings = []findings.Finding{
		{ID: "f1", Target: u.Target, Kind: string(kind), Input: input, Original: input, Count: 1, Open: true},
	}
	return r
}

// expect checks a summary's verdict, and its lines: each a section's title with an item's id, or else its kind.
func expect(t *testing.T, summary *Summary, verdict trial.Verdict, lines ...string) {
	t.Helper()
	var got []string
	for _, section := range summary.Sections() {
		for _, item := range section.Items {
			if item.ID == "" {
				item.ID = item.Kind
			}
			got = append(got, section.Title+" "+item.ID)
		}
	}
	if summary.Totals.Verdict != verdict || !slices.Equal(got, lines) {
		t.Errorf("got %s %q, want %s %q", summary.Totals.Verdict, got, verdict, lines)
	}
}

func TestWhatGoesWrongInAUnitIsThatUnitsErrorAlone(t *testing.T) {
	bad := newUnit(evidence.Run, "bad")
	strayFile := passing(bad)
	strayFile.Files = map[string][]byte{"../outside.yaml": nil}
	tests := []struct {
		name   string
		order  func() error
		answer answer
		want   string
	}{
		{name: "an error in the order", order: func() error { return errors.New("no past") }, want: "no past"},
		{name: "a panic in the order", order: func() error { panic("ordering") }, want: "panic: ordering"},
		{name: "an error of the pool", answer: func() ([]byte, error) { return nil, errors.New("lost") }, want: "lost"},
		{name: "a panic in the pool", answer: func() ([]byte, error) { panic("pooling") }, want: "panic: pooling"},
		{name: "an error in the reply", answer: reply{Error: "no such callable"}.answer, want: "no such callable"},
		{name: "no evidence", answer: reply{}.answer, want: "came to no verdict"},
		{name: "evidence of another kind", answer: passing(newUnit(evidence.Hunt, "bad")).answer, want: "no verdict"},
		{name: "half a reply", answer: func() ([]byte, error) { return []byte(`{"Ro`), nil }, want: "cannot be read"},
		{name: "a file outside the workspace", answer: strayFile.answer, want: "outside.yaml"},
	}
	// They share a database, in which the unit has passed before. That pass must not hide the error.
	w := newWorkspace(t)
	expect(t, sweepOne(t, w, bad, passing(bad)), trial.Pass)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			before, after := newUnit(evidence.Run, "before"), newUnit(evidence.Run, "after")
			s := beginSweep(t, w, fakePool{
				"run before": passing(before).answer, "run bad": test.answer, "run after": passing(after).answer,
			})
			s.orderOf = func(_ context.Context, u *survey.Unit, _ uint64, _ int) ([]byte, error) {
				if u == bad && test.order != nil {
					return nil, test.order()
				}
				return nil, nil
			}
			units := []*survey.Unit{before, bad, after}
			testenv.Check(t, s.doUnits(t.Context(), units, noDeadline))
			summary := endSweep(t, s, units...)

			expect(t, summary, trial.Error, "Could not run run")
			if got := summary.Targets[1]; got.Verdict != "error" || !strings.Contains(got.Error, test.want) {
				t.Errorf("the unit has %s %q, want an error with %q", got.Verdict, got.Error, test.want)
			}
			if summary.Totals.Done[evidence.Run] != 2 {
				t.Errorf("done: %v, want the other two runs", summary.Totals.Done)
			}
		})
	}
}

func TestAPanicInReadingAReplyIsThatUnitsErrorAlone(t *testing.T) {
	// A record's mark asks the unit's survey for the earlier status, and this unit has no survey.
	bad, good := newUnit(evidence.Record, "bad"), newUnit(evidence.Run, "good")
	s := beginSweep(t, newWorkspace(t), fakePool{"record bad": passing(bad).answer, "run good": passing(good).answer})
	testenv.Check(t, s.doUnits(t.Context(), []*survey.Unit{bad, good}, noDeadline))
	summary := endSweep(t, s, bad, good)
	expect(t, summary, trial.Error, "Could not run record")
	if !strings.HasPrefix(summary.Targets[0].Error, "panic:") || summary.Targets[1].Verdict != "pass" {
		t.Errorf("got %+v and %+v, want a panic and a pass", summary.Targets[0], summary.Targets[1])
	}
}

// observer ignores what it hears.
type observer struct{}

func (observer) Building(string)          {}
func (observer) Testing(string, int, int) {}
func (observer) Tested(*trial.Report)     {}

func TestPerformPutsAnErrorOrAPanicInTheReply(t *testing.T) {
	tests := []struct {
		name    string
		request runner.Request
		want    string
	}{
		{"a trial's error", runner.Request{Observer: observer{}}, "the job has no subject"},
		{"a panic outside the trial", runner.Request{Observer: nil}, "panic:"},
	}
	payload, err := json.Marshal(order{Job: &trial.Job{}})
	testenv.Check(t, err)
	for _, test := range tests {
		text, err := perform(t.Context(), newWorkspace(t), test.request, payload)
		testenv.Check(t, err)
		if got := readReply(text).Error; !strings.HasPrefix(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestALostServerOrAnInterruptStopsTheSweep(t *testing.T) {
	u := newUnit(evidence.Run, "f")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tests := []struct {
		answer answer
		want   error
	}{
		{func() ([]byte, error) { return nil, temporal.ErrUnavailable }, temporal.ErrUnavailable},
		{func() ([]byte, error) {
			cancel()
			return passing(u).answer()
		}, context.Canceled},
	}
	for _, test := range tests {
		s := beginSweep(t, newWorkspace(t), fakePool{"run f": test.answer})
		err := s.doUnits(ctx, []*survey.Unit{u}, noDeadline)
		if !errors.Is(err, test.want) || len(s.marks)+len(s.unitErrors) > 0 {
			t.Errorf("got %v with %v and %v, want %v and nothing kept", err, s.marks, s.unitErrors, test.want)
		}
	}
}

func TestAUnitWithNoCurrentEvidenceIsAnError(t *testing.T) {
	w, u := newWorkspace(t), newUnit(evidence.Run, "f")
	old := passing(u)
	u.Key = "edited"
	expect(t, sweepOne(t, w, u, old), trial.Error, "Could not run run")

	late := newUnit(evidence.Run, "late")
	s := beginSweep(t, w, fakePool{"run late": passing(late).answer})
	testenv.Check(t, s.doUnits(t.Context(), []*survey.Unit{late}, time.Unix(1, 0)))
	expect(t, endSweep(t, s, late), trial.Error, "Could not run run")
}

func TestAFindingIsNewOnceAndThenFailsOnlyIfItBlamesTheModel(t *testing.T) {
	tests := []struct {
		kind    difftest.Kind
		verdict trial.Verdict
		line    string
	}{
		{difftest.Divergence, trial.Fail, "Still failing: models that diverge f1"},
		{difftest.Promise, trial.Pass, "Still failing: known f1"},
	}
	for _, test := range tests {
		w, u := newWorkspace(t), newUnit(evidence.Run, "f")
		expect(t, sweepOne(t, w, u, failing(u, test.kind)), trial.Fail, "New f1")
		expect(t, sweepOne(t, w, u, failing(u, test.kind)), test.verdict, test.line)
		mended := passing(u)
		mended.Rows.Fixed = []string{"f1"}
		expect(t, sweepOne(t, w, u, mended), trial.Pass, "Fixed f1")
		expect(t, sweepOne(t, w, u, passing(u)), trial.Pass)
		expect(t, sweepOne(t, w, u, failing(u, test.kind)), trial.Fail, "New f1")
	}
}

func TestAnAuditsFaultIsNewOnceWhateverItsWitness(t *testing.T) {
	w, u := newWorkspace(t), newUnit(evidence.Audit, "f")
	faulty := func(witness string) reply {
		faults := []difftest.Problem{{Procedure: "unsound", Subject: "theorem", Witness: witness}}
		return replyOf(u, trial.Fail, evidence.Summary{Problems: faults, Faults: faults})
	}
	expect(t, sweepOne(t, w, u, faulty("one")), trial.Fail, "New unsound")
	expect(t, sweepOne(t, w, u, faulty("another")), trial.Pass, "Still failing: known unsound")
	weak := replyOf(u, trial.Concerns, evidence.Summary{Problems: []difftest.Problem{{Procedure: "hollow"}}})
	expect(t, sweepOne(t, w, u, weak), trial.Pass, "Fixed audit", "Concerns hollow")
}

func TestAResumedSweepStillReportsWhatWasNew(t *testing.T) {
	for _, buildError := range []string{"", "the file no longer builds"} {
		w, u := newWorkspace(t), newUnit(evidence.Run, "f")
		r := failing(u, difftest.Promise)
		r.Files = map[string][]byte{"bugs/f1.yaml": []byte("id: f1\n")}
		stopped := beginSweep(t, w, fakePool{"run f": r.answer})
		// Its files go elsewhere, as if it were killed before it wrote them.
		stopped.w = newWorkspace(t)
		testenv.Check(t, stopped.doUnits(t.Context(), []*survey.Unit{u}, noDeadline))

		u.Error = buildError
		summary := endSweep(t, beginSweep(t, w, nil), u)
		if buildError == "" {
			expect(t, summary, trial.Fail, "New f1")
		} else {
			expect(t, summary, trial.Error, "Could not run run", "New f1")
		}
		if got := testenv.Read(t, filepath.Join(w.Root, "bugs", "f1.yaml")); got != "id: f1\n" || !summary.IsResumed {
			t.Errorf("the record is %q, and resumed is %v", got, summary.IsResumed)
		}
	}
}

func TestARecordIsListedByHowItsStatusChanged(t *testing.T) {
	tests := []struct {
		before, now reproduce.Status
		verdict     trial.Verdict
		lines       []string
	}{
		{"", reproduce.Reproduced, trial.Pass, []string{"Still failing: known r1"}},
		{reproduce.Gone, reproduce.Reproduced, trial.Fail, []string{"New r1"}},
		{reproduce.Reproduced, reproduce.Gone, trial.Pass, []string{"Fixed r1"}},
		{reproduce.Gone, reproduce.Gone, trial.Pass, nil},
		{reproduce.Reproduced, reproduce.Unknown, trial.Pass, []string{"Concerns r1"}},
	}
	w := newWorkspace(t)
	for _, test := range tests {
		u := newUnit(evidence.Record, "r1")
		u.Recheck = &records.Recheck{Record: &findings.Decision{ID: "r1"}}
		u.Last = &findings.Evidence{Key: u.Key, Verdict: string(test.now)}
		m := &mark{Kind: u.Kind, Subject: u.Subject, Key: u.Key}
		m.compareStatuses(test.before, test.now)
		s := beginSweep(t, w, nil)
		s.addMark(m)
		expect(t, endSweep(t, s, u), test.verdict, test.lines...)
	}
}

func TestAnAuditIsSkippedOnlyForAFailureThatIsReported(t *testing.T) {
	tests := []struct{ name, runError, ownError, auditError, want string }{
		{"the run had an error", "broken", "", "changed", Skipped},
		{"both have one error", "broken", "broken", "broken", Skipped},
		{"the proofs have their own error", "broken", "bad proof", "bad proof", "error"},
		{"the run passed", "", "", "lost", "error"},
	}
	for _, test := range tests {
		run := &Entry{Kind: evidence.Run, Error: test.runError, unit: newUnit(evidence.Run, "f")}
		audit := &Entry{Kind: evidence.Audit, unit: newUnit(evidence.Audit, "f")}
		audit.unit.Error = test.ownError
		audit.setError(test.auditError)
		skipAudits([]*Entry{run}, []*Entry{audit})
		if audit.Verdict != test.want {
			t.Errorf("%s: got %s, want %s", test.name, audit.Verdict, test.want)
		}
	}
}

func subjectsOf(units []*survey.Unit) (subjects []string) {
	for _, u := range units {
		subjects = append(subjects, u.Subject)
	}
	return subjects
}

func TestChooseDividesUnitsIntoDueAndUnchanged(t *testing.T) {
	passedAt := func(name string, second int64) *survey.Unit {
		u := newUnit(evidence.Run, name)
		u.Last = &findings.Evidence{Key: u.Key, Verdict: "pass", At: time.Unix(second, 0)}
		return u
	}
	edited, broken := passedAt("edited", 1), newUnit(evidence.Run, "broken")
	edited.Key = "edited"
	broken.Error = "it does not build"
	units := []*survey.Unit{
		passedAt("recent", 9), newUnit(evidence.Run, "new"), passedAt("old", 2), passedAt("done", 3), edited, broken,
	}
	s := newSweeper(nil, Request{})
	s.addMark(&mark{Kind: evidence.Run, Subject: "done", Key: "key"})
	for all, want := range map[bool][][]string{
		false: {{"new", "edited"}, {"old", "recent"}},
		true:  {{"recent", "new", "old", "edited"}, nil},
	} {
		s.All = all
		due, unchanged := s.choose(units)
		if diff := cmp.Diff(want, [][]string{subjectsOf(due), subjectsOf(unchanged)}); diff != "" {
			t.Errorf("all = %v (-want +got):\n%s", all, diff)
		}
	}
}

func TestUnitsOfOneTargetShareAChain(t *testing.T) {
	twin := newUnit(evidence.Run, "f")
	twin.Subject = "f in another file"
	build := func(file string) *survey.Unit { return &survey.Unit{Label: evidence.Label{Subject: file}} }
	units := []*survey.Unit{newUnit(evidence.Run, "f"), build("A"), build("B"), newUnit(evidence.Run, "g"), twin}
	var got [][]string
	for _, chain := range chainsOf(units) {
		got = append(got, subjectsOf(chain))
	}
	if diff := cmp.Diff([][]string{{"f", "f in another file"}, {"A"}, {"B"}, {"g"}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
