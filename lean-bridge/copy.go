package bridge

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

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

// span is a range of bytes in a source file.
type span struct{ Start, Stop int }

// copyDescription is what the manifest says of a model's instrumented copy.
type copyDescription struct {
	Constants [][2]string
	Branches  []struct {
		Site      uint32
		Outcome   bool
		Module    string
		Span      span
		Condition *span
	}
	Mutants []struct {
		Number              int
		Site                uint32
		Module, Replacement string
		Span                span
	}
	Unmeasured string
}

// source is the text of a file.
type source struct{ file, text string }

func (s source) line(at span) int { return 1 + strings.Count(s.text[:at.Start], "\n") }

// excerpt returns the start of a span, on one line.
func (s source) excerpt(at span) string {
	const most = 60
	text := []rune(strings.Join(strings.Fields(s.text[at.Start:at.Stop]), " "))
	if len(text) > most {
		return string(text[:most]) + "..."
	}
	return string(text)
}

func (s source) diff(at span, replacement string) string {
	from := strings.LastIndexByte(s.text[:at.Start], '\n') + 1
	rest, _, _ := strings.Cut(s.text[at.Stop:], "\n")
	marked := func(mark, middle string) string {
		return mark + strings.ReplaceAll(s.text[from:at.Start]+middle+rest, "\n", "\n"+mark)
	}
	return marked("-", s.text[at.Start:at.Stop]) + "\n" + marked("+", replacement)
}

// describeCopy fills in what the model's instrumented copy adds.
func (m *Model) describeCopy(d description) {
	sources := map[string]source{}
	sourceOf := func(module string) source {
		if _, ok := sources[module]; !ok {
			file, text := m.module.Source(module)
			sources[module] = source{file, text}
		}
		return sources[module]
	}
	for _, b := range d.Branches {
		s := sourceOf(b.Module)
		text := fmt.Sprintf("`%s` is never reached", s.excerpt(b.Span))
		if b.Condition != nil {
			text = fmt.Sprintf("`%s` is never %v", s.excerpt(*b.Condition), b.Outcome)
		}
		m.Branches = append(m.Branches, Branch{b.Site, b.Outcome, s.file, s.line(b.Span), text})
	}
	for _, mutant := range d.Mutants {
		s := sourceOf(mutant.Module)
		m.Mutants = append(m.Mutants, Mutant{mutant.Number, mutant.Site, s.file, s.line(mutant.Span), s.diff(mutant.Span, mutant.Replacement)})
	}
	slices.SortStableFunc(m.Branches, func(a, b Branch) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	slices.SortStableFunc(m.Mutants, func(a, b Mutant) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	for _, constant := range d.Constants {
		m.Constants = append(m.Constants, constantOf(constant[0], constant[1]))
	}
	m.Unmeasured = d.Unmeasured
}

func constantOf(kind, text string) value.Value {
	switch kind {
	case "int":
		n, _ := new(big.Int).SetString(text, 10) // the library wrote it
		return value.NewBigInt(n)
	case "float":
		x, _ := strconv.ParseFloat(text, 64) // one that is out of range is infinite in Lean too
		return value.NewFloat(x)
	}
	return value.NewText(value.Str, text)
}
