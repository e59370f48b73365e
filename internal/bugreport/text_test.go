package bugreport

import (
	"strings"
	"testing"
)

func wantAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%s", part, text)
		}
	}
}

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"plain words, gh-1":        "plain words, gh-1",
		"ask @someone, of #12.":    "ask `@someone`, of `#12`.",
		"a <img src=x> b":          "a `<img` `src=x>` b",
		"one\n# two":               "one `#` two",
		"keeps (`a * b`), and x's": "keeps (`a * b`), and x's",
		"its __index__'s [a](b)":   "its `__index__`'s `[a](b)`",
		"a ` b":                    "a `` ` `` b",
		"``@x`` `@y`@z":            "``` ``@x`` ``` `` `@y`@z ``",
		"\x1b[2Jgone":              "`\ufffd[2Jgone`",
	} {
		if got := line(text); got != want {
			t.Errorf("line(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestProse(t *testing.T) {
	for text, want := range map[string]string{
		"one\ntwo\n\n@three":    "one two\n\n`@three`",
		"a list:\n- x\n- y":     "```text\na list:\n- x\n- y\n```",
		"code:\n```\n@x\n```\n": "````text\ncode:\n```\n@x\n```\n````",
	} {
		if got := prose(text); got != want {
			t.Errorf("prose(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOutputHasNoPathOfThisMachine(t *testing.T) {
	t.Setenv("HOME", "/home/someone")
	for output, want := range map[string]string{
		`File "/opt/py/lib/python3.15/json/decoder.py"`:   `File "Lib/json/decoder.py"`,
		`File "/tmp/leandiff-report-12/child-a/repro.py"`: `File "repro.py"`,
		"/opt/py/bin/python3: no such option":             "<prefix>/bin/python3: no such option",
		"cannot open /home/someone/notes":                 "cannot open ~/notes",
	} {
		if got := withoutPaths(output, "/opt/py/bin/python3"); got != want {
			t.Errorf("withoutPaths(%q) = %q, want %q", output, got, want)
		}
	}
}
