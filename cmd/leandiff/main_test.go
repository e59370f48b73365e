package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts the test binary on PATH as leandiff, so the tests drive the command as a user would.
func TestMain(m *testing.M) {
	// A developer's own settings for Temporal must not reach the tests.
	if err := os.Setenv("TEMPORAL_CONFIG_FILE", os.DevNull); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"leandiff": main})
}

// repository is the path of the repository's root from this package.
const repository = "../.."
