//go:build !quick

package oracle_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

// look is an expression for what an input finds, and untouched is what it should find.
const (
	look = "(os.listdir(), oct(os.stat('.').st_mode), os.path.samefile('.', tempfile.gettempdir()), " +
		"os.path.samefile('.', os.path.expanduser('~')))"
	untouched = "([], '0o40700', True, True)"
)

func TestEachInputFindsAnEmptyFolder(t *testing.T) {
	for name, use := range map[string]string{
		"a folder":                       "os.mkdir('a')",
		"a temporary file":               "tempfile.mkstemp()",
		"a file in its home":             "open(os.path.expanduser('~/a'), 'w').close()",
		"a file made with no event":      "os.mkfifo('a')",
		"a folder that nobody may read":  "os.makedirs('a/b'), os.chmod('a', 0)",
		"the mode of the scratch folder": "os.chmod('.', 0)",
		"its removal":                    "os.rmdir(os.getcwd())",
		"a change of directory":          "os.mkdir('a'), os.chdir('a')",
		"a tree too deep to walk":        "sys.setrecursionlimit(60), [os.mkdir('a/' * i) for i in range(1, 70)]",
		"a file, and then a crash":       "os.mkdir('a'), os._exit(3)",
	} {
		t.Run(name, func(t *testing.T) {
			temporary := t.TempDir()
			t.Setenv("TMPDIR", temporary)
			o := start(t, "lambda n: ("+use+") if n == 1 else "+look)
			for _, alone := range []bool{false, false, true} {
				inputs := []value.Input{callOn(0), callOn(1), callOn(2), callOn(1), callOn(3)}
				request := value.Request{Inputs: inputs, Timeout: time.Minute, Alone: alone}
				outcomes, err := o.Answer(t.Context(), request)
				testenv.Check(t, err)
				for _, i := range []int{0, 2, 4} {
					if got := outcomes[i].Last().String(); got != untouched {
						t.Errorf("input %d found %s, want %s", i, got, untouched)
					}
				}
				if first, again := outcomes[1].Last(), outcomes[3].Last(); first.Status != again.Status {
					t.Errorf("the call gave %s, and then %s", first, again)
				}
			}
			if dirs, _ := filepath.Glob(filepath.Join(temporary, "*", "worker-*")); len(dirs) != 1 {
				t.Errorf("one worker is left, and these directories: %q", dirs)
			}
		})
	}
}
