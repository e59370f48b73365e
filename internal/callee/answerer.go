package callee

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/leandiff/leandiff/internal/panics"
	"golang.org/x/sync/errgroup"
)

// Starter starts CPython for one callee. Its error is shown as it is.
type Starter func(ctx context.Context, c Callee) (*Python, error)

// Config says whose callees an Answerer answers for.
type Config struct {
	Caller Caller
	// Callees are all that the model, or a statement about it, can reach.
	Callees []Callee
	Start   Starter
	// Timeout is how long a call may take while the model is loaded. Later, each batch has its own.
	Timeout time.Duration
}

// Answerer answers the questions of one model's hosts. It is safe for concurrent use.
type Answerer struct {
	config Config
	// mu guards sources, which has one for each dotted name. Two declarations of one name share theirs.
	mu      sync.Mutex
	sources map[string]*source
}

// Start starts CPython for each callee, all at once. Of several errors it returns the first callee's.
func Start(ctx context.Context, config Config) (*Answerer, error) {
	a := &Answerer{config: config, sources: map[string]*source{}}
	// If the model and a statement have a callee each of one name, the model's is checked more strictly.
	isStatements := func(c Callee) bool { return !c.IsAssumed }
	var callees []Callee
	for _, c := range slices.Concat(slices.DeleteFunc(slices.Clone(config.Callees), isStatements), config.Callees) {
		if a.sources[c.Callable] == nil {
			a.sources[c.Callable] = newSource(config.Caller, c)
			callees = append(callees, c)
		}
	}
	errs := make([]error, len(callees))
	var starting errgroup.Group
	for i, c := range callees {
		starting.Go(panics.Guard(func() error {
			a.sources[c.Callable].python, errs[i] = config.Start(ctx, c)
			return nil
		}))
	}
	panicked := starting.Wait()
	if err := cmp.Or(panicked, cmp.Or(errs...)); err != nil {
		a.Close()
		return nil, err
	}
	return a, nil
}

// Close ends the workers. A nil Answerer has none.
func (a *Answerer) Close() {
	if a == nil {
		return
	}
	for _, s := range a.sources {
		if s.python != nil {
			s.python.Close()
		}
	}
}

// Asker says whose code asks, which decides what comes of a call that goes wrong.
type Asker int

// The askers. What goes wrong for one of the first three is the user's to mend, and is an Error. The other two are
// wrong on purpose, so it only ends their input.
const (
	Constant  Asker = iota // a constant of the model's file or of an import, as the model is loaded
	Model                  // the model or its domain
	Statement              // a statement, on the model's own answers
	StandIn                // a statement, with other answers in the model's place
	Mutant                 // a mutant, by itself or in a statement
)

// Asking is an Answerer for one batch.
type Asking struct {
	answerer *Answerer
	asker    Asker
	timeout  time.Duration
}

// As returns the answerer for a batch in which each call may take this long.
func (a *Answerer) As(asker Asker, timeout time.Duration) Asking {
	return Asking{answerer: a, asker: asker, timeout: timeout}
}

// AsLoading returns the answerer for a host that is loading its model.
func (a *Answerer) AsLoading() Asking { return a.As(Constant, a.config.Timeout) }

// sourceOf returns what answers for a dotted name.
//
// Lean computes every constant of an imported file, even one that the model has no use for. So a constant may ask about
// a callee that is not listed, which is started then. Nothing else may, since its gap would be missing.
func (k Asking) sourceOf(ctx context.Context, callable string) (*source, error) {
	a := k.answerer
	a.mu.Lock()
	defer a.mu.Unlock()
	s := a.sources[callable]
	if k.asker != Constant && (s == nil || s.isUnlisted) {
		return nil, fmt.Errorf("its code calls %s, which no @[cpython] of its own declares", callable)
	}
	if s != nil {
		return s, nil
	}
	unlisted := Callee{Name: callable + ", in an imported constant", Callable: callable}
	python, err := a.config.Start(ctx, unlisted)
	if err != nil {
		return nil, err
	}
	s = newSource(a.config.Caller, unlisted)
	s.python = python
	s.isUnlisted = true
	a.sources[s.callee.Callable] = s
	return s, nil
}

// maxAnswerBytes is how much is sent to a host at once, as for a worker's replies. It asks again for the rest.
const maxAnswerBytes = 16 << 20

// Consult is a process.Consult. It asks each callee about all its questions together.
func (k Asking) Consult(ctx context.Context, questions []string) ([]string, error) {
	groups, err := groupByCallable(questions)
	if err != nil {
		return nil, err
	}
	answers := make([]string, len(questions))
	for _, g := range groups {
		s, err := k.sourceOf(ctx, g.callable)
		if err != nil {
			return nil, err
		}
		entries, err := s.lookUp(ctx, g.arguments, k.asker, k.timeout)
		if err != nil {
			return nil, err
		}
		for i, place := range g.places {
			answers[place] = entries[i].answer
		}
	}
	return sendable(answers), nil
}

// group is the questions about one callable.
type group struct {
	callable string
	// arguments has the wire of each question's, and places its index among all the questions.
	arguments []string
	places    []int
}

func groupByCallable(questions []string) ([]group, error) {
	var groups []group
	for place, question := range questions {
		callable, arguments, err := callableOf(question)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(groups, func(g group) bool { return g.callable == callable })
		if i < 0 {
			i = len(groups)
			groups = append(groups, group{callable: callable})
		}
		groups[i].arguments = append(groups[i].arguments, arguments)
		groups[i].places = append(groups[i].places, place)
	}
	return groups, nil
}

// sendable returns the first answers, up to one that is missing because an earlier call ended a worker.
func sendable(answers []string) []string {
	size := 0
	for i, answer := range answers {
		if answer == "" || size > maxAnswerBytes {
			return answers[:i]
		}
		size += len(answer)
	}
	return answers
}
