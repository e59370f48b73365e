// Command bench measures leandiff beside its baselines, and prints Markdown
// tables. docs/figures.md has the method. Run it with `make bench`.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/leandiff/leandiff/internal/workspace"
)

// bench is what the sections share.
type bench struct {
	// leandiff and python are absolute paths, and python has Hypothesis.
	leandiff, python string
	scratch          string
	// workspace is the scratch folder, for the trials that run in this process.
	workspace *workspace.Workspace
	// only chooses rows by name, and alone leaves out the slow rivals.
	only      *regexp.Regexp
	alone     bool
	firstSeed uint64
	// planted counts the wrong copies made so far.
	planted int
	// missed counts the figures that fell short of their goals.
	missed int
}

type section struct {
	name string
	run  func(*bench) error
}

var sections = []section{
	{"speed", (*bench).speed},
	{"watching", (*bench).watching},
	{"callees", (*bench).callees},
	{"mutants", (*bench).mutants},
	{"catch", (*bench).catch},
	{"omissions", (*bench).omissions},
	{"causes", (*bench).causes},
	{"lines", (*bench).lines},
	{"shrink", (*bench).shrink},
	{"faults", (*bench).faults},
	{"specifications", (*bench).specifications},
	{"audit", (*bench).audit},
	{"status", (*bench).status},
	{"sweep", (*bench).sweep},
	{"triage", (*bench).triage},
}

func main() {
	b := &bench{only: regexp.MustCompile("")}
	flag.StringVar(&b.leandiff, "leandiff", "bin/leandiff", "the binary to measure")
	flag.StringVar(&b.python, "python", "", "an interpreter that has Hypothesis")
	flag.BoolVar(&b.alone, "alone", false, "leave out Hypothesis and blind generation")
	flag.Uint64Var(&b.firstSeed, "seed", 1, "the first seed")
	flag.Func("only", "measure only the rows whose names match", func(pattern string) (err error) {
		b.only, err = regexp.Compile(pattern)
		return err
	})
	flag.Parse()
	if err := b.measure(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func (b *bench) measure(wanted []string) error {
	var errs [4]error
	b.leandiff, errs[0] = filepath.Abs(b.leandiff)
	b.python, errs[1] = filepath.Abs(b.python)
	b.scratch, errs[2] = os.MkdirTemp("", "leandiff-bench-")
	defer os.RemoveAll(b.scratch)
	b.workspace, errs[3] = workspace.Bare(b.scratch, b.python)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	for _, name := range wanted {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.name == name }) {
			return fmt.Errorf("there is no section %s", name)
		}
	}
	for _, s := range sections {
		if len(wanted) == 0 || slices.Contains(wanted, s.name) {
			if err := s.run(b); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	if b.missed > 0 {
		return fmt.Errorf("%d figures fell short of their goals", b.missed)
	}
	return nil
}
