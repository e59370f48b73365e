package main

import (
	"context"
	"strings"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) recordIDs() cobra.CompletionFunc {
	return a.completing(func(ctx context.Context, w *workspace.Workspace) (ids []string) {
		snapshot, _ := records.Read(ctx, w)
		listed, _ := snapshot.List(records.RecordQuery{})
		for _, record := range listed {
			ids = append(ids, cobra.CompletionWithDesc(record.ID, record.Title))
		}
		return ids
	})
}

func (a *app) bugsCommand() *cobra.Command {
	return group(&cobra.Command{Use: "bugs", Short: "List, verify, edit and report bug records"},
		a.listBugsCommand(), a.verifyCommand(), a.setCommand(), a.mergeCommand(), a.splitCommand(), a.reportCommand(),
		&cobra.Command{
			Use:               "show ID",
			Short:             "Print a record, with its versions, suggested priority and likely duplicates",
			Args:              takes(cobra.ExactArgs(1)),
			ValidArgsFunction: a.recordIDs(),
			RunE:              a.inWorkspace(a.showBug),
		},
		&cobra.Command{
			Use:   "check [DIR | FILE.yaml]...",
			Short: "Validate records, by file and line",
			RunE:  a.inWorkspace(a.checkBugs),
			Long: "Validate records, by file and line. It runs nothing. " +
				"It exits 1 if one has an error, and 0 if there are only warnings.",
		})
}

func (a *app) listBugsCommand() *cobra.Command {
	var query records.RecordQuery
	var search []string
	cmd := &cobra.Command{
		Use:               "list [WORD]...",
		Short:             "List the records, or those that hold all the words",
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&query.States, "state", nil, "only those in a `STATE`: "+strings.Join(triage.States, ", "))
	flags.StringSliceVar(&query.Priorities, "priority", nil, "only those of a `PRIORITY`, such as P1,P2")
	flags.StringArrayVar(&query.Kinds, "kind", nil, "only those of a `KIND`")
	flags.StringArrayVar(&query.Modules, "module", nil, "only those of a `MODULE`")
	flags.StringSliceVar(&query.Statuses, "verified", nil,
		"only those whose stored checks give a `STATUS`: "+strings.Join(records.RecordStatuses, ", "))
	flags.StringArrayVar(&search, "search", nil, "only those that hold `TEXT`, as with a WORD")
	flags.StringVar(&query.Sort, "sort", "priority",
		"sort by `KEY`, or in reverse by -KEY: "+strings.Join(records.RecordOrders(), ", "))
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		snapshot, err := records.Read(ctx, w)
		if err != nil {
			return err
		}
		query.Words = append(search, args...)
		listed, err := snapshot.List(query)
		if err != nil {
			return err
		}
		if a.json {
			snapshot.Compare(listed...)
			a.document = object{"records": listed}
		} else if snapshot.Unreadable == nil || len(listed) > 0 {
			a.print.Records(listed)
		}
		return snapshot.Unreadable
	})
	return cmd
}

func (a *app) showBug(ctx context.Context, w *workspace.Workspace, args []string) error {
	record, err := records.Detail(ctx, w, args[0])
	if err != nil {
		return err
	}
	text, err := record.Text()
	a.document = object{"record": record, "text": text}
	a.print.Record(record, text)
	return err
}

func (a *app) checkBugs(_ context.Context, w *workspace.Workspace, args []string) error {
	result, err := records.Check(w, args)
	if err != nil {
		return err
	}
	a.document = result
	errorCount := a.print.RecordProblems(result)
	if errorCount > 0 {
		a.code = exitFail
	}
	return nil
}
