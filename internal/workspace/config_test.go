package workspace_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/workspace"
)

func openWith(t *testing.T, config, python string) (*workspace.Workspace, error) {
	enter(t, map[string]string{workspace.ConfigName: config})
	return workspace.Open(python)
}

func TestConfiguration(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		cases   int
		timeout time.Duration
		memory  int64
		// limits is stored with evidence, so its text must stay.
		limits string
	}{
		"the defaults": {"", 50_000, time.Second / 2, 1 << 30, "0.5 s, 1024 MB"},
		"the least":    {"cases = 1\ntimeout = 0.01\nmemory_mb = 256", 1, time.Second / 100, 1 << 28, "0.01 s, 256 MB"},
		"the most": {
			"cases = 100_000_000\ntimeout = 10\nmemory_mb = 1048576",
			workspace.MaxCases, 10 * time.Second, 1 << 40, "10 s, 1048576 MB",
		},
		"a BOM and CRLF": {"\ufeffcases = 7\r\n", 7, time.Second / 2, 1 << 30, "0.5 s, 1024 MB"},
	} {
		t.Run(name, func(t *testing.T) {
			w, err := openWith(t, c.text, "")
			testenv.Check(t, err)
			got := w.Config
			if got.Cases != c.cases || got.Timeout() != c.timeout ||
				got.Memory() != c.memory || got.Name() != c.limits {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestMistakesInTheConfiguration(t *testing.T) {
	const hunt = "[[hunt]]\nname = 'len'\nexamples = ['[]']\n"
	for name, c := range map[string]struct{ text, want string }{
		"an unknown key":      {"\ncase = 1", ":2: unknown key case"},
		"an unknown hunt key": {hunt + "bugdet = 1", ":4: unknown key hunt.bugdet"},
		"a wrong type":        {"cases = 'many'", ":1: the value has the wrong type"},
		"not TOML":            {"\n\ncases 1", ":3: "},
		"too large":           {strings.Repeat("\n", workspace.MaxTextSize+1), " is over the limit of 1 MB"},
		"no cases":            {"cases = 0", ": cases must be"},
		"too many cases":      {"cases = 100_000_001", ": cases must be"},
		"too little time":     {"timeout = 0.009", ": timeout must be"},
		"too much time":       {"timeout = 10.1", ": timeout must be"},
		"a NaN":               {"timeout = nan", ": timeout must be"},
		"too little memory":   {"memory_mb = 255", ": memory_mb must be"},
		"too much memory":     {"memory_mb = 1048577", ": memory_mb must be"},
		"an empty hunt":       {hunt + "[[hunt]]", ": [[hunt]] number 2: it needs a name or an object"},
		"name and object":     {hunt + "object = '[]'", ": [[hunt]] number 1: it needs a name or an object"},
		"an object's call":    {"[[hunt]]\nobject = '[]'\ncall = 'f'", ": [[hunt]] number 1: an object takes no"},
		"no examples":         {"[[hunt]]\nname = 'len'", ": [[hunt]] number 1: the types come from examples"},
		"flags that clash":    {hunt + "terminal = true\nfail_alloc = true", ": [[hunt]] number 1: terminal takes no"},
		"a negative budget":   {hunt + "budget = -1", ": [[hunt]] number 1: its budget"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := openWith(t, c.text, "")
			if err == nil || !strings.HasPrefix(err.Error(), "leandiff.toml"+c.want) {
				t.Fatalf("got %v, want %s", err, c.want)
			}
			if !strings.Contains(err.Error(), "\n  its keys are") {
				t.Errorf("%v has no remedy", err)
			}
		})
	}
}

func TestWhichInterpreterIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		configured, flag, want string
		isUnderRoot            bool
	}{
		"a program":        {"python3.13", "", "python3.13", false},
		"a relative path":  {"bin/python", "", "bin/python", true},
		"an absolute path": {"/opt/python", "", "/opt/python", false},
		"the flag wins":    {"python3.13", "bin/python", "bin/python", false},
	} {
		t.Run(name, func(t *testing.T) {
			w, err := openWith(t, "python = '"+c.configured+"'", c.flag)
			testenv.Check(t, err)
			want := c.want
			if c.isUnderRoot {
				want = filepath.Join(w.Root, want)
			}
			if w.Python != want {
				t.Errorf("got %s, want %s", w.Python, want)
			}
		})
	}
}
