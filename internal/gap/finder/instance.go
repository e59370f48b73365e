package finder

import (
	"strings"

	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/instance"
)

// InInstances returns a gap for each class of which a field was not free in the valid instances.
func InInstances(narrowings []instance.Narrowing) (gaps []gap.Gap) {
	for _, n := range narrowings {
		text := "every valid instance of " + n.Class + " that was made has " + quoted(strings.Join(n.Equations, ", "))
		gaps = append(gaps, gap.Gap{Kind: gap.Domain, Text: text})
	}
	return gaps
}
