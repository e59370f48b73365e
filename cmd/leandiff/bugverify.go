package main

import (
	"context"
	"errors"
	"runtime"

	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

var verifyCodes = map[reproduce.Status]int{
	reproduce.Reproduced: exitPass, reproduce.Gone: exitFail, reproduce.Unknown: exitError,
}

// verifyFlags adds those of a command that runs reproducers. It returns what makes the request of them.
func (a *app) verifyFlags(cmd *cobra.Command) func(args []string) (records.VerifyRequest, error) {
	var request records.VerifyRequest
	cmd.Flags().BoolVar(&request.WithInstalled, "all-versions", false,
		"also use each interpreter that setup --python-version installed")
	cmd.Flags().IntVar(&request.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` reproducers at once")
	cmd.Flags().DurationVar(&request.Timeout, "timeout", reproduce.Timeout, "stop a reproducer after `TIME`")
	return func(args []string) (records.VerifyRequest, error) {
		request.Args = args
		request.Pythons = a.pythons
		if request.Jobs < 1 || request.Timeout <= 0 {
			return request, usageError(cmd, errors.New("--jobs must be at least 1, and --timeout a time such as 30s"))
		}
		return request, nil
	}
}

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "verify [ID | FILE.yaml]...",
		Short:             "Run the records' reproducers, on each --python",
		ValidArgsFunction: a.recordIDs(),
		Long: "Run the records' reproducers on each --python, and store what they say. " +
			"It exits 0 if all reproduce on all, 1 if one does not, and 2 if one could not tell.",
	}
	requestOf := a.verifyFlags(cmd)
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		request, err := requestOf(args)
		if err != nil {
			return err
		}
		result, err := records.Verify(ctx, w, request)
		if result != nil {
			a.document = result
			a.print.Verified(result)
			for _, verified := range result.Records {
				a.code = max(a.code, verifyCodes[verified.Status])
			}
		}
		return err
	})
	return cmd
}
