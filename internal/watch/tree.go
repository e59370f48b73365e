package watch

import (
	"cmp"
	"slices"
	"sort"

	"github.com/leandiff/leandiff/internal/native"
	"github.com/leandiff/leandiff/internal/source"
)

// Tree returns what gives the watched lines their text. Checkout is the folder that has CPython's C, or is empty.
// Ask for it once the calls are made, since they may load more extension modules.
func (w *Watch) Tree(checkout string) *source.Tree {
	tables := w.Tables()
	starts := func(file string) []source.Start { return startsIn(tables, file) }
	return &source.Tree{Library: w.Library(), Checkout: checkout, Starts: starts}
}

// startsIn returns those of the functions that some tables have in a file, in order.
func startsIn(tables []*native.Table, file string) []source.Start {
	var starts []source.Start
	for _, table := range tables {
		functions := table.Functions
		first := sort.Search(len(functions), func(i int) bool { return functions[i].File >= file })
		for i := first; i < len(functions) && functions[i].File == file; i++ {
			f := &functions[i]
			start := source.Start{Name: f.Name(), Line: f.Line}
			if f.EndID > f.FirstID {
				start.Last = int(table.Numbers[f.EndID-1])
			}
			starts = append(starts, start)
		}
	}
	// Several tables may have a function of a header. The one that has the most of it is kept.
	slices.SortFunc(starts, func(a, b source.Start) int {
		return cmp.Or(a.Line-b.Line, b.Last-a.Last, cmp.Compare(a.Name, b.Name))
	})
	return slices.CompactFunc(starts, func(a, b source.Start) bool { return a.Line == b.Line })
}
