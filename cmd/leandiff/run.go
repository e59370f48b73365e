package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

var exitCodes = map[trial.Verdict]int{
	trial.Pass: exitPass, trial.Fail: exitFail, trial.Error: exitError, trial.Concerns: exitConcerns,
}

func (a *app) runCommand() *cobra.Command {
	var request runner.Request
	cmd := &cobra.Command{
		Use:   "run [NAME | FILE.lean]...",
		Short: "Test models against CPython",
		Long: "Test models against CPython. NAME is a callable or a full Lean name. " +
			"With no argument, every model in the workspace is tested.\n\n" +
			"With --script and --driver, test a JSON-lines driver on the cases of a differential script instead.",
		ValidArgsFunction: cobra.FixedCompletions([]string{"lean"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	cmd.Flags().BoolVar(&request.Mutants, "mutants", false,
		"also count the small wrong copies that the inputs would catch")
	var script, driver string
	cmd.Flags().StringVar(&script, "script", "",
		"take the inputs and CPython's answers from the differential script `FILE`")
	cmd.Flags().StringVar(&driver, "driver", "", "take the model's answers to a script from the executable `EXE`")
	runTrials := a.trialFlags(cmd, &request)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		request.Args = args
		switch {
		case !cmd.Flags().Changed("script") && !cmd.Flags().Changed("driver"):
			return runTrials(func() (*runner.Result, error) { return runner.Run(ctx, w, request) })
		case script == "" || driver == "":
			return usageError(cmd, errors.New("--script FILE and --driver EXE need each other"))
		case len(args) > 0 || request.Mutants || request.FailAllocations:
			return usageError(cmd, errors.New(
				"--script goes with no model's name or file, no --mutants and no --fail-alloc"))
		}
		return runTrials(func() (*runner.Result, error) { return runner.Script(ctx, w, request, script, driver) })
	})
	return cmd
}

func (a *app) auditCommand() *cobra.Command {
	var request runner.Request
	cmd := &cobra.Command{
		Use:   "audit [NAME | FILE.lean]...",
		Short: "Check that proofs are sound, true of CPython, and not hollow",
		Long: "Check that the proofs about models are sound, that the models pass `run`, " +
			"that their statements are true of CPython, " +
			"and that no wrong copy would pass the proofs too. " +
			"With no argument, every model in the workspace is audited.",
		ValidArgsFunction: cobra.FixedCompletions([]string{"lean"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	cmd.Flags().BoolVar(&request.AssumesOpen, "assume-open", false,
		"ask whether the statements would be enough once the open ones are proven, and store nothing")
	runTrials := a.trialFlags(cmd, &request)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		request.Args = args
		return runTrials(func() (*runner.Result, error) { return runner.Audit(ctx, w, request) })
	})
	return cmd
}

// buildRequest returns the request of a command that builds models and draws no inputs.
func (a *app) buildRequest(args []string) runner.Request {
	effort := trial.Effort{Jobs: runtime.GOMAXPROCS(0)}
	return runner.Request{Args: args, Effort: effort, Version: version(), Observer: a.print}
}

// drawFlags gives a command the flags for drawing inputs. The command calls the returned function once its flags are
// parsed. That function checks them, and fills in the request's seed, version and observer.
func (a *app) drawFlags(cmd *cobra.Command, request *runner.Request) func() error {
	flags := cmd.Flags()
	flags.IntVar(&request.Cases, "cases", 0, "compare `N` distinct inputs (default 50000; fewer cannot pass a model)")
	flags.Uint64Var(&request.Seed, "seed", 0, "draw the inputs from seed `N` (default random)")
	flags.IntVar(&request.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` builds or batches at once")
	return func() error {
		hasBadCases := flags.Changed("cases") && (request.Cases < 1 || request.Cases > workspace.MaxCases)
		if hasBadCases || request.Jobs < 1 {
			return usageError(cmd,
				fmt.Errorf("--cases must be from 1 to %d, and --jobs at least 1", workspace.MaxCases))
		}
		if !flags.Changed("seed") {
			request.Seed = uint64(rand.Uint32())
		}
		request.Version, request.Observer = version(), a.print
		return nil
	}
}

func strictFlag(cmd *cobra.Command, request *runner.Request) {
	cmd.Flags().BoolVar(&request.IsStrict, "strict", false, "make any gap a concern")
}

// trialFlags gives a command the flags of a trial. The command calls the returned function once its flags are parsed.
// That function checks the flags, calls act to do the trials, prints their summary, and sets the exit code.
func (a *app) trialFlags(cmd *cobra.Command, request *runner.Request) func(act func() (*runner.Result, error)) error {
	complete := a.drawFlags(cmd, request)
	cmd.Flags().BoolVar(&request.FailAllocations, "fail-alloc", false, "also fail each allocation of a call in turn")
	strictFlag(cmd, request)
	return func(act func() (*runner.Result, error)) error {
		if err := complete(); err != nil {
			return err
		}
		result, err := act()
		if result != nil {
			a.print.Summary(result)
			a.document, a.code = result, exitCodes[result.Verdict()]
		}
		return err
	}
}
