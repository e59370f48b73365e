package guess

import (
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/generators"
	"github.com/leandiff/leandiff/internal/lists"
	"github.com/leandiff/leandiff/value"
)

const (
	// valuesPerType is how many of a type's values are listed. For an int that is those from -31 to 32.
	valuesPerType = 64
	// longestListed is how far past its least length a sequence is listed.
	longestListed = 4
	// earlyCharacters is how many of the statements' characters come before the plain ones.
	earlyCharacters = 4
)

// Alphabet has the numbers and characters that listed values are made of, the likeliest first.
type Alphabet struct {
	numbers    []value.Value
	characters []rune
	// trees has the values so far of the recursive types that are being listed.
	trees map[*value.Recursion][]value.Value
}

// Plain returns the numbers near 0, with the characters of some constants and a few of each common class.
func Plain(constants []value.Value) Alphabet {
	numbers := []value.Value{value.NewInt(0)}
	for n := range int64(valuesPerType) {
		numbers = append(numbers, value.NewInt(n+1), value.NewInt(-n-1))
	}
	stated := charactersIn(constants)
	characters := slices.Concat([]rune("a"), lists.First(stated, earlyCharacters), []rune("bA 0\n_\x00é"), stated)
	return Alphabet{numbers: numbers, characters: characters}
}

// Bounds returns the numbers and characters on both sides of each constant. If a hypothesis has that constant as a
// bound, one of them is the first that it shuts out. A number's first multiples are there too, as it may be a modulus.
func Bounds(constants []value.Value) Alphabet {
	bounds := Alphabet{numbers: []value.Value{value.NewInt(0)}, characters: []rune("a")}
	var large []*big.Int
	for _, n := range numbersIn(constants) {
		if !isSmallNumber(n) {
			large = append(large, n)
			bounds.numbers = append(bounds.numbers, around(n)...)
		}
	}
	bounds.numbers = append(bounds.numbers, value.NewInt(1), value.NewInt(-1), value.NewInt(2))
	for _, n := range multiplesOf(large) {
		bounds.numbers = append(bounds.numbers, value.NewBigInt(n))
	}
	for _, r := range charactersIn(constants) {
		bounds.characters = append(bounds.characters, r, r+1, max(r-1, 0))
	}
	for _, n := range bounds.numbers {
		if code, fits := n.Int64(); fits && 0 <= code && code <= maxCodePoint {
			bounds.characters = append(bounds.characters, rune(code))
		}
	}
	return bounds
}

const maxCodePoint = 0x10FFFF

func multiplesOf(numbers []*big.Int) []*big.Int {
	var multiples []*big.Int
	for _, times := range []int64{-1, 2, 3} {
		for _, n := range numbers {
			multiples = append(multiples, new(big.Int).Mul(n, big.NewInt(times)))
		}
	}
	return multiples
}

func around(n *big.Int) []value.Value {
	return []value.Value{value.NewBigInt(n), plus(n, 1), plus(n, -1)}
}

func plus(n *big.Int, amount int64) value.Value {
	return value.NewBigInt(new(big.Int).Add(n, big.NewInt(amount)))
}

func numbersIn(values []value.Value) []*big.Int {
	var numbers []*big.Int
	for _, v := range values {
		if v.Kind() == value.Int {
			numbers = append(numbers, v.BigInt())
		}
	}
	return numbers
}

// charactersIn returns the characters of the short texts among some constants. A long one is a name or a message.
func charactersIn(constants []value.Value) []rune {
	const longestText = 4
	var characters []rune
	for _, constant := range constants {
		if constant.Kind() == value.Str && constant.Len() <= longestText {
			characters = append(characters, constant.Runes()...)
		}
	}
	return characters
}

// Small returns up to count inputs that are made of the alphabet, about the smallest first.
func (a Alphabet) Small(params []value.Type, count int) []value.Input {
	var inputs []value.Input
	for _, args := range product(a.valuesOfEach(params), count) {
		inputs = append(inputs, value.Call(args...))
	}
	return inputs
}

func (a Alphabet) valuesOfEach(types []value.Type) [][]value.Value {
	columns := make([][]value.Value, len(types))
	for i := range types {
		columns[i] = a.valuesOf(&types[i])
	}
	return columns
}

// valuesOf returns the smallest values of a type.
func (a Alphabet) valuesOf(t *value.Type) []value.Value {
	var values []value.Value
	switch {
	case t.Recursion != nil:
		return a.treesOf(t.Recursion)
	case t.Kind == value.Int:
		values = a.numbers
	case t.Kind == value.Str || t.Kind == value.Bytes:
		values = a.texts(t)
	case t.Kind == value.Tuple && t.Fixed:
		for _, fields := range product(a.valuesOfEach(t.Parts), valuesPerType) {
			values = append(values, value.NewContainer(value.Tuple, fields...))
		}
	case t.Kind == value.List || t.Kind == value.Tuple:
		for _, items := range sequences(t, a.valuesOf(t.Part(0))) {
			values = append(values, value.NewContainer(t.Kind, items...))
		}
	case t.Kind == value.Invalid && len(t.Parts) > 0:
		values = interleave(a.valuesOfEach(t.Parts))
	}
	members := lists.First(membersOf(t, values), valuesPerType)
	if len(members) == 0 {
		return simplestDrawn(t)
	}
	return members
}

// treesOf returns the smallest values of a recursive type. Each round makes them from those of the round before.
func (a Alphabet) treesOf(r *value.Recursion) []value.Value {
	const rounds = 3
	if known, isBegun := a.trees[r]; isBegun {
		return known
	}
	if a.trees == nil {
		a.trees = map[*value.Recursion][]value.Value{}
	}
	a.trees[r] = nil
	for range rounds {
		a.trees[r] = a.valuesOf(&value.Type{Parts: r.Alternatives})
	}
	return a.trees[r]
}

func (a Alphabet) texts(t *value.Type) []value.Value {
	empty := value.NewText(t.Kind, "")
	// The characters are tried as texts of one, which only the type's bounds on length could refuse.
	anyLength := *t
	anyLength.MinLen = 0
	anyLength.MaxLen = nil
	var singles []value.Value
	for _, r := range a.characters {
		if t.Kind == value.Str || r <= 0xFF {
			singles = append(singles, empty.WithRunes([]rune{r}))
		}
	}
	var texts []value.Value
	for _, items := range sequences(t, membersOf(&anyLength, singles)) {
		var runes []rune
		for _, item := range items {
			runes = append(runes, item.Runes()...)
		}
		texts = append(texts, empty.WithRunes(runes))
	}
	return texts
}

// sequences returns the smallest sequences of some items. Each item more doubles the cost.
func sequences(t *value.Type, items []value.Value) [][]value.Value {
	const longestLeastLength = 64
	if t.MinLen > longestLeastLength {
		return nil
	}
	var rows []row
	for extra := range longestListed + 1 {
		length := t.MinLen + extra
		if t.MaxLen != nil && length > *t.MaxLen {
			break
		}
		for i, values := range product(slices.Repeat([][]value.Value{items}, length), valuesPerType) {
			rows = append(rows, row{values: values, cost: (i + 1) << extra})
		}
	}
	var all [][]value.Value
	for _, r := range cheapest(rows, valuesPerType) {
		all = append(all, r.values)
	}
	return all
}

// interleave returns the first value of each list, then the second of each, and so on.
func interleave(columns [][]value.Value) []value.Value {
	var values []value.Value
	for i := range valuesPerType {
		for _, list := range columns {
			if i < len(list) {
				values = append(values, list[i])
			}
		}
	}
	return values
}

// simplestDrawn serves the types that are not listed, such as floats and dicts, and those that shut the alphabet out.
func simplestDrawn(t *value.Type) []value.Value {
	const kept = 16
	required := *t
	required.Optional = false
	source := generators.New(generators.Config{Params: []value.Type{required}, Wanted: valuesPerType})
	drawn := source.Draw(valuesPerType)
	slices.SortFunc(drawn, generators.Compare)
	var values []value.Value
	for _, in := range lists.First(drawn, kept) {
		values = append(values, in.Args()[0])
	}
	return values
}

// These say which values are small. The cases that are listed reach well beyond them, so that a law has room.
const (
	largestSmall = 12
	longestSmall = 5
)

func isSmallNumber(n *big.Int) bool { return n.CmpAbs(big.NewInt(largestSmall)) <= 0 }

// IsSmall reports whether each number and length in an input is small, or is one that Bounds has for some constants.
// Those are the inputs for which guessing can be relied on. Any character is small.
func IsSmall(in value.Input, constants []value.Value) bool {
	bounds := append(numbersIn(constants), multiplesOf(numbersIn(constants))...)
	isNearBound := func(n *big.Int) bool {
		return slices.ContainsFunc(bounds, func(bound *big.Int) bool {
			return new(big.Int).Sub(n, bound).CmpAbs(big.NewInt(1)) <= 0
		})
	}
	var isLarge func(value.Value) bool
	isLarge = func(v value.Value) bool {
		if v.Kind() == value.Int {
			return !isSmallNumber(v.BigInt()) && !isNearBound(v.BigInt())
		}
		isLong := v.Kind() != value.Tuple && v.Len() > longestSmall && !isNearBound(big.NewInt(int64(v.Len())))
		return isLong || slices.ContainsFunc(v.Items(), isLarge)
	}
	return !slices.ContainsFunc(in.Args(), isLarge)
}
