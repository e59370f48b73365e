package findings

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

func open(t *testing.T, path string) *Store {
	store, err := Open(t.Context(), path)
	testenv.Check(t, err)
	t.Cleanup(func() { testenv.Check(t, store.Close()) })
	return store
}

func findingOn(v value.Value) Finding {
	f := Finding{
		Target:   Target{Name: "it's", Model: `"model"`},
		Kind:     "promise",
		Cause:    "a: b\n#c",
		Input:    value.Call(v),
		Original: value.Call(v, v),
		Count:    3,
		Open:     true,
	}
	f.Expected = value.Result{Status: value.Returned, Value: v}
	f.Observed = value.Result{Status: value.Crashed, Detail: "SIGSEGV"}
	f.ID = f.NewID()
	return f
}

func TestAnyValueSurvivesTheStoreAndARecord(t *testing.T) {
	dir := t.TempDir()
	store := open(t, filepath.Join(dir, "odd ?#% name", "leandiff.db"))
	run, err := store.BeginRun(t.Context(), Run{Seed: 1<<64 - 1})
	testenv.Check(t, err)
	same := cmp.Comparer(func(a, b value.Value) bool { return a == b })
	rapid.Check(t, func(r *rapid.T) {
		f := findingOn(testenv.Values().Draw(r, "v"))
		_, err := store.Save(t.Context(), run, Result{Target: f.Target, Findings: []Finding{f}})
		testenv.Check(t, err)
		stored, err := store.Findings(t.Context(), Filter{IDPrefix: f.ID})
		if diff := cmp.Diff([]Finding{f}, stored, same); diff != "" || err != nil {
			r.Fatal(diff, err)
		}
		path, err := WriteRecord(t.TempDir(), &f, "print()\n", "why")
		testenv.Check(t, err)
		record, err := ReadDecision(path)
		if err != nil {
			r.Fatal(err)
		}
		if record.ID != f.ID || record.Origin.Target != f.Target || record.Origin.Input.Wire() != f.Input.Wire() {
			r.Fatal(record)
		}
	})
}

func TestAFullDatabaseKeepsWhatItHad(t *testing.T) {
	store := open(t, filepath.Join(t.TempDir(), "leandiff.db"))
	run, err := store.BeginRun(t.Context(), Run{})
	testenv.Check(t, err)
	small := findingOn(value.NewNone())
	large := findingOn(value.NewText(value.Bytes, strings.Repeat("a", 100_000)))
	_, err = store.Save(t.Context(), run, Result{Target: small.Target, Findings: []Finding{small}})
	testenv.Check(t, err)
	// SQLite takes the limit to mean the present size, and then answers as it does on a full disk.
	_, err = store.db.ExecContext(t.Context(), "PRAGMA max_page_count = 1")
	testenv.Check(t, err)
	tooLarge := Result{Target: small.Target, Findings: []Finding{large}, Fixed: []string{small.ID}}
	_, err = store.Save(t.Context(), run, tooLarge)
	if err == nil || !strings.Contains(err.Error(), "disk is full\n  check that the disk has room") {
		t.Errorf("got %v", err)
	}
	if kept, err := store.Findings(t.Context(), Filter{}); err != nil || len(kept) != 1 || !kept[0].Open {
		t.Errorf("got %v, %v", kept, err)
	}
}

func TestADatabaseThatCannotBeReadIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	newer := filepath.Join(dir, "newer.db")
	_, err := open(t, newer).db.ExecContext(t.Context(),
		"INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)")
	testenv.Check(t, err)
	text := testenv.Write(t, dir, "text.db", strings.Repeat("text", 500))
	for path, want := range map[string]string{newer: "upgrade leandiff", text: "move it aside"} {
		before := testenv.Read(t, path)
		_, err := Open(t.Context(), path)
		if err == nil || !strings.Contains(err.Error(), want) || testenv.Read(t, path) != before {
			t.Errorf("got %v, want %s and no change", err, want)
		}
	}
}
