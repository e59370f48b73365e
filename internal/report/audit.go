package report

import (
	"strings"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/trial"
)

func (p *Printer) falsehood(f decision.FindingView) {
	p.field("false", f.Property+": "+f.Expected)
	if f.Where != "" {
		p.field("where", f.Where)
	}
	if f.Refutation != "" {
		p.Linef("\n      %s\n", strings.ReplaceAll(strings.TrimSpace(f.Refutation), "\n", "\n      "))
	}
}

// properties writes how far each statement was tested, and what they leave open.
func (p *Printer) properties(t *trial.Report) {
	for _, property := range t.Properties {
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
	c := t.Coverage
	if c == nil {
		return
	}
	p.Linef("  caught     %s of %s wrong copies falsify a proven statement", number(c.Caught), number(c.WrongCopies))
	open := share(c.Open, c.Sampled) + " of " + counted(c.Sampled, "sampled input")
	if c.IsEstimate && c.Open == 0 {
		open = "none of the simplest inputs"
	} else if c.IsEstimate {
		open = "at most " + open
	}
	if c.IsEstimate {
		open += "; this is an estimate, since a statement computes the model's arguments"
	}
	p.Linef("  left open  the answer on %s", open)
	if len(c.Unspoken) > 0 {
		p.Linef("  unspoken   open wherever the outcome is: %s", strings.Join(c.Unspoken, ", "))
	}
}
