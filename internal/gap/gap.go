// Package gap names the parts of a callable that a trial says nothing about.
//
// A gap is no fault. A model that passes with one is right as far as it was tested, and its function is called
// partial. Package finder finds the gaps of a target, and docs/source.md explains each kind.
package gap

import "slices"

// Kind says what was left out.
type Kind string

// The kinds. They are part of the JSON, and are stored with evidence.
const (
	UnreachedSource   Kind = "unreached-source"   // no input reached a line of the callable's own Python
	Parameter         Kind = "parameter"          // a parameter of the callable was never given
	Domain            Kind = "domain"             // a domain shuts inputs out
	Undefined         Kind = "undefined"          // the model answered PyErr.undefined
	UncheckedMessages Kind = "unchecked-messages" // the model left messages unchecked
	Assumed           Kind = "assumed"            // CPython answered for a callee
)

// Gap is one thing that was left out.
type Gap struct {
	Kind Kind `json:"kind"`
	// Text says what and where, in a line.
	Text string `json:"text"`
}

// Kinds returns each kind that some gaps have, once, in their order.
func Kinds(gaps []Gap) []string {
	var kinds []string
	for _, g := range gaps {
		if !slices.Contains(kinds, string(g.Kind)) {
			kinds = append(kinds, string(g.Kind))
		}
	}
	return kinds
}
