package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/sweep"
)

// maxListed is how many items of a section the text and the Markdown show. A job's summary on GitHub may have 1 MB.
const maxListed = 100

var unitKinds = []string{evidence.Run, evidence.Audit, evidence.Hunt, evidence.Record}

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
	line := fmt.Sprintf("%s new, %s fixed, %s still failing", number(s.Totals.New), number(s.Totals.Fixed), number(s.Totals.Failing))
	if len(s.Errors) > 0 {
		line += fmt.Sprintf(", %s could not run", number(len(s.Errors)))
	}
	return line
}

func workOf(s *sweep.Summary) string {
	return fmt.Sprintf("done: %s; unchanged: %s; %.1f s; CPython %s, --seed %d", countsOf(s.Totals.Done), countsOf(s.Totals.Unchanged), s.Seconds, s.Python.Version, s.Seed)
}

// labelOf says what an item is, and of what.
func labelOf(item sweep.Item) (what, where string) {
	if item.Kind == evidence.Record {
		return strings.TrimSpace(item.Kind + " " + item.ID), ""
	}
	if where = strings.TrimSpace(item.Name + "  " + item.File); item.Line > 0 {
		where += fmt.Sprintf(":%d", item.Line)
	}
	return strings.TrimSpace(item.Kind + " " + item.ID), where
}

// oneLine cuts a text to a line of at most 200 characters.
func oneLine(text string) string {
	runes := []rune(printable(strings.Join(strings.Fields(text), " ")))
	if len(runes) > 200 {
		return string(runes[:197]) + "..."
	}
	return string(runes)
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
				p.Linef("\n  %s\n    %s", strings.TrimSpace(what+"  "+where), strings.ReplaceAll(item.Text, "\n", "\n    "))
			}
		}
		if more := len(section.Items) - maxListed; more > 0 {
			p.Linef("  and %s more; --json has all", number(more))
		}
		p.Linef("")
	}
	p.headline(verdictColours[s.Totals.Verdict], strings.ToUpper(string(s.Totals.Verdict)), "%s", changesOf(s))
	p.Linef("%s", workOf(s))
}

// codeSpan returns a line of text as Markdown in which nothing has a meaning.
func codeSpan(text string) string {
	text, fence := oneLine(text), "`"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if text == "" {
		return ""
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
			text = fmt.Appendf(text, "- %s: %s\n", strings.TrimSpace(codeSpan(what)+" "+codeSpan(where)), codeSpan(item.Text))
			if f := item.Finding; f != nil && section.IsRed {
				sides := f.Sides()
				if text = fmt.Appendf(text, "  - %s: %s\n", sides[0], codeSpan(f.Observed)); f.Property != "" {
					sides[1] = "false"
				}
				if f.Expected != "" {
					text = fmt.Appendf(text, "  - %s: %s\n", sides[1], codeSpan(f.Expected))
				}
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

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     float64 `xml:"time,attr"`
}

type junitSuite struct {
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Time    float64    `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func noteOf(items []sweep.Item) *junitNote {
	note := &junitNote{}
	for _, item := range items {
		what, _ := labelOf(item)
		note.Message, note.Text = cmp.Or(note.Message, oneLine(what+": "+item.Text)), note.Text+what+": "+item.Text+"\n"
		if f := item.Finding; f != nil {
			note.Text += fmt.Sprintf("  observed: %.2000s\n  expected: %.2000s\n", f.Observed, f.Expected)
		}
	}
	return note
}

// SweepJUnit returns a sweep's summary as JUnit XML. What is listed and does not fail the sweep is skipped, so that it shows as no pass.
func SweepJUnit(s *sweep.Summary) []byte {
	suite := junitSuite{junitCounts: junitCounts{Name: "leandiff sweep", Tests: len(s.Targets), Time: s.Seconds}}
	for _, e := range s.Targets {
		c := junitCase{Name: cmp.Or(e.Name, e.File, e.Kind), Class: e.Kind, Time: e.Seconds}
		if e.Model != "" {
			c.Name += fmt.Sprintf(" (%s in %s)", e.Model, e.File)
		}
		switch {
		case e.Error != "":
			c.Error, suite.Errors = &junitNote{oneLine(e.Error), e.Error}, suite.Errors+1
		case len(e.Red) > 0:
			c.Failure, suite.Failures = noteOf(e.Red), suite.Failures+1
		case len(e.Listed) > 0:
			c.Skipped, suite.Skipped = noteOf(e.Listed), suite.Skipped+1
		case e.Verdict == sweep.Skipped:
			c.Skipped, suite.Skipped = &junitNote{Message: "its model or its proofs have to be mended first"}, suite.Skipped+1
		}
		suite.Cases = append(suite.Cases, c)
	}
	text, _ := xml.MarshalIndent(struct { // these types always encode
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suite junitSuite `xml:"testsuite"`
	}{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, text)
}
