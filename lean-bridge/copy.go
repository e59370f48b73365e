package bridge

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
	"github.com/leandiff/leandiff/value"
)

// Branch is one way through a model's code.
type Branch struct {
	// An input takes it if the probe at Site has this Outcome.
	Site    uint32 `json:"-"`
	Outcome bool   `json:"-"`
	File    string `json:"file"`
	Line    int    `json:"line"`
	// Text says what it means that no input takes it.
	Text string `json:"text"`
}

// Mutant is a wrong copy of a model, with one small mistake.
type Mutant struct {
	// Number switches it on, and Site is the probe nearest to the mistake.
	Number int    `json:"-"`
	Site   uint32 `json:"-"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	// Diff has the lines that it changes, as in a unified diff.
	Diff string `json:"diff"`
}

// addCopy sets Branches, Mutants, Constants and Unmeasured, from the model's instrumented copy.
func (m *Model) addCopy(d copyDescription) {
	files := sourceFiles{module: m.module, byName: map[string]sourceFile{}}
	for _, branch := range d.Branches {
		m.Branches = append(m.Branches, newBranch(branch, files.get(branch.Module)))
	}
	slices.SortStableFunc(m.Branches, func(a, b Branch) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	for _, mutant := range d.Mutants {
		m.Mutants = append(m.Mutants, newMutant(mutant, files.get(mutant.Module)))
	}
	slices.SortStableFunc(m.Mutants, func(a, b Mutant) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	m.Constants = constantValues(d.Constants)
	m.Unmeasured = d.Unmeasured
}

func newBranch(d branchDescription, file sourceFile) Branch {
	text := fmt.Sprintf("`%s` is never reached", file.excerpt(d.Span))
	if d.Condition != nil {
		text = fmt.Sprintf("`%s` is never %v", file.excerpt(*d.Condition), d.Outcome)
	}
	return Branch{Site: d.Site, Outcome: d.Outcome, File: file.name, Line: file.line(d.Span), Text: text}
}

func newMutant(d mutantDescription, file sourceFile) Mutant {
	return Mutant{
		Number: d.Number,
		Site:   d.Site,
		File:   file.name,
		Line:   file.line(d.Span),
		Diff:   file.diff(d.Span, d.Replacement),
	}
}

// constantValues returns the values of some constants. They only guide the drawing of inputs, so a number that cannot
// be read is left out.
func constantValues(constants []constant) []value.Value {
	var values []value.Value
	for _, c := range constants {
		kind, literal := c[0], c[1]
		switch kind {
		case "int":
			if n, ok := new(big.Int).SetString(literal, 10); ok {
				values = append(values, value.NewBigInt(n))
			}
		case "float":
			x, _ := strconv.ParseFloat(literal, 64) // One that is out of range is infinite in Lean too.
			values = append(values, value.NewFloat(x))
		default:
			values = append(values, value.NewText(value.Str, literal))
		}
	}
	return values
}

// sourceFiles has the files of a module and its imports. It prepares each once, as a model has hundreds of mutants.
type sourceFiles struct {
	module *build.Module
	byName map[string]sourceFile
}

func (s sourceFiles) get(moduleName string) sourceFile {
	file, ok := s.byName[moduleName]
	if !ok {
		file.name, file.text = s.module.Source(moduleName)
		s.byName[moduleName] = file
	}
	return file
}

// sourceFile is a Lean file, by its name in messages.
type sourceFile struct{ name, text string }

// split returns the text before a span, in it, and after it. A macro can give its syntax any position, so the span is
// first cut down to the file.
func (f sourceFile) split(at span) (before, inside, after string) {
	start := min(max(at.Start, 0), len(f.text))
	stop := min(max(at.Stop, start), len(f.text))
	return f.text[:start], f.text[start:stop], f.text[stop:]
}

// line returns the line on which a span starts.
func (f sourceFile) line(at span) int {
	before, _, _ := f.split(at)
	return 1 + strings.Count(before, "\n")
}

// maxExcerpt is the number of characters that leaves room, on one line of a report, for a file's name and a few words.
const maxExcerpt = 60

// excerpt returns the start of a span, on one line.
func (f sourceFile) excerpt(at span) string {
	_, inside, _ := f.split(at)
	text := []rune(strings.Join(strings.Fields(inside), " "))
	if len(text) > maxExcerpt {
		return string(text[:maxExcerpt]) + "..."
	}
	return string(text)
}

// diff returns the whole lines of a span, each after a "-", and then the same with a replacement, each after a "+".
func (f sourceFile) diff(at span, replacement string) string {
	before, inside, after := f.split(at)
	lineStart := before[strings.LastIndexByte(before, '\n')+1:]
	lineEnd, _, _ := strings.Cut(after, "\n")
	return markLines("-", lineStart+inside+lineEnd) + "\n" + markLines("+", lineStart+replacement+lineEnd)
}

func markLines(mark, text string) string {
	return mark + strings.ReplaceAll(text, "\n", "\n"+mark)
}
