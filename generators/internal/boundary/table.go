package boundary

import (
	"slices"
	"unicode"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// leastTable is how many numbers and characters make a table. With fewer, mutation tries each of them often enough.
const leastTable = 16

// tableEdges tries each member of the model's tables and its two neighbours, as a number and as a character. That
// finds a range whose end is misplaced. A range that is left out leaves no trace in the model, but it holds the first
// code point of some run that CPython treats alike, so those are tried too.
//
// Each stands alone first, since a test of a whole text, such as isalpha, shows a mistake at one character only
// if all the others pass. Then it follows a letter, for a rule that treats the first character apart.
func tableEdges(d *draw.Drawer, slots []*slot, config Config) (edits []edit) {
	members := tableMembers(config.Constants)
	if len(members) < leastTable {
		return nil
	}
	var edges []value.Value
	for _, member := range members {
		edges = append(edges, domain.Offset(member, -1), member, domain.Offset(member, 1))
	}
	points := slices.Clone(edges)
	for _, char := range config.CharRuns {
		points = append(points, value.NewInt(int64(char)))
	}
	edges, points = shuffledSet(d, edges), shuffledSet(d, points)

	texts := where(slots, func(t *value.Type) bool { return domain.IsText(t.Kind) })
	ints := where(slots, func(t *value.Type) bool { return t.Kind == value.Int })
	if !slices.ContainsFunc(texts, func(s *slot) bool { return s.of.Kind == value.Str }) {
		edges = points // With no str to hold a character, a number may stand for one.
	}
	add := func(slots []*slot, numbers []value.Value, form func(*value.Type, value.Value) value.Value) {
		for _, s := range slots {
			for _, n := range numbers {
				if part := form(s.of, n); len(edits) < config.MaxTableInputs && s.of.Contains(part) {
					edits = append(edits, edit{slot: s, isAlone: true, replace: always(part)})
				}
			}
		}
	}
	add(texts, points, charAfter())
	add(ints, edges, func(_ *value.Type, n value.Value) value.Value { return n })
	add(texts, points, charAfter('a'))
	return edits
}

// tableMembers returns the distinct ints among the constants, and the code points of their texts.
func tableMembers(constants []value.Value) (members []value.Value) {
	for _, constant := range constants {
		if constant.Kind() == value.Int {
			members = append(members, constant)
		}
		for _, char := range constant.Runes() {
			members = append(members, value.NewInt(int64(char)))
		}
	}
	slices.SortFunc(members, domain.ComparePython)
	return slices.Compact(members)
}

// shuffledSet returns the distinct numbers in a random order, so that runs which cannot try all try different ones.
func shuffledSet(d *draw.Drawer, numbers []value.Value) []value.Value {
	slices.SortFunc(numbers, domain.ComparePython)
	numbers = slices.Compact(numbers)
	d.Shuffle(len(numbers), func(i, j int) { numbers[i], numbers[j] = numbers[j], numbers[i] })
	return numbers
}

// charAfter returns a function that makes a text of a prefix and one more character, or no value if there is none such.
func charAfter(prefix ...rune) func(t *value.Type, code value.Value) value.Value {
	return func(t *value.Type, code value.Value) value.Value {
		n, isSmall := code.Int64()
		if !isSmall || n < 0 || n > unicode.MaxRune || t.Kind == value.Bytes && n > 0xFF {
			return noValue
		}
		return domain.NewText(t.Kind, append(slices.Clip(prefix), rune(n)))
	}
}
