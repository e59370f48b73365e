package difftest

import "time"

// budget paces a run that may draw inputs only for a given time. With no total, it sets no limit.
type budget struct {
	total time.Duration
	start time.Time
}

func (b budget) isSet() bool { return b.total > 0 }

func (b budget) isSpent() bool { return b.isSet() && time.Since(b.start) > b.total }

// overdue returns a channel that says when to give up even the rounds in flight. A round of slow inputs
// must not outlast the budget by much: a quarter of it, and a few timeouts.
func (b budget) overdue(timeout time.Duration) <-chan time.Time {
	if !b.isSet() {
		return nil
	}
	return time.After(b.total + b.total/4 + 4*timeout)
}

// roundSize returns the largest size of a round, by its number from 0. Under a budget the sizes
// are 8, 8, 16, 16 and so on, so that even a slow callable gets through some rounds.
func (b budget) roundSize(round int) int {
	const firstSize, growingRounds = 8, 16
	if !b.isSet() || round >= growingRounds {
		return roundSize
	}
	return min(firstSize<<(round/2), roundSize)
}

// timeout returns the timeout for a round. Under a budget, only the first few, which hold the examples, get
// all of it. Waiting finds nothing new, and a hang gets its full time when it is rechecked.
func (b budget) timeout(round int, full time.Duration) time.Duration {
	if b.isSet() && round >= roundsInFlight {
		return full / 5
	}
	return full
}

// endsShrinking reports whether the shrinking of one input has had its share, which is a third of the budget.
func (b budget) endsShrinking(began time.Time) bool {
	return b.isSet() && time.Since(began) > b.total/3
}
