// Package leandiff holds the manual, of which `leandiff init` gives each workspace a copy. The command is in cmd/leandiff.
package leandiff

import "embed"

// Manual has AGENTS.md and docs/.
//
//go:embed AGENTS.md docs/*.md docs/examples
var Manual embed.FS
