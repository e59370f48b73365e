package records

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/leandiff/leandiff/value"
)

// newWorkspace returns one with a sound record for each id in extra, which has that record's further lines.
func newWorkspace(t *testing.T, extra map[string]string) *workspace.Workspace {
	t.Helper()
	w := &workspace.Workspace{Root: t.TempDir()}
	for id, lines := range extra {
		const format = "id: %s\ntitle: fault %[1]s\npriority: P3\nkind: hang\nreproducer: print('REPRODUCED %[1]s')\n%s"
		testenv.Write(t, w.Root, "bugs/"+id+".yaml", fmt.Sprintf(format, id, lines))
	}
	return w
}

// addFinding stores an open finding.
func addFinding(t *testing.T, w *workspace.Workspace, id string, kind difftest.Kind) {
	t.Helper()
	store, err := w.OpenStore(t.Context())
	testenv.Check(t, err)
	run, err := store.BeginRun(t.Context(), findings.Run{})
	testenv.Check(t, err)
	target := findings.Target{Name: "abs", Model: "abs"}
	input := value.Call(value.NewInt(1))
	f := findings.Finding{ID: id, Target: target, Kind: string(kind), Input: input, Original: input, Count: 1}
	result := findings.Result{Target: target, Verdict: "fail", Findings: []findings.Finding{f}}
	_, err = store.Save(t.Context(), run, result)
	testenv.Check(t, errors.Join(err, store.Close()))
}

func textOf(t *testing.T, w *workspace.Workspace, id string) string {
	t.Helper()
	return testenv.Read(t, w.Path("bugs", id+".yaml"))
}

func mustRead(t *testing.T, w *workspace.Workspace, id string) RecordView {
	t.Helper()
	record, err := Record(w, id)
	testenv.Check(t, err)
	return record
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestARecordIsNamedByItsFileItsIDOrTheStartOfThat(t *testing.T) {
	w := newWorkspace(t, map[string]string{"ab": "", "abc1": "", "abd2": ""})
	testenv.Write(t, w.Root, "bugs/broken.yaml", "[")
	for arg, want := range map[string]string{"ab": "ab", "ABC": "abc1", w.Path("bugs", "abd2.yaml"): "abd2"} {
		if got := mustRead(t, w, arg).ID; got != want {
			t.Errorf("%s: got %s, want %s", arg, got, want)
		}
	}
	for arg, want := range map[string]string{"a": "3 records", "": "0 records", "../bugs/ab": "0 records"} {
		_, err := Record(w, arg)
		wantError(t, err, want)
	}
}

func TestSetChangesOnlyItsKeys(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a": "# a note\nstatus: new\nlean: old\n"})
	saved, err := Set(t.Context(), w, "a", mustRead(t, w, "a").Decision.Digest, []Setting{
		{Key: "Priority", Text: " p1 "}, {Key: "state", Text: "Triaged"},
		{Key: "functions", Text: "f(a, b), g,"}, {Key: "lean", IsUnset: true},
	})
	testenv.Check(t, err)
	if got := saved[0]; got.Priority != "P1" || !slices.Equal(got.Functions, []string{"f(a, b)", "g"}) {
		t.Errorf("got %+v", got)
	}
	text := textOf(t, w, "a")
	if !strings.Contains(text, "# a note\nstatus: triaged\n") || strings.Contains(text, "lean") {
		t.Errorf("got\n%s", text)
	}
}

func TestARefusedSettingChangesNothing(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a": "cause: [one, two]\n"})
	before := textOf(t, w, "a")
	sound := Setting{Key: "title", Text: "another"}
	for want, setting := range map[string]Setting{
		"is no key":        {Key: "a b"},
		"cannot be set":    {Key: "id", Text: "b"},
		"not UTF-8":        {Key: "summary", Text: "\xff"},
		"would wipe out":   {Key: "cause", Text: "three"},
		"is no state":      {Key: "state", Text: "odd"},
		"needs a link":     {Key: "state", Text: "reported"},
		"none of P1 to P5": {Key: "priority", Text: "P0"},
		"it has no kind":   {Key: "kind", IsUnset: true},
	} {
		_, err := Set(t.Context(), w, "a", "", []Setting{sound, setting})
		wantError(t, err, want)
	}
	if _, err := Set(t.Context(), w, "a", "outdated", []Setting{sound}); !errors.Is(err, ErrChanged) {
		t.Errorf("with an outdated digest: got %v", err)
	}
	if after := textOf(t, w, "a"); after != before {
		t.Errorf("the record became\n%s", after)
	}
}

func TestEditsAtOnceAreAllKeptAndMayLeaveAnOldProblem(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a": "link: nowhere\n"})
	keys := []string{"one", "two", "three", "four"}
	var edits sync.WaitGroup
	for _, key := range keys {
		edits.Go(func() {
			if _, err := Set(t.Context(), w, "a", "", []Setting{{Key: key, Text: "set"}}); err != nil {
				t.Error(err)
			}
		})
	}
	edits.Wait()
	if text := textOf(t, w, "a"); strings.Count(text, ": set\n") != len(keys) {
		t.Errorf("got\n%s", text)
	}
}

func TestSplitUndoesMerge(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"a": "functions: [f]\n", "b": "state: fixed\nfunctions: [f, g]\n", "c": "functions: [g]\n",
	})
	_, err := Merge(t.Context(), w, "a", []string{"b", "c"})
	testenv.Check(t, err)
	if a, b := mustRead(t, w, "a"), mustRead(t, w, "b"); fmt.Sprint(a.Functions) != "[f g]" || b.DuplicateOf != "a" {
		t.Errorf("merged: got %+v and %+v", a, b)
	}
	_, err = Split(t.Context(), w, "a", "b", nil)
	testenv.Check(t, err)
	if b := mustRead(t, w, "b"); b.State != triage.Fixed || b.Decision.Field(triage.SplitKey).Text() != "a" {
		t.Errorf("split: got\n%s", textOf(t, w, "b"))
	}
}

func TestARefusedMergeChangesNothing(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"a": "", "b": "",
		"merged":   "state: duplicate\nduplicate_of: a\n",
		"upstream": "state: duplicate\nduplicate_of: gh-1\n",
		"reported": "state: reported\nlink: https://example.org/1\n",
	})
	elsewhere := newWorkspace(t, map[string]string{"z": ""}).Path("bugs", "z.yaml")
	before := textOf(t, w, "b")
	for _, test := range []struct{ into, other, want string }{
		{"a", "a", "duplicate of itself"},
		{"merged", "a", "is itself a duplicate"},
		{"a", "upstream", "duplicate of gh-1 already"},
		{"a", "reported", "keep the reported one"},
		{"a", elsewhere, "is not in the folder"},
	} {
		_, err := Merge(t.Context(), w, test.into, []string{"b", test.other})
		wantError(t, err, test.want)
	}
	if after := textOf(t, w, "b"); after != before {
		t.Errorf("b became\n%s", after)
	}
}

func TestSplitCopiesARecordUnderANewID(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"a": "state: reported\nlink: https://example.org/1\n", "b": "", "merged": "state: duplicate\nduplicate_of: a\n",
	})
	for part, want := range map[string]string{
		"B": "too like b", "mer": "too like merged", "b": "is a record already", "../x": "has more than letters",
	} {
		_, err := Split(t.Context(), w, "a", part, nil)
		wantError(t, err, want)
	}
	_, err := Split(t.Context(), w, "a", "copy", []Setting{{Key: "title", Text: "the other half"}})
	testenv.Check(t, err)
	got := mustRead(t, w, "copy")
	hasOwnMarker := strings.Contains(got.Decision.Reproducer, "REPRODUCED copy'")
	if got.State != triage.New || got.Link != "" || got.Title != "the other half" || !hasOwnMarker {
		t.Errorf("got\n%s", textOf(t, w, "copy"))
	}
}

func TestLinkTiesAFindingToOneRecord(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a": "", "b": "", "f2": ""})
	addFinding(t, w, "f1", difftest.Divergence)
	addFinding(t, w, "f2", difftest.Divergence)
	addFinding(t, w, "f3", difftest.ModelFault)
	for _, link := range [][2]string{{"f1", "a"}, {"f1", "b"}, {"f1", "b"}, {"f2", "a"}} {
		f, err := Link(t.Context(), w, link[0], link[1])
		testenv.Check(t, err)
		if f.State != decision.Confirmed || f.RecordID != link[1] {
			t.Errorf("%v: got %+v", link, f)
		}
	}
	a, b, f2 := mustRead(t, w, "a"), mustRead(t, w, "b"), mustRead(t, w, "f2")
	if len(a.Findings) > 0 || !slices.Equal(b.Findings, []string{"f1"}) || f2.DuplicateOf != "a" {
		t.Errorf("got %+v, %+v and %+v", a, b, f2)
	}
	for id, want := range map[string]string{"f3": "fault of the model", "f": "3 findings", "g": "no finding"} {
		_, err := Link(t.Context(), w, id, "a")
		wantError(t, err, want)
	}
}

func TestConfirmWithdrawsADismissalAndKeepsWhatAPersonAdded(t *testing.T) {
	for added, wantKept := range map[string]int{"": 0, "# my note\n": 1, "see: elsewhere\n": 1} {
		w := newWorkspace(t, map[string]string{"f1": ""})
		addFinding(t, w, "f1", difftest.Divergence)
		for _, reason := range []string{"first", "second"} {
			f, err := Dismiss(t.Context(), w, "f1", reason)
			testenv.Check(t, err)
			if f.State != decision.Dismissed || f.Note != reason {
				t.Errorf("dismissed: got %+v", f)
			}
		}
		testenv.Write(t, w.Root, "dismissals/f1.yaml", testenv.Read(t, w.Path("dismissals", "f1.yaml"))+added)

		f, err := Confirm(t.Context(), w, "f1", "it is a bug")
		testenv.Check(t, err)
		kept, err := filepath.Glob(w.Path("dismissals", "*"))
		testenv.Check(t, err)
		if f.State != decision.Confirmed || len(kept) != wantKept {
			t.Errorf("with %q added: got the state %s and the files %v", added, f.State, kept)
		}
	}
}

func TestAReaderCountsFindingsByState(t *testing.T) {
	w := newWorkspace(t, map[string]string{"f1": ""})
	addFinding(t, w, "f1", difftest.Promise)
	addFinding(t, w, "f2", difftest.Divergence)
	reader, err := OpenReader(t.Context(), w)
	testenv.Check(t, err)
	defer func() { testenv.Check(t, reader.Close()) }()
	for want, query := range map[string]FindingQuery{
		"[f2 f1] 1 1": {},
		"[f1] 1 1":    {State: decision.Confirmed},
		"[f2] 1 0":    {Words: []string{"DIVERG"}},
	} {
		ids, counts, err := reader.FindingIDs(t.Context(), query)
		testenv.Check(t, err)
		if got := fmt.Sprint(ids, counts[decision.Open], counts[decision.Confirmed]); got != want {
			t.Errorf("%+v: got %s, want %s", query, got, want)
		}
	}
	if f, err := reader.Finding(t.Context(), "f"); f != nil || err != nil {
		t.Errorf("the start of an id gave %v, %v", f, err)
	}
}

func TestCheckNamesAFileThatCannotBeRead(t *testing.T) {
	w := newWorkspace(t, map[string]string{"a": "", "b": "state: odd\n"})
	testenv.Write(t, w.Root, "bugs/c.yaml", "title: no id\n")
	result, err := Check(w, nil)
	testenv.Check(t, err)
	var got []string
	for _, p := range result.Problems {
		if !p.IsWarning {
			got = append(got, filepath.Base(p.Place()))
		}
	}
	if result.Checked != 3 || !slices.Equal(got, []string{"b.yaml:6", "c.yaml:1"}) {
		t.Errorf("got %+v", result)
	}
	_, err = Check(w, []string{t.TempDir()})
	wantError(t, err, "has no .yaml file")
}

const (
	there   = reproduce.Reproduced
	gone    = reproduce.Gone
	unknown = reproduce.Unknown
)

func python(version string) workspace.Interpreter {
	return workspace.Interpreter{Version: version, Build: "build of " + version}
}

func checkOn(version string, status reproduce.Status, record *findings.Decision, earlier ...triage.Check) triage.Check {
	return newCheck(record, python(version), reproduce.Verdict{Status: status}, earlier)
}

func TestListChoosesAndSorts(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"a": "module: io\nstate: fixed\n", "b": "module: re\ncause: {why: [an Overflow]}\n", "c": "module: io\n",
	})
	a, b := mustRead(t, w, "a").Decision, mustRead(t, w, "b").Decision
	store, err := w.OpenStore(t.Context())
	testenv.Check(t, err)
	err = store.SaveEvidence(t.Context(),
		evidenceOf("a", checkOn("3.15.0", gone, a)), evidenceOf("a", checkOn("3.9.0", there, a)),
		evidenceOf("b", checkOn("3.15.0", there, b)),
		evidenceOf("c", checkOn("3.15.0", there, &findings.Decision{Reproducer: "an earlier one"})))
	testenv.Check(t, errors.Join(err, store.Close()))
	snapshot, err := Read(t.Context(), w)
	testenv.Check(t, err)

	for _, test := range []struct {
		query RecordQuery
		want  string
	}{
		{RecordQuery{}, "abc"},
		{RecordQuery{Sort: "-Module"}, "bca"},
		{RecordQuery{Modules: []string{" IO"}, States: []string{"new", "triaged"}}, "c"},
		{RecordQuery{Words: []string{"overflow", "fault"}}, "b"},
		{RecordQuery{Statuses: []string{"fixed"}}, "a"},
		{RecordQuery{Statuses: []string{"gone", "reproduced"}}, "ab"},
		{RecordQuery{Statuses: []string{"unverified"}}, "c"},
	} {
		listed, err := snapshot.List(test.query)
		testenv.Check(t, err)
		got := ""
		for _, r := range listed {
			got += r.ID
		}
		if got != test.want {
			t.Errorf("%+v: got %s, want %s", test.query, got, test.want)
		}
	}
	_, err = snapshot.List(RecordQuery{Sort: "size"})
	wantError(t, err, `"size" is no order`)
}

func TestACheckRemembersTheLastOtherStatusThatCouldTell(t *testing.T) {
	for _, test := range []struct {
		statuses []reproduce.Status
		was      reproduce.Status
	}{
		{[]reproduce.Status{there, there}, ""},
		{[]reproduce.Status{there, gone, gone}, there},
		{[]reproduce.Status{there, unknown, gone}, there},
		{[]reproduce.Status{there, unknown, there}, ""},
		{[]reproduce.Status{there, gone, there}, gone},
	} {
		record := &findings.Decision{}
		last := checkOn("3.11.0", gone, record) // Another interpreter's status counts for nothing.
		for _, status := range test.statuses {
			last = checkOn("3.15.0", status, record, last)
		}
		if last.Was != test.was {
			t.Errorf("%v: got %q, want %q", test.statuses, last.Was, test.was)
		}
	}
}

func TestLastStatusIsOfNoNewerInterpreter(t *testing.T) {
	record := &findings.Decision{}
	checks := Checks{"a": {
		checkOn("3.12.0", there, record),
		checkOn("3.14.0", unknown, record, checkOn("3.14.0", gone, record)),
		checkOn("3.15.0", unknown, record),
	}}
	for version, want := range map[string]reproduce.Status{"3.11.0": "", "3.13.0": there, "3.15.0": gone} {
		if got := checks.LastStatus("a", python(version)); got != want {
			t.Errorf("%s: got %q, want %q", version, got, want)
		}
	}
}

func TestAVerificationHasTheGravestOfTodaysChecks(t *testing.T) {
	record := &findings.Decision{}
	stored := []triage.Check{checkOn("3.12.0", unknown, record), checkOn("3.15.0", unknown, record)}
	today := []triage.Check{checkOn("3.11.0", gone, record), checkOn("3.15.0", there, record)}
	v := newVerification(RecordView{}, stored, today)
	if v.Status != gone || len(v.Versions) != 3 || v.Change.String() != "regressed in 3.15.0" {
		t.Errorf("got %+v", v)
	}
}
