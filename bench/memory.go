package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// peakMemory runs a command, and returns the most bytes that it and its
// descendants had resident at once. A page that they share counts for each.
func peakMemory(cmd *exec.Cmd, interval time.Duration) (peak int64, err error) {
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for tick := time.Tick(interval); ; {
		select {
		case err := <-done:
			return peak, err
		case <-tick:
			peak = max(peak, resident(strconv.Itoa(cmd.Process.Pid)))
		}
	}
}

// resident sums over a process and its descendants. One that has just ended counts as nothing.
func resident(root string) int64 {
	// These index the fields of proc_pid_stat(5) that follow the command's name.
	const parentField, pagesField = 1, 21
	children, pages := map[string][]string{}, map[string]int64{}
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		stat, _ := os.ReadFile(path)
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > pagesField {
			pid := filepath.Base(filepath.Dir(path))
			children[fields[parentField]] = append(children[fields[parentField]], pid)
			pages[pid], _ = strconv.ParseInt(fields[pagesField], 10, 64)
		}
	}
	var total int64
	for family := []string{root}; len(family) > 0; family = append(family[1:], children[family[0]]...) {
		total += pages[family[0]]
	}
	return total * int64(os.Getpagesize())
}
