package main

import (
	"github.com/leandiff/leandiff/internal/kit"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/sweep"
	"github.com/leandiff/leandiff/internal/task"
	"github.com/leandiff/leandiff/internal/workspace"
)

// documents has the Go type of what each command prints with --json. Only the types of the values count.
// Commands that print the same type share an entry.
var documents = map[string]any{
	"--version":                          object{"version": ""},
	"bugs check":                         workspace.CheckResult{},
	"bugs list":                          object{"records": []workspace.RecordDetail{}},
	"bugs report":                        workspace.ReportResult{},
	"bugs set|merge|split":               object{"records": []workspace.RecordView{}},
	"bugs show":                          object{"record": workspace.RecordDetail{}, "text": ""},
	"bugs verify":                        workspace.VerifyResult{},
	"doctor":                             object{"checks": []workspace.Check{}},
	"findings list":                      object{"findings": []workspace.FindingView{}},
	"findings repro":                     object{"id": "", "reproducer": ""},
	"findings show|confirm|dismiss|link": object{"finding": workspace.FindingDetail{}},
	"init":                               workspace.InitResult{},
	"kit check":                          kit.CheckResult{},
	"kit list":                           object{"procedures": kit.Kit{}},
	"kit show":                           object{"procedure": kit.Procedure{}, "text": ""},
	"review":                             workspace.ReviewResult{},
	"run|audit|hunt":                     workspace.RunResult{},
	"serve":                              object{"url": ""},
	"serve --export":                     object{"exported": "", "pages": 0},
	"setup":                              object{"lean": "", "python": "", "bin": ""},
	"setup --python-version":             object{"python": "", "bin": ""},
	"status":                             workspace.StatusResult{},
	"status --next": object{
		"next":   []ledger.Suggestion{},
		"totals": ledger.Totals{},
		"broken": []string{},
	},
	"sweep":       sweep.Summary{},
	"task export": task.Exported{},
	"task grade":  workspace.GradeResult{},
}
