package ledger

// This file suggests the callees that models assume. A model of one turns an assumption into something tested.

import (
	"cmp"
	"fmt"
	"slices"
)

// maxCallees is half of the suggestions. A library always assumes some callees, which must not hide its failing models.
const maxCallees = maxSuggestions / 2

// assumption is a callee that a model assumes, and that has no tested model of its own.
type assumption struct {
	// name is how the model spells it, and key is the same for all its spellings.
	name, key string
	// model is a model of it that is not tested yet, or nil.
	model *Model
}

// noteAssumptions tells each model which of its callees have no tested model.
func noteAssumptions(subjects []Subject) {
	isTested := map[string]bool{}
	modelOf := map[string]*Model{}
	for i := range subjects {
		subject := &subjects[i]
		for _, c := range subject.Callables {
			isTested[c.key()] = isTested[c.key()] || subject.isTested()
			modelOf[c.key()] = &subject.Model
		}
	}
	for i := range subjects {
		subject := &subjects[i]
		subject.assumptions = nil
		for j, c := range subject.Assumed {
			if key := c.key(); !isTested[key] {
				untested := assumption{name: subject.Callees[j], key: key, model: modelOf[key]}
				subject.assumptions = append(subject.assumptions, untested)
			}
		}
	}
}

// callees suggests those that have no tested model, the most assumed first.
func (l *Ledger) callees() []Suggestion {
	var assumptions []assumption
	callers := map[string][]*Model{}
	for _, m := range l.Models {
		for _, a := range m.assumptions {
			if callers[a.key] == nil {
				assumptions = append(assumptions, a)
			}
			if !slices.Contains(callers[a.key], m) {
				callers[a.key] = append(callers[a.key], m)
			}
		}
	}
	slices.SortStableFunc(assumptions, func(a, b assumption) int {
		return cmp.Compare(len(callers[b.key]), len(callers[a.key]))
	})
	var suggestions []Suggestion
	for _, a := range assumptions[:min(len(assumptions), maxCallees)] {
		suggestions = append(suggestions, a.suggestion(callers[a.key]))
	}
	return suggestions
}

func (a assumption) suggestion(callers []*Model) Suggestion {
	s := Suggestion{Name: a.name, Step: Todo, Why: "no model yet"}
	if a.model != nil {
		s = a.model.suggestion()
	}
	by := callers[0].Name
	if len(callers) > 1 {
		by += fmt.Sprintf(" and %d more", len(callers)-1)
	}
	s.Why = "assumed by " + by + "; " + s.Why
	return s
}
