package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/wrongcopy"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

const catchSeeds = 5

// catch measures how many inputs it takes to expose each wrong copy.
func (b *bench) catch() error {
	copies, err := wrongcopy.Read("bench/catch")
	if err != nil {
		return err
	}
	copies = slices.DeleteFunc(copies, func(c wrongcopy.Copy) bool { return !b.only.MatchString(c.Name) })
	heading("Inputs to the first catch, as median (worst) of the seeds:",
		"Wrong copy", "Needle", "leandiff", "Findings", "Longest run", "Blind", "Hypothesis")
	var caught [3]int
	drawn := map[string][]value.Input{}
	for _, c := range copies {
		tallies, err := b.catchOne(c, drawn)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
		for i, t := range tallies {
			if t.caught() {
				caught[i]++
			}
		}
		guided, blind, hypothesis := tallies[0], tallies[1], tallies[2]
		row(c.Name, c.Needle, b.goal(guided.caught(), "%v", guided), spaced(guided.findings),
			seconds(guided.longest), blind.String(), hypothesis.String())
	}
	row(fmt.Sprintf("Caught on every seed, of %d", len(copies)), "",
		strconv.Itoa(caught[0]), "", "", strconv.Itoa(caught[1]), strconv.Itoa(caught[2]))
	var right []*bridge.Model
	for _, c := range slices.CompactFunc(copies, func(a, b wrongcopy.Copy) bool { return a.Model == b.Model }) {
		model, err := b.modelIn(c.File, c.Model)
		if err != nil {
			return err
		}
		right = append(right, model)
	}
	const leastPercentReturned = 25
	return b.rightModels(right, catchSeeds, leastPercentReturned)
}

// checkWitness makes sure that a model is wrong on an argument list. It returns the model's examples, evaluated.
func (b *bench) checkWitness(model *bridge.Model, witness string) (examples []value.Input, err error) {
	evaluated, err := b.evaluate(model, append(slices.Clone(model.Examples), witness)...)
	if err != nil {
		return nil, err
	}
	count := len(model.Examples)
	isWrong, err := b.failsOn(model, evaluated[count])
	if !isWrong {
		return nil, cmp.Or(err, fmt.Errorf("it is right on its witness, %s", witness))
	}
	return evaluated[:count], nil
}

// catchOne returns the tallies of guided generation, blind generation and Hypothesis.
func (b *bench) catchOne(c wrongcopy.Copy, drawn map[string][]value.Input) (tallies [3]tally, err error) {
	model, err := b.plant(c)
	if err != nil {
		return tallies, err
	}
	examples, err := b.checkWitness(model, c.Witness)
	if err != nil {
		return tallies, err
	}
	if tallies[0], err = b.tally(model, catchSeeds, trial.Effort{}); err != nil || b.alone {
		return tallies, err
	}
	if tallies[1], err = b.tally(model, catchSeeds, trial.Effort{Blind: true}); err != nil {
		return tallies, err
	}
	types, _ := json.Marshal(describeTypes(model.Params))
	if drawn[string(types)] == nil {
		if drawn[string(types)], err = b.drawWithHypothesis(string(types)); err != nil {
			return tallies, err
		}
	}
	inputs, distinct := drawn[string(types)], map[string]bool{}
	for _, in := range slices.Concat(examples, inputs) {
		distinct[in.Wire()] = true
	}
	// Blind inputs follow those of Hypothesis where some are outside the domain, and do not count.
	result, err := b.run(model, trial.Effort{Blind: true, Cases: len(distinct)}, inputs...)
	tallies[2].seeds = 1
	if err == nil && result.FirstFailure > 0 && result.FirstFailure <= len(distinct) {
		tallies[2].firsts = []int{result.FirstFailure}
	}
	return tallies, err
}

func describeTypes(types []value.Type) (described []any) {
	for _, t := range types {
		described = append(described, map[string]any{
			"kind": t.Kind.String(), "min": t.Min, "max": t.Max,
			"surrogates": !t.NoSurrogates, "parts": describeTypes(t.Parts),
		})
	}
	return described
}

func (b *bench) drawWithHypothesis(types string) (inputs []value.Input, err error) {
	output, err := command("", b.python, "bench/catch/draw.py", types, strconv.Itoa(difftest.RequiredInputs)).Output()
	for rest := string(output); err == nil && rest != ""; {
		var args value.Value
		args, rest, err = value.Cut(rest)
		inputs = append(inputs, value.Call(args.Items()...))
	}
	return inputs, err
}

// rightModels checks that the models without their mistakes pass on each seed, so that a catch is due to the mistake.
// At least some share of the inputs must return.
func (b *bench) rightModels(models []*bridge.Model, seeds, leastPercent int) error {
	heading("The right models:", "Model", "Seeds that pass", "Least share that returned")
	for _, model := range models {
		passes, least := 0, 100
		for seed := range uint64(seeds) {
			result, err := b.run(model, trial.Effort{Seed: b.firstSeed + seed})
			if err != nil {
				return err
			}
			if result.Report.Verdict == trial.Pass {
				passes++
			}
			least = min(least, 100*result.Report.Returned/result.Report.Distinct)
		}
		row(model.Callable, b.goal(passes == seeds, "%d", passes), b.goal(least >= leastPercent, "%d%%", least))
	}
	return nil
}
