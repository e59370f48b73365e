package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// modelsInFile is usual for a file that follows one of CPython's modules.
const modelsInFile = 10

// sweepCost is what one generated workspace costs.
type sweepCost struct {
	first, unchanged, edited, alone time.Duration
	memory                          int64
}

// sweep times the sweeps of generated workspaces, of which nothing has been built.
func (b *bench) sweep() error {
	heading("Sweeps of generated workspaces:",
		"Models", "First", "Each model", "Peak memory", "Nothing changed", "One model edited", "`run` on such an edit")
	var costs []sweepCost
	sizes := []int{100, 1000}
	for _, size := range sizes {
		if !b.only.MatchString(fmt.Sprint(size)) {
			continue
		}
		c, err := b.sweepOf(size)
		if err != nil {
			return err
		}
		share := func(d time.Duration) float64 { return 100 * d.Seconds() / c.first.Seconds() }
		row(fmt.Sprint(size), seconds(c.first), seconds(c.first/time.Duration(size)),
			fmt.Sprintf("%d MB", c.memory>>20),
			b.goal(share(c.unchanged) < 5, "%s: %.2f%%", seconds(c.unchanged), share(c.unchanged)),
			b.goal(share(c.edited-c.alone) < 5, "%s: %.2f%%", seconds(c.edited), share(c.edited)),
			seconds(c.alone))
		costs = append(costs, c)
	}
	if len(costs) == len(sizes) {
		scale := float64(sizes[1] / sizes[0])
		slower := costs[1].first.Seconds() / costs[0].first.Seconds() / scale
		larger := float64(costs[1].memory) / float64(costs[0].memory)
		row("Growth", "",
			b.goal(slower <= 1.3, "%.2fx", slower), b.goal(larger/scale <= 1.3, "%.2fx in all", larger), "", "", "")
	}
	return nil
}

// generatedModels returns the models of a file. An edit other than 0 changes the first of them, and no other.
func generatedModels(file, edit int) string {
	var text []byte
	first := file * modelsInFile
	for i := first; i < first+modelsInFile; i++ {
		added := i
		if i == first {
			added += edit
		}
		text = fmt.Appendf(text, "@[model \"m%d\" (call := \"lambda n: abs(n) + %d\")]\n", i, added)
		text = fmt.Appendf(text, "def m%d (n : Int) : Int := (if n < 0 then -n else n) + %d\n", i, added)
	}
	return string(text)
}

func (b *bench) sweepOf(size int) (c sweepCost, err error) {
	dir := filepath.Join(b.scratch, fmt.Sprint("sweep", size))
	// The comment keeps the cache from sparing any build.
	head := "import LeanDiff\n-- " + rand.Text() + "\n"
	err = errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, "leandiff.toml"), nil, 0o644))
	write := func(file, edit int) error {
		text := head + generatedModels(file, edit)
		return os.WriteFile(filepath.Join(dir, fmt.Sprintf("File%d.lean", file)), []byte(text), 0o644)
	}
	for file := 0; file < size/modelsInFile && err == nil; file++ {
		err = write(file, 0)
	}
	if err != nil {
		return c, err
	}
	start := time.Now()
	if c.memory, err = peakMemory(command(dir, b.leandiff, "sweep"), 200*time.Millisecond); err != nil {
		return c, err
	}
	c.first = time.Since(start)
	edits := 0
	afterEdit := func(args ...string) func(int) (time.Duration, error) {
		return func(int) (time.Duration, error) {
			edits++
			if err := write(0, edits); err != nil {
				return 0, err
			}
			return timed(command(dir, append([]string{b.leandiff}, args...)...))
		}
	}
	unchanged := func(int) (time.Duration, error) { return timed(command(dir, b.leandiff, "sweep")) }
	times, err := medians(afterEdit("run", "m0"), afterEdit("sweep"), unchanged)
	if err == nil {
		c.alone, c.edited, c.unchanged = times[0], times[1], times[2]
	}
	return c, err
}
