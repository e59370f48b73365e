// Package reproduce runs reproducers in fresh interpreters.
package reproduce

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/process"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"golang.org/x/sync/errgroup"
)

const (
	// Timeout is that of the scripts of Broyojo/python-formalization.
	Timeout   = 120 * time.Second
	maxOutput = 4 << 10
	// keptOutput is how much of each stream process.Run keeps.
	keptOutput = 1 << 20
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
	Broken   = "broken"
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

// VerifyWithin is Verify with a time limit of its own.
func VerifyWithin(ctx context.Context, timeout time.Duration, python, id, script string, env ...string) (Verdict, error) {
	if !hasCode.MatchString(script) {
		return Verdict{Unknown, Broken, "the record has no reproducer"}, nil
	}
	scratch, err := os.MkdirTemp("", "leandiff-reproducer-")
	if err != nil {
		return Verdict{}, err
	}
	defer os.RemoveAll(scratch)
	if err := os.WriteFile(filepath.Join(scratch, "reproducer.py"), []byte(script), 0o644); err != nil {
		return Verdict{}, err
	}
	exit, err := process.Run(ctx, process.Spec{
		Path: python, Args: []string{"-I", "-u", "reproducer.py"}, Env: append(oracle.Environment(scratch), env...), Dir: scratch, Memory: memory,
	}, timeout)
	verdict := judge(exit, id)
	verdict.Output = strings.ReplaceAll(verdict.Output, scratch+string(filepath.Separator), "")
	return verdict, err
}

var (
	// Python itself exits 1 on an exception that escapes, which says nothing of the fault.
	traceback = regexp.MustCompile(`Traceback \(most recent call last\)|File "|(?m)^SyntaxError: `)
	// A script may catch such an error and print it, or pass on that of its child.
	passedOn = regexp.MustCompile(`ModuleNotFoundError|No module named |ImportError|cannot import name|(Syntax|Indentation)Error: |Traceback \(most recent call last\)`)
	hasCode  = regexp.MustCompile(`(?m)^\s*[^#\s]`)
	denial   = regexp.MustCompile(`(?i)\b(not|un|no longer)[ _-]*REPRODUCED`)
)

func judge(exit process.Exit, id string) Verdict {
	output := strings.TrimSpace(exit.Stdout + exit.Stderr)
	output = strings.ToValidUTF8(output[max(0, len(output)-maxOutput):], "\uFFFD")
	// A traceback indents the source that it quotes, so on standard error the marker must start its line.
	marker := `REPRODUCED ` + regexp.QuoteMeta(id) + `[ \t\r]*$`
	switch {
	case regexp.MustCompile(`(?m)^[ \t]*` + marker).MatchString(exit.Stdout), regexp.MustCompile(`(?m)^` + marker).MatchString(exit.Stderr):
		return Verdict{Reproduced, "", output}
	case exit.TimedOut:
		return Verdict{Unknown, TimedOut, strings.TrimSpace(output + "\n(timed out)")}
	case exit.Signal != "":
		return Verdict{Unknown, Died, strings.TrimSpace(output + "\n(" + exit.Signal + ")")}
	case exit.Code == 1 && strings.HasSuffix(exit.Stdout, "\nThe fault is gone.\n"):
		// Our own say so outright, after whatever the call gave.
	case traceback.MatchString(exit.Stderr), passedOn.MatchString(exit.Stdout + exit.Stderr):
		return Verdict{Unknown, Broken, output}
	case max(len(exit.Stdout), len(exit.Stderr)) >= keptOutput:
		return Verdict{Unknown, Undecided, output + "\n(it printed over 1 MB, of which only the end was searched)"}
	case regexp.MustCompile(`REPRODUCED ` + regexp.QuoteMeta(id) + `([^\w.-]|\.?$|\.\s)`).MatchString(denial.ReplaceAllString(exit.Stdout+"\n"+exit.Stderr, "")):
		return Verdict{Unknown, Undecided, output + "\n(the marker must be a line of its own)"}
	case exit.Code != 0 && exit.Code != 1, exit.Code == 1 && exit.Stderr != "" && !denial.MatchString(exit.Stderr):
		// sys.exit with a message gives 1 too.
		return Verdict{Unknown, Undecided, output}
	}
	return Verdict{Gone, "", output}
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
