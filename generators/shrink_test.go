package generators_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

func TestShrinkReachesTheMinimum(t *testing.T) {
	number := func(v value.Value) float64 { x, _ := v.BigInt().Float64(); return x }
	for want, c := range map[string]struct {
		params []value.Type
		fails  func(args []value.Value) bool
	}{
		"1234":   {[]value.Type{anyInt}, func(a []value.Value) bool { return number(a[0]) >= 1234 }},
		"10, 10": {[]value.Type{anyInt, anyInt}, func(a []value.Value) bool { return number(a[0]) >= 10 && a[0] == a[1] }},
		"[0, 0], 0": {[]value.Type{listOf(anyInt), anyInt}, func(a []value.Value) bool {
			return a[0].Len() > 1 && a[0].Items()[1] == a[1] && a[0].Items()[0] == a[1]
		}},
		"[0, 1], 1": {[]value.Type{listOf(anyInt), between(1, 50)}, func(a []value.Value) bool {
			i := int(number(a[1]))
			return i < a[0].Len() && number(a[0].Items()[i]) > 0
		}},
		`'\t'`: {[]value.Type{anyStr}, func(a []value.Value) bool { return slices.Contains(a[0].Runes(), '\t') }},
	} {
		inputs, _ := drawAll(generators.Config{Params: c.params, Seed: 1, Wanted: 20_000})
		inputs = slices.DeleteFunc(inputs, func(in value.Input) bool { return !c.fails(in.Args()) })
		if len(inputs) < 5 {
			t.Fatalf("%s: only %d inputs fail", want, len(inputs))
		}
		for _, from := range inputs[len(inputs)-5:] {
			smallest, err := generators.Shrink(t.Context(), c.params, from, func(candidates []value.Input) (failed []bool, _ error) {
				for _, in := range candidates {
					failed = append(failed, c.fails(in.Args()))
				}
				return failed, nil
			})
			if got := strings.Join(smallest.Literals(), ", "); got != want || err != nil {
				t.Errorf("from %.100v: got %s, %v; want %s", from.Literals(), got, err, want)
			}
		}
	}
}
