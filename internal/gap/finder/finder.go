// Package finder finds the gaps in what a trial has measured, and words them. Package trial puts them in its report.
package finder

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/citation"
	"github.com/leandiff/leandiff/internal/gap"
	"github.com/leandiff/leandiff/internal/source"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// maxQuoted is how many characters of a line of Python, or of a domain, a gap quotes.
const maxQuoted = 100

func quoted(text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > maxQuoted {
		return string(runes[:maxQuoted]) + "..."
	}
	return string(runes)
}

// InSource returns a gap for each function in Python that is the callable's own or is cited, and has unreached lines.
// Those of C are no gap, since most are there for a failed allocation.
//
// A cited function that never ran is in no report, so those come apart.
func InSource(report source.Report, unrun []citation.Citation) (gaps []gap.Gap) {
	for _, f := range report.Functions {
		isCopied := f.IsOwn || f.IsCited
		if !isCopied || !source.IsPython(f.File) || len(f.Unreached) == 0 {
			continue
		}
		text := fmt.Sprintf("no input reached %s of %s in %s", f.UnreachedLines(), f.Name, f.File)
		if only := f.Unreached[0]; len(f.Unreached) == 1 && only.Text != "" {
			text += ": " + quoted(only.Text)
		}
		gaps = append(gaps, gap.Gap{Kind: gap.UnreachedSource, Text: text})
	}
	for _, c := range unrun {
		if source.IsPython(c.File) && len(source.Named(report.Functions, c.File, c.Name)) == 0 {
			gaps = append(gaps, gap.Gap{Kind: gap.UnreachedSource, Text: "no input reached any line of " + c.String()})
		}
	}
	return gaps
}

// InParameters returns a gap if a target leaves out any of a callee's parameters.
func InParameters(c Callee) []gap.Gap {
	ungiven := c.Signature.Ungiven(c.Uses)
	if len(ungiven) == 0 {
		return nil
	}
	return []gap.Gap{{Kind: gap.Parameter, Text: c.Name + " was never given " + strings.Join(ungiven, ", ")}}
}

// InDomains returns a gap for each domain of a model, or of its methods, that shuts inputs out. The counts do not say
// which domain of an object did so, and an input that was outside then counts against each.
func InDomains(model *bridge.Model, counts difftest.Counts) (gaps []gap.Gap) {
	for _, m := range append([]*bridge.Model{model}, model.Methods...) {
		isNarrowed := !slices.EqualFunc(m.Params, m.Unbounded, hasSameBounds)
		if m.Domain != "" && (counts.Outside > 0 || isNarrowed) {
			text := fmt.Sprintf("the domain of %s shuts inputs out: %s", m.Name, quoted(m.Domain))
			gaps = append(gaps, gap.Gap{Kind: gap.Domain, Text: text})
		}
	}
	return gaps
}

// hasSameBounds is false if a domain has become bounds of a parameter's type, so that what it shuts out is not drawn.
func hasSameBounds(bounded, unbounded value.Type) bool {
	isSame := func(a, b *big.Int) bool { return a == b || a != nil && b != nil && a.Cmp(b) == 0 }
	isShorter := bounded.MaxLen != nil && (unbounded.MaxLen == nil || *bounded.MaxLen < *unbounded.MaxLen)
	return !isShorter && bounded.MinLen <= unbounded.MinLen &&
		isSame(bounded.Min, unbounded.Min) && isSame(bounded.Max, unbounded.Max)
}

// InAnswers returns the gaps of a model, or of a script's driver, that did not answer all its inputs in full.
func InAnswers(model string, counts difftest.Counts) (gaps []gap.Gap) {
	if counts.Undefined > 0 {
		const text = "%s answers PyErr.undefined on %d of %d inputs, which were not compared"
		inside := counts.Drawn - counts.Outside
		gaps = append(gaps, gap.Gap{Kind: gap.Undefined, Text: fmt.Sprintf(text, model, counts.Undefined, inside)})
	}
	if counts.Unchecked > 0 {
		const format = "%s leaves a message unchecked on %d of %d inputs"
		text := fmt.Sprintf(format, model, counts.Unchecked, counts.Distinct)
		gaps = append(gaps, gap.Gap{Kind: gap.UncheckedMessages, Text: text})
	}
	return gaps
}
