package generators

import (
	"slices"

	fuzz "github.com/google/gofuzz"
	"github.com/leandiff/leandiff/value"
)

// scale is how large the numbers and lengths in one input may be.
type scale int

const (
	tiny   scale = iota // numbers and lengths of one digit
	small               // numbers of three digits
	medium              // numbers of any width, and lengths of two digits
	large               // lengths in the hundreds
	huge                // lengths in the thousands
)

// maxNesting is how deep a value of any type is drawn.
const maxNesting = 3

// mood is what the values in one input have in common. Values that are alike
// meet each other in comparisons, where independent ones would not.
type mood struct {
	scale scale
	// alphabet, unless empty, is where characters come from.
	alphabet []rune
	// classes are the classes of character in use, as indices into charClasses.
	classes [3]int
	// cornered puts every number at an edge, since faults hide where two edges meet.
	cornered bool
	// drawn has the input's ints so far, which later ones may echo.
	drawn      []value.Value
	favourites []int
}

// stream draws inputs from one seed.
type stream struct {
	// Continue is the fuzzer's randomness. Its own values are not used: they
	// hold no small integer, no special float and no control character.
	fuzz.Continue
	mood
	fuzzer  *fuzz.Fuzzer
	seed    int64
	params  []value.Type
	ceiling scale
	// repeats counts the draws in a row that gave nothing new. floor rises with it, to leave what has been used up.
	repeats int
	floor   scale
	// room is how many more items and characters the current input may have.
	room int
	// unsure is set when the current input may have strayed from its types.
	unsure bool

	// guide is nil in a blind stream, and grammar where there is none.
	guide   *guide
	grammar *Grammar
}

// session is a request for inputs. It reports whether it wants another.
type session struct {
	take func(in value.Input, from origin) (more bool)
}

func newStream(config Config, g *guide, seed int64) *stream {
	s := &stream{params: config.Params, grammar: config.Grammar, guide: g, seed: seed}
	// The fuzzer is called for a whole round, since its reflection costs as much as an input.
	s.fuzzer = fuzz.NewWithSeed(seed).NilChance(0).Funcs(func(wanted *session, c fuzz.Continue) {
		for s.Continue = c; wanted.take(s.next()); {
			continue
		}
	})
	return s
}

// next draws an input. It may return one with no steps.
func (s *stream) next() (value.Input, origin) {
	s.floor = min(scale(s.repeats), medium)
	if s.repeats > 20 {
		s.ceiling = huge
	}
	// Mutation repeats itself more than drawing does, so it gives way where it has run dry.
	if s.guide == nil || s.repeats > 0 && s.guide.scarce() != returned && !s.oneIn(1+s.repeats) {
		return s.input(), origin{}
	}
	return s.guided(s.guide)
}

// Intn is the fuzzer's, without its division.
func (s *stream) Intn(n int) int { return int(uint64(s.Int63()>>31) * uint64(n) >> 32) }

func (s *stream) input() value.Input {
	s.newMood()
	args := make([]value.Value, 0, len(s.params))
	for i := range s.params {
		if s.params[i].Optional && s.oneIn(4) {
			break
		}
		args = append(args, s.draw(&s.params[i], 0))
	}
	if s.unsure && !value.Accepts(s.params, args) {
		return value.Input{}
	}
	return value.Call(args...)
}

func (s *stream) newMood() {
	switch roll := s.Intn(1000); {
	case roll < 250:
		s.scale = tiny
	case roll < 500:
		s.scale = small
	case roll < 985:
		s.scale = medium
	case roll < 999:
		s.scale = large
	default:
		s.scale = huge
	}
	s.scale = min(max(s.scale, s.floor), s.ceiling)
	s.room, s.unsure = [...]int{40, 80, 160, 1000, 10_000}[s.scale], false
	s.alphabet, s.drawn, s.cornered = s.alphabet[:0], s.drawn[:0], s.scale == medium && s.oneIn(8)
	s.classes[0], s.favourites = -1, s.favourites[:0]
}

// favourite returns one of a few numbers that last for an input. A sequence that keeps to a few
// operations gets further than one that is soon closed or cleared by one of the many others.
func (s *stream) favourite() int {
	if len(s.favourites) == 0 {
		for range 2 + s.Intn(6) {
			s.favourites = append(s.favourites, s.Intn(1<<20))
		}
	}
	return pick(s, s.favourites)
}

func (s *stream) oneIn(n int) bool { return s.Intn(n) == 0 }

func pick[T any](s *stream, choices []T) T { return choices[s.Intn(len(choices))] }

// anyTypes are what a value of any type is drawn as. The first six hold no other value.
var anyTypes = func() []value.Type {
	types := []value.Type{{Kind: value.None}, {Kind: value.Bool}, {Kind: value.Int}, {Kind: value.Float}, {Kind: value.Str}, {Kind: value.Bytes}}
	key := value.Type{Parts: slices.Clone(types)}
	key.Parts = append(key.Parts, value.Type{Kind: value.Tuple, Parts: []value.Type{key}})
	return append(types,
		value.Type{Kind: value.Int}, value.Type{Kind: value.Str},
		value.Type{Kind: value.Tuple, Parts: []value.Type{{}}}, value.Type{Kind: value.List, Parts: []value.Type{{}}},
		value.Type{Kind: value.Dict, Parts: []value.Type{key, {}}},
		value.Type{Kind: value.Set, Parts: []value.Type{key}}, value.Type{Kind: value.FrozenSet, Parts: []value.Type{key}})
}()

// alternatives returns the types that a union, or any value, may be.
func alternatives(t *value.Type) []value.Type {
	if len(t.Parts) == 0 {
		return anyTypes
	}
	return t.Parts
}

func (s *stream) draw(t *value.Type, depth int) value.Value {
	if t.Only != (value.Value{}) {
		return t.Only
	}
	switch t.Kind {
	case value.None:
		return value.NewNone()
	case value.Bool:
		return value.NewBool(s.RandBool())
	case value.Int:
		return s.integer(t)
	case value.Float:
		return value.NewFloat(s.float())
	case value.Str, value.Bytes:
		return s.text(t)
	case value.Object:
		return value.NewObject(t.Class, s.draw(&t.Parts[0], depth))
	case value.Invalid:
		choices := alternatives(t)
		if len(t.Parts) == 0 && depth >= maxNesting {
			choices = choices[:6]
		}
		if choices[0].Class == value.Statement && !s.oneIn(8) {
			return s.draw(&choices[s.favourite()%len(choices)], depth)
		}
		// None is one value, so it deserves less than an equal share.
		choice := &choices[s.Intn(len(choices))]
		if choice.Kind == value.None {
			choice = &choices[s.Intn(len(choices))]
		}
		return s.draw(choice, depth)
	}
	return s.container(t, depth+1)
}
