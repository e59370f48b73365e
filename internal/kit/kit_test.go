package kit

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/text/encoding/unicode"
)

// sample has ~~~ where a file would more often have backquotes.
const sample = `---
version: 2
title: A title
covers: [other-name]
command: audit --fail-alloc
defective:
  verdict: concerns
  procedure: hollow-property
---
## When it applies
Always.
## Steps
~~~text
## Steps
~~~
## Evidence
None.
## Defective
~~~lean
bad ≤
~~~
## Clean
~~~lean
good
~~~
`

func builtIns(t *testing.T) Kit {
	kit, err := Load(&workspace.Workspace{})
	testenv.Check(t, err)
	return kit
}

func read(name, text string) (Kit, error) {
	return readDir(fstest.MapFS{name: {Data: []byte(text)}}, "kit")
}

func TestAnExampleKeepsItsLines(t *testing.T) {
	kit, err := read("mine.md", sample)
	testenv.Check(t, err)
	if got, want := kit[0].examples[defective], strings.Repeat("\n", 19)+"bad ≤\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	want, err := read("mine.md", sample)
	testenv.Check(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	testenv.Check(t, err)
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(sample, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(sample, "\n", "\r"),
		"BOM":              "\ufeff" + sample,
		"UTF-16":           wide,
		"no final newline": strings.TrimSuffix(sample, "\n"),
		"blanks at a rule": strings.ReplaceAll(sample, "---\n", "--- \n"),
		"at the limit":     sample + strings.Repeat("\n", maxSize-len(sample)),
	} {
		if got, err := read("mine.md", text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: it reads differently, with the error %v", name, err)
		}
	}
}

func TestMalformedFiles(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{sample, "", "1: it has no front matter"},
		{sample, "---\n---\n", "2: the front matter has no keys"},
		{sample, sample + strings.Repeat("\n", maxSize), "1: it is over the limit of 1 MB"},
		{"---\n## When", "## When", "1: its front matter does not end"},
		{"A title", "A: title", "3: the front matter is not YAML"},
		{"A title", "Caf\xe9", "3: it is not UTF-8"},
		{"A title", "", "3: title has a value"},
		{"version: 2", "version: 1.5", "2: version has a value"},
		{"version: 2", "version: 0", "2: version has a value"},
		{"version: 2\n", "", "2: the front matter lacks version"},
		{"version: 2", "version: 2\nversion: 3", "3: the front matter has version twice"},
		{"covers:", "cover:", `4: the front matter has the unknown key "cover"`},
		{"covers:", "\u2028\u0085cover:", `4: the front matter has the unknown key "cover"`},
		{"[other-name]", "other-name", "4: covers has a value"},
		{"--fail-alloc", "--seed 2", "5: command has a value"},
		{"audit", "hunt", "5: command has a value"},
		{"concerns", "pass", "7: verdict has a value"},
		{"  procedure: hollow-property\n", "", "7: defective lacks procedure"},
		{"## Evidence", "## Proof", `10: it lacks the section "Evidence"`},
		{"## Evidence", "## Steps", `16: the section "Steps" comes twice`},
		{"None.", "", `16: the section "Evidence" is empty`},
		{"lean\ngood", "text\ngood", `22: the section "Clean" has no lean block`},
		{"good\n~~~", "good", "23: this block does not end"},
		{"good\n", "good\n~~~\n~~~lean\n", `26: the section "Clean" has a second lean block`},
	} {
		_, err := read("mine.md", strings.Replace(sample, c.old, c.new, 1))
		if err == nil || !strings.HasPrefix(err.Error(), "kit/mine.md:"+c.want) ||
			!strings.Contains(err.Error(), "\n  ") {
			t.Errorf("got %v, want %s and a remedy", err, c.want)
		}
	}
}

func TestAWorkspaceTakesOverNames(t *testing.T) {
	own := func(id string, covers ...string) *Procedure {
		return &Procedure{ID: id, Covers: covers, File: "kit/" + id + ".md"}
	}
	kit, err := merge(builtIns(t), Kit{own("too-few-inputs"), own("refused"), own("mine", "interrupted")})
	testenv.Check(t, err)
	for name, want := range map[string]string{
		"too-few-values": "kit/too-few-inputs.md",
		"refused":        "kit/refused.md",
		"interrupted":    "kit/mine.md",
		"answer-varies":  "",
	} {
		if p, err := kit.Find(name); err != nil || p.File != want || p.Replaces != (p.ID == "too-few-inputs") {
			t.Errorf("%s: got %+v, %v; want the file %q", name, p, err, want)
		}
	}
	for want, procedures := range map[string]Kit{
		"which is a procedure's id": {own("mine", "hollow-property")},
		"and so does kit/second.md": {own("first", "name"), own("second", "name")},
	} {
		if _, err := merge(builtIns(t), procedures); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTheDocsListEveryBuiltIn(t *testing.T) {
	page := testenv.Read(t, "../../docs/kit.md")
	for _, p := range builtIns(t) {
		isMissing := func(name string) bool { return !strings.Contains(page, "`"+name+"`") }
		if slices.ContainsFunc(append(p.Covers, p.ID), isMissing) {
			t.Errorf("docs/kit.md lacks %s, or a name that it covers", p.ID)
		}
	}
}
