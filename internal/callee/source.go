package callee

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/leandiff/leandiff/value"
)

const (
	// maxRemembered is how many bytes of calls and answers are kept for one callee. That is over 100,000 calls on a
	// character each. All are forgotten once it is passed, which only costs the time to ask again.
	maxRemembered = 16 << 20
	// entryOverhead is about what a map and two strings add to each.
	entryOverhead = 100
)

// source gives the answers of one callable, from memory if it can. The hosts of a model share it.
type source struct {
	caller Caller
	callee Callee
	python *Python
	// isUnlisted is set if only a constant that the model does not use has asked for it.
	isUnlisted bool

	// mu guards the rest, and is held during a call. So one worker is enough, and two hosts never ask the same at once.
	mu sync.Mutex
	// remembered has an entry for the wire of each call's arguments, and size is its bytes.
	remembered map[string]entry
	size       int
	// hasSecondOpinion is set once another process has given the same answers.
	hasSecondOpinion bool
}

// entry is what came of one call. It is the zero entry if the call was not made.
type entry struct {
	// answer is what a host is told.
	answer string
	// failure is the result of a call that neither returned nor raised.
	failure *value.Result
}

func newSource(caller Caller, c Callee) *source {
	c.Callable = strings.Clone(c.Callable) // It may be cut from a frame.
	return &source{caller: caller, callee: c, remembered: map[string]entry{}}
}

// lookUp returns an entry for the arguments of each call. The calls after one that ends a worker may not be made.
func (s *source) lookUp(
	ctx context.Context, arguments []string, asker Asker, timeout time.Duration,
) ([]entry, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.size > maxRemembered {
		s.remembered = map[string]entry{}
		s.size = 0
	}
	fresh := s.unknownAmong(arguments)
	inputs := make([]value.Input, len(fresh))
	for i, wire := range fresh {
		input, err := inputOf(wire)
		if err != nil {
			return nil, err
		}
		inputs[i] = input
	}
	results, err := s.ask(ctx, inputs, asker, timeout)
	if err != nil {
		return nil, err
	}
	for i, result := range results {
		s.remember(fresh[i], result)
	}
	entries := make([]entry, len(arguments))
	for i, wire := range arguments {
		entries[i] = s.remembered[wire]
	}
	return entries, nil
}

// unknownAmong returns the arguments that have no entry, each once, in order.
func (s *source) unknownAmong(arguments []string) []string {
	var unknown []string
	isListed := make(map[string]bool, len(arguments))
	for _, wire := range arguments {
		_, isKnown := s.remembered[wire]
		if !isKnown && !isListed[wire] {
			isListed[wire] = true
			unknown = append(unknown, wire)
		}
	}
	return unknown
}

func (s *source) remember(arguments string, result *value.Result) {
	if result.Status == value.Skipped {
		return
	}
	e := entry{answer: answerOf(result)}
	if !result.Status.Answered() {
		e.failure = new(result.Clone())
	}
	// The arguments are cut from a frame, which must not be kept alive.
	s.remembered[strings.Clone(arguments)] = e
	s.size += len(arguments) + len(e.answer) + entryOverhead
}

func (s *source) errorOf(reason, remedy string) error {
	return &Error{Caller: s.caller, Callee: s.callee, Reason: reason, Remedy: remedy}
}
