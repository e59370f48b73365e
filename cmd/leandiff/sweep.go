package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/sweep"
	"github.com/leandiff/leandiff/internal/temporal"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

// remoteJobs is how many units a sweep keeps under way on Temporal, unless it is told.
const remoteJobs = 64

func (a *app) sweepCommand() *cobra.Command {
	var request sweep.Request
	var remote temporal.Config
	var junit, markdown string
	cmd := &cobra.Command{
		Use:   "sweep",
		Short: "Test all that is new or changed, and say what is new, fixed and still failing",
		Long: "Run the models, audits and hunts that have changed, and recheck the records. " +
			"A sweep that was stopped goes on where it was.\n\n" +
			"It exits 1 for what it first found or a mirror that still diverges, " +
			"2 if something could not run, and else 0.",
		Args: takes(cobra.NoArgs),
	}
	flags := cmd.Flags()
	flags.DurationVar(&request.Budget, "budget", 0,
		"also run unchanged models on a fresh seed until `TIME` has passed, and every hunt and record")
	flags.BoolVar(&request.All, "all", false, "do everything again, changed or not")
	flags.StringVar(&request.Since, "since", "", "begin with what differs from the git revision `REV`")
	flags.StringVar(&junit, "junit", "", "write the summary to `FILE` as JUnit XML")
	flags.StringVar(&markdown, "markdown", "", "write the summary to `FILE` as Markdown")
	flags.StringVar(&remote.Address, "temporal", "", "give the work to the workers of the Temporal server at `ADDR`")
	flags.DurationVar(&remote.Wait, "wait", 2*time.Minute,
		"with --temporal, give up after `TIME` with no matching worker")
	strictFlag(cmd, &request.Run)
	complete := a.drawFlags(cmd, &request.Run)
	act := a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
		if err := complete(); err != nil {
			return err
		}
		if request.Budget < 0 || remote.Wait <= 0 || flags.Changed("since") && request.Since == "" {
			return usageError(cmd, errors.New("--budget and --wait need a time such as 30m, and --since a revision"))
		}
		request.Logf = a.print.Logf
		request.Run.Observer = a.print.Quiet()
		if flags.Changed("temporal") {
			request.Temporal = &remote
			if !flags.Changed("jobs") {
				request.Run.Jobs = remoteJobs
			}
		}
		return a.runSweep(ctx, w, request, junit, markdown)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := act(cmd, args)
		if err != nil && a.document == nil {
			_ = writeReports(sweep.Stopped(err), junit, markdown) // err says more
		}
		return err
	}
	return cmd
}

// runSweep sweeps, writes the summary in each form, and adds a point to the ledger's trend.
func (a *app) runSweep(
	ctx context.Context, w *workspace.Workspace, request sweep.Request, junit, markdown string,
) error {
	// An earlier night's report must not outlast a sweep that is killed, and a bad path should not wait for hours.
	if err := writeReports(sweep.Stopped(errors.New("the sweep has not ended")), junit, markdown); err != nil {
		return err
	}
	err := sweep.Run(ctx, w, request, func(summary *sweep.Summary) error {
		a.document, a.code = summary, exitCodes[summary.Totals.Verdict]
		err := writeReports(summary, junit, markdown)
		a.print.Sweep(summary)
		return cmp.Or(err, a.print.Err())
	})
	if err != nil {
		return err
	}
	if _, err := survey.ReadStatus(ctx, w, survey.StatusRequest{Run: request.Run, SkipsBuild: true}); err != nil {
		a.print.Logf("the ledger's trend has no point for this sweep: %v", err)
	}
	return nil
}

func writeReports(summary *sweep.Summary, junit, markdown string) error {
	for _, file := range []struct {
		path   string
		render func(*sweep.Summary) []byte
	}{{junit, report.SweepJUnit}, {markdown, report.SweepMarkdown}} {
		if file.path == "" {
			continue
		}
		err := os.MkdirAll(filepath.Dir(file.path), 0o755)
		if err == nil {
			err = os.WriteFile(file.path, file.render(summary), 0o644)
		}
		if err != nil {
			return fmt.Errorf("%w\n  name a file that you may write", err)
		}
	}
	return nil
}
