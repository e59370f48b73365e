package native

import (
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/google/renameio/v2"
)

// WriteChoices returns the path of a file that tells the trap module which addresses get a breakpoint. Those are the
// ones at which a line of some wanted function begins. The file has a checksum, and then a byte for each address.
//
// The key must stand for all that isWanted goes by, since that is not asked if the cache has a file for the key.
func (t *Table) WriteChoices(key string, isWanted func(*Function) bool) (string, error) {
	path := fmt.Sprintf("%s-%.8x.choices", t.prefix, sha256.Sum256([]byte(key)))
	if known, err := os.ReadFile(path); err == nil && isIntact(known) {
		return path, nil
	}
	return path, renameio.WriteFile(path, withChecksum(t.choose(isWanted)), 0o644)
}

func (t *Table) choose(isWanted func(*Function) bool) []byte {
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
	return choices
}
