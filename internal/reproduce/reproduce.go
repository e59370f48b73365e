// Package reproduce runs reproducers in fresh interpreters.
package reproduce

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce/fields"
	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"golang.org/x/sync/errgroup"
)

const (
	// Timeout is that of the scripts of Broyojo/python-formalization.
	Timeout = 120 * time.Second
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

// Tells reports whether the status says if the fault is there.
func (s Status) Tells() bool { return s == Reproduced || s == Gone }

// The reasons for which a status is Unknown.
const (
	// Broken is for a script that is missing, does not compile, lacks a module or lets an exception escape.
	Broken = "broken"
	// TimedOut is for a script that did not end in time, and Died for one that a signal ended.
	TimedOut = "timeout"
	Died     = "died"
	// Undecided is for a script that says by its exit code that it cannot tell.
	Undecided = "undecided"
)

// Verdict is the end of one run of a reproducer.
type Verdict struct {
	Status Status `json:"status"`
	// Why is set if the status is Unknown.
	Why string `json:"why,omitempty"`
	// Output is the end of what the script printed.
	Output string `json:"output"`
}

// Word returns the verdict in a word.
func (v Verdict) Word() string {
	if v.Status == Gone {
		return "gone"
	}
	return cmp.Or(v.Why, string(v.Status))
}

// Verify runs a reproducer once, in a scratch directory, with these additions to the workers' environment.
func Verify(ctx context.Context, python, id, script string, env ...string) (Verdict, error) {
	return VerifyWithin(ctx, Timeout, python, id, script, env...)
}

var hasCode = regexp.MustCompile(`(?m)^\s*[^#\s]`)

// VerifyWithin is Verify with a time limit of its own.
func VerifyWithin(
	ctx context.Context, timeout time.Duration, python, id, script string, env ...string,
) (Verdict, error) {
	if !hasCode.MatchString(script) {
		return Verdict{Status: Unknown, Why: Broken, Output: "the record has no reproducer"}, nil
	}
	end, err := run(ctx, timeout, python, script, env)
	if err != nil {
		return Verdict{}, err
	}
	return end.judge(id), nil
}

// Fields runs a reproducer once, and returns the JSON of the fields that it wrote. That is empty if it wrote none.
func Fields(ctx context.Context, python, script string) (string, error) {
	end, err := run(ctx, Timeout, python, script, nil)
	return end.fields, err
}

// run runs a reproducer in a scratch directory.
func run(ctx context.Context, timeout time.Duration, python, script string, env []string) (ending, error) {
	scratch, err := os.MkdirTemp("", "leandiff-reproducer-")
	if err != nil {
		return ending{}, err
	}
	defer os.RemoveAll(scratch)
	if err := os.WriteFile(filepath.Join(scratch, "reproducer.py"), []byte(script), 0o644); err != nil {
		return ending{}, err
	}

	fieldsPath := filepath.Join(scratch, ".fields.json")
	spec := process.Spec{
		Path:   python,
		Args:   []string{"-I", "-u", "reproducer.py"},
		Env:    slices.Concat(oracle.Environment(scratch), env, []string{fields.Variable + "=" + fieldsPath}),
		Dir:    scratch,
		Memory: memory,
	}
	exit, err := process.Run(ctx, spec, timeout)
	written, _ := os.ReadFile(fieldsPath) // A reproducer need not write any.
	return ending{Exit: exit, fields: string(written), scratch: scratch}, err
}

// environments are the additions to the workers' environment under which a reproducer must agree with itself.
var environments = [][]string{
	nil,
	{"TZ=XXX-5:45", "LC_ALL=C"},
	{"TZ=YYY8YDT", "LC_ALL=POSIX", "COLUMNS=50"},
}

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

	var failure Verdict
	// The two are one script for a fault that always needs a child.
	for _, script := range slices.Compact([]string{direct, isolated}) {
		verdicts, err := verifyEverywhere(ctx, python, f.ID, script)
		if err != nil {
			return "", Verdict{}, err
		}
		failed := slices.IndexFunc(verdicts, func(v Verdict) bool { return v.Status != Reproduced })
		if failed >= 0 {
			failure = verdicts[failed]
			continue
		}
		printsAlike := len(slices.Compact(verdicts)) == 1
		if printsAlike || script == isolated {
			return script, verdicts[0], nil
		}
	}
	return direct, failure, nil
}

// verifyEverywhere runs a reproducer in each of the environments at once.
func verifyEverywhere(ctx context.Context, python, id, script string) ([]Verdict, error) {
	verdicts := make([]Verdict, len(environments))
	group, ctx := errgroup.WithContext(ctx)
	for i, env := range environments {
		group.Go(func() (err error) {
			verdicts[i], err = Verify(ctx, python, id, script, env...)
			return err
		})
	}
	err := group.Wait()
	return verdicts, err
}
