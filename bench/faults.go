package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/leandiff/leandiff/internal/knownfault"
)

// faults times the whole command, from nothing known to a record whose reproducer holds.
func (b *bench) faults() error {
	faults, err := knownfault.Read("models")
	if err != nil {
		return err
	}
	heading("Known faults, from the start to a record:", "Fault", "Kind", "Seed 1", "Seed 2", "Seed 3")
	for i, fault := range faults {
		if !b.only.MatchString(fault.Name) {
			continue
		}
		cells := []string{fault.Name, fault.Kind}
		for seed := b.firstSeed; seed < b.firstSeed+3; seed++ {
			dir := filepath.Join(b.scratch, fmt.Sprint("fault", i, "-", seed))
			if err := knownfault.Forget(dir, "models"); err != nil {
				return err
			}
			start := time.Now()
			// It exits 1, and its output says whether that is for the fault.
			flags := []string{"--json", "--seed", strconv.FormatUint(seed, 10)}
			output, _ := command(dir, slices.Concat([]string{b.leandiff}, fault.Args, flags)...).Output()
			elapsed := time.Since(start)
			ids, err := fault.Records(output)
			if err == nil {
				_, err = timed(command(dir, append([]string{b.leandiff, "bugs", "verify"}, ids...)...))
			}
			if err != nil {
				fmt.Fprintln(os.Stderr, err)
			}
			cells = append(cells, b.goal(err == nil && elapsed < time.Minute, "%.0f s", elapsed.Seconds()))
		}
		row(cells...)
	}
	return nil
}
