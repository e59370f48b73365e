//go:build !quick

package main

import (
	"path/filepath"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/internal/testextension"
	"github.com/rogpeppe/go-internal/testscript"
)

// The script has our own extension module in $WORK/.right, and its source a line further down in $WORK/.shifted.
func TestAPacketShowsCPythonsSource(t *testing.T) {
	t.Parallel()
	cache, python := testenv.Cache(t), testenv.Tool(t, "python3")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/packet",
		RequireExplicitExec: true,
		Cmds:                scriptCommands(),
		Setup: func(env *testscript.Env) error {
			env.Setenv("LEANDIFF_CACHE", cache)
			testenv.Write(t, filepath.Join(env.WorkDir, ".shifted"), testextension.File, "\n"+testextension.Source)
			_, err := testextension.Build(t.Context(), filepath.Join(env.WorkDir, ".right"), python, "-g", "-O0")
			return err
		},
	})
}
