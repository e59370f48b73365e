package difftest_test

import (
	"math"
	"runtime"
	"testing"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/value"
)

// The sites of Python's probes are hashes, so a table that is indexed by them would take gigabytes.
func TestTheProbesOfATwinTakeLittleMemory(t *testing.T) {
	twin := fakeside.New(func(c *fakeside.Call) value.Result {
		c.Branch(math.MaxUint32, true)
		return rightAnswer(c)
	})
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mustRun(t, difftest.Target{Model: twin, Against: difftest.AgainstTwin, IsSearch: true}, optionsFor(fewCases))
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 1<<30 {
		t.Errorf("the run allocated %d bytes", allocated)
	}
}
