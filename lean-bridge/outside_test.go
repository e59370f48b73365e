package bridge

import (
	"math/big"
	"slices"
	"testing"

	"github.com/leandiff/leandiff/value"
)

func TestASlotIsMovedJustPastTheBoundsOfADomain(t *testing.T) {
	tests := map[string]struct {
		bounded, unbounded value.Type
		member             value.Value
		want               []value.Value
	}{
		"no bounds": {member: num(3)},
		"an int": {
			bounded: value.Type{Kind: value.Int, Min: big.NewInt(1), Max: big.NewInt(9)},
			member:  num(3), want: []value.Value{num(0), num(10)},
		},
		"a bound of the type itself": {
			bounded:   value.Type{Kind: value.Int, Min: big.NewInt(0), Max: big.NewInt(9)},
			unbounded: value.Type{Kind: value.Int, Min: big.NewInt(0)},
			member:    num(3), want: []value.Value{num(10)},
		},
		"a character": {
			bounded: value.Type{Kind: value.Str, Min: big.NewInt(0), Max: big.NewInt('y')},
			member:  str("a"), want: []value.Value{str("z")},
		},
		"bytes": {
			bounded: value.Type{Kind: value.Bytes, MinLen: 1, MaxLen: new(2)},
			member:  bytesOf("ab"), want: []value.Value{bytesOf(""), bytesOf("aba")},
		},
		"a list": {
			bounded: value.Type{Kind: value.List, MaxLen: new(1)},
			member:  newList(num(1)), want: []value.Value{newList(num(1), num(1))},
		},
		"nothing to repeat": {bounded: value.Type{Kind: value.List, MaxLen: new(1)}, member: newList()},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			clause := &Clause{Params: []value.Type{test.bounded}, unbounded: []value.Type{test.unbounded}}
			var got []value.Value
			for _, in := range clause.PastBounds([]value.Input{value.Call(test.member)}) {
				got = append(got, in.Args()[0])
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %v; want %v", got, test.want)
			}
		})
	}
}
