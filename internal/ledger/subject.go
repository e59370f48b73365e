package ledger

import (
	"slices"

	"github.com/leandiff/leandiff/internal/source"
)

// Subject is a model with what the interpreter says of its callable, and then of each of its methods.
type Subject struct {
	Model
	Callables []Callable
	// Assumed has the same for each of its Callees.
	Assumed []Callable
}

func (s *Subject) isTested() bool { return s.Step.rank() >= Tested.rank() }

// trustedSource returns the function that its docstring names, or nil if its run has not borne that out.
//
// The docstring is taken at its word while the model is only copied, which is a claim anyway. So it is where the
// callable's C cannot be read.
func (s *Subject) trustedSource() *Place {
	if s.Source == nil {
		return nil
	}
	ran := make([]source.Function, len(s.Helpers))
	for i, helper := range s.Helpers {
		ran[i] = source.Function{File: helper.File, Name: helper.Name}
	}
	if named := source.Named(ran, s.Source.File, s.Source.Name); named != nil {
		return &Place{File: named[0].File, Name: named[0].Name}
	}
	if s.isTested() && s.Callables[0].Native != nil {
		return nil
	}
	return s.Source
}

// beginsAt reports whether a helper is the function of C at which one of its callables begins.
func (s *Subject) beginsAt(helper Place) bool {
	return slices.ContainsFunc(s.Callables, func(c Callable) bool { return c.Native != nil && *c.Native == helper })
}
