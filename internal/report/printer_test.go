package report_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/trial"
)

func TestControlCharactersDoNotReachTheTerminal(t *testing.T) {
	var text strings.Builder
	p := report.New(&text, &text)
	p.Linef("%s", "a\x1b[2J\tb")
	p.Logf("%s", "c\r\x07")
	if want := "a\uFFFD[2J\tb\nc\uFFFD\uFFFD\n"; text.String() != want {
		t.Errorf("got %q, want %q", text.String(), want)
	}
}

func TestCodeKeepsTheSpacesInItsLiterals(t *testing.T) {
	var target trial.Report
	target.Options.Examples = []string{"'a  b'"}
	target.Options.Domain = "fun s =>\n    s != \"  \""
	var text strings.Builder
	report.New(&text, io.Discard).Tested(&target)
	for _, want := range []string{"  examples   'a  b'\n", "  domain     fun s => s != \"  \"\n"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is not in:\n%s", want, text.String())
		}
	}
}

// failsOnce is a stream whose first write fails.
type failsOnce struct{ hasFailed bool }

func (w *failsOnce) Write(text []byte) (int, error) {
	if w.hasFailed {
		return len(text), nil
	}
	w.hasFailed = true
	return 0, io.ErrShortWrite
}

func TestAFailedWriteIsRemembered(t *testing.T) {
	p := report.New(&failsOnce{}, io.Discard)
	p.Linef("lost")
	p.Linef("written")
	if !errors.Is(p.Err(), io.ErrShortWrite) {
		t.Errorf("the error is %v", p.Err())
	}
}

func TestWarningsAboutRecordsAreNotCountedAsErrors(t *testing.T) {
	var text strings.Builder
	count := report.New(&text, io.Discard).RecordProblems(&records.CheckResult{Checked: 2, Problems: []triage.Problem{
		{FileError: findings.FileError{Path: "a.yaml", Line: 3, Reason: "no id"}},
		{FileError: findings.FileError{Path: "b.yaml", Reason: "no link"}, IsWarning: true},
	}})
	want := "a.yaml:3: no id\nb.yaml: warning: no link\n2 records: 1 error, 1 warning\n"
	if count != 1 || text.String() != want {
		t.Errorf("got %d errors, and %q", count, text.String())
	}
}
