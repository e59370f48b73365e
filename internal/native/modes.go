package native

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/google/renameio/v2"
)

// Mode says what is wanted at an address. A greater one asks for more. They are `enum mode` in trap.c.
type Mode byte

// The modes.
const (
	// None is no breakpoint. Each that is hit costs a signal in every worker.
	None Mode = iota
	// Quiet is a breakpoint on a path that may depend on addresses. So it has no say in which calls are sampled.
	Quiet
	// Plain is an ordinary breakpoint.
	Plain
)

// WriteModes returns the path of a file from which the trap module reads the mode of each address. That is the
// greatest mode of the functions that have a line there.
func (t *Table) WriteModes(modeOf func(*Function) Mode) (string, error) {
	ofLines := make([]Mode, len(t.Numbers))
	for i := range t.Functions {
		f := &t.Functions[i]
		if f.FirstID == f.EndID {
			continue
		}
		mode := modeOf(f)
		for id := f.FirstID; id < f.EndID; id++ {
			ofLines[id] = mode
		}
	}
	modes := make([]byte, len(t.Addresses))
	for breakpoint := range modes {
		for _, id := range t.LineIDs[t.LineStarts[breakpoint]:t.LineStarts[breakpoint+1]] {
			modes[breakpoint] = max(modes[breakpoint], byte(ofLines[id]))
		}
	}
	path := fmt.Sprintf("%s-%.8x.modes", t.prefix, sha256.Sum256(modes))
	if known, err := os.ReadFile(path); err == nil && bytes.Equal(known, modes) {
		return path, nil
	}
	return path, renameio.WriteFile(path, modes, 0o644)
}
