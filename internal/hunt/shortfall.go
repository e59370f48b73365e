package hunt

import (
	"fmt"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/protocol"
)

// Shortfall returns the problem of a hunt whose first stage has hardly had an answer, or else nil.
func (s Spec) Shortfall(counts difftest.Counts) *difftest.Problem {
	p := &difftest.Problem{Procedure: "too-few-inputs", Subject: s.Title()}
	isAllEndless := counts.Distinct == 0 && counts.Endless > 0
	switch {
	case s.Object == "" && (isAllEndless || counts.IsMostlyEndless()):
		callable := s.Name
		if s.Call != "" {
			callable = "(" + s.Call + ")"
		}
		p.Witness = fmt.Sprintf("on %d of %d inputs it returned an iterator that had not ended after %d items",
			counts.Endless, counts.Drawn, protocol.MaxItems)
		p.Remedy = `take its first items, with --call "lambda *args: itertools.islice(` + callable + `(*args), 100)"`
	case counts.Distinct == 0:
		p.Witness = fmt.Sprintf("no input was answered: %d were refused, and %d ended in a limit",
			counts.Refused, counts.Limited)
		p.Remedy = "give examples on which it returns soon, and keeps to itself"
	default:
		return nil
	}
	return p
}
