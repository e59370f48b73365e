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

// half is how the copies of one folder fared, with the guidance of CPython's lines and without.
type half struct {
	name             string
	guided, unguided []tally
}

// omissions gives the figures of each half, and judges both together.
func (b *bench) omissions() error {
	lists, err := filepath.Glob("bench/omissions/*/copies.json")
	if err != nil {
		return err
	}
	var halves []half
	all := half{name: "all"}
	for _, list := range lists {
		h, err := b.omissionsIn(list)
		if err != nil {
			return fmt.Errorf("%s: %w", list, err)
		}
		halves = append(halves, h)
		all.guided = append(all.guided, h.guided...)
		all.unguided = append(all.unguided, h.unguided...)
	}

	heading("Omissions caught, on each seed:", "Half", "Copies", "leandiff", "Without CPython's lines")
	for _, h := range halves {
		b.countsRow(h, spaced(countBySeed(h.guided, omissionSeeds)))
	}
	// The goal is nine in ten, on each seed.
	counts := countBySeed(all.guided, omissionSeeds)
	b.countsRow(all, b.goal(10*slices.Min(counts) >= 9*len(all.guided), "%s", spaced(counts)))
	return nil
}

func (b *bench) countsRow(h half, guided string) {
	unguided := ""
	if !b.alone {
		unguided = spaced(countBySeed(h.unguided, omissionSeeds))
	}
	row(h.name, strconv.Itoa(len(h.guided)), guided, unguided)
}

func readOmissions(list string) (copies []omission, err error) {
	text, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal(text, &copies)
	return copies, err
}

func (b *bench) omissionsIn(list string) (half, error) {
	dir := filepath.Dir(list)
	h := half{name: filepath.Base(dir)}
	copies, err := readOmissions(list)
	if err != nil {
		return h, err
	}
	copies = slices.DeleteFunc(copies, func(c omission) bool { return !b.only.MatchString(h.name + "/" + c.Model) })
	if len(copies) == 0 {
		return h, nil
	}
	// Lean builds beside a file, so it is given a copy of the folder.
	scratch := filepath.Join(b.scratch, "omissions", h.name)
	if err := os.CopyFS(scratch, os.DirFS(dir)); err != nil {
		return h, err
	}

	heading(fmt.Sprintf("Omissions, %s half. Inputs to the first catch, as median (worst) of the seeds:", h.name),
		"Callable", "Language", "Left out", "leandiff", "Longest run", "Without CPython's lines")
	var files []string
	for _, c := range copies {
		with, without, err := b.catchOmission(filepath.Join(scratch, c.File), c)
		if err != nil {
			return h, fmt.Errorf("%s: %w", c.Model, err)
		}
		h.guided, h.unguided = append(h.guided, with), append(h.unguided, without)
		files = append(files, filepath.Join(scratch, "right", c.File))
		row("`"+c.Callable+"`", c.Language, c.Omits, with.String(), seconds(with.longest), without.String())
	}

	var right []*bridge.Model
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		models, err := b.loadModels(file)
		if err != nil {
			return h, err
		}
		right = append(right, models...)
	}
	return h, b.rightModels(right, omissionSeeds, 0)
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
