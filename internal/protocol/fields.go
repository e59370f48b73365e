// Package protocol names what Go and the Python workers say to each other, so that no other package has to know how
// either side spells it. docs/protocol.md describes the whole exchange.
package protocol

import (
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// Fields is a message with named parts, such as a greeting or the header of a batch. It travels as a Dict.
//
// Its methods return the zero value for a field that is missing or has another type.
type Fields map[string]value.Value

// FieldsOf returns what a Dict has under the keys that are texts. Any other value has no fields.
func FieldsOf(dict value.Value) Fields {
	fields := Fields{}
	if dict.Kind() != value.Dict {
		return fields
	}
	for pair := range slices.Chunk(dict.Items(), 2) {
		if pair[0].Kind() == value.Str {
			fields[pair[0].Text()] = pair[1]
		}
	}
	return fields
}

// Dict returns the fields as a Dict, sorted by name.
func (f Fields) Dict() value.Value {
	items := make([]value.Value, 0, 2*len(f))
	for _, name := range slices.Sorted(maps.Keys(f)) {
		items = append(items, value.NewText(value.Str, name), f[name])
	}
	return value.NewContainer(value.Dict, items...)
}

// Has reports whether the message has a field.
func (f Fields) Has(name string) bool {
	_, has := f[name]
	return has
}

// Text returns a field that is a Str.
func (f Fields) Text(name string) string { return Text(f[name]) }

// Bytes returns a field that is a Bytes. It shares no memory with the message.
func (f Fields) Bytes(name string) string { return Bytes(f[name]) }

// Bool returns a field that is a Bool.
func (f Fields) Bool(name string) bool { return f[name].Bool() }

// Int returns a field that is an Int.
func (f Fields) Int(name string) int { return Int(f[name]) }

// Items returns the items of a field that is a List or a Tuple.
func (f Fields) Items(name string) []value.Value { return f[name].Items() }

// Text returns a Str as valid UTF-8 that shares no memory with its message, and "" for any other value.
func Text(v value.Value) string {
	if v.Kind() != value.Str {
		return ""
	}
	return strings.Clone(strings.ToValidUTF8(v.Text(), "?"))
}

// Bytes returns a Bytes as a string that shares no memory with its message, and "" for any other value.
func Bytes(v value.Value) string {
	if v.Kind() != value.Bytes {
		return ""
	}
	return strings.Clone(v.Text())
}

// NewBytes returns a Bytes. A path travels as one, since it need not be UTF-8.
func NewBytes(text string) value.Value { return value.NewText(value.Bytes, text) }

// Int returns an Int, and 0 for any other value.
func Int(v value.Value) int {
	if v.Kind() != value.Int {
		return 0
	}
	n, _ := v.Int64()
	return int(n)
}
