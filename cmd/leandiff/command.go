package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w\n  see `%s --help`", err, cmd.CommandPath())
}

// takes adds a pointer to the help to a check of the arguments.
func takes(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if err := check(cmd, args); err != nil {
			return usageError(cmd, err)
		}
		return nil
	}
}

// group gives a command its subcommands, and makes it an error to name none of them.
func group(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(subcommands...)
	cmd.Args, cmd.SuggestionsMinimumDistance = cobra.ArbitraryArgs, 2
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("name a command\n\n" + cmd.UsageString())
		}
		err := fmt.Errorf("unknown command %q", args[0])
		if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
			err = fmt.Errorf("%w (did you mean %s?)", err, near[0])
		}
		return usageError(cmd, err)
	}
	return cmd
}

// action is the body of a command that works on a workspace.
type action func(ctx context.Context, w *workspace.Workspace, args []string) error

// python returns the last --python, or "".
func (a *app) python() string {
	if len(a.pythons) == 0 {
		return ""
	}
	return a.pythons[len(a.pythons)-1]
}

func (a *app) open(args ...string) (*workspace.Workspace, error) {
	return workspace.Open(a.python(), args...)
}

func (a *app) inWorkspace(act action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		w, err := a.open(args...)
		if err != nil {
			return err
		}
		return act(cmd.Context(), w, args)
	}
}

// completing offers the words that list finds in the workspace.
func (a *app) completing(list func(context.Context, *workspace.Workspace) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		if a.enter() == nil {
			if w, err := a.open(); err == nil {
				return list(cmd.Context(), w), cobra.ShellCompDirectiveNoFileComp
			}
		}
		return nil, cobra.ShellCompDirectiveError
	}
}
