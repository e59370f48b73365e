package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/sweep"
)

// maxListed is how many items of a section the text and the Markdown show. A job's summary on GitHub may have 1 MB.
const maxListed = 100

var unitKinds = []string{evidence.Run, evidence.Audit, evidence.Hunt, evidence.Record}

// countsOf returns counts of units in words, as in "2 runs, 1 hunt".
func countsOf(byKind map[string]int) string {
	var parts []string
	for _, kind := range unitKinds {
		if byKind[kind] > 0 {
			parts = append(parts, counted(byKind[kind], kind))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}

func changesOf(s *sweep.Summary) string {
	line := fmt.Sprintf("%s new, %s fixed, %s still failing",
		number(s.Totals.New), number(s.Totals.Fixed), number(s.Totals.Failing))
	if s.Totals.Partial > 0 {
		line += fmt.Sprintf(", %s partial", number(s.Totals.Partial))
	}
	if len(s.Errors) > 0 {
		line += fmt.Sprintf(", %s could not run", number(len(s.Errors)))
	}
	return line
}

func workOf(s *sweep.Summary) string {
	return fmt.Sprintf("done: %s; unchanged: %s; %.1f s; CPython %s, --seed %d",
		countsOf(s.Totals.Done), countsOf(s.Totals.Unchanged), s.Seconds, s.Python.Version, s.Seed)
}

// labelOf says what an item is, and of what.
func labelOf(item sweep.Item) (what, where string) {
	what = strings.TrimSpace(item.Kind + " " + item.ID)
	if item.Kind == evidence.Record {
		return what, ""
	}
	where = strings.TrimSpace(item.Name + "  " + item.File)
	if item.Line > 0 {
		where += fmt.Sprintf(":%d", item.Line)
	}
	return what, where
}

// Sweep writes a sweep's summary. What fails it is shown in full, and the rest in a line each.
func (p *Printer) Sweep(s *sweep.Summary) {
	for _, section := range s.Sections() {
		p.Linef("%s (%s)", section.Title, number(len(section.Items)))
		for _, item := range section.Items[:min(len(section.Items), maxListed)] {
			what, where := labelOf(item)
			switch {
			case !section.IsRed:
				p.Linef("  %s  %s", strings.TrimSpace(what+"  "+where), oneLine(item.Text))
			case item.Finding != nil:
				p.Linef("\n  %s", where)
				p.finding(*item.Finding)
			default:
				p.Linef("\n  %s", strings.TrimSpace(what+"  "+where))
				p.Linef("    %s", strings.ReplaceAll(item.Text, "\n", "\n    "))
			}
		}
		if more := len(section.Items) - maxListed; more > 0 {
			p.Linef("  and %s more; --json has all", number(more))
		}
		p.Linef("")
	}
	p.verdictLine(s.Totals.Verdict, "%s", changesOf(s))
	p.Linef("%s", workOf(s))
}
