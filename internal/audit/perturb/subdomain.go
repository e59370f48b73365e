package perturb

import (
	"math/big"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// maxBounds is how many of the statements' numbers are taken for bounds. Each gives five subdomains.
const maxBounds = 8

// Subdomain is the inputs that hold a certain sort of value, at any depth.
type Subdomain struct {
	// Text completes the words "its input has".
	Text    string
	matches func(value.Value) bool
}

// Contains reports whether an input is in the subdomain.
func (s Subdomain) Contains(in value.Input) bool {
	return holds(in.Steps[0].Args, s.matches)
}

// holds reports whether a container has an item that matches, at any depth.
func holds(container value.Value, matches func(value.Value) bool) bool {
	return slices.ContainsFunc(container.Items(), func(item value.Value) bool {
		return matches(item) || holds(item, matches)
	})
}

// Subdomains returns the inputs that a hypothesis may shut out, if it has 0 or one of these constants as a bound.
// For `n < 1000` one of them is the inputs with a number over 1000, and for `xs.length ≤ 8` those with a length over 8.
func Subdomains(constants []value.Value) []Subdomain {
	var subdomains []Subdomain
	for _, bound := range boundsAmong(constants) {
		subdomains = append(subdomains, beyond(bound)...)
	}
	return subdomains
}

// boundsAmong returns 0 and the magnitudes of the integers, in rising order. Of too many it keeps the largest: what
// the statements leave open beyond a small number, they leave open beyond a larger one too.
func boundsAmong(constants []value.Value) []*big.Int {
	var bounds []*big.Int
	for _, constant := range constants {
		if constant.Kind() == value.Int && constant.Sign() != 0 {
			bounds = append(bounds, new(big.Int).Abs(constant.BigInt()))
		}
	}
	slices.SortFunc(bounds, (*big.Int).Cmp)
	bounds = slices.CompactFunc(bounds, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
	largest := bounds[max(len(bounds)-maxBounds, 0):]
	return append([]*big.Int{new(big.Int)}, largest...)
}

func beyond(bound *big.Int) []Subdomain {
	negated := new(big.Int).Neg(bound)
	exceeds := func(n int) bool { return big.NewInt(int64(n)).Cmp(bound) > 0 }

	isOver := func(v value.Value) bool { return v.Kind() == value.Int && v.BigInt().Cmp(bound) > 0 }
	isUnder := func(v value.Value) bool { return v.Kind() == value.Int && v.BigInt().Cmp(negated) < 0 }
	isFar := func(v value.Value) bool { return isOver(v) || isUnder(v) }
	isLong := func(v value.Value) bool { return v.Kind() != value.Tuple && exceeds(v.Len()) }
	hasHighCharacter := func(v value.Value) bool {
		isText := v.Kind() == value.Str || v.Kind() == value.Bytes
		return isText && slices.ContainsFunc(v.Runes(), func(r rune) bool { return exceeds(int(r)) })
	}

	shown := value.NewBigInt(bound).String()
	return []Subdomain{
		{Text: "a number over " + shown, matches: isOver},
		{Text: "a number under " + value.NewBigInt(negated).String(), matches: isUnder},
		{Text: "a number further from 0 than " + shown, matches: isFar},
		{Text: "a length over " + shown, matches: isLong},
		{Text: "a character or byte over " + shown, matches: hasHighCharacter},
	}
}

// WithNumber returns the inputs that hold one of some integers.
func WithNumber(numbers ...value.Value) Subdomain {
	return Subdomain{
		Text:    "a stated number",
		matches: func(v value.Value) bool { return slices.Contains(numbers, v) },
	}
}

// WithLength returns the inputs that hold something of a length, or one longer. One of the two is the first length
// that a hypothesis shuts out, whether it says < or ≤.
func WithLength(length value.Value) Subdomain {
	oneLonger := plus(length, 1)
	return Subdomain{
		Text: "a stated length",
		matches: func(v value.Value) bool {
			own := value.NewInt(int64(v.Len()))
			return own == length || own == oneLonger
		},
	}
}

// Within returns a change that is made only on the inputs of a subdomain.
func (c Change) Within(subdomain Subdomain) Change {
	return Change{
		Text: c.Text + " where its input has " + subdomain.Text,
		Apply: func(call bridge.Call) value.Result {
			if !subdomain.Contains(call.Input) {
				return call.Result
			}
			return c.Apply(call)
		},
	}
}
