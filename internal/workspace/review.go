package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/git"
	"github.com/leandiff/leandiff/internal/review"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// ErrNotAcceptable marks the refusal of an acceptance that the audit does not bear out.
var ErrNotAcceptable = errors.New("it cannot be accepted")

// ReviewRequest asks for the packets of the models that Run's one argument names.
type ReviewRequest struct {
	Run RunRequest
	// Review, if it has a verdict, is recorded for the one model. Its Authors add to git's, and its Covers must be the model's unless it is empty.
	Review review.Review
	// IsFresh audits again, even where the last audit still holds.
	IsFresh bool
}

// ReviewResult is the outcome of `review`.
type ReviewResult struct {
	Packets  []*Packet      `json:"packets"`
	Recorded *review.Review `json:"recorded,omitempty"`
	// Standing is the review that counts once that one is recorded, which may be another's rejection.
	Standing *review.Review `json:"standing,omitempty"`
}

// Review audits some models, and returns what a reviewer reads of each. It then records the verdict, if there is one.
func (w *Workspace) Review(ctx context.Context, request ReviewRequest) (*ReviewResult, error) {
	verdict := request.Review
	verdict.Reviewer = strings.TrimSpace(cmp.Or(verdict.Reviewer, git.User(ctx, w.Root)))
	if verdict.Verdict != "" && verdict.Reviewer == "" {
		return nil, errors.New("git does not say who you are\n  pass --reviewer NAME, or set git's user.name and user.email")
	} else if draft := verdict; verdict.Verdict != "" {
		draft.Covers = "-"
		if err := draft.Check(); err != nil {
			return nil, fmt.Errorf("%w\n  see `leandiff review --help`", err)
		}
	}
	reviews, err := review.ReadAll(display(w.reviewsDir()))
	if err != nil {
		return nil, err
	}
	result := &ReviewResult{Packets: []*Packet{}}
	request.Run.Cases = max(w.config.Cases, difftest.RequiredInputs)
	audits, err := w.auditEach(ctx, request.Run, !request.IsFresh, func(model *bridge.Model, proofs *bridge.Proofs, audit *TargetResult) (isWanted bool, err error) {
		if covers, _ := coversOf(proofs); verdict.Covers != "" && !strings.EqualFold(verdict.Covers, covers) {
			return false, nil
		}
		packet, err := w.packetOf(ctx, model, proofs, reviews, verdict.Authors)
		if err != nil {
			return false, err
		}
		packet.Audit, result.Packets = audit, append(result.Packets, packet)
		if verdict.Verdict != "" {
			err = packet.checkReviewer(verdict.Reviewer)
		}
		return true, err
	})
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(audits.Targets, func(t *TargetResult) bool { return t.Error != "" }); i >= 0 {
		return nil, errors.New(audits.Targets[i].Error)
	}
	if len(result.Packets) == 0 {
		return nil, fmt.Errorf("the model or its statements have changed since the packet that covered %s\n  read it again: %s", verdict.Covers, commandFor("review", request.Run.Args[0]))
	}
	for _, packet := range result.Packets {
		packet.weigh()
	}
	if verdict.Verdict == "" {
		return result, nil
	}
	if result.Recorded, err = w.recordReview(result.Packets, verdict); err == nil {
		result.Standing = review.Set{"": append(result.Packets[0].Reviews, result.Recorded)}.Standing("", false)
	}
	return result, err
}

func (p *Packet) checkReviewer(reviewer string) error {
	if len(p.Authors) == 0 {
		return fmt.Errorf("git does not say who wrote %s, so the reviewer may be its author\n  commit it, or pass --author NAME", p.Model)
	}
	if author := (&review.Review{Reviewer: reviewer, Authors: p.Authors}).AuthorAmong(); author != "" {
		return fmt.Errorf("%s is an author of %s or its statements, and cannot review it\n  have someone else review it; --reviewer NAME says who", author, p.Model)
	}
	return nil
}

func (w *Workspace) recordReview(packets []*Packet, r review.Review) (*review.Review, error) {
	p := packets[0]
	if slices.ContainsFunc(packets, func(other *Packet) bool { return other.Covers != p.Covers }) {
		var commands []string
		for _, p := range packets {
			commands = append(commands, p.Command)
		}
		return nil, fmt.Errorf("%d models have that name, and a verdict is for one\n  use one of these:\n    %s", len(packets), strings.Join(commands, "\n    "))
	}
	if r.Verdict == review.Accepted && p.Obstacle != "" {
		return nil, fmt.Errorf("%s:%d: model %s: %w, since %s\n  see `%s`", p.File, p.Line, p.Model, ErrNotAcceptable, p.Obstacle, commandFor("audit", p.Model))
	}
	r.Function, r.Model, r.Covers, r.Authors, r.Audit, r.At = p.Name, p.Model, p.Covers, p.Authors, string(p.Audit.Verdict), time.Now().UTC()
	if r.Verdict == review.Accepted {
		r.Answers = review.Answers{Mirror: "yes", Property: "yes", Settled: "yes"}
	}
	if err := r.Write(display(w.reviewsDir())); err != nil {
		return nil, err
	}
	return &r, nil
}
