package value_test

import (
	"encoding/json"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/leandiff/leandiff/internal/testenv"
	"github.com/leandiff/leandiff/value"
	"pgregory.net/rapid"
)

var (
	zero = value.NewInt(0)
	one  = value.NewInt(1)
	none = value.NewNone()
)

func str(text string) value.Value            { return value.NewText(value.Str, text) }
func tuple(items ...value.Value) value.Value { return value.NewContainer(value.Tuple, items...) }
func list(items ...value.Value) value.Value  { return value.NewContainer(value.List, items...) }

func TestEquality(t *testing.T) {
	of := value.NewContainer
	for _, c := range []struct {
		name string
		a, b value.Value
		same bool
	}{
		{"True and 1", value.NewBool(true), one, false},
		{"1.0 and 1", value.NewFloat(1), one, false},
		{"signed zeros", value.NewFloat(0), value.NewFloat(math.Copysign(0, -1)), false},
		{"two NaNs", value.NewFloat(math.NaN()), value.NewFloat(math.Float64frombits(0xFFF8000000000123)), true},
		{"a tuple and a list", of(value.Tuple, one), of(value.List, one), false},
		{"a set's order", of(value.Set, zero, one), of(value.Set, one, zero), true},
		{"a dict's order", of(value.Dict, zero, one, one, one), of(value.Dict, one, one, zero, one), false},
		{"a subclass and its base", value.NewObject("enum.Flag", one), one, false},
		{"two surrogates and their character", value.NewStr([]rune{0xD83D, 0xDE00}), str("\U0001F600"), false},
		{"a small int made as a big one", value.NewBigInt(big.NewInt(1)), one, true},
	} {
		if (c.a == c.b) != c.same {
			t.Errorf("%s: == is %v", c.name, !c.same)
		}
	}
}

func TestRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := testenv.Values().Draw(t, "v")
		read, rest, err := value.Cut(v.Wire() + "N")
		if read != v || rest != "N" || err != nil {
			t.Fatalf("from its bytes: %v, %q, %v", read, rest, err)
		}
		cut := rapid.IntRange(0, len(v.Wire())-1).Draw(t, "cut")
		if _, _, err := value.Cut(v.Wire()[:cut]); err == nil {
			t.Fatal("a part of its bytes was taken for a value")
		}
		var stored value.Input
		text, _ := json.Marshal(value.Call(v))
		err = json.Unmarshal(text, &stored)
		if err != nil || stored.Args()[0] != v {
			t.Fatalf("from %s: %v, %v", text, stored, err)
		}
		if rebuilt := rebuild(v); rebuilt != v {
			t.Fatalf("from its parts: %v", rebuilt)
		}
	})
}

// rebuild takes a value apart with its accessors, and puts it together again.
func rebuild(v value.Value) value.Value {
	switch v.Kind() {
	case value.None, value.Bool:
		return v
	case value.Int:
		return value.NewBigInt(v.BigInt())
	case value.Float:
		return value.NewFloat(v.Float())
	case value.Str, value.Bytes:
		return v.WithRunes(v.Runes())
	}
	return v.WithItems(v.Items())
}

func TestIntsAtTheEdgesOfTheirEncodings(t *testing.T) {
	for _, edge := range []int64{512, math.MaxInt32, 1 << 45, 1 << 60, math.MaxInt64 - 1} {
		for _, n := range []int64{edge - 1, edge, edge + 1, -edge, -edge - 1, -edge - 2} {
			v := value.NewInt(n)
			if v.BigInt().Cmp(big.NewInt(n)) != 0 || v.Sign() != big.NewInt(n).Sign() {
				t.Errorf("%d reads back as %v, with the sign %d", n, v, v.Sign())
			}
		}
	}
}

func TestAccessorsGiveZeroForOtherKinds(t *testing.T) {
	values := []value.Value{
		{}, none, value.NewBool(true), one, value.NewFloat(1.5), str("a"), tuple(), tuple(str("a")),
		value.NewContainer(value.Dict), value.NewObject(value.Expression, tuple()),
		value.NewObject(value.Statement, one), value.NewObject(value.Hostile, tuple(one)),
	}
	for _, v := range values {
		kind := v.Kind()
		if text, parts := v.Code(); text != "" || parts != nil {
			t.Errorf("%v is taken for code", v)
		}
		_, isSmall := v.Int64()
		if kind != value.Int && (isSmall || v.Sign() != 0 || v.BigInt().Sign() != 0) {
			t.Errorf("%v is taken for an int", v)
		}
		if kind != value.Float && v.Float() != 0 {
			t.Errorf("%v is taken for a float", v)
		}
		if kind != value.Str && (v.Text() != "" || len(v.Runes()) > 0) {
			t.Errorf("%v is taken for a text", v)
		}
		if kind != value.Tuple && v.WithItems([]value.Value{one, one, one}).Kind() != value.Invalid {
			t.Errorf("%v takes three items", v)
		}
	}
	if args := (value.Input{}).Args(); args != nil {
		t.Errorf("an input with no step has the arguments %v", args)
	}
}

func TestLiterals(t *testing.T) {
	for want, v := range map[string]value.Value{
		"0x1" + strings.Repeat("0", 64): value.NewBigInt(new(big.Int).Lsh(big.NewInt(1), 256)),

		"1e+16":               value.NewFloat(1e16),
		"-0.0":                value.NewFloat(math.Copysign(0, -1)),
		`'\'\n\xe9\u20ac'`:    str("'\n\u00e9\u20ac"),
		"(1,)":                tuple(one),
		"{0: [1]}":            value.NewContainer(value.Dict, zero, list(one)),
		"set()":               value.NewContainer(value.Set),
		"f(0, 1)":             value.NewCode(value.Expression, "f(\x00, \x00)", zero, one),
		"f(0, )":              value.NewCode(value.Expression, "f(\x00, \x00)", zero),
		"iter([1])":           value.NewObject(value.Iterator, tuple(list(one), none)),
		"hostile('h', [], 1)": value.NewObject(value.Hostile, tuple(str("h"), list(), one)),
		"<enum.Flag 1>":       value.NewObject("enum.Flag", one),
	} {
		if got := v.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
