package generators

import (
	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

// Each guided draw adds this many bytes to the size budget, and more where a constant could be a long
// length. That keeps a run fast while a limit in the thousands is still tried hundreds of times.
const (
	budgetPerDraw         = 25
	budgetForCostlyLength = 55
)

// firstLeadBudget lets the first plans try their lengths, since a plan comes to each only once.
const firstLeadBudget = 100_000

// A simple model of a search takes time by the product of two lengths.
const (
	// maxSizeProduct bounds the product of the sizes of two arguments.
	maxSizeProduct = 1100 * 1100
	// productPerByte is how much of that product costs one byte of the size budget.
	productPerByte = 50
)

const (
	// repeatsToUnbound is how many draws in a row may give nothing new before any scale is allowed.
	repeatsToUnbound = 20
	// maxOperatorTries bounds the tries at one mutation, since many operators do not apply to a given input.
	maxOperatorTries = 24
	// operatorRivals is how many more operators are picked, to keep the best, when an ending is scarce.
	operatorRivals = 3
)

// stream makes inputs from one seed. It holds the power schedule, which says
// how the effort is shared between fresh draws and the inputs of the corpus.
type stream struct {
	*draw.Drawer
	seed   int64
	params []value.Type
	// grammar is nil if there is none.
	grammar *Grammar
	// guidance, which all streams share, and mutator are nil if the source is blind.
	guidance *guidance
	mutator  *mutate.Mutator
	// budget pays for the input that is being made.
	budget *budget
	// isGiven reports whether the source has given an input already. New sets it.
	isGiven func(value.Input) bool
}

func newStream(config Config, g *guidance, seed int64) *stream {
	s := &stream{Drawer: draw.New(seed), seed: seed, params: config.Params, grammar: config.Grammar, guidance: g}
	if g != nil {
		s.mutator = &mutate.Mutator{
			Drawer: s.Drawer,
			Params: config.Params,
			Donor:  func() []value.Value { return g.corpus.donor(s.Drawer) },
		}
	}
	return s
}

// strategy is a way to come by an input.
type strategy int

const (
	drawFresh       strategy = iota // from the types alone
	mutateFresh                     // the same, and then mutated, which brings in the dictionary
	mutateSample                    // an ordinary input that returned
	mutateRare                      // an input that got furthest at a rare feature
	mutateFocused                   // the same, among the features in focus
	mutateScarce                    // an input that has the ending which is scarce
	mutateDiscovery                 // an input that was the first to reach some of CPython
	pursueLead                      // an input that came near a line of CPython, with that line's constants put in
	takeNeighbour                   // the next text of a neighbourhood
	fillLayout                      // a valid input with other numbers, most at the ends of their ranges
	useGrammar                      // a text that the grammar derives
)

// next makes an input, given how many draws in a row have given nothing new. It reports false if it failed to.
func (s *stream) next(repeats int) (in value.Input, from origin, ok bool) {
	// Repeats mean that the small inputs are used up.
	s.MinScale = min(draw.Scale(repeats), draw.Medium)
	if repeats > repeatsToUnbound {
		s.MaxScale = draw.Huge
	}
	if s.guidance == nil || s.mutationGivesWay(repeats) {
		in, ok = s.Input(s.params)
		return in, origin{}, ok
	}
	return s.guided()
}

// mutationGivesWay reports whether to draw afresh because of repeats, to which mutation is
// the more prone. It never gives way while few inputs return, as fresh ones seldom would.
func (s *stream) mutationGivesWay(repeats int) bool {
	if repeats == 0 {
		return false
	}
	if scarce, ok := s.guidance.scarceEnding(); ok && scarce == returned {
		return false
	}
	return !s.OneIn(1 + repeats)
}

// skips reports whether to leave out an input for its likeness to those that failed or were wasted.
func (s *stream) skips(in value.Input) bool {
	return s.guidance != nil && !s.OneIn(s.guidance.avoidance.odds(in))
}

// guided is next, with the help of what has been learned.
func (s *stream) guided() (in value.Input, from origin, ok bool) {
	g := s.guidance
	s.budget = &g.sizeBudget
	g.sizeBudget += budgetPerDraw
	if g.dictionary.HasCostlyLength() {
		g.sizeBudget += budgetForCostlyLength
	}
	roll := s.Intn(100)
	edits := 1 + s.Intn(1+s.Intn(4)) // from 1 to 4, and the fewer the likelier
	chosen := s.pickStrategy(roll)
	switch chosen {
	case takeNeighbour:
		in, ok = s.neighbour()
		return in, origin{}, ok
	case pursueLead:
		return s.pursue()
	case fillLayout:
		in, ok = s.fromLayout()
		return in, origin{}, ok
	case useGrammar:
		in, ok = s.fromGrammar()
		return in, origin{}, ok
	}

	if chosen == mutateDiscovery && g.coverage.hasModel() {
		s.budget = &g.leadSizeBudget // The other is kept for the lengths that the model asks for.
	}
	parent := s.pickParent(chosen)
	if parent == nil || s.passesOver(parent) {
		in, ok = s.Input(s.params)
		return in, origin{}, ok
	}
	s.NewSwarm()
	s.Scale = min(s.Scale, draw.Medium)
	if chosen == mutateDiscovery && s.OneIn(3) {
		return s.simplify(parent)
	}
	if chosen == mutateScarce {
		// One edit is the likeliest to leave the ending as it is.
		return s.mutate(parent, 1, s.operatorForScarceEnding)
	}
	return s.mutate(parent, edits, s.mutator.PickOperator)
}

// pickStrategy takes a roll from 0 to 99. The first six cases are special needs,
// which take their share first. The rest are the usual mix: 30% drawFresh, 15%
// mutateFresh, 13% mutateSample, and 42% for mutateRare and mutateDiscovery.
func (s *stream) pickStrategy(roll int) strategy {
	g := s.guidance
	scarce, hasScarce := g.scarceEnding()
	knowsNothing := len(g.coverage.features) == 0
	switch {
	case len(g.focus) > 0 && roll < 90:
		return mutateFocused
	case g.layouts.haveTurn() && s.OneIn(layoutOdds):
		return fillLayout
	case len(g.neighbourhoods) > 0 && s.OneIn(4):
		return takeNeighbour
	case len(g.source.leads.queue) > 0 && s.Intn(100) < g.source.leads.percent():
		return pursueLead
	case s.grammar != nil && s.OneIn(3):
		return useGrammar
	case hasScarce && scarce == returned && s.Intn(10) < 6, hasScarce && scarce == raised && s.OneIn(8):
		return mutateScarce

	case roll < 30, knowsNothing && roll < 70:
		return drawFresh
	case roll < 45, knowsNothing:
		return mutateFresh
	case roll < 58 && len(g.corpus.samples[returned]) > 0:
		return mutateSample
	case len(g.source.discoveries) > 0 && s.prefersDiscovery():
		return mutateDiscovery
	}
	return mutateRare
}

// prefersDiscovery chooses between those and the features, which are only kinds of outcome if there is no model.
func (s *stream) prefersDiscovery() bool {
	if s.guidance.coverage.hasModel() {
		return s.OneIn(s.guidance.source.odds())
	}
	return !s.OneIn(3)
}

// pickParent returns the input that a strategy mutates, or nil if it has none.
func (s *stream) pickParent(chosen strategy) *entry {
	g := s.guidance
	switch chosen {
	case mutateFresh:
		if in, ok := s.Input(s.params); ok {
			return &entry{input: in}
		}
	case mutateSample:
		return draw.Pick(s.Drawer, g.corpus.samples[returned])
	case mutateScarce:
		scarce, _ := g.scarceEnding()
		return draw.Pick(s.Drawer, g.corpus.samples[scarce])
	case mutateRare:
		return s.pickEntry(s.pickRareFeature(g.coverage.features))
	case mutateDiscovery:
		return g.source.pickDiscovery(s.Drawer)
	case mutateFocused:
		return s.pickEntry(s.pickRareFeature(g.focus))
	}
	return nil
}

// pickRareFeature holds a tournament: of one to four random features, the rarest wins.
func (s *stream) pickRareFeature(features []*feature) *feature {
	rarest := draw.Pick(s.Drawer, features)
	for range s.Intn(4) {
		rival := draw.Pick(s.Drawer, features)
		if rival.rareBranchHits() < rarest.rareBranchHits() {
			rarest = rival
		}
	}
	return rarest
}

// pickEntry returns one of a feature's entries, or nil if it has none. Half the time it is one of the latest.
func (s *stream) pickEntry(f *feature) *entry {
	if len(f.entries) == 0 {
		return nil
	}
	if s.RandBool() {
		latest := f.latest()
		return latest[len(latest)-1-s.Intn(len(latest))]
	}
	return draw.Pick(s.Drawer, f.entries)
}

// passesOver reports whether an entry loses its turn, for its size or for its failing children.
func (s *stream) passesOver(e *entry) bool {
	if e.size > domain.CheapSize && *s.budget <= 0 {
		return true
	}
	return !s.OneIn(1 + e.penalty/penaltyPerSkip)
}

// operatorForScarceEnding picks a few operators, and returns the one whose inputs have most often had that ending.
func (s *stream) operatorForScarceEnding() mutate.Operator {
	scarce, _ := s.guidance.scarceEnding()
	endings := &s.guidance.endingsByOperator
	best := s.mutator.PickOperator()
	for range operatorRivals {
		rival := s.mutator.PickOperator()
		if endings[rival].share(scarce) > endings[best].share(scarce) {
			best = rival
		}
	}
	return best
}

// mutate makes up to this many edits to an entry's input. It reports false if it made none, or nothing of use.
func (s *stream) mutate(parent *entry, edits int, pickOperator func() mutate.Operator) (value.Input, origin, bool) {
	if !s.startMutation(parent, s.pickDictionary(parent)) {
		return value.Input{}, origin{}, false
	}
	var from origin
	for tries := 0; edits > 0 && tries < maxOperatorTries; tries++ {
		operator := pickOperator()
		if s.mutator.Apply(operator) {
			from = origin{parent: parent, operator: operator}
			edits--
		}
	}
	in, ok := s.finishMutation()
	return in, from, ok && from.parent != nil
}

// simplify makes a discovery plainer, so that what it reached has a chance to show in the outcome.
func (s *stream) simplify(parent *entry) (value.Input, origin, bool) {
	if !s.startMutation(parent, s.pickDictionary(parent)) {
		return value.Input{}, origin{}, false
	}
	for range 1 + s.Intn(3) {
		s.mutator.Simplify(parent.edited)
	}
	in, ok := s.finishMutation()
	return in, origin{parent: parent, operator: noOperator}, ok
}

// pickDictionary returns the constants for one mutation: the parent's own, CPython's or the model's.
func (s *stream) pickDictionary(parent *entry) *mutate.Dictionary {
	g := s.guidance
	switch {
	case parent.hints != nil && s.RandBool():
		return parent.hints.Dictionary()
	case g.source.dictionary.IsEmpty():
		return &g.dictionary
	case g.dictionary.IsEmpty(), s.OneIn(8), !g.coverage.hasModel() && s.RandBool():
		return &g.source.dictionary
	}
	return &g.dictionary
}

// startMutation hands an entry to the mutator, and reports whether it can be mutated.
func (s *stream) startMutation(parent *entry, dictionary *mutate.Dictionary) bool {
	m := s.mutator
	m.Args = parent.input.Args()
	m.Dictionary = dictionary
	m.Comparisons = parent.comparisons
	m.MayGrow = *s.budget > 0
	return len(m.Args) <= len(s.params) // An example may have any number of arguments.
}

// finishMutation returns the mutator's input, and charges for its size. It reports false if the input is of no use.
func (s *stream) finishMutation() (value.Input, bool) {
	args := s.mutator.Args
	product := sizeProduct(args)
	if product > maxSizeProduct {
		return value.Input{}, false
	}
	in := value.Call(args...)
	s.budget.charge(in.Size() + product/productPerByte)
	isMistyped := s.MayBeMistyped() && !value.Accepts(s.params, args)
	return in, !isMistyped
}

// sizeProduct returns the product of the sizes of the two largest arguments, or 0 if there are not two.
func sizeProduct(args []value.Value) (product int) {
	largest := 0
	for _, arg := range args {
		size := arg.Size()
		product = max(product, largest*size)
		largest = max(largest, size)
	}
	return product
}

// neighbour takes the next input of one of the first neighbourhoods. It reports false if the types refuse it.
func (s *stream) neighbour() (value.Input, bool) {
	active := min(len(s.guidance.neighbourhoods), activeNeighbourhoods)
	args := s.guidance.nextNeighbour(s.Intn(active))
	return value.Call(args...), value.Accepts(s.params, args)
}

// fromGrammar puts a derived text into a fresh input, or into one that returned, and now and then spoils it a little.
func (s *stream) fromGrammar() (value.Input, bool) {
	// If this draw fails, base has no arguments.
	base, _ := s.Input(s.params)
	if samples := s.guidance.corpus.samples[returned]; len(samples) > 0 && s.RandBool() {
		base = draw.Pick(s.Drawer, samples).input
	}
	args := base.Args()
	at, kind := TextParam(s.params)
	if at < 0 || at >= len(args) {
		return value.Input{}, false
	}
	args[at] = s.grammar.derive(s.Drawer, kind)
	if !s.params[at].Contains(args[at]) {
		return value.Input{}, false
	}
	derived := value.Call(args...)
	if !s.OneIn(4) {
		return derived, true
	}
	spoiled, _, ok := s.mutate(&entry{input: derived}, 1, s.mutator.PickOperator)
	return spoiled, ok
}
