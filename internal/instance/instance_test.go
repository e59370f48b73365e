package instance_test

import (
	"context"
	"math/big"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/fakeside"
	"github.com/leandiff/leandiff/internal/instance"
	"github.com/leandiff/leandiff/value"
)

const fractionClass = "fractions.Fraction(numerator, denominator)"

func fractionType(field value.Type) []value.Type {
	return []value.Type{value.ObjectType(fractionClass, field, field)}
}

func fraction(numerator, denominator *big.Int) value.Input {
	fields := value.NewContainer(value.Tuple, value.NewBigInt(numerator), value.NewBigInt(denominator))
	return value.Call(value.NewObject(fractionClass, fields))
}

// ratOf returns the number that an input stands for, or nil if its denominator is 0.
func ratOf(in value.Input) *big.Rat {
	fields := in.Args()[0].Items()[0].Items()
	if fields[1].Sign() == 0 {
		return nil
	}
	return new(big.Rat).SetFrac(fields[0].BigInt(), fields[1].BigInt())
}

func isReduced(in value.Input) bool {
	q := ratOf(in)
	return q != nil && fraction(q.Num(), q.Denom()).Wire() == in.Wire()
}

// fractions is the service for a class that reduces its fields, and repairs nothing.
func fractions() *instance.Maker {
	return &instance.Maker{Side: fakeside.New(func(c *fakeside.Call) value.Result {
		args, _, _ := value.Cut(c.Input.Args()[0].Text())
		q := ratOf(value.Call(args.Items()...))
		if q == nil {
			return value.Result{Status: value.Returned, Value: value.NewText(value.Str, "division by zero")}
		}
		reduced := fraction(q.Num(), q.Denom())
		return value.Result{Status: value.Returned, Value: value.NewText(value.Bytes, reduced.Wire())}
	})}
}

// drawAll draws until a source has given this many inputs, or no more. Each must be valid and new.
func drawAll(t *testing.T, params []value.Type, wanted int) (count int, generator *generators.Source) {
	t.Helper()
	generator = generators.New(generators.Config{Params: params, Seed: 1, Wanted: wanted})
	source := fractions().Source(generator, params, wanted)
	seen := map[string]bool{}
	for len(seen) < wanted {
		inputs, err := source.Draw(context.Background(), 100)
		if err != nil {
			t.Fatal(err)
		}
		if len(inputs) == 0 {
			break
		}
		for _, in := range inputs {
			if !isReduced(in) || seen[in.Wire()] {
				t.Fatalf("%s is invalid, or is given twice", in.Literals())
			}
			seen[in.Wire()] = true
		}
	}
	return len(seen), generator
}

func TestDrawnInstancesAreValidAndDistinct(t *testing.T) {
	if count, _ := drawAll(t, fractionType(value.Type{Kind: value.Int}), 3000); count < 3000 {
		t.Errorf("only %d were drawn", count)
	}
}

func TestASmallTypeIsExhaustedByItsValidInstances(t *testing.T) {
	// These are 0, 1, 2, 3, 1/2, 3/2, 1/3 and 2/3.
	upToThree := value.Type{Kind: value.Int, Min: big.NewInt(0), Max: big.NewInt(3)}
	count, generator := drawAll(t, fractionType(upToThree), 100)
	if count != 8 || !generator.Exhausted() {
		t.Errorf("%d were drawn, and exhausted is %t", count, generator.Exhausted())
	}
}

func TestShrinkingStaysAmongValidInstances(t *testing.T) {
	tests := []struct {
		name  string
		fails func(*big.Rat) bool
		want  string
	}{
		{"over 100", func(q *big.Rat) bool { return q.Cmp(big.NewRat(100, 1)) > 0 }, "101"},
		{"no integer", func(q *big.Rat) bool { return !q.IsInt() }, "1/2"},
		{"an even denominator", func(q *big.Rat) bool { return q.Denom().Bit(0) == 0 }, "1/2"},
	}
	for _, test := range tests {
		smallest := fraction(big.NewInt(987654321), big.NewInt(1000))
		params := fractionType(value.Type{Kind: value.Int})
		err := fractions().Shrink(context.Background(), params, smallest, func(inputs []value.Input) ([]bool, error) {
			var failed []bool
			for _, in := range inputs {
				if !isReduced(in) {
					t.Fatalf("%s: %s was offered", test.name, in.Literals())
				}
				failed = append(failed, test.fails(ratOf(in)))
				if failed[len(failed)-1] {
					smallest = in
					break
				}
			}
			return failed, nil
		})
		if got := ratOf(smallest).RatString(); err != nil || got != test.want {
			t.Errorf("%s: got %s and %v, want %s", test.name, got, err, test.want)
		}
	}
}

func TestOnlyWhatReadsBackTheSameIsValid(t *testing.T) {
	one, two := big.NewInt(1), big.NewInt(2)
	inputs := []value.Input{fraction(one, two), fraction(two, two), fraction(one, big.NewInt(0))}
	areValid, err := fractions().AreValid(context.Background(), inputs)
	if err != nil || !areValid[0] || areValid[1] || areValid[2] {
		t.Errorf("1/2, 2/2 and 1/0 are valid: %v, %v", areValid, err)
	}
}
