package coverage_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/coverage"
	"github.com/leandiff/leandiff/internal/testenv"
	"pgregory.net/rapid"
)

const (
	header = "file\tline\tendline\tname\tsignature\tstatus\tentry\tnote\n"
	first  = "Lib/a.py\t3\t9\tf\tf(x=\\\"\\\\n\\\")\ttodo\t\tone\\\ttwo\n"
	second = "Lib/a.py\t12\t14\tg\tg()\texcluded\t\t\n"
)

func dirWith(t *testing.T, text string) string {
	dir := t.TempDir()
	testenv.Write(t, dir, "methods/Lib__a.py.tsv", text)
	return dir
}

func TestEachFormIsReadAndWrittenBackUnchanged(t *testing.T) {
	plain := header + first + second
	for name, text := range map[string]string{
		"plain":              plain,
		"a BOM":              "\ufeff" + plain,
		"CRLF":               strings.ReplaceAll(plain, "\n", "\r\n"),
		"CR":                 strings.ReplaceAll(plain, "\n", "\r"),
		"blank lines":        "\n" + header + "\t\t\n" + first + " \n" + second + "\n\n",
		"trimmed at its end": strings.TrimSpace(plain),
		"another case":       strings.ToUpper(header) + strings.Replace(first, "todo", " ToDo ", 1) + second,
		"another column":     "owner\t" + header + "ann\t" + first + "\t" + second,
		"a line in a cell":   header + first + strings.Replace(second, "g()", "g(\\\n)", 1),
	} {
		t.Run(name, func(t *testing.T) {
			tables, err := coverage.Read(dirWith(t, text))
			testenv.Check(t, err)
			if len(tables.Methods) != 2 {
				t.Fatalf("got %v", tables.Methods)
			}
			f, g := tables.Methods[0], tables.Methods[1]
			if f.Name != "f" || f.Status != coverage.Todo || f.Get("signature") != `f(x="\n")` ||
				f.Get("note") != "one\ttwo" || g.Line != 12 || g.Status != coverage.Excluded {
				t.Errorf("got %v and %v", f, g)
			}
			out := t.TempDir()
			testenv.Check(t, tables.Write(out))
			got := testenv.Read(t, filepath.Join(out, "methods/Lib__a.py.tsv"))
			if got != strings.TrimPrefix(text, "\ufeff") {
				t.Errorf("wrote %q", got)
			}
		})
	}
}

func TestFaultsAreNamedByLine(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"an empty file":  {"\n", `tsv:1: the table is empty`},
		"no rows":        {header, `lists no function`},
		"commas":         {strings.ReplaceAll(header, "\t", ","), `tsv:1: the header has no column file`},
		"a column twice": {"Status\t" + header, `tsv:1: the header has the column status twice`},
		"an unknown status": {
			header + "\n" + strings.Replace(first, "todo", "done", 1),
			`tsv:3: unknown status "done"`,
		},
		"a short row": {header + "Lib/a.py\t3\t9\tf\n", `tsv:2: unknown status ""`},
		"a bad line":  {header + strings.Replace(first, "3", "3.0", 1), `tsv:2: the line "3.0" is not`},
		"a bare tab":  {header + strings.Replace(first, "\\\t", "\t", 1), `tsv:2: the row has 9 cells`},
		"a last backslash": {
			header + strings.Replace(second, "\n", "\\\n", 1) + first,
			`tsv:2: the row has 15 cells`,
		},
		"a row twice":        {header + first + second + first, `tsv:4: f of Lib/a.py:3 is at Lib__a.py.tsv:2 too`},
		"after a long cell":  {header + strings.Replace(first, "one", "o\\\nne", 1) + "x\n", `tsv:4: the line ""`},
		"more than is taken": {header + strings.Repeat(" ", 64<<20), `over the limit of 64 MB`},
	} {
		_, err := coverage.Read(dirWith(t, c.text))
		if err == nil || !regexp.MustCompile(c.want+`.*\n  \w`).MatchString(err.Error()) {
			t.Errorf("%s: got %v, want %s and a remedy", name, err, c.want)
		}
	}
}

func TestAnyTextSurvivesACell(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(r *rapid.T) {
		text := "<" + rapid.StringOf(rapid.RuneFrom([]rune("\\\t\r\n\"' aé"))).Draw(r, "text") + ">"
		tables := &coverage.Tables{}
		tables.AddMethod("Lib/a.py", "f", text, 1, 2)
		testenv.Check(t, tables.Write(dir))
		if read, err := coverage.Read(dir); err != nil || read.Methods[0].Get("signature") != text {
			r.Fatalf("got %v, %v", read, err)
		}
	})
}

func TestWriteReplacesOnlyItsOwnTables(t *testing.T) {
	tablesOf := func(file string) *coverage.Tables {
		tables := &coverage.Tables{}
		tables.AddReview(tables.AddMethod(file, "f", "f()", 1, 2))
		return tables
	}
	dir := t.TempDir()
	testenv.Check(t, tablesOf("old.c").Write(dir))
	testenv.Check(t, tablesOf("new.c").Write(dir))
	if _, err := os.Stat(filepath.Join(dir, "review/old.c.tsv")); err == nil {
		t.Error("an earlier export's review is still there")
	}
	edited := testenv.Write(t, dir, "methods/new.c.tsv", header+second)
	if err := tablesOf("new.c").Write(dir); err == nil || testenv.Read(t, edited) != header+second {
		t.Errorf("an edited table was not spared: %v", err)
	}
}
