package bridge

import (
	"math/big"
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

// maxLengthened is the longest text or list that is made to get past the bound of a domain. It keeps an input to a
// megabyte or so.
const maxLengthened = 200_000

// PastBounds returns some inputs of the clause, each with one slot moved just past a bound of the model's domain.
// Values are drawn within those bounds, so only these can show that the clause speaks of more.
func (c *Clause) PastBounds(inputs []value.Input) (moved []value.Input) {
	for _, in := range inputs {
		for slot, unbounded := range c.unbounded {
			for _, past := range justPast(c.Params[slot], in.Args()[slot]) {
				if unbounded.Contains(past) {
					args := in.Args()
					args[slot] = past
					moved = append(moved, value.Call(args...))
				}
			}
		}
	}
	return moved
}

// justPast returns values like a member of a type, but one past the bounds of its number, code point or length.
func justPast(t value.Type, member value.Value) (values []value.Value) {
	var numbers []*big.Int
	if t.Min != nil {
		numbers = append(numbers, new(big.Int).Sub(t.Min, big.NewInt(1)))
	}
	if t.Max != nil {
		numbers = append(numbers, new(big.Int).Add(t.Max, big.NewInt(1)))
	}
	for _, past := range numbers {
		if t.Kind == value.Int {
			values = append(values, value.NewBigInt(past))
		} else if past.Sign() >= 0 && past.Int64() <= unicode.MaxRune {
			values = append(values, value.NewStr([]rune{rune(past.Int64())}))
		}
	}
	if t.MinLen > 0 {
		values = append(values, resized(member, t.MinLen-1))
	}
	if t.MaxLen != nil && *t.MaxLen < maxLengthened && member.Len() > 0 {
		values = append(values, resized(member, *t.MaxLen+1))
	}
	return values
}

// resized returns a text or a container that is not empty, cut or repeated to a length.
func resized(v value.Value, length int) value.Value {
	copies := length/v.Len() + 1
	if v.Kind() == value.Str || v.Kind() == value.Bytes {
		return v.WithRunes(slices.Repeat(v.Runes(), copies)[:length])
	}
	items := v.Items()
	// A dict has two items for each unit of its length.
	return v.WithItems(slices.Repeat(items, copies)[:length*len(items)/v.Len()])
}
