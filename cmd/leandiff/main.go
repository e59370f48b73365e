// Command leandiff tests Lean models of CPython's functions against CPython.
// docs/commands.md is its reference.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/leandiff/leandiff/internal/report"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

// The exit codes.
const (
	exitPass        = 0
	exitFail        = 1
	exitError       = 2
	exitConcerns    = 3
	exitInterrupted = 130
)

func main() {
	// A run makes much garbage and keeps little, so collecting less often costs few megabytes.
	debug.SetGCPercent(300)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// A second Ctrl-C ends us at once, and the kernel ends the workers.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:]))
}

// app is what the commands share.
type app struct {
	json bool
	dir  string
	// pythons has each --python. Where a command takes one interpreter, the last counts.
	pythons []string
	print   *report.Printer

	// document is what --json prints, and code is the exit code if there is no error.
	document any
	code     int
}

// refusal is an error that tells of a failure, and not of something that could not run.
type refusal struct{ error }

func execute(ctx context.Context, args []string) int {
	// A mistake in the flags must not stop --json from being seen.
	a := &app{print: report.New(os.Stdout, os.Stderr)}
	root := a.rootCommand()
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if err != nil && slices.Contains(args, "--json") {
		a.json = true
	}
	switch {
	case ctx.Err() != nil:
		a.code, err = exitInterrupted, errors.New("interrupted")
	case errors.As(err, &refusal{}):
		a.code = exitFail
	case err != nil:
		a.code = exitError
	}
	if err != nil {
		a.print.Logf("%v", err)
	}
	unwritten := a.print.Err()
	if a.json && (a.document != nil || err != nil) {
		unwritten = writeJSON(os.Stdout, a.document, err)
	}
	if unwritten != nil {
		a.print.Logf("cannot write the result: %v", unwritten)
		return exitError
	}
	return a.code
}

// writeJSON writes a document's fields, with the schema's version and any error.
func writeJSON(out io.Writer, document any, failure error) error {
	fields := map[string]json.RawMessage{"schema": json.RawMessage("1")}
	if document == nil {
		document = object{"targets": []any{}}
	}
	for _, part := range []any{document, errorField(failure)} {
		text, err := json.Marshal(part)
		if err == nil {
			err = json.Unmarshal(text, &fields)
		}
		if err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(fields)
}

type object = map[string]any

func errorField(failure error) object {
	if failure == nil {
		return object{}
	}
	return object{"error": failure.Error()}
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// versionLine returns what --version prints as text.
func (a *app) versionLine() string {
	if a.document = (object{"version": version()}); a.json {
		return ""
	}
	return "leandiff version " + version() + "\n"
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "leandiff",
		Short: "Test Lean models of CPython's functions against CPython",
		Long: "Test Lean models of CPython's functions against CPython.\n\n" +
			"Exit codes: 0 pass, 1 fail, 2 could not run, 3 the evidence falls short.",
		Version: version(), SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			if a.json {
				a.print = report.New(io.Discard, os.Stderr)
			}
			return a.enter()
		},
	}
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print one JSON document")
	flags.StringArrayVar(&a.pythons, "python", nil, "use the interpreter at `PATH`, or a version that setup installed")
	flags.StringVarP(&a.dir, "directory", "C", "", "run as if started in `DIR`")
	root.SetFlagErrorFunc(usageError)
	cobra.AddTemplateFunc("versionLine", a.versionLine)
	root.SetVersionTemplate("{{versionLine}}")
	return group(root, a.setupCommand(), a.doctorCommand(), a.initCommand(), a.runCommand(), a.auditCommand(), a.huntCommand(), a.findingsCommand(), a.bugsCommand(),
		a.statusCommand(), a.reviewCommand(), a.sweepCommand(), a.workerCommand(), a.serveCommand(), a.kitCommand(), a.taskCommand())
}

// enter follows -C, once.
func (a *app) enter() error {
	dir := a.dir
	if a.dir = ""; dir == "" {
		return nil
	}
	if err := os.Chdir(dir); err != nil {
		return fmt.Errorf("-C %s: %w\n  name a directory that exists", dir, errors.Unwrap(err))
	}
	return nil
}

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

func (a *app) python() string { return append([]string{""}, a.pythons...)[len(a.pythons)] }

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
