package workspace_test

import (
	"path/filepath"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
)

// enter makes a directory with some files, and makes it the current one.
func enter(t *testing.T, files map[string]string) string {
	t.Setenv("LEANDIFF_CACHE", t.TempDir())
	dir, err := filepath.EvalSymlinks(t.TempDir())
	testenv.Check(t, err)
	for name, text := range files {
		testenv.Write(t, dir, name, text)
	}
	t.Chdir(dir)
	return dir
}

func TestOpenFindsTheRoot(t *testing.T) {
	top := enter(t, map[string]string{
		"a/leandiff.toml": "", "a/deep/A.lean": "", "a/inner/leandiff.toml": "",
		"b/leandiff.toml": "", "loose/C.lean": "",
	})
	for name, c := range map[string]struct {
		cwd  string
		args []string
		// root is empty where there is no workspace.
		root string
	}{
		"here":                    {"a", nil, "a"},
		"above":                   {"a/deep", nil, "a"},
		"the nearest":             {"a/inner", nil, "a/inner"},
		"here, and not a file's":  {"b", []string{"../a/deep/A.lean"}, "b"},
		"that of the files":       {".", []string{"a/deep/A.lean", "a/B.lean"}, "a"},
		"none":                    {"loose", nil, ""},
		"files of two workspaces": {".", []string{"a/B.lean", "b/B.lean"}, ""},
		"a file of none":          {".", []string{"a/B.lean", "loose/C.lean"}, ""},
		"a name beside a file":    {".", []string{"a/B.lean", "a/len"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(filepath.Join(top, c.cwd))
			w, err := workspace.Open("", c.args...)
			testenv.Check(t, err)
			want := filepath.Join(top, c.root)
			if c.root == "" {
				want = filepath.Join(top, c.cwd)
			}
			if w.Root != want || w.Configured != (c.root != "") {
				t.Errorf("got %s, configured: %v; want %s", w.Root, w.Configured, want)
			}
		})
	}
}

func TestWriteFilesNeverReplacesARecord(t *testing.T) {
	const record, counterexample = "bugs/a.yaml", "counterexamples/b.yaml"
	w := &workspace.Workspace{Root: enter(t, map[string]string{record: "old", counterexample: "old"})}
	files := map[string][]byte{record: []byte("new"), counterexample: []byte("new")}
	for _, c := range []struct {
		replacing workspace.Replacing
		want      string
	}{{workspace.ReplaceNothing, "old old"}, {workspace.ReplaceCounterexamples, "old new"}} {
		testenv.Check(t, w.WriteFiles(files, c.replacing))
		if got := testenv.Read(t, record) + " " + testenv.Read(t, counterexample); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	for _, name := range []string{"bugs/../a.yaml", "reviews/a.yaml", "bugs/.a.yaml", "bugs/a.lean"} {
		if w.WriteFiles(map[string][]byte{name: nil}, workspace.ReplaceNothing) == nil || workspace.Exists(name) {
			t.Errorf("%s was not refused", name)
		}
	}
}
