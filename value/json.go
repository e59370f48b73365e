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
func (v *Value) UnmarshalJSON(data []byte) (err error) {
	var s stored
	if err := json.Unmarshal(data, &s); err != nil {
		return err
	}
	*v, err = s.load(0)
	return err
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
		var err error
		if items[i], err = item.load(depth + 1); err != nil {
			return Value{}, err
		}
	}
	switch kind := Kind(slices.Index(kindNames[:], s.Kind)); kind {
	case None:
		return NewNone(), nil
	case Bool:
		b, err := strconv.ParseBool(s.Text)
		return NewBool(b), err
	case Int:
		if n, ok := new(big.Int).SetString(s.Text, 0); ok {
			return NewBigInt(n), nil
		}
	case Float:
		x, err := strconv.ParseFloat(s.Text, 64)
		return NewFloat(x), err
	case Str, Bytes:
		text, err := hex.DecodeString(s.Text)
		if v := NewText(kind, string(text)); err == nil && v.WithRunes(v.Runes()) == v {
			return v, nil
		}
	case Tuple, List, Set, FrozenSet, Dict:
		if kind != Dict || len(items)%2 == 0 {
			return NewContainer(kind, items...), nil
		}
	case Object:
		if len(items) == 1 {
			return NewObject(s.Text, items[0]), nil
		}
	}
	return Value{}, fmt.Errorf("a stored value of kind %q is malformed", s.Kind)
}
