package main

import (
	"context"
	"errors"
	"strings"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) findingsCommand() *cobra.Command {
	link := a.onFinding("link", "Tie a finding to a record that exists already", a.linkFinding)
	link.Use = "link ID RECORD"
	link.Args = takes(cobra.ExactArgs(2))
	return group(&cobra.Command{Use: "findings", Short: "Look at findings, and confirm or dismiss them"},
		a.listFindingsCommand(),
		a.onFinding("show", "Show a finding and its history", a.showFinding),
		a.onFinding("repro", "Print a standalone script that reproduces a finding", a.showReproducer),
		link,
		a.decisionCommand("confirm", "Say that a finding is CPython's fault, and write its record", records.Confirm),
		a.decisionCommand("dismiss", "Say that a finding is no bug; its model still fails", records.Dismiss))
}

func (a *app) listFindingsCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the findings that still fail",
		Args:  takes(cobra.NoArgs),
		RunE: a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
			views, err := records.Findings(ctx, w, all)
			if err == nil {
				a.document = object{"findings": views}
				a.print.Findings(views)
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "list the closed ones too")
	return cmd
}

func (a *app) showFinding(ctx context.Context, w *workspace.Workspace, args []string) error {
	return a.printFinding(records.Finding(ctx, w, args[0]))
}

func (a *app) linkFinding(ctx context.Context, w *workspace.Workspace, args []string) error {
	return a.printFinding(records.Link(ctx, w, args[0], args[1]))
}

func (a *app) showReproducer(ctx context.Context, w *workspace.Workspace, args []string) error {
	id, script, err := records.Reproducer(ctx, w, args[0])
	if err == nil {
		a.document = object{"id": id, "reproducer": script}
		a.print.Verbatim(script)
	}
	return err
}

// onFinding returns a command whose one argument is a finding's id.
func (a *app) onFinding(name, short string, act action) *cobra.Command {
	return &cobra.Command{
		Use:   name + " ID",
		Short: short,
		Args:  takes(cobra.ExactArgs(1)),
		RunE:  a.inWorkspace(act),
		ValidArgsFunction: a.completing(func(ctx context.Context, w *workspace.Workspace) (ids []string) {
			views, _ := records.Findings(ctx, w, false)
			for _, f := range views {
				ids = append(ids, cobra.CompletionWithDesc(f.ID, f.Kind+" in "+f.Name))
			}
			return ids
		}),
	}
}

func (a *app) printFinding(detail *records.FindingDetail, err error) error {
	if err == nil {
		a.document = object{"finding": detail}
		a.print.Finding(detail)
	}
	return err
}

// decider confirms or dismisses a finding.
type decider func(ctx context.Context, w *workspace.Workspace, id, reason string) (*records.FindingDetail, error)

func (a *app) decisionCommand(name, short string, decide decider) *cobra.Command {
	var reason string
	cmd := a.onFinding(name, short, func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if strings.TrimSpace(reason) == "" {
			return errors.New("a decision needs a reason\n  add --reason TEXT")
		}
		return a.printFinding(decide(ctx, w, args[0], reason))
	})
	cmd.Use += " --reason TEXT"
	cmd.Flags().StringVar(&reason, "reason", "", "why, as `TEXT` that is kept with the decision")
	return cmd
}
