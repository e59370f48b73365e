// Package kit holds the procedures: Markdown files that say what to do about a problem, each with
// a defective and a clean example that can be run. docs/kit.md describes their format.
package kit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/trial"
)

// Procedure is one file of the kit. Its JSON is part of the contract.
type Procedure struct {
	ID      string `json:"id"`
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Covers are the other names that lead to it.
	Covers []string `json:"covers"`
	// Command is run or audit, with its flags.
	Command   string      `json:"command"`
	Defective Expectation `json:"defective"`
	// File is empty for a built-in. Replaces is set if it takes the place of one.
	File     string `json:"file,omitempty"`
	Replaces bool   `json:"replaces"`
	// Text is the Markdown after the front matter.
	Text string `json:"-"`

	// isAudit, failsAllocations and isStrict are what Command says.
	isAudit, failsAllocations, isStrict bool
	// examples has the Lean source of each section that has any.
	examples map[string]string
}

// Expectation is what an example must give: a verdict, and the procedure that one of its problems or findings names.
type Expectation struct {
	Verdict   trial.Verdict `json:"verdict"`
	Procedure string        `json:"procedure,omitempty"`
}

// Kit is the procedures of a workspace, in the order of their ids.
type Kit []*Procedure

// Find returns the procedure that has a name as its id, or covers it.
func (k Kit) Find(name string) (*Procedure, error) {
	var near []string
	for _, p := range k {
		if p.ID == name || slices.Contains(p.Covers, name) {
			return p, nil
		}
		if name != "" && strings.Contains(p.ID, name) {
			near = append(near, p.ID)
		}
	}
	hint := ""
	if len(near) > 0 {
		hint = " (did you mean " + strings.Join(near, " or ") + "?)"
	}
	return nil, fmt.Errorf("there is no procedure %q%s\n  see `leandiff kit list`", name, hint)
}
