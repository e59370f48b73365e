package main

import (
	"context"
	"errors"
	"fmt"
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

// settingFlags adds those of a command that sets keys. It returns what makes the settings of them and of KEY=VALUE arguments.
func settingFlags(cmd *cobra.Command) func(args []string) ([]records.Setting, error) {
	var unset, from []string
	cmd.Flags().StringArrayVar(&unset, "unset", nil, "remove `KEY`")
	cmd.Flags().StringArrayVar(&from, "from", nil, "set a key to the text of a file: `KEY=FILE`")
	return func(args []string) (settings []records.Setting, err error) {
		for i, arg := range append(args, from...) {
			var setting records.Setting
			var hasValue bool
			if setting.Key, setting.Text, hasValue = strings.Cut(arg, "="); !hasValue {
				return nil, usageError(cmd, fmt.Errorf("%q has no value: write KEY=VALUE, as in state=triaged", arg))
			}
			if i >= len(args) {
				if setting, err = records.SettingFrom(setting.Key, setting.Text); err != nil {
					return nil, err
				}
			}
			settings = append(settings, setting)
		}
		for _, key := range unset {
			settings = append(settings, records.Setting{Key: key, IsUnset: true})
		}
		return settings, nil
	}
}

func (a *app) setCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "set ID KEY=VALUE...", Short: "Change keys of a record, and nothing else in its file", Args: takes(cobra.MinimumNArgs(1)), ValidArgsFunction: a.recordIDs(),
		Example: "  leandiff bugs set 3f9c state=triaged priority=P2\n  leandiff bugs set 3f9c state=reported link=https://example.org/issues/1\n" +
			"  leandiff bugs set 3f9c functions=math.isqrt,math.sqrt --from reproducer=short.py",
	}
	settingsOf := settingFlags(cmd)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		settings, err := settingsOf(args[1:])
		if err != nil {
			return err
		} else if len(settings) == 0 {
			return usageError(cmd, errors.New("there is nothing to set: add KEY=VALUE"))
		}
		return a.showEdited(records.Set(ctx, w, args[0], "", settings))
	})
	return cmd
}

func (a *app) mergeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "merge ID DUPLICATE...", Short: "Mark records as duplicates of the first", Args: takes(cobra.MinimumNArgs(2)), ValidArgsFunction: a.recordIDs(),
		Long: "Mark records as duplicates of the first, which gains their findings, files and functions. No file is removed, and `bugs split` gives a record its state and its findings back.",
		RunE: a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
			return a.showEdited(records.Merge(ctx, w, args[0], args[1:]))
		}),
	}
}

func (a *app) splitCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "split ID PART [KEY=VALUE]...", Short: "Take a part out of a record, as a record of its own", Args: takes(cobra.MinimumNArgs(2)), ValidArgsFunction: a.recordIDs(),
		Long: "Take a part out of a record, and set keys of that part. PART is the whole id of a record that was merged into it, or of a finding that " +
			"is linked to it. Any other PART is the id of a new record: a copy, for you to cut down to the second fault.",
	}
	settingsOf := settingFlags(cmd)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		settings, err := settingsOf(args[2:])
		if err != nil {
			return err
		}
		return a.showEdited(records.Split(ctx, w, args[0], args[1], settings))
	})
	return cmd
}
