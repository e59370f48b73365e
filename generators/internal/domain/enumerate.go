package domain

import (
	"math/big"

	"github.com/leandiff/leandiff/value"
)

// Enumeration numbers the members of a finite type, so that listing them needs
// no state but a counter. The alternatives of a union, and the lengths of a
// sequence, take one range of numbers after another. The fields of a tuple are
// the digits of a number in a mixed radix, least first.
//
// For example, (None | bool, 0..1) has 3 * 2 members. Number 4 is 1 + 3*1, so
// it has member 1 of the first field and member 1 of the second: (False, 1).

const (
	// MaxEnumerated is the most inputs that are worth listing to find all of a sparse domain.
	MaxEnumerated = 1 << 22
	// infinite stands for any count that is too large to list. Its square fits in an int.
	infinite = 1 << 30
)

// CountInputs returns how many numbers NthInput takes, or a count above
// MaxEnumerated if there is no end to them. Every input has a number, but some
// numbers give a repeat, or arguments that the types refuse.
func CountInputs(params []value.Type) int {
	params = withOmitted(params)
	total := 0
	for _, arity := range arities(params) {
		total = min(total+countFields(params[:arity]), infinite)
	}
	return total
}

// NthInput returns the arguments that have this number.
func NthInput(params []value.Type, n int) []value.Value {
	params = withOmitted(params)
	for _, arity := range arities(params) {
		size := countFields(params[:arity])
		if n < size {
			return nthItems(params[:arity], arity, n)
		}
		n -= size
	}
	return nil
}

// arities returns each number of arguments that a call may have.
func arities(params []value.Type) (counts []int) {
	for i := range params {
		if params[i].Optional {
			counts = append(counts, i)
		}
	}
	return append(counts, len(params))
}

func count(t *value.Type) int {
	switch {
	case IsSingleton(t), t.Kind == value.None:
		return 1
	case t.Kind == value.Bool:
		return 2
	case t.Kind == value.Int:
		return countInts(t)
	case t.Kind == value.Float, IsAny(t), t.Recursion != nil:
		return infinite
	case IsUnion(t):
		total := 0
		for i := range t.Parts {
			total = min(total+count(&t.Parts[i]), infinite)
		}
		return total
	case t.Kind == value.Object:
		return count(t.Part(0))
	case t.Fixed:
		return countFields(t.Parts)
	}
	return countSequences(t)
}

func countInts(t *value.Type) int {
	if t.Min == nil || t.Max == nil {
		return infinite
	}
	span := new(big.Int).Sub(t.Max, t.Min)
	if span.Sign() < 0 {
		return 0
	}
	if span.Cmp(big.NewInt(infinite)) >= 0 {
		return infinite
	}
	return int(span.Int64()) + 1
}

func countFields(fields []value.Type) int {
	total := 1
	for i := range fields {
		total = min(total*count(&fields[i]), infinite)
	}
	return total
}

// countSequences counts the members of a text or container of any length.
func countSequences(t *value.Type) int {
	longest := maxEntries(t)
	if longest >= MaxEnumerated {
		return infinite
	}
	entries := countFields(entryTypes(t))
	total := 0
	for length := t.MinLen; length <= longest && total < infinite; length++ {
		total = min(total+countPower(entries, length), infinite)
	}
	return total
}

// entryTypes returns the types of one entry of a text or container: a character, an item, or a key and its value.
func entryTypes(t *value.Type) []value.Type {
	switch t.Kind {
	case value.Str, value.Bytes:
		least, most := CharRange(t)
		return []value.Type{{Kind: value.Int, Min: big.NewInt(int64(least)), Max: big.NewInt(int64(most))}}
	case value.Dict:
		return []value.Type{*t.Part(0), *t.Part(1)}
	}
	return []value.Type{*t.Part(0)}
}

func maxEntries(t *value.Type) int {
	longest := infinite
	if t.Kind == value.Set || t.Kind == value.FrozenSet || t.Kind == value.Dict {
		longest = count(t.Part(0))
	}
	if t.MaxLen != nil {
		longest = min(longest, *t.MaxLen)
	}
	return longest
}

// countPower returns base**exponent, or infinite if that is less.
func countPower(base, exponent int) int {
	if exponent > 0 && base <= 1 {
		return base
	}
	total := 1
	for ; exponent > 0 && total < infinite; exponent-- {
		total = min(total*base, infinite)
	}
	return total
}

// nth returns the member of a finite type that has this number.
func nth(t *value.Type, n int) value.Value {
	switch {
	case IsSingleton(t):
		return t.Only
	case t.Kind == value.None:
		return value.NewNone()
	case t.Kind == value.Bool:
		return value.NewBool(n == 1)
	case t.Kind == value.Int:
		return Offset(value.NewBigInt(t.Min), int64(n))
	case IsUnion(t):
		i := 0
		for n >= count(&t.Parts[i]) {
			n -= count(&t.Parts[i])
			i++
		}
		return nth(&t.Parts[i], n)
	case t.Kind == value.Object:
		return value.NewObject(t.Class, nth(t.Part(0), n))
	case t.Fixed:
		return value.NewContainer(t.Kind, nthItems(t.Parts, len(t.Parts), n)...)
	}
	return nthSequence(t, n)
}

func nthSequence(t *value.Type, n int) value.Value {
	entry := entryTypes(t)
	entries := countFields(entry)
	length := t.MinLen
	for n >= countPower(entries, length) {
		n -= countPower(entries, length)
		length++
	}
	return Assemble(t.Kind, nthItems(entry, length*len(entry), n))
}

// nthItems returns this many items, whose types are parts in turn.
func nthItems(parts []value.Type, length, n int) []value.Value {
	items := make([]value.Value, length)
	for i := range items {
		part := &parts[i%len(parts)]
		radix := count(part)
		items[i] = nth(part, n%radix)
		n /= radix
	}
	return items
}
