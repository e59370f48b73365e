package bridge

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
)

// namesUnder returns some paths from a directory, with spaces between them.
func namesUnder(dir string, paths []string) string {
	return strings.ReplaceAll(strings.Join(paths, " "), dir+string(filepath.Separator), "")
}

func TestFindPassesOverNoFileThatMayHaveAModel(t *testing.T) {
	const attribute = `@[model "list.pop"] def pop := 1`
	_, root := newTree(t, map[string]string{
		"lakefile.toml":        "",
		"a/Plain.lean":         attribute,
		"b/Raw.lean":           "attribute [simp,model\n  r#\"abs\"#] magnitude",
		"c/Commented.lean":     "@[model /- a -/ -- b\n \"len\"] def size := 1",
		"d/Wide.lean":          strings.Join(strings.Split(attribute, ""), "\x00"),
		"Laws.lean":            `theorem remodel "a" -- of the model -- "b"`,
		"notes.txt":            attribute,
		".Hidden.lean":         attribute,
		".lake/Built.lean":     attribute,
		"vendor/lakefile.lean": "",
		"vendor/Other.lean":    attribute + " theorem",
	})
	for name, want := range map[string]string{
		"":         "a/Plain.lean b/Raw.lean c/Commented.lean d/Wide.lean",
		"list.pop": "a/Plain.lean d/Wide.lean",
		"sorted":   "",
	} {
		if paths, err := Find(root, name); err != nil || namesUnder(root, paths) != want {
			t.Errorf("for %q it found %q, %v", name, paths, err)
		}
	}
	if paths, err := FindProofs(root); err != nil || namesUnder(root, paths) != "Laws.lean" {
		t.Errorf("the proofs are %q, %v", paths, err)
	}
	if _, err := Find(filepath.Join(root, "missing"), ""); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing directory gave %v", err)
	}
}

func FuzzModelAttribute(f *testing.F) {
	f.Add(`model "abs"`, "")
	f.Add(`modelmodel"é`, `model/- "-/r#"`)
	f.Add("-- a model\n", "\xffmodel --\n\"")
	// This says in one pattern what mayAttachModel finds faster.
	anywhere := `\b` + strings.TrimPrefix(modelAttribute.String(), `^\W?`)
	plainly := regexp.MustCompile(anywhere + "|m\x00o\x00d\x00e\x00l\x00")
	f.Fuzz(func(t *testing.T, before, after string) {
		text := []byte(before + after)
		if got := mayAttachModel(text); got != plainly.Match(text) {
			t.Errorf("for %q it gives %v", text, got)
		}
		if !mayAttachModel([]byte(before + `@[model "abs"]` + after)) {
			t.Errorf("it misses an attribute between %q and %q", before, after)
		}
	})
}

// codecTree has a property that calls encode and decode, a theorem about decode alone, and an unrelated model.
var codecTree = map[string]string{
	"Codec.lean":  "def encode def decode def other",
	"Laws.lean":   "import Codec\n@[property] theorem there_and_back",
	"Decode.lean": "import Codec\ntheorem about_decode",
	"Apart.lean":  "@[property] theorem about_encode",
}

// codecOutlines returns the outlines of codecTree, in which the digest of one thing is as after an edit.
func codecOutlines(edited string) map[string]*Outline {
	digest := func(name string) string {
		if name == edited {
			return name + ", edited"
		}
		return name
	}
	var models []Sketch
	for _, name := range []string{"encode", "decode", "other"} {
		homes := []Declaration{{File: "Codec.lean", Name: name}}
		models = append(models, Sketch{ID: name, Name: name, Homes: homes, Digest: digest(name)})
	}
	both := []moduleItem{{Module: "Codec", Name: "encode"}, {Module: "Codec", Name: "decode"}}
	other := []moduleItem{{Module: "Codec", Name: "other"}}
	return map[string]*Outline{
		"Codec.lean":  {Models: models},
		"Decode.lean": {Claims: []claim{{Digest: digest("about_decode"), About: both[1:], Calls: both[1:]}}},
		"Laws.lean": {Claims: []claim{
			{Digest: digest("there_and_back"), IsMarked: true, About: both, Calls: both},
			{Digest: digest("about_other"), IsMarked: true, About: other, Calls: other},
			{Digest: digest("about_no_model"), IsMarked: true},
		}},
	}
}

// basisOfEncode indexes codecTree with some files added or replaced. Its paths are from the root.
func basisOfEncode(t *testing.T, changes map[string]string, outlines map[string]*Outline) Basis {
	t.Helper()
	texts := maps.Clone(codecTree)
	maps.Copy(texts, changes)
	b, root := newTree(t, texts)
	proofs, err := FindProofs(root)
	testenv.Check(t, err)
	path := filepath.Join(root, "Codec.lean")
	outlineAt := func(path string) *Outline { return outlines[filepath.Base(path)] }
	basis := b.Index(t.Context(), proofs, path).Basis(path, outlines["Codec.lean"].Models[0], outlineAt)
	basis.Paths = strings.Fields(namesUnder(root, basis.Paths))
	return basis
}

func TestABasisChangesWithAllThatAnAuditDependsOnAndNothingElse(t *testing.T) {
	before := basisOfEncode(t, nil, codecOutlines(""))
	paths := []string{"Codec.lean", "Laws.lean", "Decode.lean"}
	if before.Err != nil || !before.HasProperties || !slices.Equal(before.Paths, paths) {
		t.Errorf("got %+v", before)
	}
	// Evidence is stored under the key. This is a release's own value.
	if before.Key != "60b0ae8d95ec9262d515b029a23639f0" {
		t.Errorf("the key is %s", before.Key)
	}
	for edited, matters := range map[string]bool{
		"encode": true, "decode": true, "there_and_back": true, "about_decode": true, "about_no_model": true,
		"other": false, "about_other": false,
	} {
		if isChanged := basisOfEncode(t, nil, codecOutlines(edited)).Key != before.Key; isChanged != matters {
			t.Errorf("an edit to %s changes the key: %v", edited, isChanged)
		}
	}
	for added, matters := range map[string]bool{"-- a comment": false, "attribute [csimp] a": true} {
		changes := map[string]string{"Laws.lean": codecTree["Laws.lean"] + added}
		if isChanged := basisOfEncode(t, changes, codecOutlines("")).Key != before.Key; isChanged != matters {
			t.Errorf("%q changes the key: %v", added, isChanged)
		}
	}
	unbuilt := codecOutlines("")
	delete(unbuilt, "Decode.lean")
	if basisOfEncode(t, nil, unbuilt).Key == before.Key {
		t.Error("a file that has not been built leaves the key as it is")
	}
}

func TestAnUnreadableFileConcernsOnlyTheModelsThatItMentions(t *testing.T) {
	broken := func(file, text string) error {
		return basisOfEncode(t, map[string]string{file: "import Missing\n" + text}, codecOutlines("")).Err
	}
	testenv.Check(t, broken("Broken.lean", "theorem unrelated"))
	wantError(t, broken("Broken.lean", "theorem about_decode"), "Broken.lean:1: unknown module Missing")
	wantError(t, broken("Codec.lean", ""), "Codec.lean:1: unknown module Missing")
}

func TestASourceNeedsItsImportsAndItsLakefile(t *testing.T) {
	b, root := newTree(t, map[string]string{"lakefile.toml": "", "A.lean": "import B", "B.lean": ""})
	index := b.Index(t.Context(), nil, filepath.Join(root, "A.lean"))
	key, needs, err := index.Source(filepath.Join(root, "A.lean"))
	slices.Sort(needs)
	if err != nil || key == "" || namesUnder(root, slices.Compact(needs)) != "A.lean B.lean lakefile.toml" {
		t.Errorf("got %q, %q, %v", key, needs, err)
	}
	if _, _, err := index.Source(filepath.Join(root, "C.lean")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a file that is not indexed gave %v", err)
	}
}
