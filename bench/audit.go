package main

import (
	"path/filepath"
	"time"

	"github.com/leandiff/leandiff/internal/wrongcopy"
)

// audit times the audits of the mirrors that have five properties, beside their runs.
func (b *bench) audit() error {
	heading("An audit beside a run, already built:", "Model", "run", "audit", "Ratio", "Goal")
	dir := filepath.Join(b.scratch, "audit")
	if err := wrongcopy.CopyWorkspace(dir, "models"); err != nil {
		return err
	}
	for _, name := range []string{"bisect.bisect_left", "slice.indices", "str.expandtabs"} {
		measure := func(verb string) func(int) (time.Duration, error) {
			return func(int) (time.Duration, error) { return timed(command(dir, b.leandiff, verb, name)) }
		}
		if _, err := timed(command(dir, b.leandiff, "run", name), command(dir, b.leandiff, "audit", name)); err != nil {
			return err
		}
		times, err := medians(measure("run"), measure("audit"))
		if err != nil {
			return err
		}
		ratio := times[1].Seconds() / times[0].Seconds()
		row(name, seconds(times[0]), seconds(times[1]), b.goal(ratio <= 10, "%.1fx", ratio), "at most 10x")
	}
	return nil
}
