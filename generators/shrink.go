package generators

import (
	"context"

	"github.com/leandiff/leandiff/generators/internal/shrink"
	"github.com/leandiff/leandiff/value"
)

// Fails says which candidates still fail. It may answer for only the first few,
// and it ends the shrinking by answering for none.
type Fails func(candidates []value.Input) ([]bool, error)

// Shrink returns the simplest input it finds that still fails. It offers
// candidates a batch at a time, because a side answers hundreds of inputs about
// as fast as one. After an error it returns the simplest so far.
func Shrink(ctx context.Context, params []value.Type, in value.Input, fails Fails) (value.Input, error) {
	return shrink.Shrink(ctx, params, in, fails)
}

// Compare orders inputs from the simplest: the one with fewer parts, and then
// the one whose first different part a person would find plainer.
func Compare(a, b value.Input) int { return shrink.Compare(a.Steps[0].Args, b.Steps[0].Args) }
