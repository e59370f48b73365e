package generators

import (
	"github.com/leandiff/leandiff/generators/internal/boundary"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// The boundary inputs are spread evenly between these two points of a run, in percent of the inputs that are wanted.
// By the first there are inputs that returned to build them on, and the second leaves time for those in flight.
const boundariesFrom, boundariesUntil = 50, 90

// tableShare is the share of a run, as its denominator, that the edges of tables may take. Only a table of Unicode
// comes near it. With 700 ranges, that takes about 8,000 inputs to try each character once.
const tableShare = 4

// boundaries gives the inputs of package boundary, each series at its own even pace. It has a Drawer of its own,
// and takes nothing from the size budget, so the power schedule works as it would without it.
type boundaries struct {
	*draw.Drawer
	params []value.Type
	wanted int
	series []*series
}

// series is a boundary.Series, and how far it has got.
type series struct {
	*boundary.Series
	// next is the index of its next input. Source.Learn moves that to the end once an input has been too slow.
	next int
}

func newBoundaries(config Config, seed int64) *boundaries {
	b := &boundaries{Drawer: draw.New(seed), params: config.Params, wanted: config.Wanted}
	all := boundary.All(b.Drawer, boundary.Config{
		Params:         config.Params,
		Constants:      config.Constants,
		CharRuns:       config.CharRuns,
		MaxTableInputs: config.Wanted / tableShare,
	})
	for _, s := range all {
		b.series = append(b.series, &series{Series: s})
	}
	return b
}

// next makes an input that is due once this many have been given, and returns its series. That is nil if none is due.
// It builds on one of some ordinary inputs, if there are any.
func (b *boundaries) next(given int, ordinary []*entry) (value.Input, *series) {
	for _, s := range b.series {
		for s.next < b.due(s, given) {
			var base []value.Value
			if len(ordinary) > 0 {
				base = draw.Pick(b.Drawer, ordinary).input.Args()
			}
			args, ok := s.Make(b.Drawer, s.next, b.params, base)
			s.next++
			if ok {
				return value.Call(args...), s
			}
		}
	}
	return value.Input{}, nil
}

// due returns how many of a series' inputs should have been made, once this many inputs of all sorts have been given.
func (b *boundaries) due(s *series, given int) int {
	past := 100*given - boundariesFrom*b.wanted
	span := max((boundariesUntil-boundariesFrom)*b.wanted, 1)
	return min(s.Len()*past/span, s.Len())
}
