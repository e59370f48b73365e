package main

import (
	"context"
	"errors"

	"github.com/leandiff/leandiff/internal/hunt"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) huntCommand() *cobra.Command {
	var spec hunt.Spec
	var request runner.Request
	cmd := &cobra.Command{
		Use:   "hunt (NAME --example ARGS... | --object EXPR)",
		Short: "Look for faults in CPython, with no model",
		Long: "Look for crashes, hangs, leaked errors and differences from a pure-Python twin, " +
			"in a callable or in call sequences on an object.",
		Args:              takes(cobra.MaximumNArgs(1)),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&spec.Examples, "example", nil,
		"`ARGS` of one ordinary call, as Python; the types come from these")
	flags.StringVar(&spec.Call, "call", "", "call this `LAMBDA` in the place of NAME")
	flags.StringVar(&spec.Object, "object", "", "draw call sequences on the object that `EXPR` makes")
	flags.StringVar(&spec.Against, "against", "", "also compare with the interpreter `PYTHON`")
	flags.BoolVar(&spec.Terminal, "terminal", false,
		"call it on a terminal; the first argument of an example is what is typed")
	flags.DurationVar(&spec.Budget, "budget", hunt.DefaultBudget, "draw inputs for at most this `TIME`")
	runTrials := a.trialFlags(cmd, &request)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if len(args) > 0 {
			spec.Name = args[0]
		}
		switch {
		case (spec.Name == "") == (spec.Object == ""):
			return usageError(cmd, errors.New("name a callable, or give --object, and not both"))
		case spec.Object != "" && (spec.Call != "" || spec.Examples != nil || spec.Terminal):
			return usageError(cmd, errors.New("--object takes no --call, --example or --terminal"))
		case spec.Object == "" && spec.Examples == nil:
			return usageError(cmd, errors.New(
				`the types come from examples, so give one: --example "1, 'a'", or --example "" for no arguments`))
		case spec.Budget <= 0 || spec.Terminal && request.FailAllocations:
			return usageError(cmd, errors.New("--budget must be positive, and --terminal takes no --fail-alloc"))
		}
		return runTrials(func() (*runner.Result, error) { return runner.Hunt(ctx, w, request, spec) })
	})
	return cmd
}
