package task

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// scratchPattern names the temporary directories in which tasks are built.
const scratchPattern = "leandiff-task-"

// Attached is a model, and the directory of its package.
type Attached struct {
	Root  string
	Model *bridge.Model
}

// GradeRequest names a submission and its reference.
type GradeRequest struct {
	Dir, Reference string
	// Lean builds within the limits.
	Lean Lean
	// Run tests submitted code against CPython. The standing that it returns becomes the mark as it is.
	Run func(submitted, reference Attached) (standing Standing, reason string, err error)
}

// Judge grades a submission. It builds it, and so runs its code.
func Judge(ctx context.Context, request GradeRequest) (*Grade, error) {
	t, err := readReference(request.Reference)
	if err != nil {
		return nil, err
	}
	s, err := t.readSubmission(request.Dir)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", scratchPattern)
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	reference, err := t.build(ctx, request.Lean, filepath.Join(scratch, "reference"), t.sources)
	if err != nil {
		const remedy = "raise --timeout or --memory-mb, or export the task again"
		return nil, fmt.Errorf("the reference does not build: %w\n  %s", err, remedy)
	}
	submitted, err := s.buildWhatCompiles(func(sources []source) (*build, error) {
		return t.build(ctx, request.Lean, filepath.Join(scratch, "submission"), sources)
	})
	if err != nil {
		return nil, err
	}
	reports, err := t.check(ctx, reference, submitted)
	if err != nil {
		return nil, err
	}
	var code []Mark
	if t.Mode == Code {
		g := codeGrader{request: request, reference: reference, submitted: submitted, holes: s.marks(codeHole, reports)}
		code, err = g.markAll(ctx, t.manifest)
		if err != nil {
			return nil, err
		}
	}
	return newGrade(t.Mode, s.marks(proofHole, reports), code, s.notes), nil
}

// codeGrader marks the code of a submission that has been built and checked.
type codeGrader struct {
	request              GradeRequest
	reference, submitted *build
	// holes has what the kernel said of each hole for code.
	holes []Mark
}

// markAll returns a mark for each of the task's mirrors. A promise has none, since CPython may break it.
func (g codeGrader) markAll(ctx context.Context, listed manifest) ([]Mark, error) {
	var marks []Mark
	for _, file := range listed.Sources {
		models, err := g.reference.models(ctx, file)
		if err != nil {
			return nil, err
		}
		for _, m := range models {
			isInTask := slices.Contains(listed.Models, model{Name: m.Name, File: file})
			if !isInTask || m.PromisedBy != "" {
				continue
			}
			standing, reason, err := g.standingOf(ctx, m, file)
			if err != nil {
				return nil, err
			}
			mark := Mark{Name: m.Name, Callable: m.Callable, File: file, Standing: standing, Reason: reason}
			marks = append(marks, mark)
		}
	}
	return marks, nil
}

// standingOf has the submission's code for one of the reference's models run, unless a check refuses it first.
func (g codeGrader) standingOf(ctx context.Context, own *bridge.Model, file string) (Standing, string, error) {
	if failed, ok := g.failedHole(own); ok {
		return failed.Standing, failed.Reason, nil
	}
	models, err := g.submitted.models(ctx, file)
	if err != nil {
		return Refused, err.Error(), ctx.Err()
	}
	// This passes over any model that the submission attaches itself.
	index := slices.IndexFunc(models, own.IsTestedLike)
	if index < 0 {
		return Refused, "its domain, its methods, or the way in which its values reach Python is not the task's", nil
	}
	given := models[index]
	if len(given.Doubts) > 0 {
		doubt := given.Doubts[0]
		return Refused, fmt.Sprintf("%s uses %s", doubt.Subject, doubt.Cause), nil
	}
	if callable := addedCallee(given, own); callable != "" {
		return Refused, "it assumes the callee " + callable + ", and the task does not", nil
	}
	return g.request.Run(Attached{Root: g.submitted.dir, Model: given}, Attached{Root: g.reference.dir, Model: own})
}

// failedHole returns the first hole of a model's that is blank or refused, and reports whether there is one.
// An object is run as a whole, so it needs the holes of all its methods too.
func (g codeGrader) failedHole(m *bridge.Model) (Mark, bool) {
	for _, part := range withMethods(m) {
		for _, mark := range g.holes {
			if mark.Name == part.Name && !mark.Standing.Scores() {
				return mark, true
			}
		}
	}
	return Mark{}, false
}

// withMethods returns a model, and then the methods of the object that it makes.
func withMethods(m *bridge.Model) []*bridge.Model {
	return append([]*bridge.Model{m}, m.Methods...)
}
