// Package batch asks a side about a list of inputs, a batch at a time.
//
// A side answers hundreds of inputs about as fast as one, so inputs travel together. But each crash or timeout costs
// the side a process, so after a few of them (value.Request.MaxStops) it skips the rest of the batch. A skipped input
// is no evidence of anything. The loop never hands one on as an answer: it puts it back, or reports it as skipped.
//
// For example, take the inputs a to g, batches that grow from 1 to 4, and a side that times out on c:
//
//	asked       answered      put back
//	a           a
//	b c d e     b c           d e
//	d e f g     d e f g
//
// The timeout on c is an answer like any other. The caller decides what it means.
package batch

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// growth is how many times larger each batch is than the one before. At 4, a search that stops early has asked about
// only a few times as many inputs as it needed, and one that does not stop reaches the largest size in a few requests.
const growth = 4

// Always, as a Loop's PutBacks, puts skipped inputs back however often that takes.
const Always = math.MaxInt

// Loop says how to ask about inputs of the type In, whose outcomes have the type Out.
type Loop[In, Out any] struct {
	// Ask returns an outcome for each input of a batch, in order.
	Ask func(ctx context.Context, inputs []In) ([]Out, error)
	// IsSkipped reports whether an outcome only says that its input was not run.
	IsSkipped func(Out) bool
	// IsWanted, if set, is asked just before an input joins a batch, so it may depend on the answers so far.
	// An input that is not wanted is neither asked about nor reported as skipped.
	IsWanted func(In) bool

	// Largest is the size of the largest batch. At 0 there is no limit.
	Largest int
	// First is the size of the first batch, from which they grow. At 0 they start at the largest size.
	First int
	// PutBacks is how many times in all the skipped rest of a batch is put back. Each time may cost more timeouts.
	PutBacks int
}

// Answer is the outcome of an input that was run.
type Answer[In, Out any] struct {
	// Index is the input's place in the list that the loop was given.
	Index   int
	Input   In
	Outcome Out
}

// Run asks about the inputs in order, and gives take the answers to each batch, until take returns true.
//
// It returns the indices of the inputs that the side skipped and that were not put back: PutBacks was used up, or
// the side skipped a whole batch, so that asking again might never end.
func (l Loop[In, Out]) Run(
	ctx context.Context, inputs []In, take func([]Answer[In, Out]) (stop bool),
) (skipped []int, err error) {
	queue := make([]int, len(inputs))
	for i := range queue {
		queue[i] = i
	}
	putBacks := 0
	for size := l.firstSize(len(inputs)); ; size = l.sizeAfter(size, len(inputs)) {
		var indices []int
		indices, queue = l.next(inputs, queue, size)
		if len(indices) == 0 {
			return skipped, nil
		}
		answers, unanswered, err := l.ask(ctx, inputs, indices)
		if err != nil {
			return nil, err
		}
		madeProgress := len(answers) > 0
		if madeProgress && take(answers) {
			return skipped, nil
		}
		if len(unanswered) > 0 && madeProgress && putBacks < l.PutBacks {
			putBacks++
			queue = slices.Concat(unanswered, queue)
		} else {
			skipped = append(skipped, unanswered...)
		}
	}
}

func (l Loop[In, Out]) firstSize(total int) int {
	if l.First == 0 {
		return l.capped(total)
	}
	return l.capped(l.First)
}

func (l Loop[In, Out]) sizeAfter(size, total int) int {
	return l.capped(min(growth*size, total))
}

func (l Loop[In, Out]) capped(size int) int {
	if l.Largest == 0 {
		return size
	}
	return min(size, l.Largest)
}

// next takes the indices of up to size wanted inputs from the front of the queue.
func (l Loop[In, Out]) next(inputs []In, queue []int, size int) (indices, rest []int) {
	for len(queue) > 0 && len(indices) < size {
		if l.IsWanted == nil || l.IsWanted(inputs[queue[0]]) {
			indices = append(indices, queue[0])
		}
		queue = queue[1:]
	}
	return indices, queue
}

// ask sends one batch, and parts the inputs that were run from those that were skipped.
func (l Loop[In, Out]) ask(
	ctx context.Context, inputs []In, indices []int,
) (answers []Answer[In, Out], skipped []int, err error) {
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	asked := make([]In, len(indices))
	for i, index := range indices {
		asked[i] = inputs[index]
	}
	outcomes, err := l.Ask(ctx, asked)
	if err != nil {
		return nil, nil, err
	}
	if len(outcomes) != len(indices) {
		return nil, nil, fmt.Errorf("a side gave %d outcomes for %d inputs", len(outcomes), len(indices))
	}
	answers = make([]Answer[In, Out], 0, len(indices))
	for i, index := range indices {
		if l.IsSkipped(outcomes[i]) {
			skipped = append(skipped, index)
			continue
		}
		answers = append(answers, Answer[In, Out]{Index: index, Input: inputs[index], Outcome: outcomes[i]})
	}
	return answers, skipped, nil
}
