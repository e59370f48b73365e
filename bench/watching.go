package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/leandiff/leandiff/internal/workspace"
)

// watchedRun is what one run has cost.
type watchedRun struct{ wall, cpu time.Duration }

// watching measures what the watching of C costs, on the subjects of the speed benchmark.
func (b *bench) watching() error {
	const maxExtra, maxMemory = 0.15, 500e6
	heading("50000 inputs, with watch_c off and on:",
		"Function", "Time off", "Time on", "More time", "More CPU time", "Memory off", "Memory on")
	for _, s := range subjects {
		if !b.only.MatchString(s.function) {
			continue
		}
		off, errOff := b.watchingWorkspace(s, false)
		on, errOn := b.watchingWorkspace(s, true)
		if err := errors.Join(errOff, errOn); err != nil {
			return err
		}
		without, with, err := b.meanRuns(s, off, on)
		if err != nil {
			return err
		}
		memoryOff, errOff := peakMemory(b.seededRun(s, off, 0), 10*time.Millisecond)
		memoryOn, errOn := peakMemory(b.seededRun(s, on, 0), 10*time.Millisecond)
		if err := errors.Join(errOff, errOn); err != nil {
			return err
		}
		extra := float64(with.wall)/float64(without.wall) - 1
		extraCPU := float64(with.cpu)/float64(without.cpu) - 1
		row(s.function, seconds(without.wall), seconds(with.wall),
			b.goal(extra <= maxExtra, "%.0f%%", 100*extra), fmt.Sprintf("%.0f%%", 100*extraCPU),
			fmt.Sprintf("%d MB", memoryOff/1e6), b.goal(memoryOn < maxMemory, "%d MB", memoryOn/1e6))
	}
	return nil
}

// watchingWorkspace returns a folder with a subject's model, which has been built.
func (b *bench) watchingWorkspace(s subject, watchesC bool) (string, error) {
	model, err := os.ReadFile(filepath.Join("bench/speed/Speed", s.module+".lean"))
	if err != nil {
		return "", err
	}
	folder, err := os.MkdirTemp(b.scratch, "watching-")
	if err != nil {
		return "", err
	}
	attached := fmt.Appendf(nil, "import LeanDiff\n%s\n%s\n", model, s.attribute)
	config := fmt.Appendf(nil, "watch_c = %t\n", watchesC)
	err = errors.Join(
		os.WriteFile(filepath.Join(folder, s.module+".lean"), attached, 0o644),
		os.WriteFile(filepath.Join(folder, workspace.ConfigName), config, 0o644))
	if err != nil {
		return "", err
	}
	_, err = timed(b.seededRun(s, folder, 0))
	return folder, err
}

func (b *bench) seededRun(s subject, folder string, repeat uint64) *exec.Cmd {
	seed := strconv.FormatUint(b.firstSeed+repeat, 10)
	return command(folder, b.leandiff, "run", s.module+".lean", "--seed", seed, "--python", b.python)
}

// meanRuns runs a subject in two folders by turns, so that a noisy moment hits them alike. It takes the mean over
// several seeds, since guidance from C leads to other inputs, which may be slower or quicker.
func (b *bench) meanRuns(s subject, off, on string) (without, with watchedRun, err error) {
	const seeds = 10
	var means [2]watchedRun
	for repeat := range uint64(seeds) {
		for i, folder := range []string{off, on} {
			cmd := b.seededRun(s, folder, 1+repeat)
			wall, err := timed(cmd)
			if err != nil {
				return without, with, err
			}
			means[i].wall += wall / seeds
			// These include the time of every process that the command has waited for.
			means[i].cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()) / seeds
		}
	}
	return means[0], means[1], nil
}
