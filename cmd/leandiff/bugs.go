package main

import (
	"context"
	"runtime"

	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

var verifyCodes = map[reproduce.Status]int{reproduce.Reproduced: exitPass, reproduce.Gone: exitFail, reproduce.Unknown: exitError}

func (a *app) bugsCommand() *cobra.Command {
	recordIDs := a.completing(func(_ context.Context, w *workspace.Workspace) (ids []string) {
		views, _ := w.Records()
		for _, record := range views {
			ids = append(ids, cobra.CompletionWithDesc(record.ID, record.Title))
		}
		return ids
	})
	return group(&cobra.Command{Use: "bugs", Short: "Look at bug records, and run their reproducers"},
		&cobra.Command{Use: "list", Short: "List the records", Args: takes(cobra.NoArgs), RunE: a.inWorkspace(a.listBugs)},
		&cobra.Command{Use: "show ID", Short: "Print a record", Args: takes(cobra.ExactArgs(1)), ValidArgsFunction: recordIDs, RunE: a.inWorkspace(a.showBug)},
		a.reportCommand(),
		&cobra.Command{
			Use: "verify [ID | FILE.yaml]...", Short: "Run the records' reproducers", ValidArgsFunction: recordIDs, RunE: a.inWorkspace(a.verifyBugs),
			Long: "Run the records' reproducers. It exits 0 if all reproduce, 1 if one does not, and 2 if one could not tell.",
		})
}

func (a *app) listBugs(_ context.Context, w *workspace.Workspace, _ []string) error {
	views, err := w.Records()
	a.document = object{"records": views}
	if err == nil || len(views) > 0 {
		a.print.Records(views)
	}
	return err
}

func (a *app) showBug(_ context.Context, w *workspace.Workspace, args []string) error {
	record, err := w.Record(args[0])
	if err != nil {
		return err
	}
	text, err := record.Text()
	a.document = object{"record": record, "text": text}
	a.print.Linef("%s", text)
	return err
}

func (a *app) verifyBugs(ctx context.Context, w *workspace.Workspace, args []string) error {
	result, err := w.Verify(ctx, args, runtime.GOMAXPROCS(0))
	if result != nil {
		a.document = result
		a.print.Verified(result)
		for _, verified := range result.Records {
			a.code = max(a.code, verifyCodes[verified.Status])
		}
	}
	return err
}
