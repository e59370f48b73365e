package main

import (
	"context"
	"errors"
	"runtime"

	"github.com/leandiff/leandiff/internal/kit"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) kitCommand() *cobra.Command {
	names := a.completing(func(_ context.Context, w *workspace.Workspace) (names []string) {
		procedures, _ := kit.Load(w)
		for _, p := range procedures {
			for _, name := range append([]string{p.ID}, p.Covers...) {
				names = append(names, cobra.CompletionWithDesc(name, p.Title))
			}
		}
		return names
	})
	return group(&cobra.Command{Use: "kit", Short: "Read the procedures that problems name, and check their examples"},
		&cobra.Command{
			Use:               "list",
			Short:             "List the procedures",
			Args:              takes(cobra.NoArgs),
			ValidArgsFunction: cobra.NoFileCompletions,
			RunE:              a.inWorkspace(a.listKit),
		},
		&cobra.Command{
			Use:               "show ID",
			Short:             "Print a procedure",
			Args:              takes(cobra.ExactArgs(1)),
			ValidArgsFunction: names,
			RunE:              a.inWorkspace(a.showProcedure),
		},
		a.checkKitCommand(names))
}

func (a *app) listKit(_ context.Context, w *workspace.Workspace, _ []string) error {
	procedures, err := kit.Load(w)
	if err == nil {
		a.document = object{"procedures": procedures}
		a.print.Kit(procedures)
	}
	return err
}

func (a *app) showProcedure(_ context.Context, w *workspace.Workspace, args []string) error {
	procedures, err := kit.Load(w)
	if err != nil {
		return err
	}
	p, err := procedures.Find(args[0])
	if err == nil {
		a.document = object{"procedure": p, "text": p.Text}
		a.print.Procedure(p)
	}
	return err
}

func (a *app) checkKitCommand(names cobra.CompletionFunc) *cobra.Command {
	var request kit.CheckRequest
	cmd := &cobra.Command{
		Use:               "check [ID]...",
		Short:             "Run the procedures' examples",
		ValidArgsFunction: names,
		Long: "Run the procedures' examples, each in a temporary directory. " +
			"It exits 0 if every defective one is caught and every clean one passes, " +
			"1 if not, and 2 if one could not be run.",
	}
	cmd.Flags().IntVar(&request.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` builds or batches at once")
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if request.Jobs < 1 {
			return usageError(cmd, errors.New("--jobs must be at least 1"))
		}
		procedures, err := kit.Load(w)
		if err != nil {
			return err
		}
		request.Names = args
		request.Version = version()
		request.Observer = a.print
		result, err := procedures.Check(ctx, w, request)
		if result != nil {
			a.document, a.code = result, exitCodes[result.Verdict]
		}
		if err == nil {
			a.print.KitSummary(result)
		}
		return err
	})
	return cmd
}
