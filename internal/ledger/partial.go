package ledger

import (
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/coverage"
	"github.com/leandiff/leandiff/internal/gap"
)

// markPartialHelpers marks each helper, unless it was tested through a callable that has no partial model.
func (l *Ledger) markPartialHelpers() {
	isPartial := map[string]bool{}
	for _, m := range l.Models {
		isPartial[m.Callable] = isPartial[m.Callable] || m.IsPartial
	}
	isWhole := func(callable string) bool { return !isPartial[callable] }
	for i := range l.Functions {
		if f := &l.Functions[i]; len(f.Through) > 0 {
			f.IsPartial = !slices.ContainsFunc(f.Through, isWhole)
		}
	}
}

// partialMark matches what markPartial puts ahead of a note.
var partialMark = regexp.MustCompile(`^partial in leandiff \([a-z, -]+\)(?:; |$)`)

// unmarkPartial takes out of a row's note what an earlier export has put there.
func unmarkPartial(m coverage.Method) {
	m.Set("note", partialMark.ReplaceAllString(m.Get("note"), ""))
}

// markPartial says in a row's note which kinds of gap its function has. The tables have no status for that.
func (f *Function) markPartial(m coverage.Method) {
	var gaps []gap.Gap
	for _, model := range f.deciding {
		gaps = append(gaps, model.Gaps...)
	}
	if len(gaps) > 0 {
		mark := "partial in leandiff (" + strings.Join(gap.Kinds(gaps), ", ") + ")"
		m.Set("note", joinFilled("; ", mark, m.Get("note")))
	}
}
