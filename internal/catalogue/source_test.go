//go:build !quick

package catalogue

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
)

func bareWorkspace(t *testing.T, python string) *workspace.Workspace {
	w, err := workspace.Bare(t.TempDir(), testenv.Tool(t, python))
	testenv.Check(t, err)
	return w
}

func TestSourceOf(t *testing.T) {
	for _, python := range []string{"python3", "python3.11"} {
		w := bareWorkspace(t, python)
		for callable, want := range map[string]string{
			"calendar.isleap":               `^\{Lib/calendar.py \d+ def isleap\(year\):\n.*\n.*400 == 0\)\n \} <nil>$`,
			"os.path.join":                  `^\{Lib/posixpath.py \d+ def join\(`,
			"urllib.parse.urlsplit":         `^\{Lib/urllib/parse.py \d+ @functools.lru_cache.*\ndef urlsplit\(`,
			"fractions.Fraction.from_float": `^\{Lib/fractions.py \d+ +@classmethod\n`,
			"textwrap.TextWrapper":          `^\{Lib/textwrap.py \d+ class TextWrapper:`,
			"math.isqrt":                    `^\{ 0  math.isqrt\(n, /\)\n\nReturn the integer part`,
			"int":                           `^\{ 0  int\(\[x\]\)`,
			"math.isqr":                     `read the source of math.isqr: .*did you mean isqrt`,
		} {
			got := fmt.Sprint(SourceOf(t.Context(), w, "", callable, false))
			if !regexp.MustCompile(want).MatchString(got) {
				t.Errorf("%s on %s: got %.300q, want %s", callable, python, got, want)
			}
		}
		if source, err := SourceOf(t.Context(), w, "", "bisect.bisect_left", true); source.File != "Lib/bisect.py" {
			t.Errorf("a twin on %s: got %v, %v", python, source, err)
		}
	}
}
