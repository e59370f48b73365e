package generators

import (
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/generators/internal/mutate"
	"github.com/leandiff/leandiff/value"
)

// sourceBit is set in the sites of CPython's probes, and in none of a model's.
const sourceBit = 1 << 31

// discovery is an input that was the first to reach some of CPython's sites. It counts once however many they
// were, since a first call reaches hundreds, and a feature for each would crowd out the model's.
type discovery struct {
	*entry
	// distance is that of its nearest lead, and nearby has the constants around the test that it was the first to meet.
	distance int
	nearby   []value.Value
	// needsRepair is set if it did not return, until a child of it has.
	needsRepair bool
	// turns counts the times that it was picked to be mutated.
	turns int
}

// cost returns what one of its turns counts for. A large input's count for more, since they take longer.
// Without that, the few huge numbers that reach CPython's long multiplication would add a third to a run's time.
func (d *discovery) cost() float64 {
	const smallSize = 50
	return distanceCosts[d.distance] * max(1, float64(d.size)/smallSize)
}

// effort returns what its turns, and one more, count for.
func (d *discovery) effort() float64 { return float64(d.turns+1) * d.cost() }

// sourceCoverage is what has been learned of CPython's side.
type sourceCoverage struct {
	isReached   map[uint32]bool
	discoveries []*discovery
	// inVain is the cost of the turns that discoveries have had. Each new one halves it.
	inVain float64
	leads  leads
	// dictionary has the constants of all that was reached. They are kept apart from the model's, which are far fewer.
	dictionary mutate.Dictionary
}

func newSourceCoverage() sourceCoverage {
	return sourceCoverage{isReached: map[uint32]bool{}, leads: newLeads()}
}

// isOfSource reports whether a probe is one that a worker reports once, when it first reaches a place in CPython.
// One that is tied says where an exception began. Those are few and come each time, as a model's do.
func isOfSource(p value.Probe) bool { return p.Site&sourceBit != 0 && !p.Tied() }

// news is what the feedback of one input says of CPython's side.
type news struct {
	// sites are those that no input had reached.
	sites     []uint32
	leads     []value.Lead
	constants []value.Value
}

func (n *news) isEmpty() bool { return len(n.sites) == 0 && len(n.leads) == 0 }

// read adds to the news what one side's feedback has. It reports whether that is feedback of CPython's.
func (c *sourceCoverage) read(feedback value.Feedback, n *news) (isCPythons bool) {
	for probe := range feedback.Probes() {
		if probe.Site&sourceBit == 0 {
			return false // A side has probes of only one sort.
		}
		isCPythons = true
		if isOfSource(probe) && !c.isReached[probe.Site] {
			c.isReached[probe.Site] = true
			n.sites = append(n.sites, probe.Site)
		}
	}
	if isCPythons {
		n.leads = append(n.leads, feedback.Leads()...)
		n.constants = append(n.constants, feedback.Constants()...)
	}
	return isCPythons
}

// takeIn learns from the news of an input, which was made for a lead unless that is nil.
func (c *sourceCoverage) takeIn(n *news, e *entry, madeFor *lead) {
	c.dictionary.AddAll(n.constants)
	for _, site := range n.sites {
		c.leads.close(site, e)
	}
	// News with no lead is of a branch within a line of Python, or of a step of a sequence.
	var nearest value.Lead
	for i, given := range n.leads {
		c.leads.add(given, e, c.isReached[given.Site])
		if i == 0 || given.Distance < nearest.Distance {
			nearest = given
		}
	}
	if len(n.sites) == 0 {
		return
	}
	if len(n.constants) > 0 {
		e.hints = &mutate.Hints{Constants: textsAndNumbers(n.constants)}
	}
	e.discovery = &discovery{entry: e, distance: distanceOf(nearest), nearby: textsAndNumbers(nearest.Nearby)}
	if madeFor != nil && e.discovery.distance <= madeFor.distance {
		c.leads.reward(madeFor, e)
		e.discovery.nearby = madeFor.hints.Nearby
	}
	c.add(e.discovery)
}

func (c *sourceCoverage) add(d *discovery) {
	c.discoveries = append(c.discoveries, d)
	c.inVain /= 2
	if d.edited.IsKnown() && d.distance < maxDistance {
		c.leads.followUp(d.entry, d.distance, d.nearby)
	}
}

// isRepair reports whether an input returned, though its parent is a discovery that raised, and has kept the edit that
// made its parent one. It most likely passes the same lines, but a worker tells of those only once.
func isRepair(o *Observation, parent *entry) bool {
	return parent != nil && parent.discovery != nil && parent.discovery.needsRepair &&
		o.ending() == returned && parent.edited.IsKeptIn(o.Input)
}

// addRepair keeps a repair as a discovery of its own.
func (c *sourceCoverage) addRepair(e, parent *entry) {
	parent.discovery.needsRepair = false
	e.hints = parent.hints
	e.discovery = &discovery{entry: e, distance: parent.discovery.distance, nearby: parent.discovery.nearby}
	c.add(e.discovery)
}

// odds returns n if discoveries should get one in n of the turns that they share with a model's features. That is a
// quarter at first, and an eighth once they have had over a thousand in vain.
func (c *sourceCoverage) odds() int {
	const least, inVainForOneMore = 4, 400
	return least + int(c.inVain/inVainForOneMore)
}

// pickDiscovery holds a tournament. The one wins that has had the least effort for its nearness.
func (c *sourceCoverage) pickDiscovery(d *draw.Drawer) *entry {
	const rivals = 3
	best := draw.Pick(d, c.discoveries)
	for range rivals {
		if rival := draw.Pick(d, c.discoveries); rival.effort() < best.effort() {
			best = rival
		}
	}
	best.turns++
	c.inVain += best.cost()
	return best.entry
}
