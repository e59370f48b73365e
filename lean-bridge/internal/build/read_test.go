package build

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/leandiff/leandiff/internal/testenv"
)

// files maps the paths in a tree to their texts.
type files map[string]string

// newTree writes some files, and returns a Builder for them. It has no Lean, which reading does not need.
func newTree(t *testing.T, texts files) *Builder {
	t.Helper()
	root := t.TempDir()
	for name, text := range texts {
		testenv.Write(t, root, name, text)
	}
	b, err := New(Config{
		Toolchain: Toolchain{Version: "4.33.0", prefix: "/lean"},
		Sources:   fstest.MapFS{"lean/LeanDiff.lean": {Data: []byte("-- the library")}},
		CacheDir:  filepath.Join(root, ".cache"),
		Root:      root,
	})
	testenv.Check(t, err)
	return b
}

func mustRead(t *testing.T, b *Builder, file string) *Module {
	t.Helper()
	m, err := b.Read(t.Context(), filepath.Join(b.root, file))
	testenv.Check(t, err)
	return m
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v; want an error with %q", err, want)
	}
}

func TestImportsAreThoseOfTheHeader(t *testing.T) {
	tests := map[string]struct{ source, want string }{
		"none":              {source: "def a := 1"},
		"two":               {source: "import A.B\r\nimport C", want: "A/B:1 C:2"},
		"on one line":       {source: "import A import B", want: "A:1 B:1"},
		"the module system": {source: "module\npublic meta import A\nimport all B", want: "A:2 B:3"},
		"quoted":            {source: "import «my file».«a.b»", want: "my file/a.b:1"},
		"a line comment":    {source: "-- import A\nimport B -- import C", want: "B:2"},
		"nested comments":   {source: "/- /- -/ import A\n-/ import /- -/ B", want: "B:2"},
		"an open comment":   {source: "import A /- import B", want: "A:1"},
		"after a command":   {source: "import A\nopen B\nimport C", want: "A:1"},
		"a longer word":     {source: "imports A"},
		"no name":           {source: "import"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, found := range importsOf(test.source) {
				got = append(got, fmt.Sprintf("%s:%d", string(found.name), found.line))
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("got %q; want %q", got, test.want)
			}
		})
	}
}

func FuzzImports(f *testing.F) {
	f.Add("module\npublic import A.«b c» -- d\n/- /- e -/ -/ import all F\ndef g := 1")
	f.Add("import «a/«b».«all» import «\n» /-")
	f.Fuzz(func(t *testing.T, source string) {
		found := importsOf(source)
		lastLine := 1
		printed := ""
		for _, one := range found {
			if one.line < lastLine || one.line > 1+strings.Count(source, "\n") {
				t.Fatalf("%s is at line %d, after line %d", one.name, one.line, lastLine)
			}
			lastLine = one.line
			printed += one.name.importLine()
		}
		hasSameName := func(a, b imported) bool { return a.name == b.name }
		if again := importsOf(printed); !slices.EqualFunc(found, again, hasSameName) {
			t.Fatalf("%v was printed as %q, and read back as %v", found, printed, again)
		}
		if after := importsOf("/- /- import A -/ -/ -- import B\n" + source); len(after) != len(found) {
			t.Fatalf("comments changed %v to %v", found, after)
		}
	})
}

func TestImportsAreFoundAsLakeFindsThem(t *testing.T) {
	const main = "import LeanDiff\nimport Lib.A"
	tests := map[string]struct {
		files files
		// want is the closure of its last file.
		want []string
	}{
		"beside a lone file, and then under the root": {
			files: files{"in/Main.lean": "import A\nimport B", "in/A.lean": "", "A.lean": "", "B.lean": ""},
			want:  []string{"in/A.lean", "B.lean", "in/Main.lean"},
		},
		"each once, after its own imports": {
			files: files{"Main.lean": "import A\nimport B", "A.lean": "import C", "B.lean": "import C", "C.lean": ""},
			want:  []string{"C.lean", "A.lean", "B.lean", "Main.lean"},
		},
		"in a library's srcDir before the package's": {
			files: files{
				"lakefile.toml":      "srcDir = 'src'\n[[lean_lib]]\nname = 'Lib'\nsrcDir = 'lib'",
				"src/Main.lean":      main,
				"src/lib/Lib/A.lean": "",
				"src/Lib/A.lean":     "",
			},
			want: []string{"src/lib/Lib/A.lean", "src/Main.lean"},
		},
		"in packages that require each other": {
			files: files{
				"app/lakefile.toml": "[[require]]\nname = 'dep'\npath = '../dep'",
				"app/Main.lean":     main,
				"dep/lakefile.toml": "[[require]]\nname = 'app'\npath = '../app'",
				"dep/Lib/A.lean":    "",
			},
			want: []string{"dep/Lib/A.lean", "app/Main.lean"},
		},
		"in a package that Lake has fetched": {
			files: files{
				"lakefile.toml":           "",
				"lake-manifest.json":      `{"packagesDir": ".lake", "packages": [{"type": "git", "name": "dep"}]}`,
				"Main.lean":               main,
				".lake/dep/lakefile.toml": "",
				".lake/dep/Lib/A.lean":    "",
			},
			want: []string{".lake/dep/Lib/A.lean", "Main.lean"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, m := range mustRead(t, newTree(t, test.files), test.want[len(test.want)-1]).Closure() {
				got = append(got, m.File)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q; want %q", got, test.want)
			}
		})
	}
}

func TestALibraryAddsItsOptionsToThoseOfItsPackage(t *testing.T) {
	b := newTree(t, files{
		"lakefile.toml": "leanOptions = { pp.all = true, autoImplicit = false }\n" +
			"[[lean_lib]]\nname = 'Lib'\nroots = ['Other.A']\nleanOptions = [{ name = 'maxRecDepth', value = 9 }]",
		"Other/A.lean":  "",
		"Unlisted.lean": "",
	})
	for file, want := range map[string]string{
		"Other/A.lean":  "-DautoImplicit=false -Dpp.all=true -DmaxRecDepth=9",
		"Unlisted.lean": "-DautoImplicit=false -Dpp.all=true",
	} {
		if got := strings.Join(mustRead(t, b, file).home.options, " "); got != want {
			t.Errorf("%s has %q; want %q", file, got, want)
		}
	}
}

func TestAFileThatCannotBeReadIsNamedWithItsLine(t *testing.T) {
	for want, texts := range map[string]files{
		"Main.lean:2: unknown module A.B: there is no file A/B.lean": {"Main.lean": "\nimport A.B"},

		"A.lean:1: import Main leads back":    {"Main.lean": "import A", "A.lean": "import Main"},
		"A.lean:1: the file starts with a by": {"Main.lean": "import A", "A.lean": "\uFEFFdef a := 1"},
		"lakefile.toml:2: ":                   {"Main.lean": "", "lakefile.toml": "name = 'a'\nsrcDir ="},
	} {
		b := newTree(t, texts)
		_, err := b.Read(t.Context(), filepath.Join(b.root, "Main.lean"))
		wantError(t, err, want)
	}
}

// keyedTree has one of each thing that goes into a module's Content.
var keyedTree = files{
	"lakefile.toml": "leanOptions = { autoImplicit = false }",
	"Main.lean":     "import LeanDiff\nimport Lib.A\n" + `def a := include_str "data" / "table.txt"`,
	"Lib/A.lean":    "import Lib.B",
	"Lib/B.lean":    "def b := 1",
	"Other.lean":    "import Lib.B",

	"data/table.txt": "1",
}

func TestAKeyChangesWithAllThatABuildReadsAndNothingElse(t *testing.T) {
	before := mustRead(t, newTree(t, keyedTree), "Main.lean")
	for file := range keyedTree {
		b := newTree(t, keyedTree)
		testenv.Write(t, b.root, file, "")
		after := mustRead(t, b, "Main.lean")
		if isChanged := after.Key != before.Key; isChanged != (file != "Other.lean") {
			t.Errorf("an edit to %s changes the key: %v", file, isChanged)
		}
	}
}

func TestAFileThatOnlyLeanCanNameIsNeverTakenAsUnchanged(t *testing.T) {
	for _, source := range []string{`include_str (dir / "a")`, `include_str "a" ++ b`, `IO.FS.readFile "a"`} {
		if _, texts := includedFiles("Main.lean", source); !slices.Equal(texts, []string{thisProcess}) {
			t.Errorf("%s counts as %q", source, texts)
		}
	}
}

// Outlines and evidence are stored under Content, and builds under the other keys. These are a release's own values.
func TestKeysStayAsTheyWereReleased(t *testing.T) {
	b := newTree(t, keyedTree)
	m := mustRead(t, b, "Main.lean")
	got := []string{
		b.libraryKey,
		m.Content,
		m.Key,
		m.WithMutants().Key,
		m.With("example := 1").Key,
		m.Auditing(1, []*Module{mustRead(t, b, "Other.lean")}).Key,
		b.ModelKey(m, "int a;"),
		keyOf("program", programMain),
	}
	want := []string{
		"library-a3b850c7dfb829038857e86defca5216",
		"content-66e929f7756d53fade4af1c2f4451ca9",
		"module-729ffb97b77c4615f541d94abf433e47",
		"module-caefc642bf8059accee9cd7e0873bfb2",
		"module-0ebbbebd1d1f409f50a45ad5c63d18e7",
		"audit-1f9bba7187bf86e0acad121e9e1f51ec",
		"model-f7f5cc5b9e5e07f20dd5bd82adab1b97",
		"program-18c22df0de56597d1d3d741fd8515bed",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
