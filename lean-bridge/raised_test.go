package bridge

import (
	"math"
	"math/big"
	"testing"

	"github.com/leandiff/leandiff/value"
)

func TestARaisedInstanceIsSpelledOutAndReadBack(t *testing.T) {
	text := value.NewStr([]rune{'a', ' ', 0xD800})
	fields := newTuple(
		value.NewNone(), value.NewBool(true), value.NewBigInt(new(big.Int).Lsh(big.NewInt(-1), 100)),
		value.NewFloat(math.Copysign(0, -1)), text, value.NewText(value.Bytes, "\xff"),
		value.NewContainer(value.Dict, text, newList()), value.NewContainer(value.FrozenSet, text),
	)
	raised := value.Exception{
		Class: "m.Error", Message: value.NewNone(),
		Instance: value.NewObject("m.Error(a, b, c, d, e, f, g, h)", fields),
	}
	if got := exceptionToPython(exceptionToLean(raised)); got != raised {
		t.Errorf("%s came back as %s", raised, got)
	}
}

func TestAMalformedInstanceStaysTheTextThatItIs(t *testing.T) {
	for _, numbers := range []string{"", " x", " 3 1", " 12 1 1", " 12 2 5 99999999999 1", " 7 -1", " 9 1 1", " 99 1"} {
		e := value.Exception{Class: instanceMark + numbers, Message: value.NewNone()}
		if got := exceptionToPython(e); got != e {
			t.Errorf("%q was read as %s", numbers, got)
		}
	}
}
