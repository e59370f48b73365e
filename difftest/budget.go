package difftest

import (
	"math"
	"time"
)

// budget paces a run that may draw inputs only for a given time, or until they have cost a given amount of work.
// With neither, it sets no limit.
type budget struct {
	total time.Duration
	start time.Time

	// work is Options.Work. The loop adds to charged what each round has cost, in the order of drawing.
	work, charged time.Duration
}

func (b *budget) isSet() bool { return b.total > 0 || b.work > 0 }

func (b *budget) isSpent() bool {
	isLate := b.total > 0 && time.Since(b.start) > b.total
	return isLate || b.work > 0 && b.charged >= b.work
}

// affordable returns how many more inputs the work that is left would pay for, at the mean cost of those that have run.
// Say that 100 inputs have cost 4 s of 10 s. Then 150 more are affordable, and those in flight are among them.
func (b *budget) affordable(inputsRun int) int {
	if b.work == 0 || b.charged == 0 {
		return math.MaxInt
	}
	mean := max(b.charged/time.Duration(max(inputsRun, 1)), 1)
	return int((b.work - b.charged) / mean)
}

// overdue returns a channel that says when to give up even the rounds in flight. A round of slow inputs
// must not outlast the time by much: a quarter of it, and a few timeouts.
func (b *budget) overdue(timeout time.Duration) <-chan time.Time {
	if b.total == 0 {
		return nil
	}
	return time.After(b.total + b.total/4 + 4*timeout)
}

// roundSize returns the largest size of a round, by its number from 0. Under a budget the sizes
// are 8, 8, 16, 16 and so on, so that even a slow callable gets through some rounds.
func (b *budget) roundSize(round int) int {
	const firstSize, growingRounds = 8, 16
	if !b.isSet() || round >= growingRounds {
		return roundSize
	}
	return min(firstSize<<(round/2), roundSize)
}

// timeout returns the timeout for a round. Under a budget, only the first few, which hold the examples, get
// all of it. Waiting finds nothing new, and a hang gets its full time when it is rechecked.
func (b *budget) timeout(round int, full time.Duration) time.Duration {
	if b.isSet() && round >= roundsInFlight {
		return full / 5
	}
	return full
}

// forShrinking returns the budget for the shrinking of one input, which is a third of this one.
func (b *budget) forShrinking() budget {
	return budget{total: b.total / 3, start: time.Now(), work: b.work / 3}
}

func (b *budget) charge(work time.Duration) { b.charged += work }
