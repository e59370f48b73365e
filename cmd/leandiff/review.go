package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"

	"github.com/leandiff/leandiff/internal/packet"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/workspace"
	"github.com/spf13/cobra"
)

func (a *app) reviewCommand() *cobra.Command {
	r := review.Review{Answers: review.Answers{Mirror: "-", Property: "-", Settled: "-"}}
	var accepts, rejects bool
	var answers map[string]string
	var run runner.Request
	cmd := &cobra.Command{
		Use:   "review NAME | FILE.lean",
		Short: "Show all that a reviewer reads of a model, or record a verdict",
		Long: "Audit a model, and show it with its Python source, its statements and the reviewer's questions. " +
			"With --accept or --reject, record a verdict in reviews/ instead.\n\n" +
			"It exits 1 if the audit does not allow an acceptance, and 2 if the reviewer is an author.",
		Args:              takes(cobra.ExactArgs(1)),
		ValidArgsFunction: cobra.FixedCompletions([]string{"lean"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := cmd.Flags()
	flags.BoolVar(&accepts, "accept", false, "answer yes to every question")
	flags.BoolVar(&rejects, "reject", false, "say that the model or its statements will not do")
	flags.StringVar(&r.Reason, "reason", "", "give `TEXT` as the reason")
	flags.StringToStringVar(&answers, "answer", nil, "with --reject, answer questions, as in `mirror=yes,property=no`")
	flags.StringVar(&r.Reviewer, "reviewer", "", "review as `NAME` (default git's user)")
	flags.StringArrayVar(&r.Authors, "author", nil, "count `NAME` as an author, beside those that git names")
	flags.BoolVar(&r.IsModelLabelled, "model-labelled", false, "say that the reviewer is a language model")
	flags.StringVar(&r.Covers, "covers", "", "refuse unless the model is still that of the packet with this `HASH`")
	flags.Uint64Var(&run.Seed, "seed", 0, "audit again, from seed `N`, even if the last audit still holds")
	flags.IntVar(&run.Jobs, "jobs", runtime.GOMAXPROCS(0), "run `N` builds or batches at once")
	cmd.RunE = a.inWorkspace(func(ctx context.Context, w *workspace.Workspace, args []string) error {
		if err := setAnswers(&r.Answers, answers); err != nil {
			return usageError(cmd, err)
		}
		hasVerdict := accepts || rejects
		switch {
		case run.Jobs < 1:
			return usageError(cmd, errors.New("--jobs must be at least 1"))
		case accepts && rejects,
			!hasVerdict && (flags.Changed("reason") || answers != nil),
			hasVerdict && strings.TrimSpace(r.Reason) == "":
			return usageError(cmd, errors.New("a verdict is --accept or --reject, with a --reason"))
		case accepts:
			r.Verdict = review.Accepted
		case rejects:
			r.Verdict = review.Rejected
		}
		if !flags.Changed("seed") {
			run.Seed = uint64(rand.Uint32())
		}
		run.Args = args
		run.Version = version()
		run.Observer = a.print.ProgressOnly()
		result, err := packet.Review(ctx, w, packet.Request{Run: run, Review: r, IsFresh: flags.Changed("seed")})
		if result == nil {
			return err
		}
		a.document = result
		if errors.Is(err, packet.ErrNotAcceptable) {
			return refusal{err}
		}
		if err == nil {
			a.print.Review(result)
		}
		return err
	})
	return cmd
}

// setAnswers takes the answers that --answer gave.
func setAnswers(answers *review.Answers, given map[string]string) error {
	byKey := map[string]*string{"mirror": &answers.Mirror, "property": &answers.Property, "settled": &answers.Settled}
	for key, text := range given {
		answer := byKey[strings.ToLower(key)]
		if answer == nil {
			return fmt.Errorf("--answer %s: the questions are mirror, property and settled", key)
		}
		*answer = strings.ToLower(text)
	}
	return nil
}
