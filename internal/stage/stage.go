// Package stage describes the parts of a trial. A stage is one call of difftest.Run, with sides of its own.
//
// The first stage of a trial decides its counts. Each later one is a search: it is like the first but for one thing,
// such as the debug allocator, and only looks for more findings.
package stage

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/protocol"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// What findings.Stage.Against can be. Findings store these texts.
const (
	AgainstTwin      = "twin"
	AgainstVersion   = "version"
	AgainstAllocator = "allocator"
)

// Stage is one call of difftest.Run.
type Stage struct {
	// Name is for people. How is stored with each finding, so that its reproducer runs CPython in the same way.
	Name   string
	How    findings.Stage
	Target difftest.Target
	// Cases is how many inputs to compare. Budget, if positive, is how long they are drawn for.
	Cases  int
	Budget time.Duration
}

// Python is a running interpreter, with what it said of itself as it started. The fields are those of oracle.Oracle.
type Python struct {
	difftest.Side
	Version, Build string
	Modules        []string
	Examples       []value.Input
	Described      parameter.Described
	HasTwin        bool
	IsAttribute    bool
	Operations     []oracle.Operation
	Close          func()
}

// CallOf returns the expression that is called in the place of a name, given the user's own. Either may be "".
func (p *Python) CallOf(name, call string) string {
	if p.IsAttribute {
		return cmp.Or(call, name) + ".__get__"
	}
	return call
}

// Starter starts an interpreter that lasts as long as the trial.
type Starter func(ctx context.Context, config oracle.Config) (*Python, error)

// Search returns a stage like this one that only looks for findings.
func (s Stage) Search(name string, cases int) Stage {
	s.Name = name
	s.Cases = max(cases, 1)
	s.How.Against = ""
	s.Target.IsSearch = true
	s.Target.Mutants = nil
	s.Target.Corpus = nil
	return s
}

var comparisons = map[string]difftest.Against{
	AgainstTwin:      difftest.AgainstTwin,
	AgainstVersion:   difftest.AgainstVersion,
	AgainstAllocator: difftest.AgainstAllocator,
}

// Compare makes the stage compare CPython with another side that is no model. Against says what that side is.
func (s *Stage) Compare(against string, python, other difftest.Side) {
	s.How.Against = against
	s.Target.Against = comparisons[against]
	s.Target.CPython = python
	s.Target.Model = other
}

// TakesHostile reports whether an input of these types may hold a hostile object, and so calls for an Allocator search.
func TakesHostile(params []value.Type) bool {
	return slices.ContainsFunc(params, func(t value.Type) bool {
		return t.Mentions(func(part *value.Type) bool { return part.Class == value.Hostile })
	})
}

// Allocator returns a search that compares CPython's usual answers with those under the debug allocator. A read of
// freed memory changes the answer there, even where it causes no crash.
func (s Stage) Allocator(
	ctx context.Context, start Starter, config oracle.Config, usual difftest.Side, cases int,
) (Stage, error) {
	config.DebugAllocator = true
	debug, err := start(ctx, config)
	if err != nil {
		return Stage{}, err
	}
	search := s.Search("hostile objects", cases)
	search.Compare(AgainstAllocator, debug, usual)
	return search, nil
}

// FailingAllocations returns a search that fails each allocation of a call in turn. It only watches CPython, unless
// the caller gives it a comparison.
func (s Stage) FailingAllocations(ctx context.Context, start Starter, config oracle.Config) (Stage, error) {
	if _, err := start(ctx, oracle.Config{Callable: protocol.AllocationHook}); err != nil {
		return Stage{}, errors.Join(errors.New("failing allocations needs an interpreter that has _testcapi\n"+
			"  use the one that `leandiff setup` installs"), ctx.Err())
	}
	// It has workers of its own, since watching Python code allocates.
	python, err := start(ctx, config)
	if err != nil {
		return Stage{}, err
	}
	// Each input is called once for each of its allocations, so a tenth as many take about as long.
	search := s.Search("failing allocations", s.Cases/10)
	search.How.FailAllocations = true
	search.Target.FailAllocations = true
	search.Target.Against = difftest.AgainstNothing
	search.Target.CPython = python
	search.Target.Observers = nil
	return search, nil
}
