// Package reproduce runs reproducers in fresh interpreters.
package reproduce

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"golang.org/x/sync/errgroup"
)

const (
	timeout = 120 * time.Second
	// memory leaves room for a script and for a child with a limit of its own.
	memory = 4 << 30
)

// Status is what a reproducer says of its fault.
type Status string

// The statuses.
const (
	Reproduced Status = "reproduced"
	Gone       Status = "not-reproduced"
	Unknown    Status = "unknown"
)

// Verdict is the end of one run of a reproducer.
type Verdict struct {
	Status Status `json:"status"`
	// Output is the end of what the script printed.
	Output string `json:"output"`
}

// Verify runs a reproducer once, in a scratch directory, with these additions to the workers' environment.
func Verify(ctx context.Context, python, id, script string, env ...string) (Verdict, error) {
	scratch, err := os.MkdirTemp("", "leandiff-reproducer-")
	if err != nil {
		return Verdict{}, err
	}
	defer os.RemoveAll(scratch)
	if err := os.WriteFile(filepath.Join(scratch, "reproducer.py"), []byte(script), 0o644); err != nil {
		return Verdict{}, err
	}
	exit, err := process.Run(ctx, process.Spec{
		Path: python, Args: []string{"-I", "reproducer.py"}, Env: append(oracle.Environment(scratch), env...), Dir: scratch, Memory: memory,
	}, timeout)
	verdict := Verdict{Status: Unknown, Output: strings.TrimSpace(exit.Stdout + exit.Stderr)}
	lines := strings.Split(exit.Stdout+"\n"+exit.Stderr, "\n")
	// Python itself exits 1 on an exception that escapes, which says nothing of the fault.
	broke := strings.Contains(exit.Stderr, "Traceback (most recent call last)") || strings.Contains(exit.Stderr, `File "`)
	switch {
	case slices.ContainsFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "REPRODUCED "+id }):
		verdict.Status = Reproduced
	case exit.TimedOut || exit.Signal != "":
		verdict.Output = strings.TrimSpace(verdict.Output + "\n(" + exit.String() + ")")
	case (exit.Code == 0 || exit.Code == 1) && !broke:
		verdict.Status = Gone
	}
	return verdict, err
}

// surroundings are the three environments in which a reproducer must agree with itself.
var surroundings = [][]string{nil, {"TZ=XXX-5:45", "LC_ALL=C"}, {"TZ=YYY8YDT", "LC_ALL=POSIX", "COLUMNS=50"}}

// Write returns a finding's reproducer, and its verdict in three fresh
// interpreters: Reproduced only if that of each was. The script makes its call
// directly where that gives the same in any environment, and else in a child process.
func Write(ctx context.Context, python string, f *findings.Finding) (string, Verdict, error) {
	direct, err := findings.Reproducer(f, false)
	if err != nil {
		return "", Verdict{}, err
	}
	isolated, err := findings.Reproducer(f, true)
	if err != nil {
		return "", Verdict{}, err
	}
	var last []Verdict
	for _, script := range slices.Compact([]string{direct, isolated}) {
		verdicts := make([]Verdict, len(surroundings))
		group, ctx := errgroup.WithContext(ctx)
		for i, env := range surroundings {
			group.Go(func() (err error) {
				verdicts[i], err = Verify(ctx, python, f.ID, script, env...)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return "", Verdict{}, err
		}
		if !slices.ContainsFunc(verdicts, isNotReproduced) && (script == isolated || len(slices.Compact(verdicts)) == 1) {
			return script, verdicts[0], nil
		}
		last = verdicts
	}
	return direct, last[slices.IndexFunc(last, isNotReproduced)], nil
}

func isNotReproduced(v Verdict) bool { return v.Status != Reproduced }
