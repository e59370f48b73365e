package report_test

import (
	"encoding/xml"
	"errors"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/sweep"
	"github.com/leandiff/leandiff/internal/testenv"
)

func TestTextStaysTextInASweepsReports(t *testing.T) {
	const text = "]]></error><x a=\"&\">\n# ``` \x1b\x00"
	summary := sweep.Stopped(errors.New(text))
	var read struct {
		Errors []string `xml:"testsuite>testcase>error"`
	}
	testenv.Check(t, xml.Unmarshal(report.SweepJUnit(summary), &read))
	want := strings.NewReplacer("\x1b", "\uFFFD", "\x00", "\uFFFD").Replace(text)
	if len(read.Errors) != 1 || read.Errors[0] != want {
		t.Errorf("the XML holds %q", read.Errors)
	}
	got := string(report.SweepMarkdown(summary))
	if !strings.Contains(got, ": ```` ]]></error><x a=\"&\"> # ``` \uFFFD\uFFFD ````\n") {
		t.Errorf("the Markdown is:\n%s", got)
	}
}
