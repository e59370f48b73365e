package generators_test

import (
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// BenchmarkDraw gives the time for one input, from the types alone and with guidance.
func BenchmarkDraw(b *testing.B) {
	for _, c := range []struct {
		name   string
		params []value.Type
	}{
		{"ints", params(anyInt, anyInt)},
		{"floats", params(anyFloat, anyFloat)},
		{"texts", params(anyStr, anyBytes)},
		{"list", params(listOf(anyInt), anyInt)},
		{"any", params(anyValue)},
	} {
		b.Run(c.name+"/blind", func(b *testing.B) {
			drawAll(generators.Config{Params: c.params, Blind: true, Wanted: b.N}, nil)
		})
		b.Run(c.name+"/guided", func(b *testing.B) {
			seen := returning(value.NewNone())
			answer := func([]value.Value) generators.Observation { return seen }
			drawAll(generators.Config{Params: c.params, Wanted: b.N}, answer)
		})
	}
}
