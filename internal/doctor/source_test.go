package doctor

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/testenv"
)

func TestWhatIsSaidOfACheckout(t *testing.T) {
	const right, shifted = "int f(void) {}\n", "\nint f(void) {}\n"
	for title, c := range map[string]struct {
		a, b, version, want string
		isOK                bool
	}{
		"the right one":   {right, right, "3.15.1", "matches 2 of the interpreter's 3 files of C", true},
		"a patched file":  {right, shifted, "3.15.1", "these differ, and are not shown: Python/b.c", true},
		"another version": {right, right, "3.15.0", "is CPython 3.15.0, and the interpreter is 3.15.1", false},
		"no file matches": {shifted, shifted, "3.15.1", "matches 0 of", false},
	} {
		starts := func(string) []source.Start { return []source.Start{{Name: "f", Line: 1}} }
		tree := &source.Tree{Checkout: t.TempDir(), Starts: starts}
		testenv.Write(t, tree.Checkout, "Python/a.c", c.a)
		testenv.Write(t, tree.Checkout, "Python/b.c", c.b)
		testenv.Write(t, tree.Checkout, "Include/patchlevel.h", "\r\n#define PY_VERSION   \""+c.version+"\"\r\n")
		got, err := judgeCheckout(tree, []string{"Python/a.c", "Python/b.c", "zlib.c"}, "3.15.1")
		if err != nil {
			got = err.Error()
		}
		if (err == nil) != c.isOK || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q and %v, want %s", title, got, err, c.want)
		}
	}
}
