package generators

import (
	"github.com/leandiff/leandiff/value"
)

// Each mutation pays for this many bytes of large inputs, and for more where a constant could be a long
// length. That keeps a run fast while a limit in the thousands is still probed hundreds of times.
const (
	allowancePerInput = 25
	allowanceForLimit = 55
)

// maxProduct bounds the product of the sizes of two arguments.
const maxProduct = 1100 * 1100

// origin is where a mutated input came from.
type origin struct {
	parent *entry
	edit   int
}

// guided draws an input with the help of what has been learned. It may return one with no steps.
func (s *stream) guided(g *guide) (value.Input, origin) {
	if g.allowance += allowancePerInput; g.hasLongLength {
		g.allowance += allowanceForLimit
	}
	m := &mutator{stream: s, guide: g}
	roll, wanted, edits := s.Intn(100), lost, 1+s.Intn(1+s.Intn(4))
	// Mutants' survival, or a lack of one ending, takes the place of the usual mix.
	scarce := g.scarce()
	switch {
	case len(g.focus) > 0 && roll < 90:
		m.parent = m.pursue(g.focus)
	case len(g.surveys) > 0 && s.oneIn(4):
		return m.surveyed(), origin{}
	case s.grammar != nil && s.oneIn(3):
		return m.fromGrammar(), origin{}
	case scarce == returned && s.Intn(10) < 6, scarce == raised && s.oneIn(8):
		m.parent, wanted, edits = pick(s, g.recent[scarce]), scarce, 1
	case roll < 30 || len(g.goals) == 0 && roll < 70:
		return s.input(), origin{}
	case roll < 45 || len(g.goals) == 0:
		m.parent = &entry{input: s.input()}
	case roll < 58 && len(g.recent[returned]) > 0:
		m.parent = pick(s, g.recent[returned])
	default:
		m.parent = m.pursue(g.goals)
	}
	if m.parent == nil || m.parent.input.Steps == nil || m.parent.size > modest && g.allowance <= 0 || !s.oneIn(1+m.parent.failures/4) {
		return s.input(), origin{}
	}
	s.newMood()
	s.scale, m.args = min(s.scale, medium), m.parent.input.Args()
	return m.mutate(edits, wanted)
}

// pursue picks a goal that few inputs have reached, and one of the inputs that got furthest there.
func (m *mutator) pursue(goals []*goal) *entry {
	at := pick(m.stream, goals)
	for range m.Intn(4) {
		if other := pick(m.stream, goals); other.rarity() < at.rarity() {
			at = other
		}
	}
	n := len(at.entries)
	if n == 0 {
		return nil
	}
	if m.RandBool() {
		return at.entries[n-1-m.Intn(min(n, 3))]
	}
	return pick(m.stream, at.entries)
}

// mutate makes this many edits. If an ending is wanted, it prefers those that have given it.
func (m *mutator) mutate(edits int, wanted ending) (value.Input, origin) {
	if len(m.args) > len(m.params) {
		return value.Input{}, origin{} // An example may have any number of arguments.
	}
	yield := func(edit int) float64 {
		counts := m.yields[edit]
		return float64(counts[wanted]+1) / float64(counts[returned]+counts[raised]+counts[lost]+2)
	}
	from := origin{}
	for tries := 0; edits > 0 && tries < 24; tries++ {
		edit := pick(m.stream, mutationByWeight)
		for rivals := 0; wanted != lost && rivals < 3; rivals++ {
			if other := pick(m.stream, mutationByWeight); yield(other) > yield(edit) {
				edit = other
			}
		}
		if mutations[edit].apply(m) {
			from, edits = origin{m.parent, edit}, edits-1
		}
	}
	in := value.Call(m.args...)
	// A simple model of a search takes the product of two lengths.
	product, longest := 0, 0
	for _, arg := range m.args {
		product, longest = max(product, longest*len(arg.Wire())), max(longest, len(arg.Wire()))
	}
	if product > maxProduct {
		return value.Input{}, origin{}
	}
	m.charge(len(in.Wire()) + product/50)
	// An example may lie outside the bounds that the domain implies.
	if from.parent == nil || m.unsure && !value.Accepts(m.params, m.args) {
		return value.Input{}, origin{}
	}
	return in, from
}

// fromGrammar draws the first text argument from the grammar, and now and then spoils it a little.
func (m *mutator) fromGrammar() value.Input {
	base := m.input()
	if len(m.recent[returned]) > 0 && m.RandBool() {
		base = pick(m.stream, m.recent[returned]).input
	}
	at, kind := TextParam(m.params)
	if base.Steps == nil || at < 0 || at >= len(base.Args()) {
		return value.Input{}
	}
	m.parent, m.args = &entry{input: base}, base.Args()
	if m.args[at] = m.grammar.draw(m.stream, kind); !m.params[at].Contains(m.args[at]) {
		return value.Input{}
	}
	if m.oneIn(4) {
		in, _ := m.mutate(1, lost)
		return in
	}
	return value.Call(m.args...)
}
