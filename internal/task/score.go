package task

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/leandiff/leandiff/internal/trial"
)

// Standing is what became of a statement, or of a model's code.
type Standing string

// The standings. Proven, Disputed and Agrees score a point.
const (
	Proven   Standing = "proven"   // The kernel accepts the proof.
	Disputed Standing = "disputed" // The kernel accepts a proof that the statement is wrong.
	Agrees   Standing = "agrees"   // The code passes its trial against CPython.
	Diverges Standing = "diverges" // The code differs from CPython.
	Doubtful Standing = "doubtful" // The evidence on the code falls short.
	Refused  Standing = "refused"  // The hole fails a check.
	Blank    Standing = "blank"    // The hole was not filled.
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

// Grade is the result of `task grade`.
type Grade struct {
	Mode Mode `json:"mode"`
	// Verdict sums up the marks, and judges no trial. It is pass if every mark scores, concerns if all the others are
	// doubtful, and else fail.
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

// newGrade adds up some marks. Its slices are never nil, so that their JSON is a list.
func newGrade(mode Mode, statements, code []Mark, notes []string) *Grade {
	g := &Grade{
		Mode:       mode,
		Possible:   len(statements) + len(code),
		Statements: append([]Mark{}, statements...),
		Code:       append([]Mark{}, code...),
		Notes:      append([]string{}, notes...),
	}
	counts := map[Standing]int{}
	for _, mark := range slices.Concat(statements, code) {
		counts[mark.Standing]++
		if mark.Standing.Scores() {
			g.Points++
		}
	}
	g.Score = float64(g.Points) / float64(max(g.Possible, 1))
	g.WeakSpecification = counts[Diverges] > 0 && counts[Proven] == len(statements)
	switch {
	case g.Points == g.Possible && g.Possible > 0:
		g.Verdict = string(trial.Pass)
	case g.Points+counts[Doubtful] == g.Possible:
		g.Verdict = string(trial.Concerns)
	default:
		g.Verdict = string(trial.Fail)
	}
	return g
}

// marks grades the holes of one kind by what the kernel said of them. For code, Proven says only that it may be run.
func (s *submission) marks(kind string, reports map[declaration]kernelReport) []Mark {
	var marks []Mark
	for i, own := range s.sources {
		for j, p := range own.pieces {
			if p.kind != kind {
				continue
			}
			report := reports[declaration{file: own.path, name: p.name}]
			mark := markOf(p, s.refusals[place{source: i, piece: j}], report)
			mark.Name = p.name
			mark.File = own.path
			marks = append(marks, mark)
		}
	}
	return marks
}

// markOf grades one hole. refusal says why it was made blank, if it was.
func markOf(p piece, refusal string, report kernelReport) Mark {
	if refusal == "" && report.Refusal == "" {
		return Mark{Standing: Proven}
	}
	var disputes []dispute
	if p.kind == proofHole {
		disputes = report.Disputes
	}
	for _, d := range disputes {
		if d.Refusal == "" {
			return Mark{Standing: Disputed, Dispute: d.Kind}
		}
	}
	wasAttempted := refusal != "" || p.isFilled()
	switch {
	case wasAttempted:
		return Mark{Standing: Refused, Reason: cmp.Or(refusal, report.Refusal)}
	case len(disputes) > 0:
		return Mark{Standing: Refused, Reason: fmt.Sprintf("%s_%s: %s", p.name, disputes[0].Kind, disputes[0].Refusal)}
	}
	return Mark{Standing: Blank}
}
