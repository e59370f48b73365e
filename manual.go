// Package leandiff tests Lean 4 models of CPython's functions against the real CPython.
//
// Run gives a Go program the verdict on the models of one file. The command, which does much more, is in cmd/leandiff.
package leandiff

import "embed"

// Manual has AGENTS.md and docs/. `leandiff init` gives each workspace a copy.
//
//go:embed AGENTS.md docs/*.md docs/examples
var Manual embed.FS
