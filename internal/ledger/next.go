package ledger

import (
	"cmp"
	"slices"
)

// maxSuggestions keeps the list to a screen.
const maxSuggestions = 10

// Suggestion is something to do next.
type Suggestion struct {
	// Name is a callable's or a function's, and Model is the Lean name of its model, if it has one.
	Name      string `json:"name"`
	Model     string `json:"model,omitempty"`
	Step      Step   `json:"step"`
	IsFailing bool   `json:"failing,omitempty"`
	IsPartial bool   `json:"partial,omitempty"`
	Why       string `json:"why"`
	// Next is the command that goes on. A function with no model has none.
	Next string `json:"next,omitempty"`
}

// Next returns what is most worth doing: assumed callees that have no tested model, then the failing models, then the
// others from the furthest on, then new functions.
func (l *Ledger) Next() []Suggestion {
	unfinished := map[*Model]bool{}
	for _, f := range l.Functions {
		for _, model := range f.deciding {
			unfinished[model] = model.Step != Reviewed
		}
	}
	models := slices.DeleteFunc(slices.Clone(l.Models), func(m *Model) bool { return !unfinished[m] })
	slices.SortStableFunc(models, func(a, b *Model) int {
		return cmp.Or(oneIf(b.IsFailing)-oneIf(a.IsFailing), b.Step.rank()-a.Step.rank())
	})
	others := []Suggestion{}
	for _, m := range models {
		others = append(others, m.suggestion())
	}
	if len(others) < maxSuggestions {
		others = append(others, l.candidates()...)
	}
	callees := l.callees()
	others = slices.DeleteFunc(others, func(s Suggestion) bool {
		return slices.ContainsFunc(callees, func(c Suggestion) bool { return c.Name == s.Name && c.Model == s.Model })
	})
	suggestions := slices.Insert(others, 0, callees...)
	return suggestions[:min(len(suggestions), maxSuggestions)]
}

func (m *Model) suggestion() Suggestion {
	return Suggestion{
		Name: m.Callable, Model: m.Name, Step: m.Step, IsFailing: m.IsFailing, IsPartial: m.IsPartial,
		Why: m.Why, Next: m.Next,
	}
}
