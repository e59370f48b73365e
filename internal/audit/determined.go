package audit

import (
	"github.com/leandiff/leandiff/difftest"
)

// Undertested stands in for Assess where the statements are proven to allow only the model. No wrong copy can meet
// them, so all that is left to ask is whether each was run on enough of CPython's answers.
func Undertested(properties []*Property) []difftest.Problem {
	var problems []difftest.Problem
	for _, property := range properties {
		if problem, ok := property.undertested(false); ok {
			problems = append(problems, problem)
		}
	}
	return problems
}
