// Package value holds Python's values, types and outcomes: their equality,
// their bytes and their literals.
package value

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Kind is the exact Python type of a value.
type Kind uint8

// The kinds of value. An instance of any other class, a subclass of these
// included, is an Object.
const (
	Invalid Kind = iota // the zero Value, which stands for no value at all
	None
	Bool
	Int
	Float
	Str
	Bytes
	Tuple
	List
	Dict
	Set
	FrozenSet
	Object
)

var kindNames = [...]string{
	"invalid", "None", "bool", "int", "float", "str", "bytes",
	"tuple", "list", "dict", "set", "frozenset", "object",
}

// String returns Python's name for the kind.
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return kindNames[Invalid]
	}
	return kindNames[k]
}

// Value is an immutable Python value. Two values are the same exactly when
// they are ==: True is not 1, -0.0 is not 0.0, all NaNs are one, a dict's order
// counts and a set's does not.
//
// Values come from workers and from files, so an accessor does not trust its
// caller to know the kind. On a value of another kind it returns a zero result.
type Value struct {
	// wire is the canonical encoding, so comparing and hashing cost no walk.
	wire string
}

// NewNone returns None.
func NewNone() Value { return Value{wire: "N"} }

// NewBool returns True or False.
func NewBool(b bool) Value {
	if b {
		return Value{wire: "T"}
	}
	return Value{wire: "F"}
}

// NewFloat returns a float. A NaN loses its sign and payload, as it does in Lean.
func NewFloat(x float64) Value {
	bits := math.Float64bits(x)
	if math.IsNaN(x) {
		bits = canonicalNaN
	}
	var buf [9]byte
	wire := append(buf[:0], tagFloat)
	wire = little.AppendUint64(wire, bits)
	return Value{wire: string(wire)}
}

// A lone surrogate is encoded as UTF-8 would encode it, were that allowed: this byte, and two more of six bits each.
const surrogateLead = 0xED

// NewStr returns the str with these code points, which may be lone surrogates.
func NewStr(codePoints []rune) Value {
	var buf [128]byte
	wire := buf[:headerSize]
	for _, r := range codePoints {
		if utf16.IsSurrogate(r) {
			wire = append(wire, surrogateLead, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			wire = utf8.AppendRune(wire, r)
		}
	}
	// The header has the length in bytes, so it is written last, into the space that was left for it.
	appendHeader(wire[:0], tagStr, len(wire)-headerSize)
	return Value{wire: string(wire)}
}

// NewText returns the Str or Bytes whose Text is text.
func NewText(kind Kind, text string) Value {
	var buf [headerSize]byte
	header := appendHeader(buf[:0], kindTags[kind], len(text))
	return Value{wire: string(header) + text}
}

// NewContainer returns a Tuple, List, Set or FrozenSet of items, or a Dict
// whose keys and values alternate in items. Each item must be a value.
func NewContainer(kind Kind, items ...Value) Value {
	if kind == Set || kind == FrozenSet {
		items = slices.Clone(items)
		slices.SortFunc(items, func(a, b Value) int { return strings.Compare(a.wire, b.wire) })
		items = slices.Compact(items)
	}
	size := headerSize
	for _, item := range items {
		size += len(item.wire)
	}
	var out strings.Builder
	out.Grow(size)
	if kind == Dict {
		out.WriteByte(tagDict)
	} else {
		var buf [headerSize]byte
		out.Write(appendHeader(buf[:0], kindTags[kind], len(items)))
	}
	for _, item := range items {
		out.WriteString(item.wire)
	}
	if kind == Dict {
		out.WriteByte(tagDictEnd)
	}
	return Value{wire: out.String()}
}

// Kind returns the value's exact type.
func (v Value) Kind() Kind {
	if v.wire == "" {
		return Invalid
	}
	if v.wire[0] == tagTuple && strings.HasPrefix(v.wire, objectPrefix) {
		return Object
	}
	return tagKinds[v.wire[0]]
}

// Class returns the name of the value's type, with its module unless it is built in.
func (v Value) Class() string {
	if v.Kind() != Object {
		return v.Kind().String()
	}
	return first(v.wire[len(objectPrefix):]).Text()
}

// Bool reports whether the value is True.
func (v Value) Bool() bool { return v.wire == "T" }

// Float returns the number in a Float.
func (v Value) Float() float64 {
	if v.Kind() != Float {
		return 0
	}
	low := uint64(uint32At(v.wire, 1))
	high := uint64(uint32At(v.wire, 5))
	return math.Float64frombits(high<<32 | low)
}

// Text returns the contents of a Bytes, or a Str as UTF-8 in which a lone
// surrogate takes three bytes.
func (v Value) Text() string {
	kind := v.Kind()
	if kind != Str && kind != Bytes {
		return ""
	}
	return v.wire[headerSize:]
}

// Runes returns the code points of a Str, or the numbers in a Bytes.
func (v Value) Runes() []rune {
	text := v.Text()
	isBytes := v.Kind() == Bytes
	runes := make([]rune, 0, len(text))
	for i := 0; i < len(text); {
		if isBytes || text[i] < utf8.RuneSelf {
			runes = append(runes, rune(text[i]))
			i++
			continue
		}
		r, size := decodeCodePoint(text[i:])
		runes = append(runes, r)
		i += size
	}
	return runes
}

// decodeCodePoint is utf8.DecodeRuneInString, but it also decodes a lone surrogate.
func decodeCodePoint(text string) (r rune, size int) {
	if text[0] == surrogateLead && len(text) >= 3 {
		return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(text)
}

// Items returns what a value holds: a container's items, a Dict's keys and
// values in turn, or the one value observed of an Object. The caller may change the slice.
func (v Value) Items() []Value {
	var rest string
	var items []Value
	switch v.Kind() {
	case Tuple, List, Set, FrozenSet:
		rest = v.wire[headerSize:]
		items = make([]Value, 0, uint32At(v.wire, 1))
	case Dict:
		rest = v.wire[1 : len(v.wire)-1]
	case Object:
		rest = v.observed().wire
	}
	for rest != "" {
		item := first(rest)
		items = append(items, item)
		rest = rest[len(item.wire):]
	}
	return items
}

// WithItems returns a value of the same class that holds items instead. It
// returns no value if one of that class cannot hold so many.
func (v Value) WithItems(items []Value) Value {
	kind := v.Kind()
	switch {
	case kind == Object && len(items) == 1:
		return NewObject(v.Class(), items[0])
	case kind == Dict && len(items)%2 == 0:
		return NewContainer(kind, items...)
	case kind == Tuple, kind == List, kind == Set, kind == FrozenSet:
		return NewContainer(kind, items...)
	}
	return Value{}
}

// WithRunes returns a Str or Bytes, as v is, that holds runes instead.
func (v Value) WithRunes(runes []rune) Value {
	if v.Kind() == Str {
		return NewStr(runes)
	}
	var buf [128]byte
	wire := appendHeader(buf[:0], tagBytes, len(runes))
	for _, r := range runes {
		wire = append(wire, byte(r))
	}
	return Value{wire: string(wire)}
}

// Len returns Python's len of a text or container, and 0 for other values.
func (v Value) Len() int {
	switch v.Kind() {
	case Str:
		n := 0
		for _, b := range []byte(v.Text()) {
			if utf8.RuneStart(b) {
				n++
			}
		}
		return n
	case Bytes, Tuple, List, Set, FrozenSet:
		return int(uint32At(v.wire, 1))
	case Dict:
		return len(v.Items()) / 2
	}
	return 0
}

// Key returns a value that is the same for two values exactly when Python
// takes them for one dict key, as it does 1, 1.0 and True. It reports false for
// a value that cannot be a key, and for NaN, which is only ever itself.
func (v Value) Key() (Value, bool) {
	switch v.Kind() {
	case Bool:
		if v.Bool() {
			return NewInt(1), true
		}
		return NewInt(0), true
	case Float:
		x := v.Float()
		if x == math.Trunc(x) && !math.IsInf(x, 0) {
			n, _ := big.NewFloat(x).Int(nil)
			return NewBigInt(n), true
		}
		return v, !math.IsNaN(x)
	case Tuple, FrozenSet:
		items := v.Items()
		for i, item := range items {
			key, ok := item.Key()
			if !ok {
				return Value{}, false
			}
			items[i] = key
		}
		return v.WithItems(items), true
	case List, Dict, Set, Object:
		return Value{}, false
	}
	return v, true
}
