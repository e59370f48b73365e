package draw

import (
	fuzz "github.com/google/gofuzz"
	"github.com/leandiff/leandiff/value"
)

// gofuzz draws the plain values: bools, ints, floats, strs and bytes. It fills in
// a Go variable by the variable's type, so each of those has a Go type here.
//
// A bool is gofuzz's own. The others have custom functions, because gofuzz's own
// values miss the edges: its ints are never small, its floats lie from 0 to 1,
// and its strings have no control character.
//
// The custom functions are Fuzz methods, and are not registered with Fuzzer.Funcs.
// Those are called by reflection, which about doubles the time to draw two numbers.

// slot is a variable for the fuzzer to fill with a member of a type.
type slot struct {
	drawer *Drawer
	of     *value.Type
	drawn  value.Value
}

type (
	intSlot   slot
	floatSlot slot
	textSlot  slot
)

// Fuzz implements fuzz.Interface.
func (s *intSlot) Fuzz(fuzz.Continue) { s.drawn = s.drawer.integer(s.of) }

// Fuzz implements fuzz.Interface.
func (s *floatSlot) Fuzz(fuzz.Continue) { s.drawn = value.NewFloat(s.drawer.float()) }

// Fuzz implements fuzz.Interface.
func (s *textSlot) Fuzz(fuzz.Continue) { s.drawn = s.drawer.text(s.of) }

// startFuzzer gives the Drawer its one fuzzer. Seeding one costs as much as drawing several inputs.
func (d *Drawer) startFuzzer(seed int64) {
	// gofuzz hands out a Continue only to a custom function.
	keepContinue := func(d *Drawer, c fuzz.Continue) { d.Continue = c }
	fuzz.NewWithSeed(seed).Funcs(keepContinue).Fuzz(d)
}

// boolean has the fuzzer draw a bool.
func (d *Drawer) boolean() value.Value {
	var b bool
	d.Fuzz(&b)
	return value.NewBool(b)
}

// plain has the fuzzer draw an int, a float, a str or bytes.
func (d *Drawer) plain(t *value.Type) value.Value {
	// A plain value holds no other, so one slot serves for all of them.
	d.slot = slot{drawer: d, of: t}
	switch t.Kind {
	case value.Int:
		d.Fuzz((*intSlot)(&d.slot))
	case value.Float:
		d.Fuzz((*floatSlot)(&d.slot))
	default:
		d.Fuzz((*textSlot)(&d.slot))
	}
	return d.slot.drawn
}
