package value

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
)

// stored is the lasting form of a value. Text is a number in Go's notation, the
// hexadecimal of a str's or bytes' Text, or an object's class.
type stored struct {
	Kind  string   `json:"kind"`
	Text  string   `json:"text,omitempty"`
	Items []stored `json:"items,omitempty"`
}

// MarshalJSON returns the form in which values are stored.
func (v Value) MarshalJSON() ([]byte, error) { return json.Marshal(store(v)) }

// UnmarshalJSON reads what MarshalJSON wrote.
// It takes an object whatever its fields are, so that all that was ever stored opens.
func (v *Value) UnmarshalJSON(data []byte) error {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	loaded, err := s.load(0)
	if err != nil {
		return err
	}
	*v = loaded
	return nil
}

func store(v Value) stored {
	s := stored{Kind: v.Kind().String()}
	switch v.Kind() {
	case Bool, Int:
		s.Text = v.String()
	case Float:
		s.Text = strconv.FormatFloat(v.Float(), 'g', -1, 64)
	case Str, Bytes:
		s.Text = hex.EncodeToString([]byte(v.Text()))
	case Object:
		s.Text = v.Class()
	}
	for _, item := range v.Items() {
		s.Items = append(s.Items, store(item))
	}
	return s
}

func (s stored) load(depth int) (Value, error) {
	if depth > maxDepth {
		return Value{}, fmt.Errorf("a stored value is nested more than %d deep", maxDepth)
	}
	items := make([]Value, len(s.Items))
	for i, item := range s.Items {
		loaded, err := item.load(depth + 1)
		if err != nil {
			return Value{}, err
		}
		items[i] = loaded
	}
	v, ok := s.build(items)
	if !ok {
		return Value{}, fmt.Errorf("a stored value of kind %q is malformed", s.Kind)
	}
	return v, nil
}

// build returns the value, given its items, and reports whether the stored form made sense.
func (s stored) build(items []Value) (Value, bool) {
	kind := Kind(slices.Index(kindNames[:], s.Kind))
	switch kind {
	case None:
		return NewNone(), true
	case Bool:
		b, err := strconv.ParseBool(s.Text)
		return NewBool(b), err == nil
	case Int:
		n, ok := new(big.Int).SetString(s.Text, 0)
		if !ok {
			return Value{}, false
		}
		return NewBigInt(n), true
	case Float:
		x, err := strconv.ParseFloat(s.Text, 64)
		return NewFloat(x), err == nil
	case Str, Bytes:
		text, err := hex.DecodeString(s.Text)
		v := NewText(kind, string(text))
		isWellEncoded := v.WithRunes(v.Runes()) == v
		return v, err == nil && isWellEncoded
	case Tuple, List, Set, FrozenSet:
		return NewContainer(kind, items...), true
	case Dict:
		return NewContainer(kind, items...), len(items)%2 == 0
	case Object:
		if len(items) != 1 {
			return Value{}, false
		}
		return NewObject(s.Text, items[0]), true
	}
	return Value{}, false
}
