package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) showEdited(listed []records.RecordView, err error) error {
	if err == nil {
		a.document = object{"records": listed}
		a.print.Edited(listed)
	}
	return err
}

// settingFlags are the flags of a command that sets keys of a record.
type settingFlags struct {
	cmd         *cobra.Command
	unset, from []string
}

func addSettingFlags(cmd *cobra.Command) *settingFlags {
	f := &settingFlags{cmd: cmd}
	cmd.Flags().StringArrayVar(&f.unset, "unset", nil, "remove `KEY`")
	cmd.Flags().StringArrayVar(&f.from, "from", nil, "set a key to the text of a file: `KEY=FILE`")
	return f
}

// settings returns those of KEY=VALUE arguments, and then those of the flags.
func (f *settingFlags) settings(args []string) (settings []records.Setting, err error) {
	for i, arg := range slices.Concat(args, f.from) {
		key, text, hasValue := strings.Cut(arg, "=")
		if !hasValue {
			return nil, usageError(f.cmd, fmt.Errorf("%q has no value: write KEY=VALUE, as in state=triaged", arg))
		}
		setting := records.Setting{Key: key, Text: text}
		if isFile := i >= len(args); isFile {
			setting, err = records.SettingFrom(key, text)
			if err != nil {
				return nil, err
			}
		}
		settings = append(settings, setting)
	}
	for _, key := range f.unset {
		settings = append(settings, records.Setting{Key: key, IsUnset: true})
	}
	return settings, nil
}

func (a *app) setCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "set ID KEY=VALUE...",
		Short:             "Change keys of a record, and nothing else in its file",
		Args:              takes(cobra.MinimumNArgs(1)),
		ValidArgsFunction: a.recordIDs(),
		Example: "  leandiff bugs set 3f9c state=triaged priority=P2\n" +
			"  leandiff bugs set 3f9c state=reported link=https://example.org/issues/1\n" +
			"  leandiff bugs set 3f9c functions=math.isqrt,math.sqrt --from reproducer=short.py",
	}
	flags := addSettingFlags(cmd)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		settings, err := flags.settings(args[1:])
		if err != nil {
			return err
		}
		if len(settings) == 0 {
			return usageError(cmd, errors.New("there is nothing to set: add KEY=VALUE"))
		}
		return a.showEdited(records.Set(ctx, w, args[0], "", settings))
	})
	return cmd
}

func (a *app) mergeCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "merge ID DUPLICATE...",
		Short:             "Mark records as duplicates of the first",
		Args:              takes(cobra.MinimumNArgs(2)),
		ValidArgsFunction: a.recordIDs(),
		Long: "Mark records as duplicates of the first, which gains their findings, files and functions. " +
			"No file is removed, and `bugs split` gives a record its state and its findings back.",
		RunE: a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
			return a.showEdited(records.Merge(ctx, w, args[0], args[1:]))
		}),
	}
}

func (a *app) splitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "split ID PART [KEY=VALUE]...",
		Short:             "Take a part out of a record, as a record of its own",
		Args:              takes(cobra.MinimumNArgs(2)),
		ValidArgsFunction: a.recordIDs(),
		Long: "Take a part out of a record, and set keys of that part. " +
			"PART is the whole id of a record that was merged into it, or of a finding that is linked to it. " +
			"Any other PART is the id of a new record: a copy, for you to cut down to the second fault.",
	}
	flags := addSettingFlags(cmd)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		settings, err := flags.settings(args[2:])
		if err != nil {
			return err
		}
		return a.showEdited(records.Split(ctx, w, args[0], args[1], settings))
	})
	return cmd
}
