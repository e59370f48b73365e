package perturb

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Relabelling is the model with a map applied to its input, to its answer, or to both. Laws speak of a function's
// structure, which such a map keeps: if f turns ++ into +, then so does f on lists in which each 0 is taken for a 1.
type Relabelling struct {
	// Text completes the words "the model with".
	Text string
	// ofArguments and ofAnswer are the maps.
	ofArguments func([]value.Value) []value.Value
	ofAnswer    func(value.Value) value.Value
}

// Input returns the input that the model is to answer in the place of another.
func (r Relabelling) Input(in value.Input) value.Input {
	return value.Call(r.ofArguments(in.Args())...)
}

// Result returns the result of a call, given the model's call on its relabelled input.
func (r Relabelling) Result(call, relabelled bridge.Call, isStateful bool) value.Result {
	call.Result = relabelled.Result
	call.Result.After = value.Value{}
	if call.Result.Status == value.Returned {
		call.Result.Value = r.ofAnswer(call.Result.Value)
	}
	if isStateful {
		return withFinalState(call, r.ofAnswer(finalState(relabelled)))
	}
	return call.Result
}

// valueMap changes the parts of a value, and leaves alone those that it does not fit.
type valueMap struct {
	// text says what has become of them, as in "every number negated".
	text  string
	apply func(value.Value) value.Value
}

// Relabellings returns those that may change the answer to a call, the plainest first.
func Relabellings(call bridge.Call) []Relabelling {
	keepArguments := func(args []value.Value) []value.Value { return args }
	keepAnswer := func(v value.Value) value.Value { return v }

	var all []Relabelling
	for j := range call.Input.Args() {
		for i := range j {
			text := fmt.Sprintf("its arguments %d and %d exchanged", i+1, j+1)
			all = append(all, Relabelling{Text: text, ofArguments: exchanging(i, j), ofAnswer: keepAnswer})
		}
	}
	for _, m := range valueMaps(call) {
		ofEach := func(args []value.Value) []value.Value {
			for i := range args {
				args[i] = m.apply(args[i])
			}
			return args
		}
		all = append(all,
			Relabelling{Text: m.text + " in its answer", ofArguments: keepArguments, ofAnswer: m.apply},
			Relabelling{Text: m.text + " in its input", ofArguments: ofEach, ofAnswer: keepAnswer},
			Relabelling{Text: m.text + " in its input and its answer", ofArguments: ofEach, ofAnswer: m.apply},
		)
	}
	return all
}

func exchanging(i, j int) func([]value.Value) []value.Value {
	return func(args []value.Value) []value.Value {
		if j < len(args) {
			args[i], args[j] = args[j], args[i]
		}
		return args
	}
}

// valueMaps returns maps of all values, and then maps of the first few numbers and characters in a call.
func valueMaps(call bridge.Call) []valueMap {
	const relabelledAtoms = 3
	maps := []valueMap{
		{text: "every sequence reversed", apply: reversed},
		{text: "every number negated", apply: ofNumbers((*big.Int).Neg)},
		{text: "every number's sign dropped", apply: ofNumbers((*big.Int).Abs)},
		{text: "every number doubled", apply: ofNumbers(func(z, n *big.Int) *big.Int { return z.Lsh(n, 1) })},
	}
	atoms := lists.Distinct(slices.Concat(atomsOf(call.Input.Steps[0].Args), atomsOf(call.Result.Value)))
	for _, atom := range lists.First(atoms, relabelledAtoms) {
		for _, other := range neighboursOf(atom) {
			maps = append(maps,
				valueMap{
					text:  fmt.Sprintf("%s and %s exchanged", atom, other),
					apply: replacing(map[value.Value]value.Value{atom: other, other: atom}),
				},
				valueMap{
					text:  fmt.Sprintf("%s in the place of %s", other, atom),
					apply: replacing(map[value.Value]value.Value{atom: other}),
				},
			)
		}
	}
	return maps
}

// atomsOf returns the numbers in a value, and the characters of its texts, each as a text of one.
func atomsOf(v value.Value) []value.Value {
	var atoms []value.Value
	withAtoms(v, func(atom value.Value) value.Value {
		atoms = append(atoms, atom)
		return atom
	})
	return atoms
}

// withAtoms returns a value with each of its atoms mapped.
func withAtoms(v value.Value, apply func(value.Value) value.Value) value.Value {
	switch v.Kind() {
	case value.Int:
		return apply(v)
	case value.Str, value.Bytes:
		var runes []rune
		for _, r := range v.Runes() {
			runes = append(runes, apply(v.WithRunes([]rune{r})).Runes()...)
		}
		return v.WithRunes(runes)
	case value.List, value.Tuple:
		items := v.Items()
		for i := range items {
			items[i] = withAtoms(items[i], apply)
		}
		return v.WithItems(items)
	}
	return v
}

func neighboursOf(atom value.Value) []value.Value {
	if atom.Kind() == value.Int {
		return []value.Value{plus(atom, 1), plus(atom, -1)}
	}
	var neighbours []value.Value
	for _, r := range nearCharacters(atom.Runes()[0]) {
		neighbours = append(neighbours, atom.WithRunes([]rune{r}))
	}
	return neighbours
}

func replacing(replacements map[value.Value]value.Value) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		return withAtoms(v, func(atom value.Value) value.Value {
			if other, ok := replacements[atom]; ok {
				return other
			}
			return atom
		})
	}
}

// ofNumbers takes an operation as math/big has them, which sets its first argument.
func ofNumbers(operation func(result, n *big.Int) *big.Int) func(value.Value) value.Value {
	return func(v value.Value) value.Value {
		return withAtoms(v, func(atom value.Value) value.Value {
			if atom.Kind() != value.Int {
				return atom
			}
			return value.NewBigInt(operation(new(big.Int), atom.BigInt()))
		})
	}
}

// reversed reverses a list or a text, but nothing within it.
func reversed(v value.Value) value.Value {
	switch v.Kind() {
	case value.List:
		items := v.Items()
		slices.Reverse(items)
		return v.WithItems(items)
	case value.Str, value.Bytes:
		runes := v.Runes()
		slices.Reverse(runes)
		return v.WithRunes(runes)
	}
	return v
}
