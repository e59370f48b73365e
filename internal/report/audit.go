package report

import (
	"strings"

	"github.com/leandiff/leandiff/internal/audit/hollow"
	"github.com/leandiff/leandiff/internal/trial"
)

// properties writes how far each statement was tested.
func (p *Printer) properties(properties []trial.PropertyReport) {
	for _, property := range properties {
		var counts []string
		for _, clause := range property.Clauses {
			if clause.NotRunnable != "" {
				counts = append(counts, "not run")
			} else {
				counts = append(counts, number(clause.Met))
			}
		}
		state := "inputs that met its hypotheses: " + strings.Join(counts, "; ")
		if property.Finding != "" {
			state = "false on CPython's answers"
		}
		p.Linef("  %-10s %s  %s%s", property.Standing, property.Name, place(property.File, property.Line), state)
	}
}

// coverage writes how much the proven statements rule out, and what they leave open. Only an audit has any.
func (p *Printer) coverage(c *hollow.Coverage) {
	if c == nil {
		return
	}
	p.Linef("  caught     %s of %s wrong copies falsify a proven statement", number(c.Caught), number(c.WrongCopies))
	open := share(c.Open, c.Sampled) + " of " + counted(c.Sampled, "sampled input")
	const estimate = "; this is an estimate, since a statement computes the model's arguments"
	switch {
	case c.IsUnanchored:
		open += ", for which no anchor was found, and on any that rest on those"
	case c.IsEstimate && c.Open == 0:
		open = "none of the simplest inputs" + estimate
	case c.IsEstimate:
		open = "at most " + open + estimate
	}
	p.Linef("  left open  the answer on %s", open)
	if len(c.Unspoken) > 0 {
		p.Linef("  unspoken   open wherever the outcome is: %s", strings.Join(c.Unspoken, ", "))
	}
}
