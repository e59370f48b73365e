package triage_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/value"
)

// record returns the record that has an id and these lines, in a file that is named after it.
func record(t *testing.T, id string, lines ...string) *findings.Decision {
	t.Helper()
	text := "id: " + id + "\n" + strings.Join(lines, "\n") + "\n"
	d, err := findings.ReadDecision(testenv.Write(t, t.TempDir(), id+".yaml", text))
	testenv.Check(t, err)
	return d
}

func check(version string, status, was reproduce.Status) triage.Check {
	return triage.Check{Version: version, Verdict: reproduce.Verdict{Status: status}, Was: was}
}

const (
	there   = reproduce.Reproduced
	gone    = reproduce.Gone
	unknown = reproduce.Unknown
)

func TestStateOf(t *testing.T) {
	for text, want := range map[string]string{
		"":                              triage.New,
		"state: Fixed":                  triage.Fixed,
		"status: Reported":              triage.Reported,
		"status: puzzling":              triage.New,
		"status: fixed\nstate: triaged": triage.Triaged,
	} {
		if got := triage.StateOf(record(t, "a", text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSurvivorFollowsDuplicatesAndStopsInACircle(t *testing.T) {
	duplicate := func(id, of string) *findings.Decision {
		return record(t, id, "state: duplicate", "duplicate_of: "+of)
	}
	folder := triage.FolderOf([]*findings.Decision{
		duplicate("a", "b"), duplicate("b", "c"), record(t, "c", "duplicate_of: a"),
		duplicate("x", "y"), duplicate("y", "x"), duplicate("w", "x"), duplicate("i", "gh-1"),
	})
	wants := map[string]string{"a": "c true", "c": "c true", "i": "i true", "x": "x false", "w": "w false"}
	for id, want := range wants {
		survivor, ok := folder.Survivor(folder[id])
		if got := fmt.Sprint(survivor.ID, " ", ok); got != want {
			t.Errorf("%s: got %s, want %s", id, got, want)
		}
	}
}

func TestCheckGivesEachProblemItsLine(t *testing.T) {
	const whole = "title: t\npriority: P3\nkind: crash\nreproducer: print('REPRODUCED a1')\n"
	tests := []struct{ text, want string }{
		{whole, ""},
		{strings.Replace(whole, "kind: crash\n", "", 1), "error 1: it has no kind"},
		{strings.Replace(whole, "title: t", `title: "t\nu"`, 1), "error 2: the title has more than one line"},
		{strings.Replace(whole, "P3", "P9", 1), "error 3: the priority P9 is none"},
		{strings.Replace(whole, "a1", "b2", 1), "warning 5: the reproducer does not mention a1"},
		{whole + "state: odd", "error 6: the state odd is none"},
		{whole + "state: new\nstatus: fixed", "warning 7: the status fixed does not count"},
		{whole + "state: reported", "error 6: the state reported needs a link"},
		{whole + "state: reported\nlink: https://example.org/1", ""},
		{whole + "link: ftp://example.org", "error 6: the link is no http"},
		{whole + "state: duplicate", "error 6: the state duplicate needs duplicate_of"},
		{whole + "state: duplicate\nduplicate_of: b2", "error 7: no record has the id b2"},
		{whole + "state: duplicate\nduplicate_of: python/cpython#1", ""},
		{whole + "state: duplicate\nduplicate_of: a1", "error 7: its duplicates go round"},
		{whole + "files: one.c", "warning 6: files is not a list"},
	}
	for _, test := range tests {
		d := record(t, "a1", test.text)
		var got []string
		for _, p := range triage.FolderOf([]*findings.Decision{d}).Check(d) {
			severity := "error"
			if p.IsWarning {
				severity = "warning"
			}
			got = append(got, fmt.Sprintf("%s %d: %s", severity, p.Line, p.Reason))
		}
		want := []string{"warning 1: it lacks the usual keys module, "}
		if test.want != "" {
			want = append(want, test.want)
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%q:\ngot  %q\nwant %q", test.text, got, want)
		}
	}
}

func TestCheckNoticesAnIDThatIsNotTheFilesOwn(t *testing.T) {
	first, second := record(t, "a"), record(t, "a")
	second.Path = "b.yaml"
	got := fmt.Sprint(triage.FolderOf([]*findings.Decision{first, second}).Check(second))
	for _, want := range []string{"the id is a, and the file's name says b", "a.yaml has this id too"} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestVersionsAreOrderedAsReleased(t *testing.T) {
	versions := []string{"3.9.9", "3.13.2", "3.13.10", "3.15.0a7", "3.15.0b1", "3.15.0rc1", "3.15.0rc2", "3.15.0"}
	for i, a := range versions {
		for j, b := range versions {
			if got := triage.CompareVersions(a, b); got != cmp.Compare(i, j) {
				t.Errorf("CompareVersions(%s, %s) = %d", a, b, got)
			}
		}
	}
}

func TestChangeOf(t *testing.T) {
	tests := []struct {
		checks []triage.Check
		want   string
	}{
		{nil, ""},
		{[]triage.Check{check("3.13", there, ""), check("3.15", there, "")}, ""},
		{[]triage.Check{check("3.13", there, ""), check("3.15", unknown, "")}, ""},
		{[]triage.Check{check("3.13", there, ""), check("3.14", unknown, ""), check("3.15", gone, "")},
			"fixed in 3.15"},
		{[]triage.Check{check("3.13", there, ""), check("3.14", gone, ""), check("3.15", there, "")},
			"regressed in 3.15"},
		{[]triage.Check{check("3.15", there, gone)}, "regressed in 3.15"},
		{[]triage.Check{check("3.13", gone, there), check("3.15", there, "")}, "fixed in 3.13"},
	}
	for _, test := range tests {
		if got := triage.ChangeOf(test.checks).String(); got != test.want {
			t.Errorf("%v: got %q, want %q", test.checks, got, test.want)
		}
	}
}

func TestSuggest(t *testing.T) {
	regressed := []triage.Check{check("3.15", there, gone)}
	tests := []struct {
		text   string
		checks []triage.Check
		want   string
	}{
		{"kind: use-after-free", nil, "P1"},
		{"kind: use-after-free", regressed, "P1"},
		{"kind: Crash", nil, "P2"},
		{"kind: crash", regressed, "P1"},
		{"kind: crash\ntitle: __index__ closes it", nil, "P2"},
		{"kind: hang\ntitle: __index__ closes it", nil, "P4"},
		{"kind: hang\nmaybe_intended: 'Model-labelled: probably, since'", nil, "P4"},
		{"kind: hang\nmaybe_intended: Probably not", nil, "P3"},
		{"kind: unheard of", nil, "P4"},
		{"kind: wrong message\nmaybe_intended: yes", nil, "P5"},
		{"kind: crash\nstate: intended", nil, "P5"},
		{"kind: crash", []triage.Check{check("3.14", gone, ""), check("3.15", unknown, "")}, "P5"},
	}
	for _, test := range tests {
		if got := triage.Suggest(record(t, "a", test.text), test.checks); got.Priority != test.want {
			t.Errorf("%q with %v: got %v, want %s", test.text, test.checks, got, test.want)
		}
	}
}

func TestSuggestFindsAHostileObjectByItsClassAndNotItsText(t *testing.T) {
	text := func(s string) value.Value { return value.NewText(value.Str, s) }
	fields := value.NewContainer(value.Tuple, text("__index__"), value.NewContainer(value.List), value.NewInt(1))
	hostile := value.NewObject(value.Hostile, fields)
	statement := value.NewCode(value.Statement, "obj.seek("+value.Hole+")", hostile)
	tests := []struct {
		name   string
		origin findings.Origin
		want   string
	}{
		{"an argument", findings.Origin{Input: value.Call(text(""), hostile)}, "P4"},
		{"in a dict", findings.Origin{Input: value.Call(value.NewContainer(value.Dict, text("k"), hostile))}, "P4"},
		{"in a call sequence", findings.Origin{Input: value.Call(value.NewContainer(value.List, statement))}, "P4"},
		{"a str that spells one", findings.Origin{Input: value.Call(text("hostile(1)"))}, "P3"},
		{"a failing allocation", findings.Origin{Stage: findings.Stage{FailAllocations: true}}, "P4"},
		{"on the twin", findings.Origin{Input: value.Call(hostile), Stage: findings.Stage{OnTwin: true}}, "P5"},
	}
	for _, test := range tests {
		d := &findings.Decision{Kind: "hang", Origin: &test.origin}
		if got := triage.Suggest(d, nil); got.Priority != test.want {
			t.Errorf("%s: got %v, want %s", test.name, got, test.want)
		}
	}
}

func TestAlikePutsARecordOfTheSameFunctionFirst(t *testing.T) {
	const title = "title: truncate crashes on a closed stream"
	records := []*findings.Decision{
		record(t, "own", title, "functions: [_io.BytesIO.truncate]"),
		record(t, "same-title", title),
		record(t, "same-function", "title: crash in truncate when closed early", "functions: [io.BytesIO.truncate()]"),
		record(t, "other-fault", "title: wrong message", "functions: [io.BytesIO.truncate]"),
		record(t, "merged", title, "state: duplicate"),
		record(t, "split", title, "split_from: own"),
	}
	index := triage.NewIndex(records)
	var got []string
	for _, likeness := range index.Alike(records[0]) {
		got = append(got, likeness.ID+": "+likeness.Reason)
	}
	want := []string{
		"same-function: both are in io.BytesIO.truncate, with titles alike", "same-title: their titles are much alike",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := index.Alike(records[4]); len(got) > 0 {
		t.Errorf("a duplicate is like %v", got)
	}
}

func TestAlikeIsBounded(t *testing.T) {
	for count, want := range map[int]int{10: 5, 41: 0} {
		var records []*findings.Decision
		for i := range count {
			records = append(records, &findings.Decision{ID: fmt.Sprint(i), Title: "the same title"})
		}
		if got := triage.NewIndex(records).Alike(records[0]); len(got) != want {
			t.Errorf("among %d records with one title: got %d, want %d", count, len(got), want)
		}
	}
}
