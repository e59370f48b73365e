package audit

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/leandiff/leandiff/internal/audit/example"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// TestedClause is a clause, and what came of running it on CPython's answers.
// Its clauseSide sets the fields during one search, and they are only read afterwards.
type TestedClause struct {
	*bridge.Clause
	// Tried counts the inputs on which the clause was decided.
	Tried int
	// Met counts the inputs that met its hypotheses. Those that make the same calls count as one, since they test
	// the same answers.
	Met int

	// met and unmet are the decided inputs that met the hypotheses and those that did not, the shortest first.
	met, unmet []value.Input
	// callHashes has a hash of the calls that each of met made.
	callHashes map[uint64]bool
	// metLarge is set if one of met made a call whose arguments are not small.
	metLarge bool
	// isLaw is set if one of those inputs made several calls, so that the clause relates answers to each other.
	isLaw bool
	// called has the indices of the models that they called.
	called map[int]bool

	// misjudged has inputs on which it is proven, and yet came out false on the model's own answers.
	misjudged example.Few
	// readsHidden has inputs on which it depends on a part of an answer that CPython's does not carry.
	readsHidden example.Few
	// outside has inputs on which it was not run to its end, since it made a call that CPython is not asked.
	outside example.Few
}

var hashSeed = maphash.MakeSeed()

// count takes in an input on which the clause was decided.
func (c *TestedClause) count(in value.Input, check bridge.Check) {
	c.Tried++
	if len(check.Calls) > 1 {
		c.isLaw = true
	}
	for _, call := range check.Calls {
		c.called[call.Model] = true
	}
	if !check.IsMet {
		c.unmet = append(c.unmet, in)
		return
	}
	c.met = append(c.met, in)
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	for _, call := range check.Calls {
		hash.WriteString(call.Input.Wire())
		c.metLarge = c.metLarge || isLarge(call.Input.Steps[0].Args)
	}
	c.callHashes[hash.Sum64()] = true
	c.Met = len(c.callHashes)
}

// finish ends a search. It gives met and unmet an order that does not depend on which batch ended first, and
// withdraws a clause that was misjudged.
func (c *TestedClause) finish() {
	slices.SortFunc(c.met, example.ShortestFirst)
	slices.SortFunc(c.unmet, example.ShortestFirst)
	if len(c.misjudged) > 0 {
		c.withdraw()
	}
}

// isLarge reports whether a value has a number or a length that the base case of a recurrence would not have.
func isLarge(v value.Value) bool {
	const largeNumber, largeLength = 1000, 10
	if v.Kind() == value.Int {
		n, fits := v.Int64()
		return !fits || n <= -largeNumber || n >= largeNumber
	}
	return v.Len() >= largeLength || slices.ContainsFunc(v.Items(), isLarge)
}

// clauseSide makes a side of a clause, so that difftest.Run can test it. The side returns whether the clause holds
// on CPython's answers, and raises where the hypotheses are not met. The run steers towards whichever of returning
// and raising is scarce, and so seeks inputs that meet the hypotheses.
type clauseSide struct {
	auditor *Auditor
	clause  *TestedClause
	// largest is the size in bytes of the largest input that is run, or 0 for any.
	largest int
}

var hypothesesUnmet = value.Exception{Class: "Unmet", Message: value.NewStr(nil)}

// Answer runs the clause on each input, and counts those on which it is decided.
func (s clauseSide) Answer(ctx context.Context, request value.Request) ([]value.Outcome, error) {
	inputs := request.Inputs
	request.Inputs = lists.Filter(inputs, s.fits)
	checks, err := s.auditor.checkOnCPython(ctx, s.clause.Clause, request)
	if err != nil {
		return nil, err
	}
	if err := s.setAsideMisjudged(ctx, request, checks); err != nil {
		return nil, err
	}
	if err := s.setAsideHidden(ctx, request, checks); err != nil {
		return nil, err
	}

	s.auditor.mu.Lock()
	defer s.auditor.mu.Unlock()
	outcomes := value.NewOutcomes(len(inputs))
	for i, in := range inputs {
		if !s.fits(in) {
			outcomes[i].Last().Status = value.Outside
			continue
		}
		check := checks[0]
		checks = checks[1:]
		if check.Status == value.Returned {
			s.clause.count(in, check)
		}
		if check.Status == value.Outside {
			s.clause.outside.Add(s.clause.Clause, in, nil)
		}
		*outcomes[i].Last() = resultOf(check)
	}
	return outcomes, nil
}

func (s clauseSide) fits(in value.Input) bool {
	return s.largest == 0 || in.Size() <= s.largest
}

// resultOf returns what a clauseSide answers for a check.
func resultOf(check bridge.Check) value.Result {
	switch check.Status {
	case value.Returned:
		if !check.IsMet {
			return value.Result{Status: value.Raised, Exception: hypothesesUnmet}
		}
		return value.Result{Status: value.Returned, Value: value.NewBool(!check.IsFalse)}
	case value.Outside, value.Skipped:
		return value.Result{Status: check.Status}
	case value.TimedOut:
		// The run would take a timeout for a hang of CPython. This is a limit, which it steers away from.
		return value.Result{Status: value.TooLarge}
	}
	// Nor is a crash of the clause a crash of CPython.
	return value.Result{Status: value.GaveUp}
}
