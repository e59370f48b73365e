package generators

import (
	"slices"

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
	// Feedback has that of each side.
	Feedback [2]value.Feedback
}

const (
	// rareHits is how many of the inputs that take a branch are kept just for that.
	rareHits = 6
	// maxKinds bounds the kinds of outcome, since a message may quote the input in any way.
	maxKinds = 300
	// recentPerEnding is how many of the last inputs that returned, and that raised, are kept.
	recentPerEnding = 512
	// modest is the size in bytes up to which an input, with its outcome, is cheap to run.
	modest = 250
	// maxFailures bounds how far an input is shunned for its failing children, since another cause may lie behind theirs.
	maxFailures = 12
	// maxCorpus bounds the bytes of the inputs that are kept.
	maxCorpus = 32 << 20
)

// ending is how an input ended, as far as the balance of outcomes cares.
type ending int

const (
	returned ending = iota
	raised
	lost // outside the domain, in a limit, or in a crash
	endings
)

// entry is an input that is kept, to be mutated.
type entry struct {
	input value.Input
	// size counts the bytes of the input and its outcome, which stand in for its time.
	size int
	// operands are the unequal pairs that its comparisons came nearest on.
	operands [][2]int64
	// failures counts its children that failed, less those that did not.
	failures int
}

// goal is a probe or a kind of outcome. Each gets its share of the mutations, however few inputs reach it.
type goal struct {
	marks uint64
	// hits counts the inputs that went each way.
	hits [2]int
	// entries each brought something new here, and nearest is the least distance between operands so far.
	entries []*entry
	nearest uint64
	// returnedWays says which ways an input that returned has gone, and isFresh that the last one was the first.
	returnedWays [2]bool
	isFresh      bool
}

// rarity is low for a goal whose rarer way few inputs have taken.
func (g *goal) rarity() int {
	if g.hits[0] == 0 || g.hits[1] == 0 {
		if g.nearest > 0 {
			return 0 // A comparison that has yet to flip.
		}
		return g.hits[0] + g.hits[1]
	}
	return min(g.hits[0], g.hits[1])
}

// guide is what a Source has learned.
type guide struct {
	dictionary
	// goals has them all in the order of discovery. A model's sites index modelSites.
	goals      []*goal
	modelSites []*goal
	otherSites map[uint32]*goal
	kinds      map[uint64]*goal
	// focus, unless empty, has the only goals that are pursued.
	focus []*goal

	// allowance is how many more bytes of large inputs and outcomes mutation may cause.
	allowance   int
	corpus      []*entry
	corpusBytes int
	recent      [lost][]*entry
	// surveys wait their turn, and examples is how many inputs have yet to be learned from that are examples.
	surveys  []*survey
	examples int
	// counts has the endings of all inputs, and yields those of each edit's children.
	counts [endings]int
	yields [][endings]int
	// suspects has the record of the inputs with each trait, and overall that of all, from the first failure on.
	suspects map[Trait]record
	overall  record
}

func newGuide(constants []value.Value) *guide {
	g := &guide{otherSites: map[uint32]*goal{}, kinds: map[uint64]*goal{}, suspects: map[Trait]record{}, yields: make([][endings]int, len(mutations))}
	g.seen = map[value.Value]bool{}
	for _, constant := range constants {
		g.add(constant)
	}
	return g
}

func (g *guide) charge(bytes int) {
	if bytes > modest {
		g.allowance -= bytes
	}
}

func (g *guide) newGoal() *goal {
	g.goals = append(g.goals, &goal{})
	return g.goals[len(g.goals)-1]
}

func (g *guide) goalAt(site uint32) *goal {
	if site>>16 != 0 {
		if g.otherSites[site] == nil {
			g.otherSites[site] = g.newGoal()
		}
		return g.otherSites[site]
	}
	for int(site) >= len(g.modelSites) {
		g.modelSites = append(g.modelSites, nil)
	}
	if g.modelSites[site] == nil {
		g.modelSites[site] = g.newGoal()
	}
	return g.modelSites[site]
}

// pass counts a probe, and reports whether it shows anything new.
func (g *goal) pass(p value.Probe, end ending) (isNew bool) {
	isNew, g.marks = p.Marks&^g.marks != 0, g.marks|p.Marks
	g.isFresh = false
	for way, went := range [2]bool{p.Went(false), p.Went(true)} {
		if went {
			g.hits[way]++
			if end == returned && !g.returnedWays[way] {
				g.returnedWays[way], g.isFresh = true, true
			}
			isNew = isNew || g.isFresh || g.hits[way] <= rareHits
		}
	}
	if distance := uint64(max(p.Left, p.Right) - min(p.Left, p.Right)); distance > 0 && (g.nearest == 0 || distance < g.nearest) {
		g.nearest, isNew = distance, true
	}
	return isNew
}

func (g *guide) learn(o *Observation, from origin) {
	end := lost
	if o.Result != nil {
		if end = returned; o.Result.Status == value.Raised {
			end = raised
		}
	}
	g.counts[end]++
	g.examples--
	if from.parent != nil {
		if g.yields[from.edit][end]++; o.Result != nil {
			g.charge(len(o.Result.Value.Wire()))
		}
		if from.parent.failures = max(from.parent.failures-1, 0); o.Failed {
			from.parent.failures = min(from.parent.failures+3, maxFailures)
		}
	}
	g.suspect(o)
	for _, feedback := range o.Feedback {
		for _, constant := range feedback.Constants() {
			g.add(constant)
		}
	}
	if end == lost {
		return
	}
	var buf [16]*goal
	advanced := buf[:0]
	for _, feedback := range o.Feedback {
		for probe := range feedback.Probes() {
			if at := g.goalAt(probe.Site); at.pass(probe, end) {
				advanced = append(advanced, at)
			}
		}
	}
	if at := g.kindOf(o.Result); at != nil {
		if at.hits[1]++; at.hits[1] <= rareHits {
			advanced = append(advanced, at)
		}
	}
	g.remember(o, end, advanced)
}

func (g *guide) remember(o *Observation, end ending, advanced []*goal) {
	size := len(o.Input.Wire()) + len(o.Result.Value.Wire())
	isRecent := size <= modest && (g.counts[end] <= recentPerEnding || g.counts[end]%4 == 0)
	if len(advanced) == 0 && !isRecent || g.corpusBytes > maxCorpus && !isRecent {
		return
	}
	e := &entry{input: o.Input, size: size}
	if isRecent && len(g.recent[end]) < recentPerEnding {
		g.recent[end] = append(g.recent[end], e)
	} else if isRecent {
		// The first quarter stays, so that a long walk does not stray far from the examples.
		const kept = recentPerEnding / 4
		g.recent[end][kept+g.counts[end]/4%(recentPerEnding-kept)] = e
	}
	if g.examples >= 0 || end == returned && slices.ContainsFunc(advanced, func(at *goal) bool { return at.isFresh }) {
		g.planSurveys(e, g.examples >= 0)
	}
	if len(advanced) == 0 {
		return
	}
	for probe := range o.Feedback[0].Probes() {
		if probe.Left != probe.Right {
			// A comparison that this input advanced counts for more.
			pair := [2]int64{probe.Left, probe.Right}
			if e.operands = append(e.operands, pair); slices.Contains(advanced, g.goalAt(probe.Site)) {
				e.operands = append(e.operands, pair, pair)
			}
		}
	}
	g.corpus, g.corpusBytes = append(g.corpus, e), g.corpusBytes+size
	for _, at := range advanced {
		at.entries = append(at.entries, e)
	}
}

// kindOf returns the goal for a result's kind, or nil if there are too many.
func (g *guide) kindOf(result *value.Result) *goal {
	kind := OutcomeKind(result)
	if g.kinds[kind] == nil && len(g.kinds) < maxKinds {
		if g.kinds[kind] = g.newGoal(); result.Exception.Message.Kind() == value.Str {
			g.addMessage(result.Exception.Message.Runes())
		}
	}
	return g.kinds[kind]
}

// record counts what became of some inputs.
type record struct{ all, failed, wasted int }

func (r *record) add(o *Observation) {
	if r.all++; o.Failed {
		r.failed++
	}
	if o.Wasted {
		r.wasted++
	}
}

func (g *guide) suspect(o *Observation) {
	if g.overall.all == 0 && !o.Failed && !o.Wasted {
		return
	}
	g.overall.add(o)
	for _, trait := range Traits(o.Input) {
		counts := g.suspects[trait]
		counts.add(o)
		g.suspects[trait] = counts
	}
}

// shunning returns how many times rarer an input should be, for a trait with which nearly all have failed, or many were wasted.
func (g *guide) shunning(in value.Input) int {
	const enoughFailed, enoughWasted = 20, 3
	odds := 1
	if g.overall.failed < enoughFailed && g.overall.wasted < enoughWasted {
		return odds
	}
	for _, trait := range Traits(in) {
		switch counts := g.suspects[trait]; {
		case counts.wasted >= enoughWasted && counts.wasted*50 > counts.all && counts.wasted*g.overall.all > g.overall.wasted*counts.all*3/2:
			return 200
		case counts.failed >= enoughFailed && counts.failed*10 >= counts.all*9 && g.overall.failed*10 < g.overall.all*9:
			odds = 8
		}
	}
	return odds
}

// scarce returns the ending that the others are crowding out, or lost if none is.
func (g *guide) scarce() ending {
	answered := g.counts[returned] + g.counts[raised]
	switch {
	case len(g.recent[returned]) > 0 && (g.counts[returned]*5 < answered*2 || answered < g.counts[lost]):
		return returned
	case len(g.recent[raised]) > 0 && g.counts[raised]*10 < answered:
		return raised
	}
	return lost
}
