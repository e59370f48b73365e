package web

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/survey"
)

var steps = []ledger.Step{ledger.Copied, ledger.Tested, ledger.Settled, ledger.Reviewed}

// maxListedModels is how many the first page lists. Each module's page has its own.
const maxListedModels = 100

func percent(part, whole int) string {
	if share := 100 * float64(part) / float64(max(whole, 1)); share == 0 || share >= 0.1 {
		return fmt.Sprintf("%.1f%%", share)
	}
	return "<0.1%"
}

// segment is the part of a bar, from its left end, for the functions that have come at least to a step.
type segment struct {
	Step         ledger.Step
	Count, Whole int
	Width        string
}

func barOf(t ledger.Totals) (bar []segment) {
	for _, step := range steps {
		bar = append(bar, segment{step, t.AtLeast[step], t.InScope, fmt.Sprintf("%.2f%%", 100*t.Share[step])})
	}
	return bar
}

// chart draws the trend in a box of 100 by 100.
type chart struct {
	Points []survey.TrendPoint
	Top    int
	Areas  map[ledger.Step]string
	Steps  []ledger.Step
	First  survey.TrendPoint
	Last   survey.TrendPoint
}

func chartOf(points []survey.TrendPoint) *chart {
	if len(points) < 2 {
		return nil
	}
	c := &chart{Top: 1, Areas: map[ledger.Step]string{}, Steps: steps, First: points[0], Last: points[len(points)-1]}
	for _, p := range slices.Backward(points) {
		c.Top, c.Points = max(c.Top, p.AtLeast[ledger.Copied]), append(c.Points, p)
	}
	span := c.Last.At.Sub(c.First.At).Seconds()
	for _, step := range steps {
		// Totals hold until the next point, and the last ones have a margin to show in.
		outline := []string{"M0,100"}
		for _, p := range points {
			outline = append(outline, fmt.Sprintf("H%.2f V%.2f", 95*p.At.Sub(c.First.At).Seconds()/max(span, 1), 100-100*float64(p.AtLeast[step])/float64(c.Top)))
		}
		c.Areas[step] = strings.Join(append(outline, "H100 V100 Z"), " ")
	}
	return c
}

func noticesOf(status *survey.Status) []string {
	notices := slices.Clone(status.Broken)
	if len(status.Unbuilt) > 0 {
		notices = append(notices, "These files are left out, since they have changed or do not build: "+strings.Join(status.Unbuilt, ", ")+". Run `leandiff status`, and reload.")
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
	urgency := func(m *ledger.Model) string { return fmt.Sprint(!m.IsFailing, slices.Index(steps, m.Step)) }
	models := slices.SortedStableFunc(slices.Values(status.Models), func(a, b *ledger.Model) int { return cmp.Compare(urgency(a), urgency(b)) })
	for _, m := range models[:min(len(models), maxListedModels)] {
		body.Listed = append(body.Listed, modelLink{m, modelHref(m)})
	}
	p.Body, p.Notices = body, noticesOf(status)
	return p, err
}

func functionsByModule(status *survey.Status) map[string][]ledger.Function {
	functions := map[string][]ledger.Function{}
	for _, f := range status.Functions {
		functions[f.Module] = append(functions[f.Module], f)
	}
	return functions
}

func (v *visit) moduleNamed(name string) (*page, error) {
	status, err := v.status()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(status.Modules, func(t ledger.Totals) bool { return href("module", t.Module) == name })
	if at < 0 {
		return nil, errNotFound
	}
	p := modulePage(status.Modules[at], functionsByModule(status)[status.Modules[at].Module])
	p.Notices = noticesOf(status)
	return p, nil
}

func modulePage(totals ledger.Totals, functions []ledger.Function) *page {
	type row struct {
		ledger.Function
		Links []modelLink
	}
	rows := make([]row, len(functions))
	for i, f := range functions {
		rows[i].Function = f
		for _, m := range f.AllModels() {
			rows[i].Links = append(rows[i].Links, modelLink{m, modelHref(m)})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return slices.Index(steps, b.Step) - slices.Index(steps, a.Step) })
	return &page{Template: "module", Title: totals.Module, Section: "ledger", Body: struct {
		Totals ledger.Totals
		Rows   []row
	}{totals, rows}}
}
