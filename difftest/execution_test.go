package difftest_test

import (
	"sync"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
)

func TestOnlyComparedInputsAreWatchedInCPython(t *testing.T) {
	const uncompared = 90
	var mu sync.Mutex
	// isWatched has whether each lane has been asked for feedback.
	isWatched := map[int]bool{}
	asked := map[int64]bool{}
	cpython := fakeside.New(func(c *fakeside.Call) value.Result {
		mu.Lock()
		defer mu.Unlock()
		asked[c.Int(0)] = true
		request := c.Request
		if request.Feedback != (c.Int(0) < uncompared) {
			t.Errorf("%d had feedback %v", c.Int(0), request.Feedback)
		}
		if was, ok := isWatched[request.Lane]; ok && was != request.Feedback {
			t.Errorf("lane %d has both kinds of request", request.Lane)
		}
		isWatched[request.Lane] = request.Feedback
		return rightAnswer(c)
	})
	model := rightUnless(from(uncompared), fakeside.Ends(value.Undefined, ""))
	_, err := difftest.Run(t.Context(), complete(difftest.Target{Model: model, CPython: cpython}), optionsFor(fewCases))
	testenv.Check(t, err)
	if len(asked) != fewCases {
		t.Errorf("CPython was asked about %d inputs", len(asked))
	}
}
