package process

import (
	"context"
	"time"
)

var (
	AppendFrame = appendFrame
	SplitFrame  = splitFrame
)

// StartWithin starts a worker that has less than the usual time to greet, and ends it again.
func StartWithin(ctx context.Context, spec Spec, timeout time.Duration) error {
	w, _, err := startWorker(ctx, spec, timeout)
	if err == nil {
		w.close()
	}
	return err
}
