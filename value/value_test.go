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

var zero, one = value.NewInt(0), value.NewInt(1)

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
		{"a surrogate pair and its character", value.NewStr([]rune{0xD83D, 0xDE00}), value.NewStr([]rune{0x1F600}), false},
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
		if read, rest, err := value.Cut(v.Wire() + "N"); read != v || rest != "N" || err != nil {
			t.Fatalf("from its bytes: %v, %q, %v", read, rest, err)
		}
		if _, _, err := value.Cut(v.Wire()[:rapid.IntRange(0, len(v.Wire())-1).Draw(t, "cut")]); err == nil {
			t.Fatal("a part of its bytes was taken for a value")
		}
		var stored value.Input
		text, _ := json.Marshal(value.Call(v))
		if err := json.Unmarshal(text, &stored); err != nil || stored.Args()[0] != v {
			t.Fatalf("from %s: %v, %v", text, stored, err)
		}
		rebuilt := v
		switch kind := v.Kind(); {
		case kind == value.Int:
			rebuilt = value.NewBigInt(v.BigInt())
		case kind == value.Str, kind == value.Bytes:
			rebuilt = v.WithRunes(v.Runes())
		case kind > value.Bytes:
			rebuilt = v.WithItems(v.Items())
		}
		if rebuilt != v {
			t.Fatalf("from its parts: %v", rebuilt)
		}
	})
}

func TestStoredInputs(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":1,"steps":[{"args":{"kind":"tuple","items":[{"kind":"int","text":"-5"},{"kind":"str","text":"eda080"}]}}]}`: `-5, '\ud800'`,
		`{"version":99,"steps":[]}`: "version 99",
		`{"version":1,"steps":[]}`:  "not one call",
	} {
		var in value.Input
		var got string
		if err := json.Unmarshal([]byte(text), &in); err != nil {
			got = err.Error()
		} else {
			got = strings.Join(in.Literals(), ", ")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}
