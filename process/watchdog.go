package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"
)

const (
	// tick is how often we look at a busy process. The kernel counts CPU time in steps of 10 ms.
	tick = 20 * time.Millisecond
	// blockingStage is the stage in which a wait is reported to Batch.Blocked.
	blockingStage = 1
)

var (
	errTimedOut = errors.New("timed out")
	errAsleep   = fmt.Errorf("%w while asleep", errTimedOut)
)

// watchdog times the cases of one request from outside, since no signal handler interrupts a loop in C.
//
// At each tick it reads the worker's counter. A new number there starts the clock afresh. A case is charged its CPU
// time and its time asleep, but not its wait for a processor, so a busy machine causes no timeout.
type watchdog struct {
	ctx    context.Context
	worker *worker
	// caseTimeout is for each case, and idleTimeout for the time before the first.
	caseTimeout, idleTimeout time.Duration
	// blocked is Batch.Blocked, until it has been called.
	blocked func()
	// isStarting is set until the worker has greeted.
	isStarting bool
	// uncharged is the wait for answers that chargeWait has yet to count.
	uncharged time.Duration

	// These are of the case being watched. charge sets them.
	isWatching bool
	number     int
	cpuAtStart time.Duration
	asleep     time.Duration
}

// transfer moves all of data through a pipe, and checks on the worker at each tick that it has to wait.
func (d *watchdog) transfer(pipe *os.File, move func(*os.File, []byte) (int, error), data []byte) error {
	for len(data) > 0 {
		if err := pipe.SetDeadline(time.Now().Add(tick)); err != nil {
			return err
		}
		n, err := move(pipe, data)
		data = data[n:]
		if errors.Is(err, os.ErrDeadlineExceeded) {
			err = d.check()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// check returns an error if there is no point in waiting longer.
func (d *watchdog) check() error {
	d.noticeBlock()
	select {
	case <-d.ctx.Done():
		return d.ctx.Err()
	case <-d.worker.done:
		// A child of the worker can keep the pipe open after the worker's death.
		return io.EOF
	default:
		return d.checkTime()
	}
}

func (d *watchdog) checkTime() error {
	cpu, runnable := usage(d.worker.pid)
	number, _ := d.worker.current()
	if runnable {
		return d.charge(number, cpu, 0)
	}
	return d.charge(number, cpu, tick)
}

// charge adds to the time that a case has been asleep, and returns an error if its time is up. cpu is all that the
// worker has used.
func (d *watchdog) charge(number int, cpu, asleep time.Duration) error {
	if !d.isWatching || number != d.number {
		d.isWatching = true
		d.number = number
		d.cpuAtStart = cpu
		d.asleep = 0
		return nil
	}
	d.asleep += asleep
	timeout := d.caseTimeout
	if number == 0 {
		timeout = d.idleTimeout
	}
	working := cpu - d.cpuAtStart
	switch {
	case working+d.asleep < timeout:
		return nil
	case d.asleep > working:
		return errAsleep
	}
	return errTimedOut
}

// pollForBlock looks often until the first tick, since most calls on a terminal block or end long before that.
func (d *watchdog) pollForBlock() {
	if d.blocked == nil {
		return
	}
	start := time.Now()
	for d.blocked != nil && time.Since(start) < tick && d.stage() <= blockingStage {
		d.noticeBlock()
		pause()
	}
}

// noticeBlock calls Batch.Blocked if its moment has come.
func (d *watchdog) noticeBlock() {
	if d.blocked == nil || d.stage() != blockingStage {
		return
	}
	_, runnable := usage(d.worker.pid)
	if runnable || isWriting(d.worker.pid) {
		return
	}
	// The call may have ended while we looked, and then the worker is only waiting for the next request.
	if d.stage() == blockingStage {
		d.blocked()
		d.blocked = nil
	}
}

func (d *watchdog) stage() int {
	_, stage := d.worker.current()
	return stage
}
