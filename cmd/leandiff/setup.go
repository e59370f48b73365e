package main

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/leandiff/leandiff/internal/doctor"
	"github.com/leandiff/leandiff/internal/scaffold"
	"github.com/leandiff/leandiff/internal/toolchain"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) setupCommand() *cobra.Command {
	const pinned = "Lean " + toolchain.LeanVersion + " and CPython " + toolchain.PythonVersion
	var versions []string
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Install " + pinned + " from conda-forge",
		Args:  takes(cobra.NoArgs),
		Long: "Install " + pinned + " from conda-forge into your cache, with micromamba, mamba or conda.\n" +
			"That is " + toolchain.Size + ".",
		RunE: func(cmd *cobra.Command, _ []string) error {
			cache, err := toolchain.Cache()
			if err != nil {
				return err
			}
			if len(versions) > 0 {
				return a.setupPythons(cmd.Context(), cache, versions)
			}
			prefix := toolchain.Prefix(cache)
			announce := func() { a.print.Logf("installing %s into %s: %s", pinned, prefix, toolchain.Size) }
			if err := toolchain.Install(cmd.Context(), cache, announce); err != nil {
				return err
			}
			bin := filepath.Join(prefix, "bin")
			a.document = object{"lean": toolchain.LeanVersion, "python": toolchain.PythonVersion, "bin": bin}
			a.print.Linef("%s are in %s", pinned, bin)
			return nil
		},
	}
	cmd.Flags().StringArrayVar(&versions, "python-version", nil,
		"install only CPython `VERSION`, such as 3.13, for --python VERSION; may be repeated")
	return cmd
}

func (a *app) setupPythons(ctx context.Context, cache string, versions []string) error {
	var installed []object
	for _, version := range versions {
		announce := func() { a.print.Logf("installing CPython %s into %s", version, cache) }
		path, err := toolchain.InstallPython(ctx, cache, version, announce)
		if err != nil {
			return err
		}
		installed = append(installed, object{"version": version, "path": path})
		a.document = object{"python": version, "bin": filepath.Dir(path), "pythons": installed}
		a.print.Linef("CPython %s is %s; choose it with --python %[1]s", version, path)
	}
	return nil
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the tools and the workspace",
		Args:  takes(cobra.NoArgs),
		RunE: a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, _ []string) error {
			checks := doctor.Run(ctx, w)
			a.print.Checks(checks)
			a.document = object{"checks": checks}
			for _, check := range checks {
				if !check.OK {
					a.code = exitError
				}
			}
			return nil
		}),
	}
}

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "init [DIR]",
		Short:             "Make a workspace with one working model",
		Args:              takes(cobra.MaximumNArgs(1)),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(_ *cobra.Command, args []string) error {
			result, err := scaffold.Init(append(args, ".")[0])
			if err != nil {
				return err
			}
			a.document = result
			if len(result.Written) > 0 {
				a.print.Linef("wrote %s", strings.Join(result.Written, ", "))
			}
			if result.Advice != "" {
				a.print.Linef("%s", result.Advice)
			}
			a.print.Linef("the workspace is ready; run `leandiff run` in it")
			return nil
		},
	}
}
