// Package trace says which lines of CPython single inputs run: all of one input's, for `leandiff call`, and those that
// set a finding's inputs apart from the ones that pass.
//
// A worker reports each line once, with the first input that runs it there. So an input's whole path is seen only in a
// fresh worker, and every request here is Alone.
package trace

import (
	"cmp"
	"slices"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/value"
)

// Watch is the part of a watch.Watch that turns feedback into lines.
type Watch interface {
	Places(feedback value.Feedback) []source.Place
	Functions() []watch.Function
	Sees() (python, c bool)
}

// Visits returns the functions that an input ran, nearest to the callable first. Those that are equally near are in
// the order in which they were entered. The feedback must be that of a worker's first input.
func Visits(lines Watch, tree *source.Tree, feedback value.Feedback) []source.Visit {
	places := lines.Places(feedback)
	sortNearestFirst(lines, places)
	visits := []source.Visit{}
	for _, place := range places {
		isIt := func(v source.Visit) bool { return v.Name == place.Function && v.File == place.File }
		i := slices.IndexFunc(visits, isIt)
		if i < 0 {
			i = len(visits)
			visits = append(visits, source.Visit{Name: place.Function, File: place.File})
		}
		visits[i].Lines = append(visits[i].Lines, withText(tree, place).Line)
	}
	for i := range visits {
		// Optimised code does not run in the order of its source.
		slices.SortFunc(visits[i].Lines, func(a, b source.Line) int { return cmp.Compare(a.Line, b.Line) })
		visits[i].Lines = slices.Compact(visits[i].Lines)
	}
	return visits
}

// function names one, as far as a source.Place can.
type function struct{ file, name string }

func functionOf(place source.Place) function { return function{file: place.File, name: place.Function} }

// sortNearestFirst sorts lines by their function's distance from the callable, and otherwise keeps their order.
func sortNearestFirst(lines Watch, places []source.Place) {
	distances := map[function]watch.Distance{}
	// Of two functions with one name, the nearer is written last.
	for _, f := range slices.Backward(lines.Functions()) {
		distances[function{file: f.File, name: f.Name}] = f.Distance
	}
	slices.SortStableFunc(places, func(a, b source.Place) int {
		return cmp.Compare(distances[functionOf(a)], distances[functionOf(b)])
	})
}

func withText(tree *source.Tree, place source.Place) source.Place {
	place.Text = tree.Text(place.File, place.Line.Line)
	return place
}
