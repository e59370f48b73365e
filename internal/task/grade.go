package task

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Standing is what became of a statement, or of a model's code.
type Standing string

// The standings. Proven, Disputed and Agrees score a point.
const (
	Proven   Standing = "proven"
	Disputed Standing = "disputed"
	Agrees   Standing = "agrees"
	Diverges Standing = "diverges"
	// Doubtful is for code on which the evidence falls short.
	Doubtful Standing = "doubtful"
	Refused  Standing = "refused"
	Blank    Standing = "blank"
)

// Scores reports whether it earns a point.
func (s Standing) Scores() bool { return s == Proven || s == Disputed || s == Agrees }

// Mark is the grade of one statement, or of one model's code.
type Mark struct {
	Name string `json:"name"`
	// Callable is set for code.
	Callable string   `json:"callable,omitempty"`
	File     string   `json:"file"`
	Standing Standing `json:"standing"`
	Reason   string   `json:"reason,omitempty"`
	// Dispute is "impossible" or "violated", where one was accepted.
	Dispute string `json:"dispute,omitempty"`
}

// Grade is the outcome of `task grade`.
type Grade struct {
	Mode Mode `json:"mode"`
	// Verdict is pass if every mark scores, concerns if the others are all doubtful, and else fail.
	Verdict    string  `json:"verdict"`
	Points     int     `json:"points"`
	Possible   int     `json:"possible"`
	Score      float64 `json:"score"`
	Statements []Mark  `json:"statements"`
	Code       []Mark  `json:"code"`
	// WeakSpecification is set if every statement is proven, and the code still diverges from CPython.
	WeakSpecification bool     `json:"weakSpecification"`
	Notes             []string `json:"notes"`
}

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
	// Run tests submitted code against CPython.
	Run func(submitted, reference Attached) (standing Standing, reason string, err error)
}

// grading is a submission that has been built and checked.
type grading struct {
	*task
	*submission
	reference, built *build
	checked          map[[2]string]checked
}

// Judge grades a submission. It builds it, and so runs its code.
func Judge(ctx context.Context, request GradeRequest) (*Grade, error) {
	t, err := readReference(request.Reference)
	if err != nil {
		return nil, err
	}
	g := &grading{task: t}
	if g.submission, err = t.take(request.Dir); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "leandiff-task-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	if g.reference, err = t.build(ctx, request.Lean, filepath.Join(scratch, "reference"), t.sources); err != nil {
		return nil, fmt.Errorf("the reference does not build: %w\n  raise --timeout or --memory-mb, or export the task again", err)
	}
	if g.built, err = g.submission.build(ctx, t, request.Lean, filepath.Join(scratch, "submission")); err != nil {
		return nil, err
	}
	if g.checked, err = t.check(ctx, g.reference, g.built); err != nil {
		return nil, err
	}
	grade := &Grade{Mode: t.Mode, Statements: g.marks(proofHole), Code: []Mark{}, Notes: append([]string{}, g.notes...)}
	if t.Mode == Code {
		if grade.Code, err = g.markCode(ctx, request); err != nil {
			return nil, err
		}
	}
	grade.total()
	return grade, nil
}

// marks grades the holes of one kind by what the kernel said of them.
func (g *grading) marks(kind string) []Mark {
	marks := []Mark{}
	for i, s := range g.submission.sources {
		for j, p := range s.pieces {
			if p.kind == kind {
				marks = append(marks, markOf(s.path, p, g.refusals[place{i, j}], g.checked[[2]string{s.path, p.name}]))
			}
		}
	}
	return marks
}

func markOf(file string, p piece, refusal string, c checked) Mark {
	mark := Mark{Name: p.name, File: file, Standing: Refused, Reason: cmp.Or(refusal, c.Refusal)}
	if mark.Reason == "" {
		mark.Standing = Proven
		return mark
	}
	if refusal == "" && !p.isFilled() {
		mark.Standing, mark.Reason = Blank, ""
	}
	for _, dispute := range c.Disputes {
		switch {
		case p.kind != proofHole:
		case dispute.Refusal == "":
			return Mark{Name: p.name, File: file, Standing: Disputed, Dispute: dispute.Kind}
		case mark.Standing == Blank:
			mark.Standing, mark.Reason = Refused, fmt.Sprintf("%s_%s: %s", p.name, dispute.Kind, dispute.Refusal)
		}
	}
	return mark
}

// markCode grades each mirror. A promise has no mark, since CPython may break it.
func (g *grading) markCode(ctx context.Context, request GradeRequest) ([]Mark, error) {
	marks, holes := []Mark{}, g.marks(codeHole)
	for _, file := range g.Sources {
		own, err := g.reference.lean.Load(ctx, filepath.Join(g.reference.dir, file))
		if err != nil {
			return nil, err
		}
		for _, m := range own {
			if !slices.Contains(g.Models, model{m.Name, file}) || m.PromisedBy != "" {
				continue
			}
			mark := Mark{Name: m.Name, Callable: m.Callable, File: file}
			// An object is run as a whole, so it needs all of its methods.
			for _, part := range append([]*bridge.Model{m}, m.Methods...) {
				i := slices.IndexFunc(holes, func(h Mark) bool { return h.Name == part.Name && !h.Standing.Scores() })
				if i >= 0 && mark.Standing == "" {
					mark.Standing, mark.Reason = holes[i].Standing, holes[i].Reason
				}
			}
			if mark.Standing == "" {
				if mark.Standing, mark.Reason, err = g.run(ctx, request, m, file); err != nil {
					return nil, err
				}
			}
			marks = append(marks, mark)
		}
	}
	return marks, nil
}

// run tests the submission's code for one of the reference's models. It passes over any model that the submission attaches itself.
func (g *grading) run(ctx context.Context, request GradeRequest, own *bridge.Model, file string) (Standing, string, error) {
	given, err := g.built.lean.Load(ctx, filepath.Join(g.built.dir, file))
	if err != nil {
		return Refused, err.Error(), ctx.Err()
	}
	i := slices.IndexFunc(given, own.IsTestedLike)
	if i < 0 {
		return Refused, "its domain, its methods, or the way in which its values reach Python is not the task's", nil
	}
	if doubts := given[i].Doubts; len(doubts) > 0 {
		return Refused, fmt.Sprintf("%s uses %s", doubts[0].Subject, doubts[0].Cause), nil
	}
	return request.Run(Attached{g.built.dir, given[i]}, Attached{g.reference.dir, own})
}

func (g *Grade) total() {
	counts := map[Standing]int{}
	for _, mark := range slices.Concat(g.Statements, g.Code) {
		if counts[mark.Standing]++; mark.Standing.Scores() {
			g.Points++
		}
		g.Possible++
	}
	g.Score = float64(g.Points) / float64(max(g.Possible, 1))
	g.WeakSpecification = counts[Diverges] > 0 && counts[Proven] == len(g.Statements)
	switch {
	case g.Points == g.Possible && g.Possible > 0:
		g.Verdict = "pass"
	case g.Points+counts[Doubtful] == g.Possible:
		g.Verdict = "concerns"
	default:
		g.Verdict = "fail"
	}
}
