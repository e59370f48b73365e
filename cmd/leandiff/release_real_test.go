//go:build !quick

package main

import (
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestAReleasedWorkspaceKeepsItsIDsDecisionsAndReview(t *testing.T) {
	cache := testenv.Cache(t)
	runReleaseScripts(t, "real", func(env *testscript.Env) { env.Setenv("LEANDIFF_CACHE", cache) })
}
