package main

import (
	"context"
	"errors"
	"runtime"
	"strings"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/triage"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

var verifyCodes = map[reproduce.Status]int{reproduce.Reproduced: exitPass, reproduce.Gone: exitFail, reproduce.Unknown: exitError}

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
			Use: "show ID", Short: "Print a record, with its versions, suggested priority and likely duplicates",
			Args: takes(cobra.ExactArgs(1)), ValidArgsFunction: a.recordIDs(), RunE: a.inWorkspace(a.showBug),
		},
		&cobra.Command{
			Use: "check [DIR | FILE.yaml]...", Short: "Validate records, by file and line", RunE: a.inWorkspace(a.checkBugs),
			Long: "Validate records, by file and line. It runs nothing. It exits 1 if one has an error, and 0 if there are only warnings.",
		})
}

func (a *app) listBugsCommand() *cobra.Command {
	var query records.RecordQuery
	var search []string
	cmd := &cobra.Command{Use: "list [WORD]...", Short: "List the records, or those that hold all the words", ValidArgsFunction: cobra.NoFileCompletions}
	flags := cmd.Flags()
	flags.StringSliceVar(&query.States, "state", nil, "only those in a `STATE`: "+strings.Join(triage.States, ", "))
	flags.StringSliceVar(&query.Priorities, "priority", nil, "only those of a `PRIORITY`, such as P1,P2")
	flags.StringArrayVar(&query.Kinds, "kind", nil, "only those of a `KIND`")
	flags.StringArrayVar(&query.Modules, "module", nil, "only those of a `MODULE`")
	flags.StringSliceVar(&query.Statuses, "verified", nil, "only those whose stored checks give a `STATUS`: "+strings.Join(records.RecordStatuses, ", "))
	flags.StringArrayVar(&search, "search", nil, "only those that hold `TEXT`, as with a WORD")
	flags.StringVar(&query.Sort, "sort", "priority", "sort by `KEY`, or in reverse by -KEY: "+strings.Join(records.RecordOrders(), ", "))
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
	if a.document = result; a.print.RecordProblems(result) > 0 {
		a.code = exitFail
	}
	return nil
}

// verifyFlags adds those of a command that runs reproducers. It returns what makes the request of them.
func (a *app) verifyFlags(cmd *cobra.Command) func(args []string) (records.VerifyRequest, error) {
	var request records.VerifyRequest
	cmd.Flags().BoolVar(&request.WithInstalled, "all-versions", false, "also use each interpreter that setup --python-version installed")
	cmd.Flags().IntVar(&request.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` reproducers at once")
	cmd.Flags().DurationVar(&request.Timeout, "timeout", reproduce.Timeout, "stop a reproducer after `TIME`")
	return func(args []string) (records.VerifyRequest, error) {
		if request.Args, request.Pythons = args, a.pythons; request.Jobs < 1 || request.Timeout <= 0 {
			return request, usageError(cmd, errors.New("--jobs must be at least 1, and --timeout a time such as 30s"))
		}
		return request, nil
	}
}

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "verify [ID | FILE.yaml]...", Short: "Run the records' reproducers, on each --python", ValidArgsFunction: a.recordIDs(),
		Long: "Run the records' reproducers on each --python, and store what they say. " +
			"It exits 0 if all reproduce on all, 1 if one does not, and 2 if one could not tell.",
	}
	requestOf := a.verifyFlags(cmd)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		request, err := requestOf(args)
		if err != nil {
			return err
		}
		result, err := records.Verify(ctx, w, request)
		if result != nil {
			a.document = result
			a.print.Verified(result)
			for _, verified := range result.Records {
				a.code = max(a.code, verifyCodes[verified.Status])
			}
		}
		return err
	})
	return cmd
}
