package report

import (
	"strings"

	"github.com/leandiff/leandiff/internal/doctor"
)

// Checks writes what `doctor` found.
func (p *Printer) Checks(checks []doctor.Check) {
	for _, check := range checks {
		colour, word := green, "ok  "
		if !check.OK {
			colour, word = red, "FAIL"
		}
		p.headline(colour, word, "%-10s %s", check.Name, strings.ReplaceAll(check.Detail, "\n", "\n               "))
	}
}
