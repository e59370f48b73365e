package bridge

import (
	"time"

	"github.com/leandiff/leandiff/process"
)

const (
	// heartbeatTime is about how long compiled Lean runs for each small object that it allocates.
	heartbeatTime = 50 * time.Nanosecond
	// Arithmetic allocates little however long it runs, so CPU time is the fallback. On a shared machine that varies
	// fivefold for the same batch. So it is used only where it is far more than the heartbeats account for: by
	// cpuMargin times, and by freeCPU, which covers a new host's first steps.
	cpuMargin = 10
	freeCPU   = 200 * time.Millisecond
	// cpuFraction is the part of it that then counts. Thus a clause that is near the margin is charged about the same
	// either way, within a factor of three.
	cpuFraction = 4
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
// A batch that sorts lists may allocate 10 million objects. It counts for 0.5 s, whether it took 0.3 s or 5 s.
// One that spends 2 s on multiplying allocates next to nothing, and counts for 0.5 s by its CPU time.
func (w *work) nominalTime(timeout time.Duration) time.Duration {
	nominal := time.Duration(w.heartbeats) * heartbeatTime
	if w.cpu > cpuMargin*nominal+freeCPU {
		nominal = w.cpu / cpuFraction
	}
	return nominal + time.Duration(w.stops)*timeout
}
