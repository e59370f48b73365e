package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/leandiff/leandiff/internal/trial"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

const omissionSeeds = 3

// omission is one entry of a copies.json: a copy that leaves out a branch of its source, and keeps no hint of it.
type omission struct {
	// File has the copy, which is called Model. The file of that name in the folder right has the whole function.
	File, Model        string
	Callable, Language string
	Omits              string
	// Witness is an argument list on which it is wrong.
	Witness string
}

// omissions measures each half on its own. The guidance was tuned on one, and never saw the other.
func (b *bench) omissions() error {
	lists, err := filepath.Glob("bench/omissions/*/copies.json")
	if err != nil {
		return err
	}
	for _, list := range lists {
		if err := b.omissionsIn(list); err != nil {
			return fmt.Errorf("%s: %w", list, err)
		}
	}
	return nil
}

func readOmissions(list string) (copies []omission, err error) {
	text, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &copies)
	return copies, err
}

func (b *bench) omissionsIn(list string) error {
	dir := filepath.Dir(list)
	half := filepath.Base(dir)
	copies, err := readOmissions(list)
	if err != nil {
		return err
	}
	copies = slices.DeleteFunc(copies, func(c omission) bool { return !b.only.MatchString(half + "/" + c.Model) })
	if len(copies) == 0 {
		return nil
	}
	// Lean builds beside a file, so it is given a copy of the folder.
	scratch := filepath.Join(b.scratch, "omissions", half)
	if err := os.CopyFS(scratch, os.DirFS(dir)); err != nil {
		return err
	}

	heading(fmt.Sprintf("Omissions, %s half. Inputs to the first catch, as median (worst) of the seeds:", half),
		"Callable", "Language", "Left out", "leandiff", "Longest run", "Without CPython's lines")
	var guided, unguided []tally
	var files []string
	for _, c := range copies {
		with, without, err := b.catchOmission(filepath.Join(scratch, c.File), c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Model, err)
		}
		guided, unguided = append(guided, with), append(unguided, without)
		files = append(files, filepath.Join(scratch, "right", c.File))
		row("`"+c.Callable+"`", c.Language, c.Omits, with.String(), seconds(with.longest), without.String())
	}
	// The goal is nine in ten.
	caught := countCaught(guided)
	row(fmt.Sprintf("Caught on every seed, of %d", len(copies)), "", "",
		b.goal(10*caught >= 9*len(copies), "%d", caught), "", strconv.Itoa(countCaught(unguided)))

	var right []*bridge.Model
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		models, err := b.loadModels(file)
		if err != nil {
			return err
		}
		right = append(right, models...)
	}
	return b.rightModels(right, omissionSeeds, 0)
}

// catchOmission returns the tallies with the guidance of CPython's lines, and without.
func (b *bench) catchOmission(path string, c omission) (with, without tally, err error) {
	model, err := b.modelIn(path, c.Model)
	if err != nil {
		return with, without, err
	}
	if _, err := b.checkWitness(model, c.Witness); err != nil {
		return with, without, err
	}
	with, err = b.tally(model, omissionSeeds, trial.Effort{})
	if err != nil || b.alone {
		return with, without, err
	}
	without, err = b.tally(model, omissionSeeds, trial.Effort{IgnoresSource: true})
	return with, without, err
}
