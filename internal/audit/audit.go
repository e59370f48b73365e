package audit

import (
	"sync"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/audit/object"
	"github.com/leandiff/leandiff/internal/instance"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Auditor audits one model. The caller sets the exported fields, and then calls Sample, Test for each statement,
// and Assess, in that order.
type Auditor struct {
	// Proofs are the statements, and the models that they call. The first of those is the one that is audited.
	*bridge.Proofs
	Runner checker.Runner
	// Pythons has CPython's side for each of Proofs.Models.
	Pythons []difftest.Side
	Options difftest.Options
	// Instances keeps the instances in inputs valid. It is nil if no model takes one.
	Instances *instance.Maker
	// Seeds are inputs of the model that reach far into it.
	Seeds []value.Input
	// IsSound is set if there is no reason to doubt a proof, so that each proven statement is true of the model.
	IsSound bool

	// samples are answered calls of the model, the simplest first. Sample sets them.
	samples []bridge.Call
	// object is nil unless the model makes one. Sample sets it, and it then has the samples.
	object *object.Object

	// mu guards divergences, and the counts of the clause that is being tested, whose batches run at once.
	mu          sync.Mutex
	divergences []divergence
}

// The values of a statement's Standing.
const (
	proven  = "proven"
	refuted = "refuted"
	open    = "open"
)

// checker returns the one that runs clauses on the inputs that are drawn for them.
func (a *Auditor) checker() checker.Checker {
	ch := a.plainChecker()
	if a.object != nil {
		ch.Runner = a.object.OnSequences()
	}
	return ch
}

// plainChecker returns the one that is given an object's states as they are, and not as call sequences.
func (a *Auditor) plainChecker() checker.Checker {
	return checker.Checker{Proofs: a.Proofs, Runner: a.Runner, Instances: a.Instances, Timeout: a.Options.Timeout}
}

func (a *Auditor) model() *bridge.Model { return a.checker().Model() }
