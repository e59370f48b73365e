package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

var exitCodes = map[workspace.Verdict]int{
	workspace.Pass: exitPass, workspace.Fail: exitFail, workspace.Error: exitError, workspace.Concerns: exitConcerns,
}

func (a *app) runCommand() *cobra.Command {
	request := workspace.RunRequest{Version: version()}
	cmd := &cobra.Command{
		Use:               "run [NAME | FILE.lean]...",
		Short:             "Test models against CPython",
		Long:              "Test models against CPython. NAME is a callable or a full Lean name. With no argument, every model in the workspace is tested.",
		ValidArgsFunction: cobra.FixedCompletions([]string{"lean"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.IntVar(&request.Cases, "cases", 0, "compare `N` distinct inputs (default 50000; fewer cannot pass)")
	flags.Uint64Var(&request.Seed, "seed", 0, "draw the inputs from seed `N` (default random)")
	flags.IntVar(&request.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` builds or batches at once")
	flags.BoolVar(&request.Mutants, "mutants", false, "also count the small wrong copies that the inputs would catch")
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if flags.Changed("cases") && (request.Cases < 1 || request.Cases > workspace.MaxCases) || request.Jobs < 1 {
			return usageError(cmd, fmt.Errorf("--cases must be from 1 to %d, and --jobs at least 1", workspace.MaxCases))
		}
		if !flags.Changed("seed") {
			request.Seed = uint64(rand.Uint32())
		}
		request.Args, request.Observer = args, a.print
		result, err := w.Run(ctx, request)
		if result != nil {
			a.print.Summary(result)
			a.document, a.code = result, exitCodes[result.Verdict()]
		}
		return err
	})
	return cmd
}
