package generators

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxNeighbourhoodText is the longest text whose neighbours are all tried.
	maxNeighbourhoodText = 64
	// maxNeighbourhoods is how many may wait, and activeNeighbourhoods how many of the first take turns.
	maxNeighbourhoods    = 200
	activeNeighbourhoods = 6
	// maxNeighbourChars bounds the characters that a neighbourhood takes from the dictionary, with commonChars.
	maxNeighbourChars = 48
	// scatter is a prime above the size of any neighbourhood. Stepping by it visits every edit once,
	// in a scattered order, so a run that ends early has still tried all parts of the text.
	scatter = 1_000_003
)

var (
	commonChars = []rune("\x00\n 09aZ_-+.,é")
	// thoroughChars has printable ASCII, and one of each sort of character that a parser may let in by mistake.
	thoroughChars = append([]rune(domain.PlainChars),
		'\v', '\f', 0x1C, 0x7F, 0x85, 0xA0, '٣', 'ß', 0x2028, 0xD800, 0x1F600)
)

// neighbourhood lists every text that is one edit from a valid one, as the
// deterministic stage of a fuzzer does. Chance alone too seldom puts one
// particular character in one particular place.
//
// At each index, and at the end, it inserts each of its characters, replaces by
// each, deletes, and truncates. At index 1 of '12:30', with the one character
// '_', that gives '1_2:30', '1_:30', '1:30' and '1'.
type neighbourhood struct {
	// text is argument number arg of input.
	input value.Input
	arg   int
	text  []rune
	// chars, if nil, are taken from the dictionary on first use, when it knows the most.
	chars []rune
	// tried counts the neighbours so far.
	tried int
}

// queueNeighbourhoods queues one for each short text argument. An example's get a second, with more characters.
func (g *guidance) queueNeighbourhoods(e *entry, isExample bool) {
	for i, arg := range e.input.Args() {
		isShortText := domain.IsText(arg.Kind()) && arg.Len() <= maxNeighbourhoodText
		if !isShortText || len(g.neighbourhoods) >= maxNeighbourhoods {
			continue
		}
		text := arg.Runes()
		g.neighbourhoods = append(g.neighbourhoods, &neighbourhood{input: e.input, arg: i, text: text})
		if isExample {
			thorough := &neighbourhood{input: e.input, arg: i, text: text, chars: thoroughChars}
			g.neighbourhoods = append(g.neighbourhoods, thorough)
		}
	}
}

// nextNeighbour returns the arguments of the next neighbour in the neighbourhood at this index of the queue.
func (g *guidance) nextNeighbour(index int) []value.Value {
	n := g.neighbourhoods[index]
	if n.chars == nil {
		n.chars = g.neighbourChars()
	}
	args := n.input.Args()
	args[n.arg] = args[n.arg].WithRunes(n.nth(n.tried * scatter % n.size()))
	n.tried++
	if n.tried == n.size() {
		g.neighbourhoods = slices.Delete(g.neighbourhoods, index, index+1)
	}
	return args
}

func (g *guidance) neighbourChars() []rune {
	chars := slices.Clone(commonChars)
	for _, char := range slices.Concat(g.dictionary.Chars(), g.source.dictionary.Chars()) {
		// One below a space is more likely a small number than a character.
		if char >= ' ' && len(chars) < maxNeighbourChars && !slices.Contains(chars, char) {
			chars = append(chars, char)
		}
	}
	return chars
}

func (n *neighbourhood) editsPerIndex() int { return 2*len(n.chars) + 2 }

func (n *neighbourhood) size() int { return n.editsPerIndex() * (len(n.text) + 1) }

// nth returns the neighbour that has this number.
func (n *neighbourhood) nth(number int) []rune {
	at := number / n.editsPerIndex()
	edit := number % n.editsPerIndex()
	before := n.text[:at]
	after := n.text[min(at+1, len(n.text)):]
	count := len(n.chars)
	switch {
	case edit < count: // insert
		return slices.Concat(before, []rune{n.chars[edit]}, n.text[at:])
	case edit < 2*count: // replace
		return slices.Concat(before, []rune{n.chars[edit-count]}, after)
	case edit == 2*count: // delete
		return slices.Concat(before, after)
	}
	return before
}
