package batch_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/batch"
	"pgregory.net/rapid"
)

type (
	loop   = batch.Loop[rune, rune]
	answer = batch.Answer[rune, rune]
)

// side echoes each letter. It skips the rest of a batch after a '!', and all of it from a '?' on.
type side struct{ asked []string }

func (s *side) ask(_ context.Context, inputs []rune) ([]rune, error) {
	s.asked = append(s.asked, string(inputs))
	outcomes := make([]rune, len(inputs))
	for i, in := range inputs {
		if in == '?' {
			break
		}
		outcomes[i] = in
		if in == '!' {
			break
		}
	}
	return outcomes, nil
}

func isSkipped(outcome rune) bool { return outcome == 0 }

func TestRun(t *testing.T) {
	cases := map[string]struct {
		loop   loop
		inputs string
		// asked has the batches, with spaces between them. An answer of '.' stops the loop.
		asked, answered, skipped string
	}{
		"no inputs":    {},
		"no limit":     {inputs: "abc", asked: "abc", answered: "abc"},
		"a fixed size": {loop: loop{Largest: 2}, inputs: "abcde", asked: "ab cd e", answered: "abcde"},
		"batches grow": {
			loop: loop{First: 1, Largest: 5}, inputs: "abcdefghijk", asked: "a bcde fghij k", answered: "abcdefghijk",
		},
		"told to stop": {loop: loop{Largest: 2}, inputs: "ab.cde", asked: "ab .c", answered: "ab.c"},
		"the skipped go first in the next batch": {
			loop: loop{First: 1, Largest: 4, PutBacks: 1}, inputs: "ab!defg", asked: "a b!de defg", answered: "ab!defg",
		},
		"nothing is put back": {loop: loop{Largest: 3}, inputs: "!abc", asked: "!ab c", answered: "!c", skipped: "ab"},
		"put-backs run out": {
			loop: loop{PutBacks: 1}, inputs: "!a!b", asked: "!a!b a!b", answered: "!a!", skipped: "b",
		},
		"a side that makes no progress": {
			loop: loop{PutBacks: batch.Always}, inputs: "a?b", asked: "a?b ?b", answered: "a", skipped: "?b",
		},
		"unwanted inputs take no room": {
			loop:   loop{Largest: 2, IsWanted: func(in rune) bool { return in != '-' }},
			inputs: "a--b-c-", asked: "ab c", answered: "abc",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			s := &side{}
			c.loop.Ask = s.ask
			c.loop.IsSkipped = isSkipped
			answered := ""
			indices, err := c.loop.Run(t.Context(), []rune(c.inputs), func(answers []answer) bool {
				for _, a := range answers {
					answered += string(a.Outcome)
				}
				return strings.Contains(answered, ".")
			})
			if err != nil {
				t.Fatal(err)
			}
			skipped := ""
			for _, i := range indices {
				skipped += c.inputs[i : i+1]
			}
			got := []string{strings.Join(s.asked, " "), answered, skipped}
			if want := []string{c.asked, c.answered, c.skipped}; !slices.Equal(got, want) {
				t.Errorf("asked, answered and skipped are %q, want %q", got, want)
			}
		})
	}
}

func TestEachInputIsAnsweredOrReportedOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		inputs := rapid.SliceOf(rapid.SampledFrom([]rune("abc!?"))).Draw(t, "inputs")
		l := loop{
			Ask:       new(side).ask,
			IsSkipped: isSkipped,
			First:     rapid.IntRange(0, 5).Draw(t, "first"),
			Largest:   rapid.IntRange(0, 9).Draw(t, "largest"),
			PutBacks:  rapid.SampledFrom([]int{0, 1, 2, batch.Always}).Draw(t, "putBacks"),
		}
		seen := make([]int, len(inputs))
		skipped, err := l.Run(t.Context(), inputs, func(answers []answer) bool {
			for _, a := range answers {
				seen[a.Index]++
				if a.Input != inputs[a.Index] || a.Outcome != a.Input {
					t.Fatalf("input %d of %q has the answer %+v", a.Index, inputs, a)
				}
			}
			return false
		})
		if err != nil {
			t.Fatal(err)
		}
		for _, i := range skipped {
			seen[i]++
		}
		if slices.ContainsFunc(seen, func(times int) bool { return times != 1 }) {
			t.Fatalf("the inputs %q were accounted for %v times", inputs, seen)
		}
	})
}

func TestErrorsEndTheLoop(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	cases := map[string]struct {
		ctx      context.Context
		outcomes []rune
		err      error
		want     string
	}{
		"the side fails":   {ctx: t.Context(), outcomes: []rune("ab"), err: errors.New("broken"), want: "broken"},
		"too few outcomes": {ctx: t.Context(), outcomes: []rune("a"), want: "a side gave 1 outcomes for 2 inputs"},
		"interrupted":      {ctx: cancelled, outcomes: []rune("ab"), want: "context canceled"},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			l := loop{
				Ask:       func(context.Context, []rune) ([]rune, error) { return c.outcomes, c.err },
				IsSkipped: isSkipped,
			}
			_, err := l.Run(c.ctx, []rune("ab"), func(answers []answer) bool {
				t.Errorf("got the answers %v", answers)
				return false
			})
			if err == nil || err.Error() != c.want {
				t.Errorf("got the error %v, want %q", err, c.want)
			}
		})
	}
}
