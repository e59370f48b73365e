package mutate

import (
	"math"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// Layout is what some inputs share that differ only in their numbers, be those ints or numerals of a fixed width.
// It knows the range of each number among the inputs that were valid, and makes more at the ends of those ranges.
//
// After '2021-W10-7' and '9999-W52-1', it soon gives '9999-W52-7' and '2021-W53-7'. Code that checks each number by
// itself often has one more test, for the corner where several are at their ends. No one edit leads there.
type Layout struct {
	// blank has the arguments, with 0 for each number.
	blank  []value.Value
	ranges []numberRange
}

// numberRange has the least and the greatest valid number so far, and the limit of those that could be written there.
type numberRange struct{ least, greatest, limit int64 }

const (
	// A layout has at least two numbers, since single edits find the ends of one. With many, few inputs would be valid.
	minLayoutNumbers, maxLayoutNumbers = 2, 10
	// maxLayoutDigits is the width of the widest numeral that counts as a number.
	maxLayoutDigits = 9
	// noLimit is the limit of an int.
	noLimit = math.MaxInt32
)

// LayoutOf returns that of some valid arguments. It returns nil if they have too few or too many numbers,
// or if one is a container that is no tuple.
func LayoutOf(args []value.Value) *Layout {
	const collections = dicts | 1<<value.List | 1<<value.Set | 1<<value.FrozenSet | 1<<value.Object
	if slices.ContainsFunc(args, collections.occurIn) {
		return nil
	}
	s := &Layout{}
	s.blank = withNumbers(args, func(n, limit int64) int64 {
		s.ranges = append(s.ranges, numberRange{least: n, greatest: n, limit: limit})
		return 0
	})
	if len(s.ranges) < minLayoutNumbers || len(s.ranges) > maxLayoutNumbers {
		return nil
	}
	return s
}

// IsLike reports whether two layouts are the same but for their ranges.
func (s *Layout) IsLike(other *Layout) bool { return slices.Equal(s.blank, other.blank) }

// Widen takes in the ranges of a layout that is like this one.
func (s *Layout) Widen(other *Layout) {
	for i, r := range other.ranges {
		s.ranges[i].least = min(s.ranges[i].least, r.least)
		s.ranges[i].greatest = max(s.ranges[i].greatest, r.greatest)
	}
}

// FillIn sets Args to an input of a layout, and reports whether the types allow it.
func (m *Mutator) FillIn(s *Layout) bool {
	// One number at most is beyond its range, so that the outcome shows whether that one is valid.
	beyond := m.Intn(2 * len(s.ranges))
	i := -1
	m.Args = withNumbers(s.blank, func(_, _ int64) int64 {
		i++
		if i == beyond {
			return m.numberBeyond(s.ranges[i])
		}
		return m.numberWithin(s.ranges[i])
	})
	return value.Accepts(m.Params, m.Args)
}

func (m *Mutator) numberWithin(r numberRange) int64 {
	switch roll := m.Intn(10); {
	case roll < 4:
		return r.greatest
	case roll < 5:
		// The very last may be valid only now and then, as the 31st of a month is.
		return max(r.greatest-1, r.least)
	case roll < 7:
		return r.least
	}
	return r.least + m.Int63n(r.greatest-r.least+1)
}

func (m *Mutator) numberBeyond(r numberRange) int64 {
	lowest := int64(0)
	if r.limit == noLimit {
		lowest = -noLimit
	}
	var n int64
	switch roll := m.Intn(8); {
	case roll < 2:
		n = r.greatest + 1
	case roll < 3:
		n = pick(m, []int64{r.least - 1, 0, 1})
	case roll < 5:
		n = pick(m, usualNumbers)
	case roll < 6 && r.limit != noLimit:
		n = r.limit
	default:
		// Steps of all sizes up to a few times the number itself find an end in a few rounds.
		n = r.greatest + 1 + m.Int63n(1+(4*max(r.greatest, 1))>>m.Intn(6))
	}
	return min(max(n, lowest), r.limit)
}

// withNumbers returns some values with each number replaced. Replace is given the number and its limit, in order.
func withNumbers(values []value.Value, replace func(n, limit int64) int64) []value.Value {
	values = slices.Clone(values)
	for i, v := range values {
		n, isSmall := v.Int64()
		switch {
		case v.Kind() == value.Int && isSmall && n >= -noLimit && n <= noLimit:
			values[i] = value.NewInt(replace(n, noLimit))
		case v.Kind() == value.Tuple:
			values[i] = v.WithItems(withNumbers(v.Items(), replace))
		case texts.has(v):
			values[i] = v.WithRunes(withNumerals(v.Runes(), replace))
		}
	}
	return values
}

// withNumerals is withNumbers for a text, which it changes in place.
func withNumerals(text []rune, replace func(n, limit int64) int64) []rune {
	for _, token := range tokens(text) {
		n, isNumeral := numberIn(token)
		if !isNumeral || len(token) > maxLayoutDigits {
			continue
		}
		n = replace(n, int64(math.Pow10(len(token)))-1)
		for i := range slices.Backward(token) {
			token[i] = '0' + rune(n%10)
			n /= 10
		}
	}
	return text
}
