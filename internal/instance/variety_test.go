package instance_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/instance"
	"github.com/leandiff/leandiff/value"
)

// making is the service for a class that makes this of its two fields.
func making(made func(a, b *big.Int) value.Input) *instance.Maker {
	return &instance.Maker{Side: fakeside.New(func(c *fakeside.Call) value.Result {
		args, _, _ := value.Cut(c.Input.Args()[0].Text())
		fields := args.Items()[0].Items()[0].Items()
		return fakeside.Returns(value.NewText(value.Bytes, made(fields[0].BigInt(), fields[1].BigInt()).Wire()))
	})}
}

func TestWhatAllValidInstancesShareIsANarrowing(t *testing.T) {
	anyInt := value.Type{Kind: value.Int}
	onlyOne := value.Type{Kind: value.Int, Min: big.NewInt(1), Max: big.NewInt(1)}
	for name, test := range map[string]struct {
		maker *instance.Maker
		field value.Type
		want  []string
	}{
		"a class that reduces": {maker: fractions(), field: anyInt},
		"a type of one value":  {maker: fractions(), field: onlyOne},
		"a field that is dropped": {
			maker: making(func(a, _ *big.Int) value.Input { return fraction(a, big.NewInt(1)) }),
			field: anyInt, want: []string{"denominator = 1"},
		},
		"a field that is used twice": {
			maker: making(func(a, _ *big.Int) value.Input { return fraction(a, a) }),
			field: anyInt, want: []string{"denominator = numerator"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			params := fractionType(test.field)
			generator := generators.New(generators.Config{Params: params, Seed: 1, Wanted: 300})
			if _, err := test.maker.Source(generator, params, 300).Draw(context.Background(), 300); err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, narrowing := range test.maker.Narrowings() {
				got = append(got, narrowing.Equations...)
			}
			if diff := cmp.Diff(test.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
