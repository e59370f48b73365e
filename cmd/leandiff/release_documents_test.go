package main

import (
	"github.com/leandiff/leandiff/internal/call"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/doctor"
	"github.com/leandiff/leandiff/internal/kit"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/packet"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/scaffold"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/sweep"
	"github.com/leandiff/leandiff/internal/task"
)

// documents has the Go type of what each command prints with --json. Only the types of the values count.
// Commands that print the same type share an entry.
var documents = map[string]any{
	"--version":                          object{"version": ""},
	"bugs check":                         records.CheckResult{},
	"bugs list":                          object{"records": []records.RecordDetail{}},
	"bugs report":                        records.ReportResult{},
	"bugs set|merge|split":               object{"records": []records.RecordView{}},
	"bugs show":                          object{"record": records.RecordDetail{}, "text": ""},
	"bugs verify":                        records.VerifyResult{},
	"call":                               call.Result{},
	"doctor":                             object{"checks": []doctor.Check{}},
	"findings list":                      object{"findings": []decision.FindingView{}},
	"findings repro":                     object{"id": "", "reproducer": ""},
	"findings show|confirm|dismiss|link": object{"finding": records.FindingDetail{}},
	"init":                               scaffold.Result{},
	"kit check":                          kit.CheckResult{},
	"kit list":                           object{"procedures": kit.Kit{}},
	"kit show":                           object{"procedure": kit.Procedure{}, "text": ""},
	"review":                             packet.Result{},
	"run|audit|hunt":                     runner.Result{},
	"serve":                              object{"url": ""},
	"serve --export":                     object{"exported": "", "pages": 0},
	"setup":                              object{"lean": "", "python": "", "bin": ""},
	"setup --python-version":             object{"python": "", "bin": ""},
	"status":                             survey.Status{},
	"status --next": object{
		"next":   []ledger.Suggestion{},
		"totals": ledger.Totals{},
		"broken": []string{},
	},
	"sweep":       sweep.Summary{},
	"task export": task.Exported{},
	"task grade":  task.GradeResult{},
}
