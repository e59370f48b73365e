package generators

import (
	"math/bits"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// maxMessageStart is how many bytes of a message can tell two kinds of outcome apart.
const maxMessageStart = 60

// OutcomeKind returns a number that is the same for results that are alike: values of one
// type and about one size, or exceptions of one class whose messages start with the same words.
func OutcomeKind(result *value.Result) uint64 {
	kind := kindHash(len(result.Warnings)) << 1
	if result.After != (value.Value{}) {
		kind |= 1
	}
	kind.add(uint64(result.Status))
	v := result.Value
	switch v.Kind() {
	case value.Invalid:
		kind.addText(result.Exception.Class)
		kind.addText(messageStart(result.Exception.Message))
	case value.Int, value.Float:
		var traits traitSet
		traits.addValue(v)
		kind.add(traits.bits[isZero/64]) // This word has the kind, and all the traits of a number.
	default:
		// The first byte tells the type, and True from False.
		wire := v.Wire()
		kind.add(uint64(wire[0]))
		kind.add(uint64(bits.Len(uint(len(wire) - 1))))
	}
	return uint64(kind)
}

// kindHash is FNV-1a over whole numbers. It is computed for every input, and unlike hash/fnv it takes no bytes.
type kindHash uint64

func (h *kindHash) add(n uint64) {
	const fnvPrime = 0x100000001B3
	*h = (*h ^ kindHash(n)) * fnvPrime
}

func (h *kindHash) addText(text string) {
	for _, b := range []byte(text) {
		h.add(uint64(b))
	}
}

// messageStart returns a message up to where it may begin to quote the input.
func messageStart(message value.Value) string {
	text := message.Text()
	text = text[:min(len(text), maxMessageStart)]
	if quote := strings.IndexAny(text, `'":-0123456789`); quote >= 0 {
		return text[:quote]
	}
	return text
}
