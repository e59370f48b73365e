package packet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/evidence"
	"github.com/leandiff/leandiff/internal/git"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// ErrNotAcceptable marks the refusal of an acceptance that the audit does not bear out.
var ErrNotAcceptable = errors.New("it cannot be accepted")

// Request asks for the packets of the models that Run's one argument names.
type Request struct {
	Run runner.Request
	// Review, if it has a verdict, is recorded for the one model. Its Authors add to git's. Its Covers must be the
	// model's, unless it is empty.
	Review review.Review
	// IsFresh audits again, even where the last audit still holds.
	IsFresh bool
}

// Result is the document of `review`.
type Result struct {
	Packets  []*Packet      `json:"packets"`
	Recorded *review.Review `json:"recorded,omitempty"`
	// Standing is the review that counts once that one is recorded, which may be another's rejection.
	Standing *review.Review `json:"standing,omitempty"`
}

// Review audits some models, and returns what a reviewer reads of each. It then records the verdict, if there is one.
func Review(ctx context.Context, w *workspace.Workspace, request Request) (*Result, error) {
	draft := &request.Review
	draft.Reviewer = strings.TrimSpace(cmp.Or(draft.Reviewer, git.User(ctx, w.Root)))
	if err := checkDraft(*draft); err != nil {
		return nil, err
	}
	request.Run.Cases = max(w.Config.Cases, difftest.RequiredInputs)
	packets, err := request.packets(ctx, w)
	if err != nil {
		return nil, err
	}
	if len(packets) == 0 {
		return nil, fmt.Errorf("the model or its statements have changed since the packet that covered %s\n"+
			"  read it again: %s", draft.Covers, workspace.CommandLine("review", request.Run.Args[0]))
	}
	result := &Result{Packets: packets}
	if draft.Verdict == "" {
		return result, nil
	}
	if result.Recorded, err = record(w, packets, *draft); err != nil {
		return result, err
	}
	covers := packets[0].Covers
	all := review.Set{covers: append(slices.Clone(packets[0].Reviews), result.Recorded)}
	result.Standing = all.Standing(covers, false)
	return result, nil
}

// checkDraft finds the mistakes in a verdict before any time is spent on an audit.
func checkDraft(draft review.Review) error {
	if draft.Verdict == "" {
		return nil
	}
	if draft.Reviewer == "" {
		return errors.New("git does not say who you are\n  pass --reviewer NAME, or set git's user.name and user.email")
	}
	draft.Covers = "-" // it is not known yet
	if err := draft.Check(); err != nil {
		return fmt.Errorf("%w\n  see `leandiff review --help`", err)
	}
	return nil
}

// packets returns one for each chosen model that the draft may be about.
func (r Request) packets(ctx context.Context, w *workspace.Workspace) ([]*Packet, error) {
	reviews, err := review.ReadAll(w.Path(workspace.ReviewsFolder))
	if err != nil {
		return nil, err
	}
	counterexamples, err := decision.ReadCounterexamples(w)
	if err != nil {
		return nil, err
	}
	lean, chosen, err := r.chooseProofs(ctx, w)
	if err != nil {
		return nil, err
	}
	var packets []*Packet
	_, err = runner.WithSeries(ctx, w, r.Run, lean, func(series *runner.Series) error {
		series.Counterexamples = counterexamples
		for _, proofs := range chosen {
			p, err := r.packetOf(ctx, series, proofs)
			if err != nil {
				return err
			}
			p.Reviews = append([]*review.Review{}, reviews[p.Covers]...)
			packets = append(packets, p)
		}
		return nil
	})
	return packets, cmp.Or(err, ctx.Err())
}

func (r Request) chooseProofs(ctx context.Context, w *workspace.Workspace) (*bridge.Bridge, []*bridge.Proofs, error) {
	files, err := w.ProofFiles(r.Run.Args...)
	if err != nil {
		return nil, nil, err
	}
	lean, choices, err := runner.Choose(ctx, w, r.Run, true)
	if err != nil {
		return nil, nil, err
	}
	index := lean.Index(ctx, files)
	var chosen []*bridge.Proofs
	for _, choice := range choices {
		if choice.Err != nil {
			return nil, nil, choice.Err
		}
		proofs, err := index.Proofs(ctx, choice.Model)
		if err != nil {
			return nil, nil, err
		}
		if r.Review.Covers == "" || strings.EqualFold(r.Review.Covers, evidence.NewReader(w).Covers(proofs)) {
			chosen = append(chosen, proofs)
		}
	}
	return lean, chosen, nil
}

func (r Request) packetOf(ctx context.Context, series *runner.Series, proofs *bridge.Proofs) (*Packet, error) {
	w := series.Tools.Workspace
	p, err := newPacket(ctx, w, proofs, r.Review.Authors)
	if err != nil {
		return nil, err
	}
	if r.Review.Verdict != "" {
		if err := p.checkReviewer(r.Review.Reviewer); err != nil {
			return nil, err
		}
	}
	python, err := w.Identify(ctx, "")
	if err != nil {
		return nil, err
	}
	if p.Audit, err = r.audit(ctx, series, proofs, python.Build); err != nil {
		return nil, err
	}
	p.addPairs(proofs.Models[0], source.NewLister(w.Tree(python), &p.Audit.Source, python.Version))
	switch {
	case p.Audit.Verdict == trial.Error:
		return nil, errors.New(p.Audit.Error)
	case p.Audit.Verdict == trial.Fail:
		p.Obstacle = "its audit fails"
	case evidence.Settled(proofs) == 0:
		p.Obstacle = "none of its properties is proven or refuted"
	}
	return p, nil
}

func (r Request) audit(
	ctx context.Context, series *runner.Series, proofs *bridge.Proofs, build string,
) (*trial.Report, error) {
	if !r.IsFresh {
		report, err := currentAudit(ctx, series, proofs, build)
		if report != nil || err != nil {
			return report, err
		}
	}
	return series.Test(ctx, trial.OfProofs(proofs))
}

// record writes a verdict on the one model that some packets are of.
func record(w *workspace.Workspace, packets []*Packet, r review.Review) (*review.Review, error) {
	p := packets[0]
	if slices.ContainsFunc(packets, func(other *Packet) bool { return other.Covers != p.Covers }) {
		var commands []string
		for _, other := range packets {
			commands = append(commands, other.Command)
		}
		return nil, fmt.Errorf("%d models have that name, and a verdict is for one\n  use one of these:\n    %s",
			len(packets), strings.Join(commands, "\n    "))
	}
	if r.Verdict == review.Accepted {
		if p.Obstacle != "" {
			return nil, fmt.Errorf("%s:%d: model %s: %w, since %s\n  see `%s`",
				p.File, p.Line, p.Model, ErrNotAcceptable, p.Obstacle, workspace.CommandLine("audit", p.Model))
		}
		r.Answers = review.Answers{Mirror: "yes", Property: "yes", Settled: "yes"}
	}
	r.Function = p.Name
	r.Model = p.Model
	r.Covers = p.Covers
	r.Authors = p.Authors
	r.Audit = string(p.Audit.Verdict)
	r.At = time.Now().UTC()
	if err := r.Write(w.Path(workspace.ReviewsFolder)); err != nil {
		return nil, err
	}
	return &r, nil
}
