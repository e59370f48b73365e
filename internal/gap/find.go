package gap

// This file has a function for each kind, which words its gaps.

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/leandiff/leandiff/difftest"
	"github.com/leandiff/leandiff/internal/source"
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
func InSource(report source.Report) (gaps []Gap) {
	for _, f := range report.Functions {
		isCopied := f.IsOwn || f.IsCited
		if !isCopied || !f.IsPython() || len(f.Unreached) == 0 {
			continue
		}
		text := fmt.Sprintf("no input reached %s of %s in %s", f.UnreachedLines(), f.Name, f.File)
		if only := f.Unreached[0]; len(f.Unreached) == 1 && only.Text != "" {
			text += ": " + quoted(only.Text)
		}
		gaps = append(gaps, Gap{Kind: UnreachedSource, Text: text})
	}
	return gaps
}

// InParameters returns a gap if some uses of a callable leave out any of its parameters.
func InParameters(callable string, signature Signature, uses []Use) []Gap {
	ungiven := signature.Ungiven(uses)
	if len(ungiven) == 0 {
		return nil
	}
	return []Gap{{Kind: Parameter, Text: callable + " was never given " + strings.Join(ungiven, ", ")}}
}

// InDomain returns the gap of a model whose domain shuts inputs out.
func InDomain(model, domain string) Gap {
	return Gap{Kind: Domain, Text: fmt.Sprintf("the domain of %s shuts inputs out: %s", model, quoted(domain))}
}

// HasSameBounds is false if a domain has become bounds of a parameter's type, so that what it shuts out is not drawn.
func HasSameBounds(bounded, unbounded value.Type) bool {
	isSame := func(a, b *big.Int) bool { return a == b || a != nil && b != nil && a.Cmp(b) == 0 }
	isShorter := bounded.MaxLen != nil && (unbounded.MaxLen == nil || *bounded.MaxLen < *unbounded.MaxLen)
	return !isShorter && bounded.MinLen <= unbounded.MinLen &&
		isSame(bounded.Min, unbounded.Min) && isSame(bounded.Max, unbounded.Max)
}

// InAnswers returns the gaps of a model, or of a script's driver, that did not answer all its inputs in full.
func InAnswers(model string, counts difftest.Counts) (gaps []Gap) {
	if counts.Undefined > 0 {
		const text = "%s answers PyErr.undefined on %d of %d inputs, which were not compared"
		inside := counts.Drawn - counts.Outside
		gaps = append(gaps, Gap{Kind: Undefined, Text: fmt.Sprintf(text, model, counts.Undefined, inside)})
	}
	if counts.Unchecked > 0 {
		const format = "%s leaves a message unchecked on %d of %d inputs"
		text := fmt.Sprintf(format, model, counts.Unchecked, counts.Distinct)
		gaps = append(gaps, Gap{Kind: UncheckedMessages, Text: text})
	}
	return gaps
}
