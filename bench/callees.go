package main

import (
	"os"
	"path/filepath"
	"strconv"
)

// callees measures what an assumed callee costs, on the pairs of models in bench/callees.
func (b *bench) callees() error {
	const maxRatio = 5
	folder := filepath.Join(b.scratch, "callees")
	if err := os.CopyFS(folder, os.DirFS("bench/callees")); err != nil {
		return err
	}
	heading("50000 inputs, with one step copied in Lean and with it assumed:",
		"Model", "Time copied", "Time assumed", "Ratio", "CPU time copied", "CPU time assumed", "Ratio")
	for _, name := range []string{"perInput", "perCharacter"} {
		if !b.only.MatchString(name) {
			continue
		}
		copied, assumed, err := b.meanOfPair(folder, name)
		if err != nil {
			return err
		}
		ratio := float64(assumed.wall) / float64(copied.wall)
		cpuRatio := float64(assumed.cpu) / float64(copied.cpu)
		row(name, seconds(copied.wall), seconds(assumed.wall), b.goal(ratio <= maxRatio, "%.1fx", ratio),
			seconds(copied.cpu), seconds(assumed.cpu), b.goal(cpuRatio <= maxRatio, "%.1fx", cpuRatio))
	}
	return nil
}

// meanOfPair runs the two models of a pair by turns, so that a noisy moment hits them alike. The first turn builds
// them, and is not counted.
func (b *bench) meanOfPair(folder, name string) (copied, assumed watchedRun, err error) {
	const seeds = 3
	var means [2]watchedRun
	for turn := range uint64(1 + seeds) {
		for i, model := range []string{"Copied." + name, "Assuming." + name} {
			seed := strconv.FormatUint(b.firstSeed+turn, 10)
			cmd := command(folder, b.leandiff, "run", model, "--seed", seed, "--python", b.python)
			wall, err := timed(cmd)
			if err != nil {
				return copied, assumed, err
			}
			if turn > 0 {
				means[i].wall += wall / seeds
				means[i].cpu += (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()) / seeds
			}
		}
	}
	return means[0], means[1], nil
}
