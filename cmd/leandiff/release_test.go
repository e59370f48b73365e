package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestAReleasedWorkspaceOpensWithNoToolchain(t *testing.T) {
	runReleaseScripts(t, "quick", func(env *testscript.Env) {
		// The first directory on PATH has leandiff alone.
		env.Setenv("PATH", filepath.SplitList(env.Getenv("PATH"))[0])
		env.Setenv("LEANDIFF_CACHE", filepath.Join(env.WorkDir, "cache"))
		// The race detector would otherwise wait for a second at each exit.
		env.Setenv("GORACE", "atexit_sleep_ms=0")
	})
}

// runReleaseScripts runs the scripts of a folder in releaseDir, each on its own copy of what the release stored.
// Besides scriptCommands, they have:
//
//	includes FILE  check that the printed JSON document has all that the one in FILE has
func runReleaseScripts(t *testing.T, folder string, setup func(*testscript.Env)) {
	t.Parallel()
	commands := scriptCommands()
	commands["includes"] = positive(includes)
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(releaseDir, folder),
		RequireExplicitExec: true,
		Cmds:                commands,
		Setup: func(env *testscript.Env) error {
			setup(env)
			return os.CopyFS(env.WorkDir, os.DirFS(releaseDir))
		},
	})
}

func includes(ts *testscript.TestScript, args []string) {
	var released any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &released))
	ts.Check(check(object{"document": printed(ts)}, checksFor("document", released)...))
}

// checksFor returns the checks that a document passes if it has this part at a path, perhaps with more fields.
func checksFor(path string, part any) (checks []string) {
	switch part := part.(type) {
	case map[string]any:
		for key, inner := range part {
			checks = append(checks, checksFor(path+"."+key, inner)...)
		}
	case []any:
		checks = append(checks, fmt.Sprintf("%s.len=%d", path, len(part)))
		for i, item := range part {
			checks = append(checks, checksFor(fmt.Sprintf("%s.%d", path, i), item)...)
		}
	default:
		checks = append(checks, path+"="+textAt(object{"part": part}, "part"))
	}
	return checks
}
