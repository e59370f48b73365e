package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/trial"
)

const shrinkSeeds, rivalSeeds, shrinkCases, shrinkGoal = 100, 20, 3000, 95

// minima match the smallest arguments that the challenge gives, in any arrangement that it allows.
var minima = map[string]string{
	"reverse":            `\[0, -?1\]|\[1, 0\]`,
	"bound5":             `(\[\], )*(\[-1\], (\[\], )*\[-32768\]|\[-32768\], (\[\], )*\[-1\])(, \[\])*`,
	"largeUnionList":     `\[\[0, 1, -1, 2, -2\]\]`,
	"lengthList":         `\[900\]`,
	"differenceNotZero":  `10, 10`,
	"differenceNotSmall": `10, 6`,
	"differenceNotOne":   `10, 9`,
	"coupling":           `\[1, 0\]`,
	"deletion":           `\[0, 0\], 0`,
	"distinct":           `\[0, 1, (-1|2)\]`,
	"nestedLists":        `\[\[0(, 0){10}\]\]`,
	"calculator":         `\('div', \('int', 0\), \('add', \('int', 0\), \('int', 0\)\)\)`,
	"binheap":            `\(0, None, \(0, \(0, None, None\), \(1, None, None\)\)\)`,
}

func (b *bench) shrink() error {
	models, err := b.loadModels("bench/shrink/Challenge.lean")
	if err != nil {
		return err
	}
	heading(fmt.Sprintf("Seeds of %d that end in the known minimum:", shrinkSeeds),
		"Problem", "leandiff", "With no other finding", fmt.Sprint("Hypothesis, of ", rivalSeeds))
	for _, model := range models {
		if !b.only.MatchString(model.Name) {
			continue
		}
		minimum := regexp.MustCompile(`(?m)^(` + minima[model.Name] + `)$`)
		reached, only := 0, 0
		for seed := range uint64(shrinkSeeds) {
			result, err := b.run(model, trial.Effort{Seed: b.firstSeed + seed, Cases: shrinkCases})
			if err != nil {
				return err
			}
			found := result.Rows.Findings
			if len(found) > 0 && minimum.MatchString(strings.Join(found[0].Input.Literals(), ", ")) {
				reached++
				if len(found) == 1 {
					only++
				}
			}
		}
		rival := ""
		if !b.alone {
			seeds, cases := strconv.Itoa(rivalSeeds), strconv.Itoa(shrinkCases)
			output, err := command("", b.python, "bench/shrink/rival.py", model.Name, seeds, cases).Output()
			if err != nil {
				return err
			}
			rival = strconv.Itoa(len(minimum.FindAll(output, -1)))
		}
		row(model.Name, b.goal(reached >= shrinkGoal, "%d", reached), strconv.Itoa(only), rival)
	}
	return nil
}
