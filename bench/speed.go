package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// subject is one function of the speed benchmark.
type subject struct {
	function, module string
	// attribute attaches the model, and edited is a part of it that can be rewritten to no effect.
	attribute, edited string
}

var subjects = []subject{
	{
		function: "isqrt", module: "Integer", edited: "n.toNat.log2",
		attribute: "instance : LeanDiff.ToPyErr String := ⟨(⟨\"ValueError\", ·⟩)⟩\n" +
			`attribute [model "math.isqrt"] isqrt`,
	},
	{
		function: "bisect_left", module: "List", edited: "items.size",
		attribute: `attribute [model "bisect.bisect_left"] bisectLeft`,
	},
	{
		function: "expandtabs", module: "Text", edited: "column % size.toNat",
		attribute: `attribute [model "str.expandtabs" (domain := fun _ n => -100 ≤ n ∧ n ≤ 100)] expandtabs`,
	},
}

// comparison has one copy of the models for the baseline, and one for leandiff.
type comparison struct {
	*bench
	theirs, ours string
}

func (b *bench) speed() error {
	r := comparison{b, filepath.Join(b.scratch, "baseline"), filepath.Join(b.scratch, "ours")}
	if err := os.CopyFS(r.theirs, os.DirFS("bench/speed")); err != nil {
		return err
	}
	if err := os.Mkdir(r.ours, 0o755); err != nil {
		return err
	}
	for _, s := range subjects {
		if err := r.write(s, s.edited); err != nil {
			return err
		}
		if _, err := timed(command(r.theirs, "lake", "build"), r.leandiffOn(s, 50_000)); err != nil {
			return err
		}
	}
	for _, table := range []func() error{r.throughput, r.memoryAndHypothesis, r.editToVerdict} {
		if err := table(); err != nil {
			return err
		}
	}
	return nil
}

// write puts a model into both copies, with a replacement for its edited part.
func (r comparison) write(s subject, replacement string) error {
	name := filepath.Join("Speed", s.module+".lean")
	original, err := os.ReadFile(filepath.Join("bench/speed", name))
	if err != nil {
		return err
	}
	source := strings.Replace(string(original), s.edited, replacement, 1)
	if err := os.WriteFile(filepath.Join(r.theirs, name), []byte(source), 0o644); err != nil {
		return err
	}
	attached := "import LeanDiff\n" + source + "\n" + s.attribute + "\n"
	return os.WriteFile(filepath.Join(r.ours, s.module+".lean"), []byte(attached), 0o644)
}

func (r comparison) leandiffOn(s subject, cases int) *exec.Cmd {
	return command(r.ours, r.leandiff, "run", s.module+".lean", "--cases", strconv.Itoa(cases), "--python", r.python)
}

func (r comparison) baselineOn(s subject, source string, cases int) *exec.Cmd {
	return command(r.theirs, r.python, "baseline.py", source, s.function, strconv.Itoa(cases), ".lake/build/bin/driver")
}

func (r comparison) ratio(times []time.Duration, goal float64) []string {
	ratio := float64(times[0]) / float64(times[1])
	return []string{seconds(times[0]), seconds(times[1]), r.goal(ratio >= goal, "%.1fx", ratio), fmt.Sprint(goal, "x")}
}

func (r comparison) throughput() error {
	heading("Already built, whole process:", "Function", "Inputs", "Baseline", "leandiff", "Speed-up", "Goal")
	for _, size := range []struct {
		cases int
		goal  float64
	}{{50_000, 3}, {500_000, 4}} {
		for _, s := range subjects {
			times, err := medians(
				func(int) (time.Duration, error) { return timed(r.baselineOn(s, "random", size.cases)) },
				func(int) (time.Duration, error) { return timed(r.leandiffOn(s, size.cases)) })
			if err != nil {
				return err
			}
			row(append([]string{s.function, strconv.Itoa(size.cases)}, r.ratio(times, size.goal)...)...)
		}
	}
	return nil
}

func (r comparison) memoryAndHypothesis() error {
	heading("Memory, and Hypothesis:",
		"Function", "leandiff's peak memory at 500000 inputs", "Hypothesis at 50000 inputs")
	for _, s := range subjects {
		peak, err := peakMemory(r.leandiffOn(s, 500_000), 10*time.Millisecond)
		if err != nil {
			return err
		}
		var elapsed time.Duration
		if !r.alone {
			if elapsed, err = timed(r.baselineOn(s, "hypothesis", 50_000)); err != nil {
				return err
			}
		}
		row(s.function, r.goal(peak < 500e6, "%d MB", peak/1e6), seconds(elapsed))
	}
	return nil
}

func (r comparison) editToVerdict() error {
	heading("From an edit of the model to the verdict on 50000 inputs:",
		"Function", "Baseline", "leandiff", "Speed-up", "Goal")
	for _, s := range subjects {
		times, err := medians(
			func(int) (time.Duration, error) {
				// The edit changes the compiled code, and no cache has seen it.
				if err := r.write(s, fmt.Sprintf("(%s %% %d)", s.edited, time.Now().UnixMicro())); err != nil {
					return 0, err
				}
				return timed(command(r.theirs, "lake", "build"), r.baselineOn(s, "random", 50_000))
			},
			func(int) (time.Duration, error) { return timed(r.leandiffOn(s, 50_000)) })
		if err != nil {
			return err
		}
		row(append([]string{s.function}, r.ratio(times, 2.5)...)...)
	}
	return nil
}
