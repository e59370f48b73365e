package bridge

import (
	"time"

	"github.com/leandiff/leandiff/process"
)

const (
	// heartbeatTime is about how long compiled Lean runs for each small object that it allocates.
	heartbeatTime = 50 * time.Nanosecond
	// Arithmetic allocates little however long it runs, so CPU time is the fallback. That varies a little from run to
	// run. So it counts at a fraction, and only beyond what a cheap batch may be charged by the kernel's coarse clock.
	cpuFraction = 4
	freeCPU     = 50 * time.Millisecond
)

// work is what a batch of a clause's cases has cost.
type work struct {
	heartbeats int64
	cpu        time.Duration
	// stops counts the cases that ended a host.
	stops int
}

func (w *work) addCPU(cpu time.Duration) { w.cpu += cpu }

func (w *work) addCase(answer process.Answer, check Check) {
	w.heartbeats += check.heartbeats
	if answer.Exit != nil {
		w.stops++
	}
}

// nominalTime returns the work for value.Request.Charge.
//
// A batch that sorts lists may allocate 10 million objects. It counts for 0.5 s, whether it took 0.3 s or 2 s.
// One that spends 2 s on multiplying allocates next to nothing, and counts for about 0.5 s by its CPU time.
func (w *work) nominalTime(timeout time.Duration) time.Duration {
	counted := time.Duration(w.heartbeats) * heartbeatTime
	measured := (w.cpu - freeCPU) / cpuFraction
	return max(counted, measured) + time.Duration(w.stops)*timeout
}
