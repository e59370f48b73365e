//go:build !quick

package main

import (
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestScripts(t *testing.T)     { runScripts(t, "testdata/script") }
func TestLongScripts(t *testing.T) { runScripts(t, "testdata/long") }

// runScripts runs the scripts of a directory. The comment of scriptCommands lists what they can do.
func runScripts(t *testing.T, dir string) {
	t.Parallel()
	cache := testenv.Cache(t)
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Cmds:                scriptCommands(),
		Setup: func(env *testscript.Env) error {
			env.Setenv("LEANDIFF_CACHE", cache)
			return nil
		},
	})
}
