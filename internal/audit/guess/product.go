// Package guess gives values to a clause's variables where random ones would not do.
//
// A law such as `f (a + b) = f a + f b` says something of f 5 only for certain a and b, which no draw is likely to
// hit. Small lists all the smallest inputs, so it has (2, 3). Near makes values out of one call, so it has
// (500, 500) for f 1000. Both only guess: the caller runs the clause to see which calls it makes.
package guess

import (
	"cmp"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/value"
)

// row has one value from each of several lists. Its cost is the product of their places in those, counted from 1.
type row struct {
	values []value.Value
	cost   int
}

// product returns up to count rows of one value from each list, the cheapest first. So a value far down one list is
// tried only with the first few of the others, and no list's length keeps another from being varied.
func product(columns [][]value.Value, count int) [][]value.Value {
	rows := []row{{cost: 1}}
	for _, list := range columns {
		var longer []row
		for i, r := range rows {
			// A row beyond this bound has count cheaper ones before it.
			for j, v := range lists.First(list, count/(i+1)) {
				values := append(slices.Clip(r.values), v)
				longer = append(longer, row{values: values, cost: r.cost * (j + 1)})
			}
		}
		rows = cheapest(longer, count)
	}
	values := make([][]value.Value, len(rows))
	for i, r := range rows {
		values[i] = r.values
	}
	return values
}

func cheapest(rows []row, count int) []row {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.cost, b.cost) })
	return lists.First(rows, count)
}

// membersOf returns the distinct values that a type holds, in their order.
func membersOf(t *value.Type, values []value.Value) []value.Value {
	var members []value.Value
	seen := map[value.Value]bool{}
	for _, v := range values {
		if !seen[v] && t.Contains(v) {
			members = append(members, v)
		}
		seen[v] = true
	}
	return members
}
