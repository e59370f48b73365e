package main

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/sweep"
	"github.com/leandiff/leandiff/internal/temporal"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) workerCommand() *cobra.Command {
	var config temporal.Config
	var request runner.Request
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Do the work of sweeps that run on a Temporal server",
		Long: "Do the work of sweeps that run on a Temporal server, until stopped. " +
			"It needs no workspace, and takes work only from a sweep with the same leandiff, Lean and CPython. " +
			"It keeps the sources that it is sent under .leandiff/worker.",
		Args: takes(cobra.NoArgs),
	}
	cmd.Flags().StringVar(&config.Address, "temporal", "",
		"the server at `ADDR` (default TEMPORAL_ADDRESS, else localhost:7233)")
	cmd.Flags().IntVar(&request.Jobs, "jobs", runtime.GOMAXPROCS(0), "do `N` units at once")
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
		if request.Jobs < 1 {
			return usageError(cmd, errors.New("--jobs must be at least 1"))
		}
		request.Version = version()
		request.Observer = a.print.Quiet()
		config.Logf = a.print.Logf
		return sweep.Serve(ctx, w, request, config, filepath.Join(w.Root, ".leandiff", "worker"))
	})
	return cmd
}
