package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/wrongcopy"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// triples are mistakes of the catch benchmark that are made together.
var triples = [][3]string{
	{"int-double-underscore", "int-base-zero-leading-zero", "int-no-plus-sign"},
	{"int-digit-limit-off-by-one", "int-no-underscore-after-prefix", "int-no-plus-sign"},
	{"ipv4-leading-zero", "ipv4-octet-256", "ipv4-little-endian"},
	{"slice-checks-step-first", "slice-backward-upper-is-length", "slice-minus-length-is-out-of-range"},
	{"find-counts-from-start", "find-misses-exact-window", "find-long-needle-skips-last-byte"},
	{"divmod-word-fast-path-overflows", "divmod-wide-shortcut-takes-equals", "divmod-adjusts-exact-quotients"},
}

// causes measures grouping. A mistake is shown if the copy that has it alone is wrong on a finding's smallest input.
func (b *bench) causes() error {
	copies, err := wrongcopy.Read("bench/catch")
	if err != nil {
		return err
	}
	heading("Three mistakes in one model:", "Mistakes", "Findings on each seed", "Seeds that show all three")
	for _, names := range triples {
		if name := strings.Join(names[:], ", "); b.only.MatchString(name) {
			var mistakes []wrongcopy.Copy
			for _, wanted := range names {
				at := slices.IndexFunc(copies, func(c wrongcopy.Copy) bool { return c.Name == wanted })
				mistakes = append(mistakes, copies[at])
			}
			if err := b.causesOf(name, mistakes); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

func (b *bench) causesOf(name string, mistakes []wrongcopy.Copy) error {
	var models []*bridge.Model
	for _, made := range [][]wrongcopy.Copy{mistakes, mistakes[:1], mistakes[1:2], mistakes[2:]} {
		model, err := b.plant(made...)
		if err != nil {
			return err
		}
		models = append(models, model)
	}
	var counts []int
	complete := 0
	for seed := range uint64(catchSeeds) {
		result, err := b.run(models[0], trial.Effort{Seed: b.firstSeed + seed})
		if err != nil {
			return err
		}
		hidden := slices.Clone(models[1:])
		for _, finding := range result.Rows.Findings {
			hidden = slices.DeleteFunc(hidden, func(alone *bridge.Model) bool {
				shown, failure := b.failsOn(alone, finding.Input)
				err = cmp.Or(err, failure)
				return shown
			})
		}
		if err != nil {
			return err
		}
		counts = append(counts, len(result.Rows.Findings))
		if len(hidden) == 0 {
			complete++
		}
	}
	row(name, b.goal(slices.Min(counts) >= 3 && slices.Max(counts) <= 6, "%s", spaced(counts)),
		b.goal(complete == catchSeeds, "%s", strconv.Itoa(complete)))
	return nil
}
