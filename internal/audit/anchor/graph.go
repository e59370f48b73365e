package anchor

import (
	"context"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/audit/checker"
	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Statements are the proven clauses about a model.
type Statements interface {
	// Run returns a check for each case, with its calls.
	Run(ctx context.Context, cases []bridge.Case) ([]bridge.Check, error)
	// Aim returns cases that may make a call, the likeliest first. There are about count for each clause.
	Aim(call bridge.Call, count int) []bridge.Case
	// NearAnswers returns some wrong answers to a call.
	NearAnswers(call bridge.Call) []value.Result
	// LooseAnswers returns those for each call, but may leave out any that a clause about that call alone rejects.
	LooseAnswers(ctx context.Context, calls []bridge.Call) ([][]value.Result, error)
	// IsAssumed reports whether a call of another model may be taken to be anchored while a root is examined.
	IsAssumed(call, root bridge.Call) bool
}

// Induction says which calls are examined, and in which order.
type Induction interface {
	// Has reports whether a model's calls are among them.
	Has(model int) bool
	// Precedes reports whether one of them may be taken to be anchored while another is examined. It must allow no
	// endless descent.
	Precedes(call, root bridge.Call) bool
}

// onInputs is the induction on the audited model's inputs, from the simplest.
type onInputs struct{}

func (onInputs) Has(model int) bool { return model == checker.Audited }

func (onInputs) Precedes(call, root bridge.Call) bool {
	return generators.Compare(call.Input, root.Input) < 0
}

// Graph has the calls that the statements were seen to make, and the cases that tie them together.
type Graph struct {
	// Induction is that on the audited model's inputs, unless the caller sets another before all else.
	Induction Induction

	statements Statements
	nodes      map[checker.CallKey]*node
	instances  map[caseKey]*instance
	casesRun   int
}

type caseKey struct {
	clause *bridge.Clause
	input  string
}

// node is one call.
type node struct {
	// call has the model's own answer.
	call bridge.Call
	// instances are those that are known to make the call.
	instances []*instance
	// forTables are those of them that a table is tried on. instancesForTables sets them.
	forTables []*instance

	// examine sets the rest.
	depth depth
	wrong []*wrongAnswer
}

// instance is a case that has been run on the models' own answers.
type instance struct {
	bridge.Case
	isMet bool
	// calls is empty if the case was not decided.
	calls []*node
}

// wrongAnswer is another answer to a node's call.
type wrongAnswer struct {
	result value.Result
	// rejections has, for each case that the answer makes false, the other calls that the case made.
	rejections [][]*node
}

// New returns a graph that knows no call yet.
func New(statements Statements) *Graph {
	return &Graph{
		Induction:  onInputs{},
		statements: statements,
		nodes:      map[checker.CallKey]*node{},
		instances:  map[caseKey]*instance{},
	}
}

// CasesRun returns the work that has been done so far. Budgets are counted in it, so that no result depends on time.
func (g *Graph) CasesRun() int { return g.casesRun }

// Learn runs cases, and notes which calls they make.
func (g *Graph) Learn(ctx context.Context, cases []bridge.Case) error {
	var fresh []*instance
	var toRun []bridge.Case
	for _, c := range cases {
		if g.instanceOf(c) != nil {
			continue
		}
		added := &instance{Case: c}
		g.instances[caseKey{clause: c.Clause, input: c.Input.Wire()}] = added
		fresh = append(fresh, added)
		toRun = append(toRun, c)
	}
	checks, err := g.run(ctx, toRun)
	if err != nil {
		return err
	}
	for i, check := range checks {
		if check.Status != value.Returned {
			continue
		}
		fresh[i].isMet = check.IsMet
		fresh[i].calls = g.nodesOf(check.Calls)
		for _, n := range fresh[i].calls {
			n.instances = append(n.instances, fresh[i])
		}
	}
	return nil
}

func (g *Graph) run(ctx context.Context, cases []bridge.Case) ([]bridge.Check, error) {
	if len(cases) == 0 {
		return nil, nil
	}
	g.casesRun += len(cases)
	return g.statements.Run(ctx, cases)
}

func (g *Graph) instanceOf(c bridge.Case) *instance {
	return g.instances[caseKey{clause: c.Clause, input: c.Input.Wire()}]
}

// nodeOf returns the node of a call. One that has none yet must have the model's own answer.
func (g *Graph) nodeOf(call bridge.Call) *node {
	key := checker.KeyOf(call)
	if g.nodes[key] == nil {
		g.nodes[key] = &node{call: call}
	}
	return g.nodes[key]
}

// nodesOf returns the distinct nodes of some calls.
func (g *Graph) nodesOf(calls []bridge.Call) []*node {
	return lists.Distinct(lists.Map(calls, g.nodeOf))
}

// isAssumed reports whether the induction lets a call count as anchored while a root is examined.
func (g *Graph) isAssumed(n, root *node) bool {
	if !g.Induction.Has(n.call.Model) {
		return g.statements.IsAssumed(n.call, root.call)
	}
	return g.Induction.Has(root.call.Model) && g.Induction.Precedes(n.call, root.call)
}

func simplerFirst(a, b *node) int { return generators.Compare(a.call.Input, b.call.Input) }

// answering returns a node's call with another result.
func (n *node) answering(result value.Result) bridge.Call {
	call := n.call
	call.Result = result
	return call
}

// with returns an instance's case, with some calls answered otherwise than the models do.
func (in *instance) with(standIn *bridge.StandIn) bridge.Case {
	c := in.Case
	c.StandIn = standIn
	return c
}

func callsOf(nodes []*node) []bridge.Call {
	return lists.Map(nodes, func(n *node) bridge.Call { return n.call })
}
