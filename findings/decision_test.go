package findings

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

// recordWithOrigin is the least that a record of leandiff's holds.
const recordWithOrigin = `id: a1
leandiff:
  version: 1
  name: abs
  input: '{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"-1"}]}}]}'
`

var recordWithNoArgument = strings.Replace(recordWithOrigin, `{"kind":"int","text":"-1"}`, "", 1)

// mistakes has files that are refused, with the line and a part of the reason.
var mistakes = map[string]struct {
	text   string
	line   int
	reason string
}{
	"no id":             {"title: x\n", 0, "it has no id"},
	"a list for a text": {"id: a1\ntitle: [x]\n", 2, "text is expected here"},
	"a path for an id":  {strings.Replace(recordWithOrigin, "a1", "../a1", 1), 2, "more than letters"},
	"a later version":   {strings.Replace(recordWithOrigin, "version: 1", "version: 2", 1), 2, "version is 2"},
	"a malformed input": {strings.Replace(recordWithOrigin, "-1", "one", 1), 2, "leandiff.input"},
	"a malformed link":  {recordWithOrigin + "leandiff_links:\n  - id: b2\n", 6, "leandiff_links.version is 0"},
	"an empty sequence": {recordWithNoArgument + "  sequence: true\n", 2, "has no argument"},
	"nothing typed":     {recordWithNoArgument + "  terminal: true\n", 2, "has no argument"},
	"no case":           {recordWithNoArgument + "  script: true\n", 2, "has no argument"},
}

func TestAMistakeInADecisionHasItsPlace(t *testing.T) {
	for name, c := range mistakes {
		t.Run(name, func(t *testing.T) {
			_, err := parseDecision("a1.yaml", []byte(c.text))
			mistake, ok := errors.AsType[*FileError](err)
			if !ok || mistake.Line != c.line || !strings.Contains(mistake.Reason, c.reason) {
				t.Errorf("got %v, want %q on line %d", err, c.reason, c.line)
			}
		})
	}
}

// FuzzReadDecision reads any file as a record. Either the error is a FileError, or every field can be read, and every
// origin has an id that is safe in a file's name and an input that can be shown and stored again.
func FuzzReadDecision(f *testing.F) {
	f.Add([]byte(recordWithOrigin))
	f.Add([]byte(recordWithNoArgument))
	f.Add([]byte(recordWithOrigin + "  sequence: true\n  model: m\n"))
	f.Add([]byte("ID: a1\nfiles: &x [a, {b: c}]\nfunctions: *x\nreproducer: |\n  print()\n\nstate:\n"))
	f.Add([]byte("id: a1\nloop: &x [*x]\n"))
	f.Add([]byte(testenv.Read(f, "../cmd/leandiff/testdata/release/workspace/bugs/444be110.yaml")))
	f.Add([]byte(testenv.Read(f, "../cmd/leandiff/testdata/release/workspace/counterexamples/6b2ed1d0.yaml")))
	for _, mistake := range mistakes {
		f.Add([]byte(mistake.text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		d, err := parseDecision("a1.yaml", text)
		if err != nil {
			if mistake, ok := errors.AsType[*FileError](err); !ok || mistake.Reason == "" {
				t.Fatalf("the error %#v does not say what is wrong in the file", err)
			}
			return
		}
		if d.ID == "" {
			t.Error("it has no id")
		}
		for _, field := range d.Fields {
			// These must not panic, or follow aliases for ever.
			field.Items()
			field.Texts()
			field.Text()
		}
		for _, link := range d.Origins() {
			checkOrigin(t, link)
		}
	})
}

func checkOrigin(t *testing.T, link Link) {
	if filepath.Base(link.ID) != link.ID || !filepath.IsLocal(link.ID) {
		t.Errorf("the id %q is a path", link.ID)
	}
	f := Finding{Target: link.Target, Input: link.Input, Details: Details{Call: link.Call, Stage: link.Stage}}
	if f.Expression() == "" {
		t.Error("its call is empty")
	}
	var again value.Input
	testenv.Check(t, json.Unmarshal([]byte(originOf(&f).Stored), &again))
	if again.Wire() != link.Input.Wire() {
		t.Errorf("the input %v is stored as %v", link.Input.Literals(), again.Literals())
	}
}

func TestADecisionReplacesNoFile(t *testing.T) {
	dir := t.TempDir()
	f := findingOn(value.NewNone())
	path := testenv.Write(t, dir, f.ID+".yaml", "mine")
	if _, err := WriteRecord(dir, &f, "print()\n", ""); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a record: got %v", err)
	}
	if _, err := WriteDismissal(dir, &f, "why"); !errors.Is(err, fs.ErrExist) {
		t.Errorf("a dismissal: got %v", err)
	}
	if text := testenv.Read(t, path); text != "mine" {
		t.Errorf("the file is now %q", text)
	}
}

func TestALinkCanBeUndone(t *testing.T) {
	const text = "# Mine.\n" + recordWithOrigin
	path := testenv.Write(t, t.TempDir(), "a1.yaml", text)
	f := findingOn(value.NewInt(3))
	draft := OpenDraft(path)
	draft.Link(&f)
	draft.Link(&f)
	linked, err := draft.Result()
	testenv.Check(t, err)
	if len(linked.Links) != 1 || linked.Links[0].ID != f.ID || linked.Links[0].Input.Wire() != f.Input.Wire() {
		t.Errorf("the links are %v", linked.Links)
	}

	draft.Unlink(f.ID)
	testenv.Check(t, draft.Save(false))
	if got := testenv.Read(t, path); got != text {
		t.Errorf("the file is now %q", got)
	}
}

func TestOnlyChangedFilesAreReadAgain(t *testing.T) {
	dir := t.TempDir()
	// The cache does not trust the time of a file that has just been written.
	writeOld := func(name, text string) {
		hourAgo := time.Now().Add(-time.Hour)
		testenv.Check(t, os.Chtimes(testenv.Write(t, dir, name, text), hourAgo, hourAgo))
	}
	writeOld("a.yaml", "id: a\n")
	writeOld("b.yml", "id: b\n")
	writeOld(".hidden.yaml", "[")
	var cache Shelf
	first, err := cache.Read(dir)
	testenv.Check(t, err)

	testenv.Write(t, dir, "b.yml", "id: c\n")
	testenv.Write(t, dir, "malformed.yaml", "[")
	second, err := cache.Read(dir)
	if err == nil || !strings.Contains(err.Error(), "malformed.yaml") {
		t.Errorf("got the error %v", err)
	}
	if len(first) != 2 || len(second) != 2 || second[0] != first[0] || second[1].ID != "c" {
		t.Errorf("got %v, and then %v", first, second)
	}
}
