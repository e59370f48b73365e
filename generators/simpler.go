package generators

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/leandiff/leandiff/value"
)

// nearestZero returns the member of an Int type that is nearest to zero.
func nearestZero(t *value.Type) *big.Int {
	switch {
	case t.Min != nil && t.Min.Sign() > 0:
		return t.Min
	case t.Max != nil && t.Max.Sign() < 0:
		return t.Max
	}
	return new(big.Int)
}

// simplest returns the simplest member of each alternative of a type.
func simplest(t *value.Type) (values []value.Value) {
	switch {
	case t.Only != value.Value{}:
		return []value.Value{t.Only}
	case t.Kind == value.Invalid:
		for _, choice := range alternatives(t) {
			values = append(values, simplest(&choice)...)
		}
		return values
	case t.Kind == value.None:
		return []value.Value{value.NewNone()}
	case t.Kind == value.Bool:
		return []value.Value{value.NewBool(false)}
	case t.Kind == value.Int:
		return []value.Value{value.NewBigInt(nearestZero(t))}
	case t.Kind == value.Float:
		return []value.Value{value.NewFloat(0)}
	case t.Kind == value.Object:
		return []value.Value{value.NewObject(t.Class, simplest(&t.Parts[0])[0])}
	case isText(t.Kind):
		return []value.Value{emptyTexts[t.Kind].WithRunes(slices.Repeat([]rune{'a'}, t.MinLen))}
	}
	length := t.MinLen * len(t.Parts)
	if t.Fixed {
		length = len(t.Parts)
	}
	for i := range length {
		values = append(values, simplest(t.Part(i))[0])
	}
	return []value.Value{value.NewContainer(t.Kind, values...)}
}

// plainest returns up to n of the plainest values that a scalar's place might hold.
func plainest(s *site, n int) (values []value.Value) {
	switch {
	case s.isChar():
		for _, r := range "a0A b1\n\t.-_\x00" {
			values = append(values, value.NewInt(int64(r)))
		}
	case s.isInt():
		for i := int64(1); len(values) < n && i <= int64(2*n); i++ {
			step := big.NewInt(i / 2 * (1 - i%2*2)) // 0, 1, -1, 2, -2, ...
			if v := value.NewBigInt(step.Add(step, nearestZero(s.actual))); s.actual.Contains(v) {
				values = append(values, v)
			}
		}
	case s.value.Kind() == value.Float:
		for _, x := range []float64{0, 1, -1, 2, math.Copysign(0, -1), 0.5, -2, 3, -0.5, 1.5, math.Inf(1), math.Inf(-1)} {
			values = append(values, value.NewFloat(x))
		}
	default:
		values = []value.Value{value.NewBool(false), value.NewBool(true)}
	}
	return values[:min(n, len(values))]
}

// lower returns values for a scalar's place that may be simpler than the one it has.
func lower(s *site) []value.Value {
	values := plainest(s, 24)
	switch {
	case s.isChar():
		n, _ := s.value.Int64()
		for _, r := range lowerChar(rune(n)) {
			values = append(values, value.NewInt(int64(r)))
		}
	case s.isInt():
		for _, n := range lowerInt(s.value.BigInt(), nearestZero(s.actual)) {
			values = append(values, value.NewBigInt(n))
		}
	case s.value.Kind() == value.Float:
		for _, x := range lowerFloat(s.value.Float()) {
			values = append(values, value.NewFloat(x))
		}
	}
	return values
}

func lowerChar(r rune) []rune {
	chars := []rune(plainChars[:min(charRank(r), len(plainChars))])
	if charRank(r) < len(plainChars) {
		return chars
	}
	// Characters of a kind, such as blanks or cased letters, lie scattered, so all of Latin-1 is tried.
	for c := range min(r, 0x100) {
		chars = append(chars, c)
	}
	for _, class := range charClasses {
		chars = append(chars, class.listed...)
	}
	for step := r / 2; step > 0; step /= 2 {
		chars = append(chars, r-step)
	}
	return slices.DeleteFunc(chars, func(c rune) bool { return charRank(c) >= charRank(r) })
}

// steps returns amounts by which to approach a goal at this distance: all of it,
// then half, and so on. For a very long number it leaves out most of the middle.
func steps(distance *big.Int) (amounts []*big.Int) {
	size := new(big.Int).Abs(distance)
	for shift, bits := 0, size.BitLen(); shift < bits; shift++ {
		if shift < 64 || bits-shift < 16 || shift%(bits/32) == 0 {
			amount := new(big.Int).Rsh(size, uint(shift))
			amounts = append(amounts, amount.Mul(amount, big.NewInt(int64(distance.Sign()))))
		}
	}
	return amounts
}

// hugeBits is the size, beyond any float's, from which a search for the very least number would take thousands of slow steps.
const hugeBits = 1100

// lowerHuge searches among the powers of two and ten, by their exponents.
func lowerHuge(n *big.Int) []*big.Int {
	values, size := []*big.Int{new(big.Int).Neg(n)}, new(big.Int).Abs(n)
	for _, base := range []int64{2, 10} {
		top := int64(float64(size.BitLen()) / math.Log2(float64(base)))
		exponents := []int64{top, 64, 32, 8, 1}
		for _, amount := range steps(big.NewInt(top)) {
			exponents = append(exponents, top-amount.Int64())
		}
		for _, exponent := range exponents {
			p := new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
			for _, magnitude := range []*big.Int{new(big.Int).Mod(size, p), new(big.Int).Sub(p, big.NewInt(1)), new(big.Int).Add(p, big.NewInt(1)), p} {
				values = append(values, magnitude.Mul(magnitude, big.NewInt(int64(n.Sign()))))
			}
		}
	}
	return values
}

func lowerInt(n, goal *big.Int) (values []*big.Int) {
	if n.BitLen() > hugeBits {
		return append(lowerHuge(n), goal)
	}
	sign, size := big.NewInt(int64(n.Sign())), new(big.Int).Abs(n)
	add := func(magnitude *big.Int) { values = append(values, magnitude.Mul(magnitude, sign)) }
	// A threshold is most often a power of two or ten, and a fault in the low bits survives a mask.
	for _, base := range []int64{2, 10} {
		var powers []*big.Int
		for p := big.NewInt(base); p.Cmp(size) <= 0; p = new(big.Int).Mul(p, big.NewInt(base)) {
			powers = append(powers, p)
		}
		for i, p := range powers {
			if i < 130 || i >= len(powers)-2 || i%(len(powers)/32) == 0 {
				rest := new(big.Int).Mod(size, p)
				add(new(big.Int).Sub(size, rest))
				add(rest)
				for _, nudge := range []int64{-1, 0, 1} {
					add(new(big.Int).Add(p, big.NewInt(nudge)))
				}
			}
		}
	}
	values = append(values, new(big.Int).Neg(n))
	for _, amount := range steps(new(big.Int).Sub(n, goal)) {
		values = append(values, new(big.Int).Sub(n, amount), new(big.Int).Add(goal, amount))
	}
	for step := int64(1); step <= 16; step++ {
		add(new(big.Int).Sub(size, big.NewInt(step)))
	}
	return values
}

func lowerFloat(x float64) []float64 {
	values := []float64{math.Abs(x), math.Trunc(x), math.Ceil(x), x - math.Trunc(x), math.Mod(x, 2), 0.1, 2.5, 1e16, 1e308, 1e-5}
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return append(values, math.Copysign(1e308, x), math.Copysign(math.MaxFloat64, x))
	}
	if size := math.Abs(x); size >= 1 && size < 1e16 {
		whole, _ := big.NewFloat(x).Int(nil)
		for _, n := range lowerInt(whole, new(big.Int)) {
			values = append(values, float64(n.Int64())+x-math.Trunc(x))
		}
	}
	exponent := int(math.Log10(math.Abs(x) + math.SmallestNonzeroFloat64))
	for digits := range 17 {
		for step := exponent; ; step /= 2 {
			// Fewer digits, and an exponent nearer to zero.
			rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x/math.Pow10(step), 'e', digits, 64), 64)
			if values = append(values, rounded, math.Copysign(math.Pow10(exponent-step), x)); step == 0 {
				break
			}
		}
	}
	return values
}
