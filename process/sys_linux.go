package process

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// isolate keeps the terminal's Ctrl-C from the child, and has the kernel end
// the child if we are killed.
func isolate(cmd *exec.Cmd, onTerminal bool) {
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Setpgid:   !onTerminal, // A new session has a new group already.
		Setsid:    onTerminal,
		Setctty:   onTerminal,
		Pdeathsig: syscall.SIGKILL,
	}
}

// limitMemory fails only if the process has ended, or has a lower limit already.
func limitMemory(pid int, bytes int64) {
	_ = unix.Prlimit(pid, unix.RLIMIT_DATA, &unix.Rlimit{Cur: uint64(bytes), Max: uint64(bytes)}, nil)
	_ = unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
}

func killGroup(pid int) {
	_ = unix.Kill(-pid, unix.SIGKILL) // It fails only if the group is empty.
	_ = unix.Kill(pid, unix.SIGKILL)  // The leader may have left its group.
}

// awaitExit waits for a process to end, and leaves it to be reaped.
func awaitExit(pid int) {
	for {
		err := unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil)
		if !errors.Is(err, unix.EINTR) {
			return
		}
	}
}

// signalName returns the name of the signal that ended a process, or "" if none did.
func signalName(state *os.ProcessState) string {
	status, ok := state.Sys().(syscall.WaitStatus)
	if !ok || !status.Signaled() {
		return ""
	}
	if name := unix.SignalName(status.Signal()); name != "" {
		return name
	}
	return status.Signal().String()
}

// newCounter returns a file in memory for a worker's case number.
func newCounter() (*os.File, error) {
	fd, err := unix.MemfdCreate("leandiff", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, fmt.Errorf("create a worker's counter: %w", err)
	}
	return os.NewFile(uintptr(fd), "counter"), nil
}

// usage returns the CPU time that a process has had, and whether it wants more.
func usage(pid int) (cpu time.Duration, runnable bool) {
	// The fields of proc_pid_stat(5) that follow the command's name.
	const state, userTime, systemTime = 0, 11, 12
	const clockTick = 10 * time.Millisecond
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	if len(fields) <= systemTime {
		return 0, false
	}
	user, _ := strconv.Atoi(string(fields[userTime]))
	system, _ := strconv.Atoi(string(fields[systemTime]))
	// A wait for the disk, which is state D, is the machine's doing as much as a wait for a processor is.
	runnable = fields[state][0] == 'R' || fields[state][0] == 'D'
	return time.Duration(user+system) * clockTick, runnable
}

// isWriting reports whether a process waits for room to write, or has just stopped waiting.
func isWriting(pid int) bool {
	text, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/syscall")
	call, _, _ := strings.Cut(strings.TrimSpace(string(text)), " ")
	return call == strconv.Itoa(unix.SYS_WRITE) || call == "running"
}

// pause sleeps for less than Go's timers can.
func pause() {
	_ = unix.Nanosleep(&unix.Timespec{Nsec: 10_000}, nil) // An early end only costs another look.
}
