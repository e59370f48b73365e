package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"time"
)

// command returns a command that is stopped after two hours, so that a hang cannot hold up the other figures for ever.
func command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("timeout", append([]string{"2h"}, args...)...)
	cmd.Dir = dir
	return cmd
}

// timed runs commands in turn, each of which must succeed, and returns their wall time.
func timed(commands ...*exec.Cmd) (time.Duration, error) {
	start := time.Now()
	for _, cmd := range commands {
		var output bytes.Buffer
		cmd.Stdout, cmd.Stderr = &output, &output
		if err := cmd.Run(); err != nil {
			return 0, fmt.Errorf("%s: %w\n%s", cmd, err, &output)
		}
	}
	return time.Since(start), nil
}

// medians measures each of several things in turn, three times over, so that a noisy moment hits them alike.
func medians(measures ...func(repeat int) (time.Duration, error)) ([]time.Duration, error) {
	const repeats = 3
	samples := make([][]time.Duration, len(measures))
	for repeat := range repeats {
		for i, measure := range measures {
			elapsed, err := measure(repeat)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], elapsed)
		}
	}
	middle := make([]time.Duration, len(measures))
	for i := range samples {
		slices.Sort(samples[i])
		middle[i] = samples[i][repeats/2]
	}
	return middle, nil
}
