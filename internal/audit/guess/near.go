package guess

import (
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Guesser guesses for one clause.
type Guesser struct {
	params []value.Type
	// smallest has the first few values of each variable's type.
	smallest [][]value.Value
	// stated are the numbers that the statements mention.
	stated []*big.Int
}

// New returns a guesser for a clause whose variables have some types. The constants are those of the statements.
func New(params []value.Type, constants []value.Value) *Guesser {
	const smallestPerType, maxStated = 8, 8
	g := &Guesser{params: params, smallest: Plain(constants).valuesOfEach(params)}
	for i, values := range g.smallest {
		g.smallest[i] = lists.First(values, smallestPerType)
	}
	isTrivial := func(n *big.Int) bool { return n.BitLen() < 2 }
	g.stated = lists.First(slices.DeleteFunc(numbersIn(constants), isTrivial), maxStated)
	return g
}

// Near returns about count inputs of the clause that may make a call, or relate it to a call like it. Each completes
// one of the partial assignments, in which a variable that is still open has no value.
func (g *Guesser) Near(call bridge.Call, partials [][]value.Value, count int) []value.Input {
	related := g.relatedTo(call)
	choices := make([][]value.Value, len(g.params))
	for i := range g.params {
		// The smallest values are as likely as the nearest, and more so than the rest.
		const nearest = 4
		near := membersOf(&g.params[i], related)
		likeliest := interleave([][]value.Value{lists.First(near, nearest), lists.First(g.smallest[i], nearest)})
		choices[i] = membersOf(&g.params[i], slices.Concat(likeliest, near, g.smallest[i]))
	}

	// A partial assignment gets its share by the number of its open variables.
	open := 0
	for _, assigned := range partials {
		open += countOpen(assigned)
	}
	var inputs []value.Input
	for _, assigned := range partials {
		columns := slices.Clone(choices)
		for i, v := range assigned {
			if v.Kind() != value.Invalid {
				columns[i] = []value.Value{v}
			}
		}
		share := max(count*countOpen(assigned)/max(open, 1), 1)
		for _, args := range product(columns, share) {
			inputs = append(inputs, value.Call(args...))
		}
	}
	return inputs
}

func countOpen(assigned []value.Value) (open int) {
	for _, v := range assigned {
		if v.Kind() == value.Invalid {
			open++
		}
	}
	return open
}

// relatedTo returns a call's arguments and answer, and what they may have been made from, the likeliest first.
func (g *Guesser) relatedTo(call bridge.Call) []value.Value {
	var wholes []value.Value
	for _, v := range slices.Concat(call.Input.Args(), []value.Value{call.Result.Value}, call.Result.After.Items()) {
		if v.Kind() != value.Invalid {
			wholes = append(wholes, v)
		}
		if v.Kind() == value.Tuple {
			wholes = append(wholes, v.Items()...)
		}
	}
	var parts [][]value.Value
	for _, whole := range wholes {
		parts = append(parts, g.partsOf(whole, numbersIn(wholes)))
	}
	return append(wholes, interleave(parts)...)
}

func (g *Guesser) partsOf(v value.Value, others []*big.Int) []value.Value {
	switch v.Kind() {
	case value.Int:
		return partsOfNumber(v.BigInt(), slices.Concat(others, g.stated))
	case value.List, value.Str, value.Bytes:
		return partsOfSequence(v)
	}
	return nil
}

// partsOfNumber returns a number's neighbours and halves, and undoes adding or multiplying by each of some others.
func partsOfNumber(n *big.Int, others []*big.Int) []value.Value {
	half := new(big.Int).Rsh(n, 1)
	parts := []value.Value{
		plus(n, -1),
		plus(n, 1),
		value.NewBigInt(half),
		value.NewBigInt(new(big.Int).Neg(n)),
		value.NewBigInt(new(big.Int).Sub(n, half)),
	}
	for _, other := range others {
		if other.Sign() == 0 || other.Cmp(n) == 0 {
			continue
		}
		quotient, remainder := new(big.Int).DivMod(n, other, new(big.Int))
		parts = append(parts,
			value.NewBigInt(new(big.Int).Sub(n, other)),
			value.NewBigInt(quotient),
			value.NewBigInt(remainder),
			value.NewBigInt(new(big.Int).Add(n, other)),
		)
	}
	return parts
}

// partsOfSequence cuts a list or a text in two, first near its ends and in the middle, and gives the items at the cuts.
func partsOfSequence(v value.Value) []value.Value {
	length := v.Len()
	var parts []value.Value
	for _, cut := range []int{1, length - 1, length / 2, 2, length - 2, 3, length - 3} {
		if cut < 0 || cut > length {
			continue
		}
		parts = append(parts, slice(v, cut, length), slice(v, 0, cut))
		parts = append(parts, itemAt(v, cut-1)...)
		parts = append(parts, itemAt(v, cut)...)
		parts = append(parts, value.NewInt(int64(cut)))
	}
	if length >= 2 {
		parts = append(parts, slice(v, 1, length-1))
	}
	return append(parts, value.NewInt(int64(length)))
}

func slice(v value.Value, from, to int) value.Value {
	if v.Kind() == value.List {
		return v.WithItems(v.Items()[from:to])
	}
	return v.WithRunes(v.Runes()[from:to])
}

// itemAt returns the item at an index, if there is one. That of a text comes as a text, and as its code.
func itemAt(v value.Value, index int) []value.Value {
	switch {
	case index < 0 || index >= v.Len():
		return nil
	case v.Kind() == value.List:
		return v.Items()[index : index+1]
	}
	return []value.Value{slice(v, index, index+1), value.NewInt(int64(v.Runes()[index]))}
}
