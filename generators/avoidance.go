package generators

import "github.com/leandiff/leandiff/value"

const (
	// A trait is judged only once this many inputs that have it have failed, or were wasted.
	// Few wasted ones are needed, since each costs a timeout.
	enoughFailed = 20
	enoughWasted = 3

	// One input in so many is still tried, of those that are likely to fail or to be wasted.
	oddsIfFailing  = 8
	oddsIfWasteful = 200
)

// avoidance makes inputs rarer that are like those which keep failing, or keep
// wasting time. If every negative number fails, more of them show nothing new,
// and they crowd out a second cause that only a positive number would show.
type avoidance struct {
	// These count the inputs from the first that failed or was wasted. A clean run never pays for traits.
	overall tally
	byTrait map[Trait]tally
}

// tally counts what became of some inputs.
type tally struct{ all, failed, wasted int }

func (t *tally) add(o *Observation) {
	t.all++
	if o.Failed {
		t.failed++
	}
	if o.Wasted {
		t.wasted++
	}
}

// nearlyAllFailed reports whether nine in ten did.
func (t *tally) nearlyAllFailed() bool { return t.failed*10 >= t.all*9 }

func (a *avoidance) learn(o *Observation) {
	if a.overall.all == 0 && !o.Failed && !o.Wasted {
		return
	}
	a.overall.add(o)
	for _, trait := range Traits(o.Input) {
		counts := a.byTrait[trait]
		counts.add(o)
		a.byTrait[trait] = counts
	}
}

// odds returns n if an input like this one should be tried only once in n times.
func (a *avoidance) odds(in value.Input) int {
	odds := 1
	if a.overall.failed < enoughFailed && a.overall.wasted < enoughWasted {
		return odds
	}
	for _, trait := range Traits(in) {
		counts := a.byTrait[trait]
		if a.predictsWaste(counts) {
			return oddsIfWasteful
		}
		if a.predictsFailure(counts) {
			odds = oddsIfFailing
		}
	}
	return odds
}

// predictsWaste reports whether a trait's inputs are wasted over once in 50 times, and half as often again as all are.
func (a *avoidance) predictsWaste(trait tally) bool {
	isOften := trait.wasted*50 > trait.all
	isAboveAverage := trait.wasted*a.overall.all > a.overall.wasted*trait.all*3/2
	return trait.wasted >= enoughWasted && isOften && isAboveAverage
}

// predictsFailure reports whether nearly all of a trait's inputs fail, while others do not.
func (a *avoidance) predictsFailure(trait tally) bool {
	return trait.failed >= enoughFailed && trait.nearlyAllFailed() && !a.overall.nearlyAllFailed()
}
