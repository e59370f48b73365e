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
		if !l.pick(picked, func(i int, f *Function) bool { return i == found || f.callable != nil && f.callable.key() == c.key() }) {
			return nil, fmt.Errorf("no function, module or model in the ledger is called %s\n  check the name; `leandiff status --json` lists them all", name)
		}
	}
	part, models := &Ledger{Models: []*Model{}, scope: l.scope}, map[*Model]bool{}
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
	return part, nil
}

// pick marks the functions that are wanted, and reports whether there was one.
func (l *Ledger) pick(picked []bool, isWanted func(int, *Function) bool) (isFound bool) {
	for i := range l.Functions {
		if isWanted(i, &l.Functions[i]) {
			picked[i], isFound = true, true
		}
	}
	return isFound
}

func (f *Function) isUnder(name string) bool {
	isWithin := func(dotted string) bool {
		rest, ok := strings.CutPrefix(dotted, name)
		return ok && (rest == "" || rest[0] == '.')
	}
	isInC := f.File != "" && !isPython(f.File)
	return isWithin(f.Name) || isWithin(f.Module) || name != "" && f.File == name ||
		isInC && (stemOf(f.File) == squeeze(name) || stemOf(f.File) == namesInC[name]) ||
		slices.ContainsFunc(f.all, func(m *Model) bool { return m.Name == name || m.File == name || isWithin(m.Callable) })
}
