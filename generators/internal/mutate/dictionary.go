package mutate

import (
	"math"
	"unicode"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxPerForm is how many constants are kept in each form, and maxConstants how many
	// are looked at in all. The more there are, the less often each is tried.
	maxPerForm   = 2000
	maxConstants = 4 * maxPerForm
	// maxWordLength keeps out texts that are prose.
	maxWordLength = 100
	// maxMessageLength is how far a message is read. What comes later most likely quotes the input.
	maxMessageLength = 200
)

// Dictionary holds the constants that the code under test mentions, in each form
// that an input could use. The constant 48, say, may be an int, a float, a
// length, or the character '0'. The zero Dictionary is empty, and ready for use.
//
// A new source of constants only has to call Add. A new form is a field here,
// filled by Add, and an operator that picks from it.
type Dictionary struct {
	seen map[value.Value]bool

	ints    []value.Value
	floats  []float64
	lengths []int
	words   [][]rune // the texts, and their tokens
	chars   []rune

	hasCostlyLength bool
}

// IsEmpty reports whether nothing has been added.
func (d *Dictionary) IsEmpty() bool { return len(d.seen) == 0 }

// Chars returns the characters of the texts, and the numbers that could be one, in the order of their coming.
func (d *Dictionary) Chars() []rune { return d.chars }

// HasCostlyLength reports whether a constant could be the length of an input that is not cheap to run.
func (d *Dictionary) HasCostlyLength() bool { return d.hasCostlyLength }

// Add takes in a number or a text, or those in a list or a tuple.
func (d *Dictionary) Add(constant value.Value) {
	if d.seen[constant] || len(d.seen) > maxConstants {
		return
	}
	if d.seen == nil {
		d.seen = map[value.Value]bool{}
	}
	d.seen[constant] = true
	switch constant.Kind() {
	case value.Int:
		d.addInt(constant)
	case value.Float:
		if x := constant.Float(); !math.IsNaN(x) {
			d.floats = appendIfRoom(d.floats, x)
		}
	case value.Str, value.Bytes:
		d.addText(constant.Runes())
	case value.List, value.Tuple:
		d.AddAll(constant.Items())
	}
}

// AddAll calls Add for each.
func (d *Dictionary) AddAll(constants []value.Value) {
	for _, constant := range constants {
		d.Add(constant)
	}
}

// AddMessage takes in the numbers in an error's message, which are often the limits that it guards.
func (d *Dictionary) AddMessage(message []rune) {
	for at, token := range tokens(message) {
		if at >= maxMessageLength {
			return
		}
		if n, ok := numberIn(token); ok {
			d.Add(value.NewInt(n))
		}
	}
}

func (d *Dictionary) addInt(constant value.Value) {
	d.ints = appendIfRoom(d.ints, constant)
	x, _ := constant.BigInt().Float64()
	d.floats = appendIfRoom(d.floats, x)
	// Lengths of up to 2 come often enough by chance.
	if x > 2 && x <= draw.MaxLength {
		d.lengths = appendIfRoom(d.lengths, int(x))
		if x > domain.CheapSize {
			d.hasCostlyLength = true
		}
	}
	if x >= 0 && x <= unicode.MaxRune {
		d.chars = appendIfRoom(d.chars, rune(x))
	}
}

func (d *Dictionary) addText(text []rune) {
	if len(text) == 0 || len(text) > maxWordLength {
		return
	}
	d.words = appendIfRoom(d.words, text)
	if len(text) == 1 {
		d.chars = appendIfRoom(d.chars, text[0])
		return
	}
	for _, token := range tokens(text) {
		d.Add(value.NewStr(token))
	}
	// A text is often a set of characters, as in "0123456789abcdef".
	for _, char := range text {
		d.Add(value.NewStr([]rune{char}))
	}
}

func appendIfRoom[T any](kept []T, constant T) []T {
	if len(kept) >= maxPerForm {
		return kept
	}
	return append(kept, constant)
}
