package generators_test

import (
	"strings"
	"testing"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/value"
)

// check is the function of the package comment. It fails on the one size that its last line looks for.
func check(args []value.Value) generators.Observation {
	if !strings.HasPrefix(args[0].Text(), "tmp") {
		return raising("ValueError", "bad name")
	}
	size, isSmall := args[1].Int64()
	if !isSmall {
		return returning(value.NewNone())
	}
	var trace tracer
	failed := trace.equal(1, size+56, 123456)
	seen := trace.observation()
	seen.Failed = failed
	return seen
}

func TestTheWorkedExampleIsFoundOnlyWithGuidance(t *testing.T) {
	fails := func(args []value.Value) bool { return check(args).Failed }
	config := generators.Config{
		Params:    params(anyStr, anyInt),
		Constants: []value.Value{str("tmp"), integer(56), integer(123456)},
		Seed:      1,
		Wanted:    4000,
	}
	guided, _ := drawAll(config, check)
	failing := where(guided, fails)
	if len(failing) == 0 {
		t.Fatal("no input fails")
	}
	smallest, err := generators.Shrink(t.Context(), config.Params, failing[0], failingIf(fails))
	if got := strings.Join(smallest.Literals(), ", "); got != "'tmp', 123400" || err != nil {
		t.Errorf("got %s, %v; want 'tmp', 123400", got, err)
	}

	config.Blind = true
	blind, _ := drawAll(config, nil)
	if lucky := where(blind, fails); len(lucky) > 0 {
		t.Errorf("%v came by chance, so the example shows nothing", lucky[0].Literals())
	}
}
