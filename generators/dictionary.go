package generators

import (
	"math"
	"unicode"

	"github.com/leandiff/leandiff/value"
)

const (
	// maxWords is how many constants of each sort are kept.
	maxWords = 2000
	// maxWordLength keeps out texts that are prose.
	maxWordLength = 100
	// maxLength is the longest that a text or list is made without a comparison that asks for more.
	maxLength = 6000
)

// dictionary holds the constants that the code under test mentions, in each form that an input could use.
type dictionary struct {
	seen    map[value.Value]bool
	ints    []value.Value
	floats  []float64
	lengths []int
	// hasLongLength is set if an input of one of those lengths is costly.
	hasLongLength bool
	// texts has the texts and their tokens, and chars the characters and the numbers that could be one.
	texts [][]rune
	chars []rune
}

func keep[T any](words *[]T, word T) {
	if len(*words) < maxWords {
		*words = append(*words, word)
	}
}

func (d *dictionary) add(constant value.Value) {
	if d.seen[constant] || len(d.seen) > 4*maxWords {
		return
	}
	d.seen[constant] = true
	switch constant.Kind() {
	case value.Int:
		keep(&d.ints, constant)
		x, _ := constant.BigInt().Float64()
		keep(&d.floats, x)
		if x > 2 && x <= maxLength {
			keep(&d.lengths, int(x))
			d.hasLongLength = d.hasLongLength || x > modest
		}
		if x >= 0 && x <= unicode.MaxRune {
			keep(&d.chars, rune(x))
		}
	case value.Float:
		if x := constant.Float(); !math.IsNaN(x) {
			keep(&d.floats, x)
		}
	case value.Str, value.Bytes:
		d.addText(constant.Runes())
	case value.List, value.Tuple:
		for _, item := range constant.Items() {
			d.add(item)
		}
	}
}

func (d *dictionary) addText(text []rune) {
	if len(text) == 0 || len(text) > maxWordLength {
		return
	}
	keep(&d.texts, text)
	if len(text) == 1 {
		keep(&d.chars, text[0])
		return
	}
	for at := 0; at < len(text); {
		_, to := tokenAt(text, at)
		d.add(value.NewStr(text[at:to]))
		at = to
	}
	// A text is often a set of characters, as in "0123456789abcdef".
	for _, r := range text {
		d.add(value.NewStr([]rune{r}))
	}
}

// addMessage takes in the numbers in an error's message, which are often the limits that it guards.
func (d *dictionary) addMessage(message []rune) {
	for at := 0; at < min(len(message), 2*maxWordLength); {
		_, to := tokenAt(message, at)
		if n, ok := numberIn(message[at:to]); ok {
			d.add(value.NewInt(n))
		}
		at = to
	}
}
