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
	var all bool
	list := &cobra.Command{
		Use: "list", Short: "List the findings that still fail", Args: takes(cobra.NoArgs),
		RunE: a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
			views, err := records.Findings(ctx, w, all)
			if err == nil {
				a.document = object{"findings": views}
				a.print.Findings(views)
			}
			return err
		}),
	}
	list.Flags().BoolVar(&all, "all", false, "list the closed ones too")
	show := a.onFinding("show", "Show a finding and its history", func(ctx context.Context, w *workspace.Workspace, args []string) error {
		return a.showFinding(records.Finding(ctx, w, args[0]))
	})
	repro := a.onFinding("repro", "Print a standalone script that reproduces a finding", func(ctx context.Context, w *workspace.Workspace, args []string) error {
		id, script, err := records.Reproducer(ctx, w, args[0])
		if err == nil {
			a.document = object{"id": id, "reproducer": script}
			a.print.Verbatim(script)
		}
		return err
	})
	link := a.onFinding("link", "Tie a finding to a record that exists already", func(ctx context.Context, w *workspace.Workspace, args []string) error {
		return a.showFinding(records.Link(ctx, w, args[0], args[1]))
	})
	link.Use, link.Args = "link ID RECORD", takes(cobra.ExactArgs(2))
	return group(&cobra.Command{Use: "findings", Short: "Look at findings, and confirm or dismiss them"}, list, show, repro, link,
		a.decisionCommand("confirm", "Say that a finding is CPython's fault, and write its record", records.Confirm),
		a.decisionCommand("dismiss", "Say that a finding is no bug; its model still fails", records.Dismiss))
}

func (a *app) onFinding(name, short string, act action) *cobra.Command {
	return &cobra.Command{
		Use: name + " ID", Short: short, Args: takes(cobra.ExactArgs(1)), RunE: a.inWorkspace(act),
		ValidArgsFunction: a.completing(func(ctx context.Context, w *workspace.Workspace) (ids []string) {
			views, _ := records.Findings(ctx, w, false)
			for _, f := range views {
				ids = append(ids, cobra.CompletionWithDesc(f.ID, f.Kind+" in "+f.Name))
			}
			return ids
		}),
	}
}

func (a *app) showFinding(detail *records.FindingDetail, err error) error {
	if err == nil {
		a.document = object{"finding": detail}
		a.print.Finding(detail)
	}
	return err
}

func (a *app) decisionCommand(name, short string, decide func(context.Context, *workspace.Workspace, string, string) (*records.FindingDetail, error)) *cobra.Command {
	var reason string
	cmd := a.onFinding(name, short, func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if strings.TrimSpace(reason) == "" {
			return errors.New("a decision needs a reason\n  add --reason TEXT")
		}
		return a.showFinding(decide(ctx, w, args[0], reason))
	})
	cmd.Use += " --reason TEXT"
	cmd.Flags().StringVar(&reason, "reason", "", "why, as `TEXT` that is kept with the decision")
	return cmd
}
