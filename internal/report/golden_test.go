package report_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/call"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/kit"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/sweep"
	"github.com/leandiff/leandiff/internal/testenv"
)

var update = flag.Bool("update", false, "rewrite the golden files from what is printed")

// printFrom returns a case that decodes a result and prints it.
func printFrom[T any](show func(*report.Printer, T)) func(*report.Printer, []byte) error {
	return func(p *report.Printer, document []byte) error {
		var result T
		decoder := json.NewDecoder(bytes.NewReader(document))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&result); err != nil {
			return err
		}
		show(p, result)
		return nil
	}
}

// printers says how each result in testdata is printed. The results are in the form that --json gives them.
var printers = map[string]func(*report.Printer, []byte) error{
	"run": printFrom(func(p *report.Printer, result *runner.Result) {
		for _, target := range result.Targets {
			p.Tested(target)
		}
		p.Summary(result)
	}),
	"records": printFrom(func(p *report.Printer, listed []*records.RecordDetail) {
		p.Records(nil)
		p.Records(listed)
		p.Record(listed[0], "id: a1")
		p.Edited([]records.RecordView{listed[0].RecordView, listed[1].RecordView})
	}),
	"verify": printFrom(func(p *report.Printer, result *records.VerifyResult) {
		p.Verified(result)
		result.Pythons = result.Pythons[:1]
		for i := range result.Records {
			result.Records[i].Checks = result.Records[i].Checks[:1]
		}
		p.Verified(result)
	}),
	"finding": printFrom(func(p *report.Printer, f *records.FindingDetail) {
		p.Findings(nil)
		p.Findings([]decision.FindingView{f.FindingView})
		p.Finding(f)
	}),
	"status": printFrom(func(p *report.Printer, status *survey.Status) {
		p.Status(status, false)
		p.Status(status, true)
		p.StatusNotes(status)
	}),
	"sweep": printFrom(func(p *report.Printer, summary *sweep.Summary) {
		summary.Targets[0].Red = summary.New
		summary.Targets[1].Listed = summary.Known
		p.Sweep(summary)
		p.Verbatim(string(report.SweepMarkdown(summary)))
		p.Verbatim(string(report.SweepJUnit(summary)))
	}),
	"kit": printFrom(func(p *report.Printer, result *kit.CheckResult) {
		for _, checked := range result.Procedures {
			p.Checked(checked)
		}
		p.KitSummary(result)
	}),
	"call": printFrom(func(p *report.Printer, results []*call.Result) {
		for _, result := range results {
			p.Called(result)
		}
	}),
	"review": printFrom((*report.Printer).Review),
	"grade":  printFrom((*report.Printer).Grade),
}

func TestResultsPrintAsTheirGoldenFiles(t *testing.T) {
	for name, show := range printers {
		t.Run(name, func(t *testing.T) {
			var out, log strings.Builder
			document := testenv.Read(t, filepath.Join("testdata", name+".json"))
			testenv.Check(t, show(report.New(&out, &log), []byte(document)))
			got := out.String() + "-- log --\n" + log.String()
			if *update {
				testenv.Write(t, "testdata", name+".golden", got)
			}
			if want := testenv.Read(t, filepath.Join("testdata", name+".golden")); got != want {
				t.Errorf("got:\n%s\nwant:\n%s\nif the change is meant, run the test with -update", got, want)
			}
		})
	}
}
