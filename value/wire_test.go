package value_test

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/value"
)

// The bytes are those of marshal.dumps(v, 2) in CPython.
var marshalled = map[string]value.Value{
	"N":                 value.NewNone(),
	"T":                 value.NewBool(true),
	"i\xff\xff\xff\xff": value.NewInt(-1),
	"l\xfd\xff\xff\xff\x00\x00\x00\x00\x00\x04": value.NewBigInt(big.NewInt(-1 << 40)),
	"g\x00\x00\x00\x00\x00\x00\xf8?":            value.NewFloat(1.5),
	"u\x03\x00\x00\x00\xed\xa0\x80":             value.NewStr([]rune{0xD800}),
	"s\x01\x00\x00\x00a":                        value.NewText(value.Bytes, "a"),
	"[\x01\x00\x00\x00N":                        value.NewContainer(value.List, value.NewNone()),
	"{NT0":                                      value.NewContainer(value.Dict, value.NewNone(), value.NewBool(true)),
	"(\x03\x00\x00\x00.u\x01\x00\x00\x00CN":     value.NewObject("C", value.NewNone()),
}

func TestWireIsCPythonsMarshal(t *testing.T) {
	for wire, want := range marshalled {
		got, rest, err := value.Cut(wire + "rest")
		if got != want || rest != "rest" || err != nil || want.Wire() != wire {
			t.Errorf("%q is read as %v, %q, %v; %v is written as %q", wire, got, rest, err, want, want.Wire())
		}
	}
}

func TestCutGivesEqualValuesOneForm(t *testing.T) {
	set := value.NewContainer(value.Set, value.NewBool(false), value.NewBool(true))
	tests := map[string]struct {
		wire string
		want value.Value
	}{
		"a set out of order": {wire: "<\x02\x00\x00\x00TF", want: set},
		"such a set in a list": {
			wire: "[\x01\x00\x00\x00<\x02\x00\x00\x00TF",
			want: value.NewContainer(value.List, set),
		},
		"a NaN with a payload": {wire: "g\x01\x00\x00\x00\x00\x00\xf8\xff", want: value.NewFloat(math.NaN())},
	}
	for name, test := range tests {
		if got, _, err := value.Cut(test.wire); got != test.want || err != nil {
			t.Errorf("%s: got %q, %v", name, got.Wire(), err)
		}
	}
}

var malformedWires = map[string]string{
	"nothing":                 "",
	"an unknown tag":          "c\x00\x00\x00\x00",
	"a text past the end":     "u\xff\xff\xff\xffa",
	"digits past the end":     "l\x00\x00\x00\x80",
	"too few items":           "[\xff\xff\xff\xffN",
	"a key with no value":     "{N0",
	"a dict with no end":      "{NN",
	"an ellipsis by itself":   "[\x01\x00\x00\x00.",
	"an object with no class": "(\x03\x00\x00\x00.NN",
	"nesting without bound":   strings.Repeat("[\x01\x00\x00\x00", 500) + "N",
}

func TestCutRefusesWhatIsNoValue(t *testing.T) {
	for name, wire := range malformedWires {
		if got, _, err := value.Cut(wire); err == nil {
			t.Errorf("%s was read as %q", name, got.Wire())
		}
	}
}

func FuzzCut(f *testing.F) {
	for wire := range marshalled {
		f.Add(wire + "N")
	}
	for _, wire := range malformedWires {
		f.Add(wire)
	}
	f.Add(">\x03\x00\x00\x00TFT")
	f.Fuzz(func(t *testing.T, wire string) {
		v, rest, err := value.Cut(wire)
		if err != nil {
			return
		}
		read, isSuffix := strings.CutSuffix(wire, rest)
		if !isSuffix || read == "" {
			t.Fatalf("the rest is %q", rest)
		}
		if _, _, err := value.Cut(read[:len(read)-1]); err == nil {
			t.Fatal("it is a value without its last byte too")
		}
		again, rest, err := value.Cut(v.Wire())
		if again != v || rest != "" || err != nil {
			t.Fatalf("%q is read again as %q, %q, %v", v.Wire(), again.Wire(), rest, err)
		}
		checkItems(t, v)
	})
}

// checkItems checks that a value, and each within it, is made of its items and has their kinds.
func checkItems(t *testing.T, v value.Value) {
	items := v.Items()
	if len(items) > 0 && v.WithItems(items) != v {
		t.Fatalf("%q is not what its items make", v.Wire())
	}
	if v.Kinds()&(1<<v.Kind()) == 0 {
		t.Fatalf("%q lacks its own kind", v.Wire())
	}
	for _, item := range items {
		if item.Kinds()&^v.Kinds() != 0 {
			t.Fatalf("%q lacks a kind of its item %q", v.Wire(), item.Wire())
		}
		checkItems(t, item)
	}
}
