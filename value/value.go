// Package value holds Python's values, types and outcomes: their equality,
// their bytes and their literals.
package value

import (
	"math"
	"math/big"
	"slices"
	"strings"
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
func (k Kind) String() string { return kindNames[k] }

// Iterator is the class of every iterator. What is observed of one is the pair
// of its items and its end, which is None or (class, message).
const Iterator = "<iterator>"

// The classes of the arguments that are made by code, each with the tuple that is observed of it.
const (
	// Expression is (text, parts...): Python with a Hole for each part.
	Expression = "<expression>"
	// Statement is the same, for one step of a call sequence on the variable obj.
	Statement = "<statement>"
	// Hostile is (hook, actions, value): an object that stands for the value, and whose hook takes the actions.
	Hostile = "<hostile>"
	// Function is (rows, otherwise). A row is (arguments, answer), and an answer (False, value) or (True, message) to raise.
	Function = "<function>"
)

// Hole marks where a part goes in an Expression or a Statement.
const Hole = "\x00"

// NewCode returns an Expression or a Statement.
func NewCode(class, text string, parts ...Value) Value {
	return NewObject(class, NewContainer(Tuple, append([]Value{NewText(Str, text)}, parts...)...))
}

// Code returns the text and the parts of an Expression or a Statement.
func (v Value) Code() (text string, parts []Value) {
	fields := v.Items()[0].Items()
	return fields[0].Text(), fields[1:]
}

// Value is an immutable Python value. Two values are the same exactly when
// they are ==: True is not 1, -0.0 is not 0.0, all NaNs are one, a dict's order
// counts and a set's does not.
type Value struct {
	// wire is the canonical encoding, so comparing and hashing cost no walk.
	wire string
}

// NewNone returns None.
func NewNone() Value { return Value{"N"} }

// NewBool returns True or False.
func NewBool(b bool) Value {
	if b {
		return Value{"T"}
	}
	return Value{"F"}
}

// NewFloat returns a float. A NaN loses its sign and payload, as it does in Lean.
func NewFloat(x float64) Value {
	bits := math.Float64bits(x)
	if math.IsNaN(x) {
		bits = canonicalNaN
	}
	var buf [9]byte
	return Value{string(little.AppendUint64(append(buf[:0], tagFloat), bits))}
}

// NewStr returns the str with these code points, which may be lone surrogates.
func NewStr(codePoints []rune) Value {
	var buf [128]byte
	text := buf[:headerSize]
	for _, r := range codePoints {
		if 0xD800 <= r && r <= 0xDFFF {
			text = append(text, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	appendHeader(text[:0], tagStr, len(text)-headerSize)
	return Value{string(text)}
}

// NewText returns the Str or Bytes whose Text is text.
func NewText(kind Kind, text string) Value {
	var buf [headerSize]byte
	return Value{string(appendHeader(buf[:0], kindTags[kind], len(text))) + text}
}

// NewContainer returns a Tuple, List, Set or FrozenSet of items, or a Dict
// whose keys and values alternate in items.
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
	return Value{out.String()}
}

// NewObject returns an instance of class, of which observed can be seen.
func NewObject(class string, observed Value) Value {
	return Value{objectPrefix + NewText(Str, class).wire + observed.wire}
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
	return math.Float64frombits(uint64(uint32At(v.wire, 1)) | uint64(uint32At(v.wire, 5))<<32)
}

// Text returns the contents of a Bytes, or a Str as UTF-8 in which a lone
// surrogate takes three bytes.
func (v Value) Text() string { return v.wire[headerSize:] }

// Runes returns the code points of a Str, or the numbers in a Bytes.
func (v Value) Runes() []rune {
	text := v.Text()
	out := make([]rune, 0, len(text))
	for i := 0; i < len(text); {
		r, size := rune(text[i]), 1
		switch {
		case r < utf8.RuneSelf || v.wire[0] == tagBytes:
		case r == 0xED && i+2 < len(text):
			r, size = 0xD000|rune(text[i+1]&0x3F)<<6|rune(text[i+2]&0x3F), 3
		default:
			r, size = utf8.DecodeRuneInString(text[i:])
		}
		out = append(out, r)
		i += size
	}
	return out
}

// Items returns what a value holds: a container's items, a Dict's keys and
// values in turn, or the one value observed of an Object.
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
		rest = v.wire[len(objectPrefix):]
		rest = rest[len(first(rest).wire):]
	}
	for rest != "" {
		item := first(rest)
		items = append(items, item)
		rest = rest[len(item.wire):]
	}
	return items
}

// WithItems returns a value of the same class that holds items instead.
func (v Value) WithItems(items []Value) Value {
	if v.Kind() == Object {
		return NewObject(v.Class(), items[0])
	}
	return NewContainer(v.Kind(), items...)
}

// WithRunes returns a Str or Bytes, as v is, that holds runes instead.
func (v Value) WithRunes(runes []rune) Value {
	if v.Kind() == Str {
		return NewStr(runes)
	}
	var buf [128]byte
	text := appendHeader(buf[:0], tagBytes, len(runes))
	for _, r := range runes {
		text = append(text, byte(r))
	}
	return Value{string(text)}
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
			var ok bool
			if items[i], ok = item.Key(); !ok {
				return Value{}, false
			}
		}
		return v.WithItems(items), true
	case List, Dict, Set, Object:
		return Value{}, false
	}
	return v, true
}
