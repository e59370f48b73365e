package main

import (
	"context"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) reportCommand() *cobra.Command {
	var asTest bool
	cmd := &cobra.Command{
		Use:   "report ID | FILE.yaml...",
		Short: "Write a report for CPython's tracker, or a test",
		Args:  takes(cobra.MinimumNArgs(1)),
		Long: "Write the records as one report in the form of CPython's tracker, " +
			"with short code that has just been run. Nothing is sent.",
		ValidArgsFunction: a.recordIDs(),
	}
	requestOf := a.verifyFlags(cmd)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		request, err := requestOf(args)
		if err != nil {
			return err
		}
		result, err := records.Report(ctx, w, request, asTest)
		if err != nil {
			return err
		}
		a.document = result
		if !asTest {
			a.print.Linef("Title: %s\n", result.Title)
		}
		a.print.Verbatim(result.Text)
		for _, warning := range result.Warnings {
			a.print.Logf("warning: %s", warning)
		}
		return nil
	})
	cmd.Flags().BoolVar(&asTest, "test", false, "write a unittest module that fails while the faults are there")
	return cmd
}
