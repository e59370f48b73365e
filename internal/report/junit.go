package report

import (
	"cmp"
	"encoding/xml"
	"fmt"

	"github.com/leandiff/leandiff/internal/sweep"
)

type junitCounts struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     float64 `xml:"time,attr"`
}

type junitDocument struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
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
	// Output has a line for each gap of a partial target.
	Output string `xml:"system-out,omitempty"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// noteOf returns a note whose message is the first item, and whose text has them all.
func noteOf(items []sweep.Item) *junitNote {
	note := &junitNote{}
	for _, item := range items {
		what, _ := labelOf(item)
		line := what + ": " + item.Text
		note.Message = cmp.Or(note.Message, oneLine(line))
		note.Text += line + "\n"
		if f := item.Finding; f != nil {
			note.Text += fmt.Sprintf("  observed: %.2000s\n  expected: %.2000s\n", f.Observed, f.Expected)
		}
	}
	return note
}

// SweepJUnit returns a sweep's summary as JUnit XML. What is listed and does not fail the sweep is skipped, so that
// it does not show as a pass.
func SweepJUnit(s *sweep.Summary) []byte {
	suite := junitSuite{junitCounts: junitCounts{Name: "leandiff sweep", Tests: len(s.Targets), Time: s.Seconds}}
	for _, e := range s.Targets {
		c := junitCase{Name: cmp.Or(e.Name, e.File, e.Kind), Class: e.Kind, Time: e.Seconds}
		if e.Model != "" {
			c.Name += fmt.Sprintf(" (%s in %s)", e.Model, e.File)
		}
		for _, g := range e.Gaps {
			c.Output += fmt.Sprintf("partial: %s: %s\n", g.Kind, g.Text)
		}
		switch {
		case e.Error != "":
			c.Error = &junitNote{oneLine(e.Error), e.Error}
			suite.Errors++
		case len(e.Red) > 0:
			c.Failure = noteOf(e.Red)
			suite.Failures++
		case len(e.Listed) > 0:
			c.Skipped = noteOf(e.Listed)
			suite.Skipped++
		case e.Verdict == sweep.Skipped:
			c.Skipped = &junitNote{Message: "its model or its proofs have to be mended first"}
			suite.Skipped++
		}
		suite.Cases = append(suite.Cases, c)
	}
	document := junitDocument{junitCounts: suite.junitCounts, Suite: suite}
	text, _ := xml.MarshalIndent(document, "", "  ") // these types always encode
	return fmt.Appendf(nil, "%s%s\n", xml.Header, text)
}
