package boundary_test

import (
	"slices"
	"testing"

	"github.com/leandiff/leandiff/generators/internal/boundary"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

func TestSeriesReachPastWhatAModelNames(t *testing.T) {
	params := []value.Type{{Kind: value.List, Parts: []value.Type{{Kind: value.Int}}}}
	config := boundary.Config{Params: params, MaxTableInputs: 100}
	// These are enough for a table, and the last is 10000.
	for n := range int64(20) {
		config.Constants = append(config.Constants, value.NewInt(500*(n+1)))
	}
	base := []value.Value{value.NewContainer(value.List, value.NewInt(3), value.NewInt(1))}
	drawer := draw.New(1)

	var lists []value.Value
	for _, series := range boundary.All(drawer, config) {
		for i := range series.Len() {
			if args, ok := series.Make(drawer, i, params, base); ok {
				lists = append(lists, args[0])
			}
		}
	}
	// 10**4300 has 14,285 bits.
	isHuge := func(item value.Value) bool { return item.BigInt().BitLen() >= 14285 }
	wanted := map[string]func(value.Value) bool{
		"is longer than the named number": func(list value.Value) bool { return list.Len() > 10000 },
		"has an int past CPython's limit": func(list value.Value) bool {
			return slices.ContainsFunc(list.Items(), isHuge)
		},
		"has an item beside the number": func(list value.Value) bool {
			return slices.Contains(list.Items(), value.NewInt(10001))
		},
	}
	for what, holds := range wanted {
		if !slices.ContainsFunc(lists, holds) {
			t.Errorf("none of %d lists %s", len(lists), what)
		}
	}
}
