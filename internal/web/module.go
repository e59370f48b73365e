package web

import (
	"slices"

	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/survey"
)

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
