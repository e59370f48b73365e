package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/wrongcopy"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// lines measures how much of each function that the model library cites is reached, with guidance from CPython's lines
// and without.
func (b *bench) lines() error {
	models, err := b.library()
	if err != nil {
		return err
	}
	guided, unguided := citedFunctions{}, citedFunctions{}
	var remarks []string
	for _, model := range models {
		with, err := b.run(model, trial.Effort{Seed: b.firstSeed})
		if err != nil {
			return err
		}
		without, err := b.run(model, trial.Effort{Seed: b.firstSeed, IgnoresSource: true})
		if err != nil {
			return err
		}
		guided.add(with.Report.Source)
		unguided.add(without.Report.Source)
		remarks = append(remarks, b.remarksOn(with.Report)...)
	}
	printLineTotals(len(models), guided, unguided)
	printLinesByFile(guided, unguided)
	for _, remark := range remarks {
		fmt.Println("\n" + remark)
	}
	return nil
}

// library builds those of the library's models that are asked for.
func (b *bench) library() (models []*bridge.Model, err error) {
	dir := filepath.Join(b.scratch, "library")
	if err := wrongcopy.CopyWorkspace(dir, "models"); err != nil {
		return nil, err
	}
	paths, err := filepath.Glob(filepath.Join(dir, "Models", "*.lean"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		inFile, err := b.loadModels(path)
		if err != nil {
			return nil, err
		}
		for _, model := range inFile {
			if b.only.MatchString(model.Callable) {
				models = append(models, model)
			}
		}
	}
	return models, nil
}

// remarksOn returns each warning of a model's run, and a mirror's verdict if that falls short of a pass.
func (b *bench) remarksOn(report *trial.Report) (remarks []string) {
	for _, warning := range report.Warnings {
		remarks = append(remarks, report.Name+": "+warning)
	}
	if report.Role == trial.RoleMirror && report.Verdict != trial.Pass {
		remarks = append(remarks, b.goal(false, "%s: its verdict is %s", report.Name, report.Verdict))
	}
	return remarks
}

type functionName struct{ file, name string }

// citedFunctions has each function that some model cites. A line is reached if a run of any such model reached it.
type citedFunctions map[functionName]source.Function

func (c citedFunctions) add(report source.Report) {
	for _, f := range report.Functions {
		if !f.IsCited {
			continue
		}
		name := functionName{f.File, f.Name}
		if earlier, ok := c[name]; ok {
			wasReached := func(line source.Line) bool { return !slices.Contains(earlier.Unreached, line) }
			f.Unreached = slices.DeleteFunc(slices.Clone(f.Unreached), wasReached)
			f.Reached = f.Lines - len(f.Unreached)
		}
		c[name] = f
	}
}

// namesByFile returns the names of each file's functions, in order.
func (c citedFunctions) namesByFile() map[string][]string {
	names := map[string][]string{}
	for f := range c {
		names[f.file] = append(names[f.file], f.name)
	}
	for _, inFile := range names {
		slices.Sort(inFile)
	}
	return names
}

// with returns a copy that also has the functions which only the other has.
func (c citedFunctions) with(other citedFunctions) citedFunctions {
	all := maps.Clone(other)
	maps.Copy(all, c)
	return all
}

func printLineTotals(models int, guided, unguided citedFunctions) {
	heading(fmt.Sprintf("The lines of the functions that %d models cite:", models),
		"Language", "Functions", "Lines", "Reached with guidance", "Without", "Functions with more", "With fewer")
	for _, language := range []string{"Python", "C"} {
		var functions, lines, with, without, more, fewer int
		for name, f := range guided.with(unguided) {
			if strings.HasSuffix(name.file, ".py") != (language == "Python") {
				continue
			}
			functions++
			lines += f.Lines
			with += guided[name].Reached
			without += unguided[name].Reached
			switch gain := guided[name].Reached - unguided[name].Reached; {
			case gain > 0:
				more++
			case gain < 0:
				fewer++
			}
		}
		share := func(part int) string {
			return fmt.Sprintf("%d (%.1f%%)", part, 100*float64(part)/float64(max(lines, 1)))
		}
		row(language, strconv.Itoa(functions), strconv.Itoa(lines), share(with), share(without),
			strconv.Itoa(more), strconv.Itoa(fewer))
	}
}

func printLinesByFile(guided, unguided citedFunctions) {
	heading("Each function's lines, as reached/all. The share without guidance follows where it differs:",
		"File", "Functions")
	all := guided.with(unguided)
	names := all.namesByFile()
	for _, file := range slices.Sorted(maps.Keys(names)) {
		var cells []string
		for _, name := range names[file] {
			key := functionName{file, name}
			cell := fmt.Sprintf("`%s` %d/%d", name, guided[key].Reached, all[key].Lines)
			if without := unguided[key].Reached; without != guided[key].Reached {
				cell += fmt.Sprintf(" **(%d/%d without)**", without, all[key].Lines)
			}
			cells = append(cells, cell)
		}
		row("`"+file+"`", strings.Join(cells, ", "))
	}
}
