package main

import (
	"strings"

	"github.com/leandiff/leandiff/internal/blank"
	"github.com/spf13/cobra"
)

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new NAME",
		Short: "Write a Lean file to fill in, for one callable",
		Long: "Write a model of a callable, with its signature, its defaults, its citation, and its source in " +
			"comments. The body is a sorry for you to replace. No file is ever overwritten.",
		Example:           "  leandiff new textwrap.dedent\n  leandiff new int.to_bytes --out ToBytes.lean",
		Args:              takes(cobra.ExactArgs(1)),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	out := cmd.Flags().String("out", "", "write to this `FILE`, and not to one that is named after the callable")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, err := a.open(*out)
		if err != nil {
			return err
		}
		result, err := blank.New(cmd.Context(), w, strings.TrimSpace(args[0]), *out)
		if err != nil {
			return err
		}
		a.document = result
		a.print.Linef("wrote %s", result.File)
		for _, note := range result.Notes {
			a.print.Linef("  %s", note)
		}
		for _, line := range result.Holes {
			a.print.Linef("replace the sorry at %s:%d", result.File, line)
		}
		a.print.Linef("narrow any PyVal to the types that you model, and then run `%s`", result.Next)
		return nil
	}
	return cmd
}
