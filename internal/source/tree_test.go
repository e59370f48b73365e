package source_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
)

const (
	cFile = "Objects/shape.c"
	cText = `#define TWICE(x) \
    ((x) * 2)
static const int sides[] = {
    3, 4
};

/* The area. */
static inline
long
area_impl(long side,
          long other)
/*[clinic end generated code]*/
{
    if (side < 0) {
        return -1;
    }
    return side * other;
}

UNARY(negate, -)
static int one(void) { return 1; }

static void
unused(void)
{
}
`
)

var cStarts = []source.Start{
	{Name: "area_impl", Line: 10, Last: 17},
	{Name: "shape_negate", Line: 20, Last: 20},
	{Name: "one", Line: 21, Last: 21},
	{Name: "unused", Line: 24},
}

func treeWith(t *testing.T, file, text string, starts ...source.Start) *source.Tree {
	tree := &source.Tree{Checkout: t.TempDir(), Starts: func(string) []source.Start { return starts }}
	testenv.Write(t, tree.Checkout, file, text)
	return tree
}

func TestFilesAsUsersHaveThemGiveTheSameLines(t *testing.T) {
	for title, text := range map[string]string{
		"as it is":         cText,
		"CRLF":             strings.ReplaceAll(cText, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(cText, "\n", "\r"),
		"a BOM":            "\uFEFF" + cText,
		"UTF-16":           "\xff\xfe" + strings.Join(strings.Split(cText, ""), "\x00") + "\x00",
		"form feeds":       strings.ReplaceAll(cText, "\n\n", "\n\f\n\f"),
		"no last line end": strings.TrimSuffix(cText, "\n"),
		"Latin-1":          strings.Replace(cText, "The area", "The \xe1rea", 1),
	} {
		t.Run(title, func(t *testing.T) {
			lines, err := treeWith(t, cFile, text, cStarts...).Read(cFile)
			testenv.Check(t, err)
			if got := strings.Replace(strings.Join(lines, "\n")+"\n", "\uFFFD", "a", 1); got != cText {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestAFileOfAnotherVersionGivesNoText(t *testing.T) {
	for title, c := range map[string]struct{ text, want string }{
		"a line more":     {"\n" + cText, "area_impl starts on line 10"},
		"a line fewer":    {strings.Replace(cText, "    3, 4\n", "", 1), "area_impl starts on line 10"},
		"near its end":    {strings.Replace(cText, "static void\n", "\nstatic void\n", 1), "unused starts on line 24"},
		"a longer name":   {strings.Replace(cText, "area_impl", "area_impl2", 1), "area_impl starts on line 10"},
		"it is cut short": {cText[:strings.Index(cText, "UNARY")], "shape_negate starts on line 20"},
		"it is empty":     {"", "area_impl starts on line 10"},
	} {
		t.Run(title, func(t *testing.T) {
			tree := treeWith(t, cFile, c.text, cStarts...)
			_, err := tree.Read(cFile)
			want := "the checkout's Objects/shape.c is not the interpreter's, in which " + c.want
			if !errors.Is(err, source.ErrMismatch) || err.Error() != want || tree.Text(cFile, 1) != "" {
				t.Errorf("got %v and %q, want %s", err, tree.Text(cFile, 1), want)
			}
		})
	}
}

func TestThePreprocessorMayMakeAFunctionsName(t *testing.T) {
	const file = "Objects/stringlib/find.h"
	for _, c := range []struct {
		line, name string
		want       bool
	}{
		{"STRINGLIB(find)(const char *s)", "STRINGLIB(find)", true},
		{"stringlib_isspace(PyObject *self)", "STRINGLIB(isspace)", true},
		{"FUNC1(acos, acos, 0,", "math_acos", true},
		{"Dec_CONTEXT_GET_SSIZE(prec)", "context_getprec", true},
		{"XML_Parse(XML_Parser parser) {", "PyExpat_XML_Parse", true},
		{"LOCAL(int)", "sre_ucs1_at", false},
		{"static PyObject *", "PyObject_Str", false},
		{"    Py_INCREF(x);", "long_add", false},
		{"long_sub(PyObject *a)", "long_add", false},
	} {
		_, err := treeWith(t, file, c.line, source.Start{Name: c.name, Line: 1}).Read(file)
		if (err == nil) != c.want {
			t.Errorf("%s on %q: got %v", c.name, c.line, err)
		}
	}
}

func TestATreeSaysWhyItLacksAFile(t *testing.T) {
	full := treeWith(t, cFile, cText, cStarts...)
	inside := filepath.Join(full.Checkout, "Python")
	testenv.Write(t, inside, "folder.c/a", "")
	for _, c := range []struct {
		tree       *source.Tree
		file, want string
	}{
		{&source.Tree{}, cFile, "leandiff.toml has no cpython_source"},
		{&source.Tree{Checkout: inside + "/gone"}, cFile, "Python/gone, which does not exist"},
		{&source.Tree{Checkout: filepath.Join(full.Checkout, cFile)}, cFile, "shape.c, which is no folder"},
		{&source.Tree{Checkout: full.Checkout}, cFile, "cannot be checked"},
		{&source.Tree{Checkout: inside, Starts: full.Starts}, "../" + cFile, "the checkout has no ../"},
		{full, "Objects/other.c", "the checkout has no Objects/other.c"},
		{full, "Python/folder.c", "is no plain file"},
		{&source.Tree{Library: inside}, "Lib/gone.py", "the interpreter's library has no Lib/gone.py"},
	} {
		if lines, err := c.tree.Read(c.file); lines != nil || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %s", c.file, err, c.want)
		}
	}
}

func TestAFileOutsideTheTreeIsAtTheTopOfTheCheckout(t *testing.T) {
	if got := treeWith(t, "shape.c", cText, cStarts...).Text("shape.c", 15); got != "return -1;" {
		t.Errorf("got %q", got)
	}
}
