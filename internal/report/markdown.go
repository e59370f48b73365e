package report

import (
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/sweep"
)

// codeSpan returns a line of text as Markdown in which nothing has a meaning.
func codeSpan(text string) string {
	text = oneLine(text)
	if text == "" {
		return ""
	}
	fence := "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + " " + text + " " + fence
}

// SweepMarkdown returns a sweep's summary for a job's page or a comment.
func SweepMarkdown(s *sweep.Summary) []byte {
	text := fmt.Appendf(nil, "## leandiff sweep: %s\n\n%s.\n", s.Totals.Verdict, changesOf(s))
	for _, section := range s.Sections() {
		text = fmt.Appendf(text, "\n### %s (%s)\n\n", section.Title, number(len(section.Items)))
		for _, item := range section.Items[:min(len(section.Items), maxListed)] {
			what, where := labelOf(item)
			label := strings.TrimSpace(codeSpan(what) + " " + codeSpan(where))
			text = fmt.Appendf(text, "- %s: %s\n", label, codeSpan(item.Text))
			if item.Finding != nil && section.IsRed {
				text = appendOutcomes(text, item.Finding)
			}
		}
		if more := len(section.Items) - maxListed; more > 0 {
			text = fmt.Appendf(text, "- and %s more\n", number(more))
		}
	}
	if s.Toolchain != "" {
		text = fmt.Appendf(text, "\n%s\n", codeSpan(workOf(s)))
	}
	return text
}

// appendOutcomes adds what each side of a finding did, as an inner list.
func appendOutcomes(text []byte, f *decision.FindingView) []byte {
	sides := f.Sides()
	if f.Property != "" {
		sides[1] = "false"
	}
	text = fmt.Appendf(text, "  - %s: %s\n", sides[0], codeSpan(f.Observed))
	if f.Expected != "" {
		text = fmt.Appendf(text, "  - %s: %s\n", sides[1], codeSpan(f.Expected))
	}
	return text
}
