package domain

import (
	"slices"

	"github.com/leandiff/leandiff/value"
)

// HasOmissible reports whether any of some parameters may be left out by itself.
func HasOmissible(params []value.Type) bool {
	for i := range params {
		if params[i].Omissible {
			return true
		}
	}
	return false
}

// withOmitted returns parameters in which being left out counts as one more member.
func withOmitted(params []value.Type) []value.Type {
	if !HasOmissible(params) {
		return params
	}
	params = slices.Clone(params)
	for i, param := range params {
		if param.Omissible {
			params[i] = value.Type{Parts: []value.Type{{Kind: value.Object, Only: value.Omitted()}, param}}
		}
	}
	return params
}
