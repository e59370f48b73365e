package draw

import (
	"math"
	"math/big"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// maxEarlierInts is how many of an input's ints later ones may lie beside.
const maxEarlierInts = 16

// wordSizes are the bits at which C's integers, CPython's digits and a double's mantissa end.
var wordSizes = []int{7, 8, 15, 16, 30, 31, 31, 32, 32, 53, 60, 62, 63, 63, 63, 64, 64, 127, 128}

// maxBitsAt is the width of the widest int at each scale. The last is past CPython's limit of 4,300 digits.
var maxBitsAt = [...]int{Medium: 200, Large: 2200, Huge: 15_000}

// edgeInts are the commonest edges. Those of most use are there more than once.
var edgeInts = func() (edges []value.Value) {
	for _, n := range []int64{0, 0, 1, 1, 1, -1, -1, -1, 2, -2} {
		edges = append(edges, value.NewInt(n))
	}
	for _, bits := range []int{31, 32, 63, 63, 64} {
		edge := value.NewBigInt(domain.PowerOfTwo(bits))
		edges = append(edges, edge, domain.Offset(edge, -1), domain.Negated(edge))
	}
	return edges
}()

// nudges lean to -1, since the last number before an edge is as telling as the edge.
var nudges = []int64{-2, -1, -1, -1, 0, 0, 0, 1, 1, 2}

// Nudge returns an amount of at most 2 by which to step off an edge.
func (d *Drawer) Nudge() int64 { return Pick(d, nudges) }

// integer draws an int within the type's bounds.
func (d *Drawer) integer(t *value.Type) value.Value {
	if t.Min == nil && t.Max == nil {
		return d.unboundedInt()
	}
	// A small input stays near 0 if it can, since its bounds may be huge.
	if d.Scale > Small || !t.Contains(value.NewInt(0)) {
		roll := d.Intn(10)
		if roll == 0 {
			return d.nearBound(t)
		}
		if roll < 4 && t.Min != nil && t.Max != nil {
			return d.between(t.Min, t.Max)
		}
	}
	return d.intoBounds(t, d.unboundedInt())
}

// intoBounds returns v if the type holds it, and otherwise a member that keeps as much of v as it can.
func (d *Drawer) intoBounds(t *value.Type, v value.Value) value.Value {
	if t.Contains(v) {
		return v
	}
	if negated := domain.Negated(v); t.Contains(negated) {
		return negated
	}
	size := new(big.Int).Abs(v.BigInt())
	switch {
	case t.Max == nil:
		return value.NewBigInt(size.Add(t.Min, size))
	case t.Min == nil:
		return value.NewBigInt(size.Sub(t.Max, size))
	}
	return d.between(t.Min, t.Max)
}

// nearBound draws one of the type's bounds, or a number just inside it.
func (d *Drawer) nearBound(t *value.Type) value.Value {
	d.mayBeMistyped = true // The step may pass the other bound.
	step := Pick(d, []int64{0, 0, 1, 1, 2})
	isLower := t.Max == nil || t.Min != nil && d.RandBool()
	if isLower {
		return domain.Offset(value.NewBigInt(t.Min), step)
	}
	return domain.Offset(value.NewBigInt(t.Max), -step)
}

// between draws uniformly from least to most, both included.
func (d *Drawer) between(least, most *big.Int) value.Value {
	n := new(big.Int).Sub(most, least)
	if n.Sign() < 0 {
		d.mayBeMistyped = true
		return value.NewBigInt(least)
	}
	n.Add(n, big.NewInt(1))
	n.Rand(d.Rand, n)
	return value.NewBigInt(n.Add(n, least))
}

func (d *Drawer) unboundedInt() value.Value {
	if d.onlyEdges && !d.OneIn(6) {
		return Pick(d, edgeInts)
	}
	if d.Scale > Tiny && len(d.earlierInts) > 0 && d.OneIn(10) {
		earlier := Pick(d, d.earlierInts)
		return domain.Offset(earlier, d.Nudge())
	}
	n := d.UnrelatedInt()
	if len(d.earlierInts) < maxEarlierInts && len(n.Wire()) < domain.CheapSize {
		d.earlierInts = append(d.earlierInts, n)
	}
	return n
}

// UnrelatedInt draws an int of the current scale, with no regard to the input's other ints.
func (d *Drawer) UnrelatedInt() value.Value {
	sign := int64(1)
	if d.OneIn(3) {
		sign = -1
	}
	var size int64
	roll := d.Intn(100)
	switch {
	case d.Scale == Tiny || roll < 25: // up to 10, and the smaller the likelier
		size = int64(d.Intn(1+d.Intn(10)) + d.Intn(2))
	case roll < 35:
		size = int64(d.Intn(40))
	case d.Scale == Small || roll < 45: // up to 640
		size = int64(d.Intn(10 << d.Intn(7)))
	case roll < 70: // of 8 to 63 bits
		size = d.Int63() >> d.Intn(56)
	default:
		n := d.wideInt()
		if sign < 0 {
			n.Neg(n)
		}
		return value.NewBigInt(n)
	}
	return value.NewInt(sign * size)
}

// wideInt draws a number at or beside an edge, or else a big one. The scale is at least Medium.
func (d *Drawer) wideInt() *big.Int {
	maxBits := maxBitsAt[d.Scale]
	d.room -= maxBits / 100
	if d.room < 0 {
		maxBits = 130 // This is still past the widest of wordSizes.
	}
	var n *big.Int
	roll := d.Intn(10)
	switch {
	case roll < 4:
		n = domain.PowerOfTwo(Pick(d, wordSizes))
	case roll < 6:
		n = domain.PowerOfTwo(d.Intn(maxBits))
	case roll < 7:
		maxDigits := maxBits * 3 / 10
		n = domain.Power(10, d.Intn(maxDigits))
	case roll < 8: // a square
		n = d.randomBits(1 + d.Intn(maxBits/2))
		n.Mul(n, n)
	default:
		n = d.randomBits(60 + d.Intn(maxBits-60))
	}
	return n.Add(n, big.NewInt(d.Nudge()))
}

func (d *Drawer) randomBits(count int) *big.Int {
	limit := domain.PowerOfTwo(count)
	return limit.Rand(d.Rand, limit)
}

// edgeFloats are where rounding, printing and conversion to an int change their ways.
var edgeFloats = []float64{
	0, 0, 0, 1, 0.5, 1.5, 2.5, 0.1, 0.49999999999999994, 1e-4, 1e-5, 1e-7, 1e15, 1e16, 1e22, 1e23, math.Pi,
	math.Inf(1), math.Inf(1), math.NaN(), math.NaN(), math.MaxFloat64, math.MaxFloat32,
	math.SmallestNonzeroFloat64, 0x1p-1022, 0x1p-52, 0x1p31, 0x1p52, 0x1p53, 0x1p63, 0x1p64,
}

func (d *Drawer) float() float64 {
	x := d.floatSize()
	if d.Scale > Small && d.OneIn(6) {
		x = d.AdjacentFloat(x)
	}
	if d.OneIn(3) {
		return -x
	}
	return x
}

// floatSize draws a float that is not negative.
func (d *Drawer) floatSize() float64 {
	roll := d.Intn(100)
	switch {
	case roll < 15 || d.onlyEdges && roll < 85:
		return d.edgeFloat()
	case d.Scale == Tiny || roll < 25: // a few wholes, halves or quarters
		return float64(d.Intn(20)) / Pick(d, []float64{1, 2, 4})
	case d.Scale == Small || roll < 45: // three decimal digits
		return float64(d.Intn(1000)) / math.Pow10(d.Intn(4))
	case roll < 55: // every digit, at an everyday size
		return d.Float64() * math.Pow10(d.Intn(40)-15)
	case roll < 62: // a whole number, or halfway between two
		return float64(d.Int63()>>d.Intn(63)) + Pick(d, []float64{0, 0.5})
	case roll < 70: // any power of two
		return math.Ldexp(1, d.Intn(2098)-1074)
	case roll < 75: // any power of ten
		return math.Pow10(d.Intn(630) - 322)
	case roll < 80: // a subnormal
		return math.Float64frombits(d.RandUint64() >> (12 + d.Intn(52)))
	}
	return math.Float64frombits(d.RandUint64() >> 1)
}

func (d *Drawer) edgeFloat() float64 {
	x := Pick(d, edgeFloats)
	isLarge := x >= 1000 && !math.IsInf(x, 0)
	if isLarge && d.Scale <= Small {
		return 0
	}
	return x
}

// AdjacentFloat returns the next float above or below x.
func (d *Drawer) AdjacentFloat(x float64) float64 {
	return math.Nextafter(x, math.Inf(Pick(d, []int{-1, 1})))
}
