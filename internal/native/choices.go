package native

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/google/renameio/v2"
)

// WriteChoices returns the path of a file that tells the trap module which addresses get a breakpoint. Those are the
// ones at which a line of some wanted function begins.
func (t *Table) WriteChoices(isWanted func(*Function) bool) (string, error) {
	ofLines := make([]byte, len(t.Numbers))
	for i := range t.Functions {
		f := &t.Functions[i]
		if f.FirstID == f.EndID || !isWanted(f) {
			continue
		}
		for id := f.FirstID; id < f.EndID; id++ {
			ofLines[id] = 1
		}
	}
	choices := make([]byte, len(t.Addresses))
	for breakpoint := range choices {
		for _, id := range t.LineIDs[t.LineStarts[breakpoint]:t.LineStarts[breakpoint+1]] {
			choices[breakpoint] |= ofLines[id]
		}
	}
	path := fmt.Sprintf("%s-%.8x.choices", t.prefix, sha256.Sum256(choices))
	if known, err := os.ReadFile(path); err == nil && bytes.Equal(known, choices) {
		return path, nil
	}
	return path, renameio.WriteFile(path, choices, 0o644)
}
