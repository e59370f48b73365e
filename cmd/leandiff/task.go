package main

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/task"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) taskCommand() *cobra.Command {
	return group(&cobra.Command{Use: "task", Short: "Turn models into tasks for agents, and grade what they hand in"},
		a.taskExportCommand(), a.taskGradeCommand())
}

func (a *app) taskExportCommand() *cobra.Command {
	var request task.Request
	cmd := &cobra.Command{
		Use:   "export [NAME | FILE.lean]... --out DIR",
		Short: "Write models and their statements as a Lean repository with holes",
		Long: "Write models and their statements as a Lean repository with holes, " +
			"for proofs alone or for code and proofs. " +
			"With no argument, it takes every model in the workspace. " +
			"The reference solution goes to another directory.",
		ValidArgsFunction: cobra.FixedCompletions([]string{"lean"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.StringVarP(&request.Dir, "out", "o", "", "write the task to `DIR`")
	flags.StringVar(&request.Reference, "reference", "",
		"write the reference to `DIR` (default the task's, with .reference added)")
	flags.StringVar((*string)(&request.Mode), "mode", string(task.Proofs),
		"leave holes for `proofs`, or for code and proofs with code")
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if request.Dir == "" || request.Mode != task.Proofs && request.Mode != task.Code {
			return usageError(cmd, errors.New("it needs --out DIR, and --mode is proofs or code"))
		}
		request.Run = runner.Request{Args: args, Effort: trial.Effort{Jobs: runtime.GOMAXPROCS(0)}, Observer: a.print}
		result, err := task.ExportModels(ctx, w, request)
		if err == nil {
			a.document = result
			a.print.Exported(result)
		}
		return err
	})
	return cmd
}

func (a *app) taskGradeCommand() *cobra.Command {
	var request task.Request
	cmd := &cobra.Command{
		Use:   "grade DIR",
		Short: "Score what a solver put in a task's holes",
		Long: "Score what a solver put in a task's holes. " +
			"Building a submission runs its code: see docs/tasks.md for how to isolate it.\n\n" +
			"It exits 0 for full marks, 1 for less, and 3 if all that is missing is evidence about its code.",
		Args: takes(cobra.ExactArgs(1)),
	}
	flags := cmd.Flags()
	flags.StringVar(&request.Reference, "reference", "",
		"read the reference from `DIR` (default the submission's, with .reference added)")
	flags.DurationVar(&request.BuildTime, "timeout", 5*time.Minute, "give the build of each file this `TIME`")
	megabytes := flags.Int64("memory-mb", 8192, "give the build of each file `N` megabytes")
	complete := a.drawFlags(cmd, &request.Run)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := complete(); err != nil {
			return err
		}
		if request.BuildTime <= 0 || *megabytes < 1 || *megabytes > 1<<20 {
			return usageError(cmd, errors.New("--timeout must be positive, and --memory-mb from 1 to 1048576"))
		}
		request.Dir = args[0]
		request.BuildMemory = *megabytes << 20
		request.Run.Observer = a.print.ProgressOnly()
		result, err := task.GradeSubmission(cmd.Context(), a.python(), request)
		if err == nil {
			a.document, a.code = result, exitCodes[trial.Verdict(result.Verdict)]
			a.print.Grade(result)
		}
		return err
	}
	return cmd
}
