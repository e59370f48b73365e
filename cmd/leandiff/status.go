package main

import (
	"context"
	"errors"

	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) statusCommand() *cobra.Command {
	var request survey.StatusRequest
	var wantsNext bool
	cmd := &cobra.Command{
		Use:   "status [NAME | MODULE]...",
		Short: "Show how far each function has come: copied, tested, settled or reviewed",
		Long: "Show how far each function has come, by today's evidence. It tests nothing. " +
			"With no argument it shows the totals, the modules with progress and the models. " +
			"It exits 0, or 2 if it could not run or a file is broken.",
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	flags.BoolVar(&wantsNext, "next", false, "suggest what to do next")
	flags.StringVar(&request.Tables, "tables", "",
		"take the scope from the coverage tables in `DIR` (default coverage/, else the interpreter's callables)")
	flags.StringVar(&request.Export, "export", "", "write the whole ledger to `DIR` as coverage tables")
	_ = errors.Join(cmd.MarkFlagDirname("tables"), cmd.MarkFlagDirname("export")) // both flags exist
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if flags.Changed("tables") && request.Tables == "" || flags.Changed("export") && request.Export == "" {
			return usageError(cmd, errors.New("--tables and --export each need a directory"))
		}
		request.Run = a.buildRequest(args)
		result, err := survey.ReadStatus(ctx, w, request)
		if result == nil {
			return err
		}
		a.document = result
		if wantsNext {
			next := result.Next()
			a.document = object{"next": next, "totals": result.Totals, "broken": result.Broken}
			a.print.Suggestions(next)
		} else if !a.json {
			a.print.Status(result, len(args) > 0)
		}
		a.print.StatusNotes(result)
		if len(result.Broken) > 0 {
			a.code = exitError
		}
		return err
	})
	return cmd
}
