package main

import (
	"context"
	"errors"

	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) huntCommand() *cobra.Command {
	var request workspace.HuntRequest
	cmd := &cobra.Command{
		Use: "hunt (NAME --example ARGS... | --object EXPR)", Short: "Look for faults in CPython, with no model",
		Long: "Look for crashes, hangs, leaked errors and differences from a pure-Python twin, in a callable or in call sequences on an object.",
		Args: takes(cobra.MaximumNArgs(1)), ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&request.Examples, "example", nil, "`ARGS` of one ordinary call, as Python; the types come from these")
	flags.StringVar(&request.Call, "call", "", "call this `LAMBDA` in the place of NAME")
	flags.StringVar(&request.Object, "object", "", "draw call sequences on the object that `EXPR` makes")
	flags.StringVar(&request.Against, "against", "", "also compare with the interpreter `PYTHON`")
	flags.BoolVar(&request.Terminal, "terminal", false, "call it on a terminal; the first argument of an example is what is typed")
	flags.DurationVar(&request.Budget, "budget", workspace.DefaultHuntBudget, "draw inputs for at most this `TIME`")
	drawing := a.drawing(cmd, &request.RunRequest)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		request.Name = append(args, "")[0]
		switch {
		case (request.Name == "") == (request.Object == ""):
			return usageError(cmd, errors.New("name a callable, or give --object, and not both"))
		case request.Object != "" && (request.Call != "" || request.Examples != nil || request.Terminal):
			return usageError(cmd, errors.New("--object takes no --call, --example or --terminal"))
		case request.Object == "" && request.Examples == nil:
			return usageError(cmd, errors.New(`the types come from examples, so give one: --example "1, 'a'", or --example "" for no arguments`))
		case request.Budget <= 0 || request.Terminal && request.FailAllocations:
			return usageError(cmd, errors.New("--budget must be positive, and --terminal takes no --fail-alloc"))
		}
		return drawing(func() (*workspace.RunResult, error) { return w.Hunt(ctx, request) })
	})
	return cmd
}
