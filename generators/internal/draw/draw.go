// Package draw makes random members of types, with a bias to the edges where code goes wrong.
//
// It uses swarm testing (see Drawer.NewSwarm): each input gets a random
// configuration, and all its values are drawn under that. gofuzz draws the plain
// values (see fuzzer.go), and containers, unions and objects are built from those.
package draw

import (
	"slices"

	fuzz "github.com/google/gofuzz"
	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// maxNesting is how deep a value of any type is drawn.
const maxNesting = 3

// Drawer draws values from one seed. Mutation takes its random choices from it too.
type Drawer struct {
	// Continue is the fuzzer. It draws the plain values, and is the source of all other random choices.
	fuzz.Continue
	swarm
	// slot is where the fuzzer puts a plain value.
	slot slot

	// MinScale and MaxScale bound the scale that NewSwarm picks. The caller sets them.
	MinScale, MaxScale Scale
}

// New returns a Drawer that may use any scale.
func New(seed int64) *Drawer {
	d := &Drawer{MaxScale: Huge}
	d.startFuzzer(seed)
	return d
}

// Input draws a call under a new swarm configuration. It reports false if the
// types are so tight that the arguments missed them.
func (d *Drawer) Input(params []value.Type) (value.Input, bool) {
	d.NewSwarm()
	args := make([]value.Value, 0, len(params))
	for i := range params {
		if params[i].Optional && d.OneIn(4) {
			break
		}
		args = append(args, d.Value(&params[i], 0))
	}
	d.omitSome(params, args)
	if d.mayBeMistyped && !value.Accepts(params, args) {
		return value.Input{}, false
	}
	return value.Call(args...), true
}

// MayBeMistyped reports whether a value drawn since NewSwarm may lie outside its type.
// Few can, so this spares checking the rest.
func (d *Drawer) MayBeMistyped() bool { return d.mayBeMistyped }

// Value draws a value under the current swarm configuration. It will lie inside depth containers.
func (d *Drawer) Value(t *value.Type, depth int) value.Value {
	if domain.IsSingleton(t) {
		return t.Only
	}
	if t.Recursion != nil {
		return d.tree(t, depth)
	}
	switch t.Kind {
	case value.None:
		return value.NewNone()
	case value.Bool:
		return d.boolean()
	case value.Int, value.Float, value.Str, value.Bytes:
		return d.plain(t)
	case value.Object:
		return value.NewObject(t.Class, d.Value(t.Part(0), depth))
	case value.Invalid:
		return d.Value(d.alternative(t, depth), depth)
	}
	return d.container(t, depth+1)
}

// alternative picks the type that a member of a union will have.
func (d *Drawer) alternative(union *value.Type, depth int) *value.Type {
	choices := domain.Alternatives(union)
	if domain.IsAny(union) && depth >= maxNesting {
		choices = domain.Atoms
	}
	if d.isClosing {
		return &choices[Pick(d, domain.Lowest(choices))]
	}
	if choices[0].Class == value.Statement && !d.OneIn(8) {
		return &choices[d.enabledStatement(len(choices))]
	}
	choice := &choices[d.Intn(len(choices))]
	if choice.Kind == value.None {
		// None is one value, so it deserves less than an equal share.
		choice = &choices[d.Intn(len(choices))]
	}
	return choice
}

// Intn returns a number from 0 up to n, which is under 2**32. It scales 32
// random bits by n, which spares the division in the Intn of math/rand.
func (d *Drawer) Intn(n int) int {
	random := uint64(d.Int63() >> 31)
	return int(random * uint64(n) >> 32)
}

// OneIn reports true once in n calls, on average.
func (d *Drawer) OneIn(n int) bool { return d.Intn(n) == 0 }

// Position returns a number from 0 to n, both included. The two ends are the likeliest, since faults gather there.
func (d *Drawer) Position(n int) int {
	switch d.Intn(8) {
	case 0:
		return 0
	case 1:
		return n
	}
	return d.Intn(n + 1)
}

// Pick returns one of the choices. A choice that is listed twice is twice as likely.
func Pick[T any](d *Drawer, choices []T) T { return choices[d.Intn(len(choices))] }

// ByWeight returns the index of each choice as many times as its weight, for Pick to pick from.
func ByWeight[T any](choices []T, weight func(T) int) (indices []int) {
	for i, choice := range choices {
		indices = append(indices, slices.Repeat([]int{i}, weight(choice))...)
	}
	return indices
}
