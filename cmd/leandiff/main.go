// Command leandiff tests Lean models of CPython's functions against CPython.
// docs/commands.md is its reference.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/leandiff/leandiff/internal/report"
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
	a := &app{print: report.New(os.Stdout, os.Stderr)}
	root := a.rootCommand()
	root.SetArgs(keepMinusSigns(root, args))
	err := root.ExecuteContext(ctx)
	// A mistake in the flags must not stop --json from being seen.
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

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// versionLine returns what --version prints as text.
func (a *app) versionLine() string {
	a.document = object{"version": version()}
	if a.json {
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
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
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
	return group(root,
		a.setupCommand(), a.doctorCommand(), a.initCommand(), a.newCommand(),
		a.runCommand(), a.callCommand(), a.auditCommand(), a.huntCommand(),
		a.findingsCommand(), a.bugsCommand(), a.statusCommand(), a.reviewCommand(),
		a.sweepCommand(), a.workerCommand(), a.serveCommand(), a.kitCommand(), a.taskCommand())
}

// enter follows -C, once.
func (a *app) enter() error {
	dir := a.dir
	a.dir = ""
	if dir == "" {
		return nil
	}
	if err := os.Chdir(dir); err != nil {
		return fmt.Errorf("-C %s: %w\n  name a directory that exists", dir, errors.Unwrap(err))
	}
	return nil
}
