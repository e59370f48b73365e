package generators

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

// Observation is what came of an input that a Source gave.
type Observation struct {
	Input value.Input
	// Result is CPython's answer. It is nil unless both sides gave one.
	Result *value.Result
	// Failed is set if the input showed a fault.
	Failed bool
	// Wasted is set if it took so long that inputs like it are better left out.
	Wasted bool
	// Feedback has that of each side, the model's first.
	Feedback [2]value.Feedback
}

// ending is how an input ended, as far as the balance of outcomes cares.
type ending int

const (
	returned   ending = iota
	raised            // an exception
	unanswered        // outside the domain, in a limit, or in a crash
	endingCount
)

func (o *Observation) ending() ending {
	switch {
	case o.Result == nil:
		return unanswered
	case o.Result.Status == value.Raised:
		return raised
	}
	return returned
}

// endingCounts has a number of inputs for each ending.
type endingCounts [endingCount]int

// share estimates the chance of an ending. By the rule of succession, it is a half before any input.
func (c *endingCounts) share(end ending) float64 {
	return float64(c[end]+1) / float64(c[returned]+c[raised]+c[unanswered]+2)
}

// origin is where a mutated input came from. That of any other input has no parent.
type origin struct {
	parent *entry
	// operator is the last that was applied, or noOperator.
	operator mutate.Operator
	// lead is the one that the input was made for, or nil.
	lead *lead
	// series is that of a boundary input, which has no parent.
	series *series
}

func (o origin) isOversized() bool { return o.series != nil && o.series.IsOversized }

const noOperator mutate.Operator = -1

// guidance is what a Source has learned. The learn method writes it, and the
// streams read it. They also use up the neighbourhoods and the size budget.
type guidance struct {
	// dictionary has the model's constants, and the numbers in messages.
	dictionary mutate.Dictionary
	coverage   coverage
	source     sourceCoverage
	corpus     corpus
	avoidance  avoidance
	layouts    layouts
	// neighbourhoods wait their turn to be tried.
	neighbourhoods []*neighbourhood
	// focus, unless it is empty, has the features that nearly all mutations are spent on. Source.Focus sets it.
	focus []*feature

	// Leads have a budget of their own, since most of their numbers could be lengths, and few are.
	sizeBudget, leadSizeBudget budget
	// examplesLeft counts the examples that have yet to be learned from. They come before all other inputs.
	examplesLeft int
	// endings counts all inputs, and endingsByOperator those that each operator made.
	endings           endingCounts
	endingsByOperator [mutate.OperatorCount]endingCounts
}

func newGuidance(config Config) *guidance {
	g := &guidance{
		coverage:       newCoverage(),
		source:         newSourceCoverage(),
		avoidance:      avoidance{byTrait: map[Trait]tally{}},
		leadSizeBudget: firstLeadBudget,
		examplesLeft:   len(config.Examples),
	}
	g.dictionary.AddAll(config.Constants)
	return g
}

// learn takes in what came of one input.
func (g *guidance) learn(o *Observation, from origin) {
	isExample := g.examplesLeft > 0
	g.examplesLeft--
	end := o.ending()
	g.endings[end]++
	if from.parent != nil {
		g.learnOfMutation(o, from)
	}
	g.avoidance.learn(o)
	var n news
	for _, feedback := range o.Feedback {
		if !g.source.read(feedback, &n) {
			g.dictionary.AddAll(feedback.Constants())
		}
	}
	// A worker tells of each line once, so news is taken in even from an input that has no answer.
	g.learnOfSource(o, from, &n)
	if end == unanswered {
		return
	}
	var buf [16]*feature
	advanced := g.appendAdvanced(buf[:0], o)
	// The edges of a table are many and alike, and would crowd the ordinary inputs out of the samples.
	if from.series == nil || len(advanced) > 0 {
		g.keep(o, advanced, isExample, len(n.sites) > 0)
	}
}

// learnOfSource keeps an input if it has news of CPython's side.
func (g *guidance) learnOfSource(o *Observation, from origin, n *news) {
	isRepaired := len(n.sites) == 0 && isRepair(o, from.parent)
	if n.isEmpty() && !isRepaired || o.Wasted || g.corpus.isFull() {
		return
	}
	e := newEntry(o)
	if from.parent != nil {
		e.edited = mutate.Difference(from.parent.input.Args(), o.Input.Args())
	}
	g.source.takeIn(n, e, from.lead)
	if isRepaired {
		g.source.addRepair(e, from.parent)
	}
	if e.discovery != nil {
		e.discovery.needsRepair = o.ending() != returned
		g.corpus.addInteresting(e, nil)
	}
}

func (g *guidance) learnOfMutation(o *Observation, from origin) {
	if from.operator != noOperator {
		g.endingsByOperator[from.operator][o.ending()]++
	}
	from.parent.countChild(o.Failed)
	if o.Result != nil {
		g.budgetFor(from.lead).charge(o.Result.Value.Size())
	}
}

// budget is how many more bytes of costly inputs and outcomes mutation may cause.
type budget int

// charge takes the size of an input or an outcome out of the budget, unless it is cheap.
func (b *budget) charge(bytes int) {
	if bytes > domain.CheapSize {
		*b -= budget(bytes)
	}
}

// budgetFor returns the one that pays for an input of a lead, or for any other if that is nil.
func (g *guidance) budgetFor(l *lead) *budget {
	if l != nil {
		return &g.leadSizeBudget
	}
	return &g.sizeBudget
}

// appendAdvanced counts an answered input at each feature that it reached, and appends those at which it got further.
func (g *guidance) appendAdvanced(advanced []*feature, o *Observation) []*feature {
	hasReturned := o.ending() == returned
	for _, feedback := range o.Feedback {
		for probe := range feedback.Probes() {
			if isOfSource(probe) {
				continue
			}
			f := g.coverage.atProbe(probe.Site)
			if f.countProbe(probe, hasReturned) {
				advanced = append(advanced, f)
			}
		}
	}
	f, isNewKind := g.coverage.ofOutcome(o.Result)
	if isNewKind {
		g.dictionary.AddMessage(o.Result.Exception.Message.Runes())
	}
	if f != nil && f.countOutcome() {
		advanced = append(advanced, f)
	}
	return advanced
}

// keep puts an answered input in the corpus, if it advanced a feature or is due to be sampled.
func (g *guidance) keep(o *Observation, advanced []*feature, isExample, isDiscovery bool) {
	end := o.ending()
	isSampled := sizeOf(o) <= domain.CheapSize && isDueForSample(g.endings[end])
	isInteresting := (len(advanced) > 0 || isDiscovery) && !g.corpus.isFull()
	g.layouts.learn(o, turnsOfLayout(isExample, isInteresting))
	if !isSampled && !isInteresting {
		return
	}
	e := newEntry(o)
	if isSampled {
		g.corpus.addSample(e, end, g.endings[end])
	}
	// An input that is the first to return by some branch is valid in a new way.
	isFirstToReturn := slices.ContainsFunc(advanced, func(f *feature) bool { return f.lastWasFirstToReturn })
	// Lines of CPython are too many for that, unless there is no model to have branches.
	if isExample || end == returned && (isFirstToReturn || isDiscovery && !g.coverage.hasModel()) {
		g.queueNeighbourhoods(e, isExample)
	}
	if len(advanced) > 0 {
		e.comparisons = g.missedComparisons(o.Feedback[0], advanced)
		g.corpus.addInteresting(e, advanced)
	}
}

// missedComparisons returns the comparisons whose operands were unequal. One at
// which the input advanced is there three times, so that it is followed more often.
func (g *guidance) missedComparisons(feedback value.Feedback, advanced []*feature) (missed []mutate.Comparison) {
	for probe := range feedback.Probes() {
		if probe.Left == probe.Right {
			continue
		}
		comparison := mutate.Comparison{Left: probe.Left, Right: probe.Right}
		missed = append(missed, comparison)
		if slices.Contains(advanced, g.coverage.atProbe(probe.Site)) {
			missed = append(missed, comparison, comparison)
		}
	}
	return missed
}

// scarceEnding returns an ending that the others are crowding out, if there is
// one and the corpus has inputs that end so. A run in which nearly all inputs
// raise at the first check says little, and so does one in which none does.
func (g *guidance) scarceEnding() (end ending, ok bool) {
	const leastPercentReturned, leastPercentRaised = 40, 10
	answered := g.endings[returned] + g.endings[raised]
	fewReturn := 100*g.endings[returned] < leastPercentReturned*answered
	fewRaise := 100*g.endings[raised] < leastPercentRaised*answered
	mostAreUnanswered := answered < g.endings[unanswered]
	switch {
	case len(g.corpus.samples[returned]) > 0 && (fewReturn || mostAreUnanswered):
		return returned, true
	case len(g.corpus.samples[raised]) > 0 && fewRaise:
		return raised, true
	}
	return unanswered, false
}
