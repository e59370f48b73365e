package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/runner"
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
		Long: "Run the models, audits and hunts that have changed, and recheck the records. A sweep that was stopped goes on where it was.\n\n" +
			"It exits 1 for what it first found or a mirror that still diverges, 2 if something could not run, and else 0.",
		Args: takes(cobra.NoArgs),
	}
	flags := cmd.Flags()
	flags.DurationVar(&request.Budget, "budget", 0, "also run unchanged models on a fresh seed until `TIME` has passed, and every hunt and record")
	flags.BoolVar(&request.All, "all", false, "do everything again, changed or not")
	flags.StringVar(&request.Since, "since", "", "begin with what differs from the git revision `REV`")
	flags.StringVar(&junit, "junit", "", "write the summary to `FILE` as JUnit XML")
	flags.StringVar(&markdown, "markdown", "", "write the summary to `FILE` as Markdown")
	flags.StringVar(&remote.Address, "temporal", "", "give the work to the workers of the Temporal server at `ADDR`")
	flags.DurationVar(&remote.Wait, "wait", 2*time.Minute, "with --temporal, give up after `TIME` with no matching worker")
	complete := a.drawFlags(cmd, &request.Run)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
			if err := complete(); err != nil {
				return err
			} else if request.Budget < 0 || remote.Wait <= 0 || flags.Changed("since") && request.Since == "" {
				return usageError(cmd, errors.New("--budget and --wait need a time such as 30m, and --since a revision"))
			}
			if request.Logf, request.Run.Observer = a.print.Logf, a.print.Quiet(); flags.Changed("temporal") {
				if request.Temporal = &remote; !flags.Changed("jobs") {
					request.Run.Jobs = remoteJobs
				}
			}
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
			if err == nil {
				if _, err := survey.ReadStatus(ctx, w, survey.StatusRequest{Run: request.Run, SkipsBuild: true}); err != nil {
					a.print.Logf("the ledger's trend has no point for this sweep: %v", err)
				}
			}
			return err
		})(cmd, args)
		if err != nil && a.document == nil {
			_ = writeReports(sweep.Stopped(err), junit, markdown) // err says more
		}
		return err
	}
	return cmd
}

func writeReports(summary *sweep.Summary, junit, markdown string) error {
	for _, file := range []struct {
		path   string
		render func(*sweep.Summary) []byte
	}{{junit, report.SweepJUnit}, {markdown, report.SweepMarkdown}} {
		if file.path == "" {
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file.path), 0o755), os.WriteFile(file.path, file.render(summary), 0o644)); err != nil {
			return fmt.Errorf("%w\n  name a file that you may write", err)
		}
	}
	return nil
}

func (a *app) workerCommand() *cobra.Command {
	var config temporal.Config
	var request runner.Request
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Do the work of sweeps that run on a Temporal server",
		Long: "Do the work of sweeps that run on a Temporal server, until stopped. It needs no workspace, and takes work only from " +
			"a sweep with the same leandiff, Lean and CPython. It keeps the sources that it is sent under .leandiff/worker.",
		Args: takes(cobra.NoArgs),
	}
	cmd.Flags().StringVar(&config.Address, "temporal", "", "the server at `ADDR` (default TEMPORAL_ADDRESS, else localhost:7233)")
	cmd.Flags().IntVar(&request.Jobs, "jobs", runtime.GOMAXPROCS(0), "do `N` units at once")
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
		if request.Jobs < 1 {
			return usageError(cmd, errors.New("--jobs must be at least 1"))
		}
		request.Version, request.Observer, config.Logf = version(), a.print.Quiet(), a.print.Logf
		return sweep.Serve(ctx, w, request, config, filepath.Join(w.Root, ".leandiff", "worker"))
	})
	return cmd
}
