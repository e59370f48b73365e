package process_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/process"
)

func shout(_ context.Context, questions []string) (answers []string, _ error) {
	for _, question := range questions {
		answers = append(answers, strings.ToUpper(question))
	}
	return answers, nil
}

func TestAWorkerMayAskInTheMiddleOfABatch(t *testing.T) {
	t.Parallel()
	pool := startPool(t, fake(t, ""))
	for _, c := range []struct {
		name  string
		batch process.Batch
		want  []string
	}{
		{"and is answered", process.Batch{Cases: []string{"a", "ask", "b"}, Consult: shout}, []string{"a", "P Q", "b"}},
		{"unless none is expected", process.Batch{Cases: []string{"ask", "b"}}, []string{"a broken reply", "b"}},
		{
			"but not without end",
			process.Batch{Cases: []string{"ask for ever"}, Consult: shout, Timeout: brief},
			[]string{"timed out"},
		},
		{
			"and a later case that dies first changes nothing",
			process.Batch{Cases: []string{"1:third dies", "exit", "c", "d"}, Consult: shout, MaxStops: 1},
			[]string{"1:third dies", "exit code 7", notRun, notRun},
		},
	} {
		answers := run(t, pool, c.batch)
		for _, answer := range answers {
			if answer.Exit != nil {
				answer.Exit.Asleep = false // Whether it mostly waited or worked is up to the machine.
			}
		}
		if got := summary(answers); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTheErrorOfAConsultIsThatOfTheCall(t *testing.T) {
	t.Parallel()
	refusal := errors.New("no")
	refuse := func(context.Context, []string) ([]string, error) { return nil, refusal }
	batch := process.Batch{Cases: []string{"ask"}, Consult: refuse, Timeout: ample}
	if _, err := startPool(t, fake(t, "")).Run(t.Context(), batch); !errors.Is(err, refusal) {
		t.Errorf("a batch gives %v", err)
	}

	spec := fake(t, "asks first")
	spec.Consult = refuse
	if _, _, err := process.StartPool(t.Context(), spec); !errors.Is(err, refusal) {
		t.Errorf("a start gives %v", err)
	}
	spec.Consult = shout
	startPool(t, spec)
}
