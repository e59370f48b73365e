package oracle

import (
	"context"

	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// RawAnswers returns the worker's replies to a request, unread.
func (o *Oracle) RawAnswers(ctx context.Context, request value.Request) ([]process.Answer, error) {
	return o.pool.Run(ctx, batchFor(request, new(watch.Session)))
}
