package task

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/panics"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"golang.org/x/sync/errgroup"
)

// verify makes sure that a task can be solved and graded. It builds the task with its holes filled and blank, and
// returns a warning for each hole with which the reference itself would not score.
func (t *task) verify(ctx context.Context, lean Lean) (warnings []string, err error) {
	scratch, err := os.MkdirTemp("", scratchPattern)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	var reference, blank *build
	buildReference := func() (err error) {
		reference, err = t.build(ctx, lean, filepath.Join(scratch, "reference"), t.sources)
		return explainBuildError(err, "your own code and proofs", t.sources)
	}
	buildBlank := func() (err error) {
		sources := t.blankSources()
		blank, err = t.build(ctx, lean, filepath.Join(scratch, "blank"), sources)
		return explainBuildError(err, "its holes blank", sources)
	}
	if err := runBoth(buildReference, buildBlank); err != nil {
		return nil, err
	}

	var reports map[declaration]kernelReport
	checkReference := func() (err error) {
		reports, err = t.check(ctx, reference, reference)
		return err
	}
	checkBlank := func() error { return t.checkSignatures(ctx, reference, blank) }
	if err := runBoth(checkReference, checkBlank); err != nil {
		return nil, err
	}
	return t.warnings(reports), nil
}

// runBoth runs two functions at once. If both fail it returns the first one's error, whichever came sooner.
func runBoth(first, second func() error) error {
	var group errgroup.Group
	group.Go(panics.Guard(second))
	firstErr := first()
	secondErr := group.Wait()
	if firstErr != nil {
		return firstErr
	}
	return secondErr
}

// warnings says with which holes the reference would not score, given the kernel's reports on it.
func (t *task) warnings(reports map[declaration]kernelReport) []string {
	var warnings []string
	for _, s := range t.sources {
		for _, p := range s.pieces {
			if p.isFixed() {
				continue
			}
			if word := forbiddenIn(p.text); word != "" {
				warning := fmt.Sprintf("the reference would not score with %s: it uses %s", p.hole, word)
				warnings = append(warnings, warning)
			}
		}
	}
	for _, report := range reports {
		if report.Refusal != "" {
			warning := fmt.Sprintf("the reference would not score %s: %s", report.Name, report.Refusal)
			warnings = append(warnings, warning)
		}
	}
	slices.Sort(warnings)
	return warnings
}

// checkSignatures reports a signature that depends on its body, which no solver could be expected to match.
func (t *task) checkSignatures(ctx context.Context, reference, blank *build) error {
	reports, err := t.check(ctx, reference, blank)
	if err != nil {
		return err
	}
	for _, s := range t.sources {
		for _, name := range s.holeNames(proofHole, codeHole) {
			report := reports[declaration{file: s.path, name: name}]
			if report.HasSignature {
				continue
			}
			const remedy = "write its arguments out, with no `variable` that only a body uses"
			return fmt.Errorf("%s: with the holes blank, Lean reads %s otherwise: %s\n  %s",
				s.path, report.Name, report.Refusal, remedy)
		}
	}
	return nil
}

// explainBuildError quotes the line of Lean's first error, since the user has no such file to look at. version says
// what the holes of the sources had. Any other error, or nil, is returned as it is.
func explainBuildError(err error, version string, sources []source) error {
	buildErr, ok := errors.AsType[*bridge.BuildError](err)
	if !ok || len(buildErr.Messages) == 0 {
		return err
	}
	index := slices.IndexFunc(sources, func(s source) bool { return s.path == buildErr.File })
	if index < 0 {
		return err
	}
	first := buildErr.Messages[0]
	lines := strings.Split(sources[index].String(), "\n")
	number := min(max(first.Line, 1), len(lines))
	const remedy = "give each model its full type, and have no statement or other definition rely on its body"
	return fmt.Errorf("the task's %s does not build with %s\n    %s\n  error: %s\n  %s",
		buildErr.File, version, strings.TrimSpace(lines[number-1]), first.Text, remedy)
}
