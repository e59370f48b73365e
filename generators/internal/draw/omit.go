package draw

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// omitSome leaves out some of the arguments that have a default, each by itself.
//
// The share is drawn for each input, from none to three quarters. With one share for all, a callable with a dozen
// options would never be given all of them, or just the one that matters.
func (d *Drawer) omitSome(params []value.Type, args []value.Value) {
	if !domain.HasOmissible(params) {
		return
	}
	quarters := d.Intn(4)
	for i := range slices.Backward(args) {
		if value.MayOmit(params, args, i) && d.Intn(4) < quarters {
			args[i] = value.Omitted()
		}
	}
}

// GiveNeeded draws each argument that is left out, and that a later one makes necessary.
func (d *Drawer) GiveNeeded(params []value.Type, args []value.Value) {
	for i := range slices.Backward(args) {
		if args[i] == value.Omitted() && params[i].Omissible && !value.MayOmit(params, args, i) {
			args[i] = d.Value(&params[i], 0)
		}
	}
}
