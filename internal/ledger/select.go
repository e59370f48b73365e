package ledger

import (
	"fmt"
	"slices"
	"strings"
)

// Select returns the part of a ledger that some names pick, with totals of its own. A name is
// that of a function, a class, a module, a file or a model. Locate is asked about any other.
func (l *Ledger) Select(names []string, locate func(name string) (Callable, error)) (*Ledger, error) {
	picked := make([]bool, len(l.Functions))
	for _, name := range names {
		if l.pick(picked, func(_ int, f *Function) bool { return f.isUnder(name) }) {
			continue
		}
		c, err := locate(name)
		if err != nil {
			return nil, err
		}
		found := l.scope.find(c, nil)
		isLocated := func(i int, f *Function) bool {
			return i == found || f.callable != nil && f.callable.key() == c.key()
		}
		if !l.pick(picked, isLocated) {
			return nil, fmt.Errorf("no function, module or model in the ledger is called %s\n"+
				"  check the name; `leandiff status --json` lists them all", name)
		}
	}
	return l.part(picked), nil
}

// part returns a ledger of the functions that are picked, and of their models.
func (l *Ledger) part(picked []bool) *Ledger {
	part := &Ledger{scope: l.scope}
	models := map[*Model]bool{}
	for i, f := range l.Functions {
		if picked[i] {
			part.Functions = append(part.Functions, f)
			for _, model := range f.all {
				models[model] = true
			}
		}
	}
	part.Models = slices.DeleteFunc(slices.Clone(l.Models), func(m *Model) bool { return !models[m] })
	part.count()
	return part
}

// pick marks the functions that are wanted, and reports whether there was one.
func (l *Ledger) pick(picked []bool, isWanted func(int, *Function) bool) (isFound bool) {
	for i := range l.Functions {
		if isWanted(i, &l.Functions[i]) {
			picked[i] = true
			isFound = true
		}
	}
	return isFound
}

// isUnder reports whether a name is that of the function, of something that holds it, or of one of its models.
func (f *Function) isUnder(name string) bool {
	isWithin := func(dotted string) bool {
		rest, ok := strings.CutPrefix(dotted, name)
		return ok && (rest == "" || rest[0] == '.')
	}
	switch {
	case isWithin(f.Name), isWithin(f.Module), name != "" && f.File == name:
		return true
	case f.isKnownByCName() && (stemOf(f.File) == normalise(name) || stemOf(f.File) == namesInC[name]):
		return true
	}
	return slices.ContainsFunc(f.all, func(m *Model) bool {
		return m.Name == name || m.File == name || isWithin(m.Callable)
	})
}
