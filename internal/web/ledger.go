package web

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/survey"
)

var steps = []ledger.Step{ledger.Copied, ledger.Tested, ledger.Settled, ledger.Reviewed}

// maxListedModels is how many the first page lists. Each module's page has its own.
const maxListedModels = 100

func noticesOf(status *survey.Status) []string {
	notices := slices.Clone(status.Broken)
	if len(status.Unbuilt) > 0 {
		notices = append(notices, "These files are left out, since they have changed or do not build: "+
			strings.Join(status.Unbuilt, ", ")+". Run `leandiff status`, and reload.")
	}
	return notices
}

// modelLink is a model with the name of its page.
type modelLink struct {
	*ledger.Model
	Href string
}

// modelHref tells apart the targets that share a Lean name.
func modelHref(m *ledger.Model) string {
	return href("model", fmt.Sprint(m.Name, " ", m.Callable, " ", m.File, " ", m.Role, " ", m.IsTwin))
}

func (v *visit) ledgerPage() (*page, error) {
	p := &page{Template: "ledger", Title: "Ledger", Section: "ledger"}
	status, err := v.status()
	if err != nil {
		p.Notices = []string{"There is no ledger: " + err.Error()}
		return p, nil
	}
	trend, err := status.Trend(v.ctx, v.reader.Store)
	body := struct {
		*survey.Status
		Chart                     *chart
		Begun, Untouched, Outside []ledger.Totals
		Listed                    []modelLink
	}{Status: status, Chart: chartOf(trend)}
	for _, module := range status.Modules {
		switch {
		case module.AtLeast[ledger.Copied] > 0:
			body.Begun = append(body.Begun, module)
		case module.Outside > 0:
			body.Outside = append(body.Outside, module)
		default:
			body.Untouched = append(body.Untouched, module)
		}
	}
	models := slices.SortedStableFunc(slices.Values(status.Models), byUrgency)
	for _, m := range models[:min(len(models), maxListedModels)] {
		body.Listed = append(body.Listed, modelLink{m, modelHref(m)})
	}
	p.Body, p.Notices = body, noticesOf(status)
	return p, err
}

// byUrgency puts the failing models first, and then the least advanced.
func byUrgency(a, b *ledger.Model) int {
	switch {
	case a.IsFailing == b.IsFailing:
		return slices.Index(steps, a.Step) - slices.Index(steps, b.Step)
	case a.IsFailing:
		return -1
	}
	return 1
}
