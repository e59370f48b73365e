// Package lists has the operations on slices that package slices lacks. None changes the slice that it is given.
package lists

import "slices"

// First returns the first n items, or all if there are fewer.
func First[T any](items []T, n int) []T {
	return items[:min(len(items), n)]
}

// After returns all but the first n items.
func After[T any](items []T, n int) []T {
	return items[min(len(items), n):]
}

// Filter returns the items that are to be kept, in a new slice. It asks about each once, in order.
func Filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Map returns what each item converts to.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Distinct returns the first of each item, in order.
func Distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return Filter(items, func(item T) bool {
		isNew := !seen[item]
		seen[item] = true
		return isNew
	})
}

// All reports whether something holds of every item.
func All[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// Indices returns 0, 1 and so on, up to n-1.
func Indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
