package perturb

import (
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/internal/lists"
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
	hasHighCharacter := func(v value.Value) bool {
		isHigh := func(r rune) bool { return big.NewInt(int64(r)).Cmp(bound) > 0 }
		return slices.ContainsFunc(v.Runes(), isHigh)
	}
	return []Subdomain{
		over(bound),
		under(new(big.Int).Neg(bound)),
		furtherThan(bound),
		longerThan(bound),
		{Text: "a character or byte over " + shown(bound), matches: hasHighCharacter},
	}
}

func shown(n *big.Int) string { return value.NewBigInt(n).String() }

func withNumberThat(text string, matches func(*big.Int) bool) Subdomain {
	return Subdomain{
		Text:    "a number " + text,
		matches: func(v value.Value) bool { return v.Kind() == value.Int && matches(v.BigInt()) },
	}
}

func over(bound *big.Int) Subdomain {
	return withNumberThat("over "+shown(bound), func(n *big.Int) bool { return n.Cmp(bound) > 0 })
}

func under(bound *big.Int) Subdomain {
	return withNumberThat("under "+shown(bound), func(n *big.Int) bool { return n.Cmp(bound) < 0 })
}

func furtherThan(bound *big.Int) Subdomain {
	return withNumberThat("further from 0 than "+shown(bound), func(n *big.Int) bool { return n.Abs(n).Cmp(bound) > 0 })
}

func congruentTo(number, step *big.Int) Subdomain {
	remainder := new(big.Int).Mod(number, step)
	text := "n with n % " + shown(step) + " == " + shown(remainder)
	return withNumberThat(text, func(n *big.Int) bool { return n.Mod(n, step).Cmp(remainder) == 0 })
}

func longerThan(bound *big.Int) Subdomain {
	isLong := func(v value.Value) bool { return v.Kind() != value.Tuple && big.NewInt(int64(v.Len())).Cmp(bound) > 0 }
	return Subdomain{Text: "a length over " + shown(bound), matches: isLong}
}

// withCharacter takes a text of one.
func withCharacter(character value.Value) Subdomain {
	return Subdomain{
		Text:    character.String(),
		matches: func(v value.Value) bool { return slices.Contains(v.Runes(), character.Runes()[0]) },
	}
}

// SubdomainsAround returns those that an input may be the simplest of. If a law leads from each input to a larger one,
// and nothing anchors the first, then all from there on can be wrong together. If it leads from n to n + 2, so can all
// with the same remainder. The constants are those of the statements, among which that step may be.
func SubdomainsAround(in value.Input, constants []value.Value) []Subdomain {
	const takenAtoms, takenSteps = 2, 3
	steps := []*big.Int{big.NewInt(2)}
	for _, bound := range boundsAmong(constants) {
		if bound.Cmp(steps[0]) > 0 && len(steps) <= takenSteps {
			steps = append(steps, bound)
		}
	}
	var subdomains []Subdomain
	for _, arg := range in.Args() {
		if arg.Kind() != value.Tuple && arg.Len() > 0 {
			subdomains = append(subdomains, longerThan(big.NewInt(int64(arg.Len()-1))))
		}
	}
	for _, atom := range lists.First(lists.Distinct(atomsOf(in.Steps[0].Args)), takenAtoms) {
		if atom.Kind() != value.Int {
			subdomains = append(subdomains, withCharacter(atom))
			continue
		}
		subdomains = append(subdomains, over(plus(atom, -1).BigInt()), under(plus(atom, 1).BigInt()))
		subdomains = append(subdomains, furtherThan(new(big.Int).Sub(new(big.Int).Abs(atom.BigInt()), big.NewInt(1))))
		for _, step := range steps {
			subdomains = append(subdomains, congruentTo(atom.BigInt(), step))
		}
	}
	return subdomains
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
