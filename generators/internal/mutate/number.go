package mutate

import (
	"math"
	"math/big"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

const (
	// maxProductBits keeps products of products from growing without end.
	maxProductBits = 300
	// maxExponent is a little beyond the largest power of two, and the smallest, that a float holds.
	maxExponent = 1100
)

var (
	upOrDown = []int64{1, -1}
	// offByOne is added to a notable number, since a fault may be at the number or on either side of it.
	offByOne = []int64{0, 0, 0, 1, -1}
)

type (
	intEdit   func(m *Mutator, v value.Value) value.Value
	floatEdit func(m *Mutator, x float64) float64
)

// onNumber makes an operator that edits a random int or float.
func onNumber(editInt intEdit, editFloat floatEdit) func(*Mutator) bool {
	return func(m *Mutator) bool {
		return m.editPart(numbers, func(_ *value.Type, v value.Value) value.Value {
			if v.Kind() == value.Int {
				return editInt(m, v)
			}
			return value.NewFloat(editFloat(m, v.Float()))
		})
	}
}

// besideInt returns an Int, its negation, or a neighbour of either.
func (m *Mutator) besideInt(v value.Value) value.Value {
	if m.OneIn(4) {
		v = domain.Negated(v)
	}
	return domain.Offset(v, pick(m, offByOne))
}

func (m *Mutator) nudgeInt(v value.Value) value.Value {
	if m.RandBool() {
		return domain.Offset(v, pick(m, []int64{1, -1, 1, -1, 2, -2}))
	}
	step := 1 + m.Int63n(2<<m.Intn(10))
	return domain.Offset(v, step*pick(m, upOrDown))
}

// constantInt returns a number that has to do with one in the dictionary.
func (m *Mutator) constantInt(v value.Value) value.Value {
	if len(m.Dictionary.ints) == 0 {
		return noValue
	}
	constant := pick(m, m.Dictionary.ints)
	switch {
	case m.OneIn(4) && constant.Sign() != 0:
		// A constant is often a modulus.
		constant = m.multipleNear(v, constant.BigInt())
	case m.OneIn(6) && constant.Sign() > 0:
		// Or it is a bound, below which large numbers take a path of their own.
		constant = m.somewhatBelow(constant.BigInt())
	}
	return m.besideInt(constant)
}

// multipleNear rounds v to a multiple of the modulus. In the place of 0 it gives a small multiple.
func (m *Mutator) multipleNear(v value.Value, modulus *big.Int) value.Value {
	factor := new(big.Int).Quo(v.BigInt(), modulus)
	if factor.Sign() == 0 {
		factor.SetInt64(2 + m.Int63n(8))
	}
	return value.NewBigInt(factor.Mul(factor, modulus))
}

// somewhatBelow takes from a bound a random amount, of up to all, a half, a quarter or an eighth of it.
func (m *Mutator) somewhatBelow(bound *big.Int) value.Value {
	limit := new(big.Int).Rsh(bound, uint(m.Intn(4)))
	limit.Add(limit, big.NewInt(1))
	amount := new(big.Int).Rand(m.Rand, limit)
	return value.NewBigInt(amount.Sub(bound, amount))
}

// otherQuantity returns an int in the input other than v, or the length of a sequence in it.
func (m *Mutator) otherQuantity(v value.Value) value.Value {
	part := m.otherPart(v, ints|sequences)
	if part.Kind() == value.Int {
		return part
	}
	return value.NewInt(int64(part.Len()))
}

// relatedInt returns a number beside another quantity in the input, or beside the difference, sum or product of two.
func (m *Mutator) relatedInt(v value.Value) value.Value {
	related := m.otherQuantity(v)
	if !m.OneIn(3) {
		return m.besideInt(related)
	}
	a := related.BigInt()
	b := m.otherQuantity(related).BigInt()
	roll := m.Intn(5)
	switch {
	case roll < 2:
		a.Sub(a, b)
	case roll < 4 || a.BitLen()+b.BitLen() > maxProductBits:
		a.Add(a, b)
	default:
		a.Mul(a, b)
	}
	return m.besideInt(value.NewBigInt(a))
}

// reshapeInt changes the sign of an int, or its digits.
func (m *Mutator) reshapeInt(v value.Value) value.Value {
	isNegative := v.Sign() < 0
	n := new(big.Int).Abs(v.BigInt())
	bits := n.BitLen()
	switch m.Intn(8) {
	case 0:
		isNegative = !isNegative
	case 1:
		n.Lsh(n, uint(1+m.Intn(8)))
	case 2:
		n.Rsh(n, uint(1+m.Intn(bits/2+1)))
	case 3:
		flipped := m.Intn(bits + 1)
		n.SetBit(n, flipped, 1-n.Bit(flipped))
	case 4:
		n.Mul(n, big.NewInt(pick(m, []int64{2, 3, 5, 10, 100})))
	case 5: // beside a round number, in binary or in decimal
		base := pick(m, []int64{2, 10})
		unit := domain.Power(base, m.Intn(bits/3+2))
		n.Sub(n, new(big.Int).Mod(n, unit))
		n.Add(n, big.NewInt(m.Nudge()))
	default: // beside a square
		n.Sqrt(n)
		n.Mul(n, n)
		n.Add(n, big.NewInt(m.Nudge()))
	}
	if isNegative {
		n.Neg(n)
	}
	return value.NewBigInt(n)
}

// moveInt changes an int by the distance between the operands of a comparison.
func (m *Mutator) moveInt(v value.Value, from, to int64) value.Value {
	// The operand may be the int's negation, or fall in some other way as the int rises.
	isOpposed := v == value.NewInt(-from) || v != value.NewInt(from) && m.OneIn(4)
	if isOpposed {
		return domain.Offset(v, from-to)
	}
	return domain.Offset(v, to-from)
}

// pairUp gives two ints one fresh value, or neighbouring ones. They then meet in a
// comparison at a size that the input's other numbers need not have.
func (m *Mutator) pairUp() bool {
	m.Scale = max(m.Scale, draw.Medium)
	n := m.UnrelatedInt()
	set := func(*value.Type, value.Value) value.Value {
		return domain.Offset(n, pick(m, []int64{0, 0, 1, -1}))
	}
	changedFirst := m.editPart(ints, set)
	changedSecond := m.editPart(ints, set)
	return changedFirst || changedSecond
}

// besideFloat returns a float, its negation, or a neighbour of either.
func (m *Mutator) besideFloat(x float64) float64 {
	if m.OneIn(4) {
		x = -x
	}
	if m.RandBool() {
		return m.nudgeFloat(x)
	}
	return x
}

func (m *Mutator) nudgeFloat(x float64) float64 {
	if m.RandBool() {
		return m.AdjacentFloat(x)
	}
	return x + pick(m, []float64{1, -1, 0.5, -0.5, 0.25, 0.1})
}

func (m *Mutator) constantFloat(x float64) float64 {
	if len(m.Dictionary.floats) == 0 {
		return x
	}
	constant := pick(m, m.Dictionary.floats)
	if m.OneIn(5) && math.Abs(constant) <= maxExponent {
		constant = math.Ldexp(1, int(constant)) // It may be an exponent.
	}
	return m.besideFloat(constant)
}

func (m *Mutator) relatedFloat(x float64) float64 {
	other := m.otherPart(value.NewFloat(x), numbers)
	switch other.Kind() {
	case value.Int:
		x, _ = other.BigInt().Float64()
	case value.Float:
		x = other.Float() * pick(m, []float64{1, 1, 1, 2, 3, 0.5, 1.5})
	}
	return m.besideFloat(x)
}

func (m *Mutator) reshapeFloat(x float64) float64 {
	switch m.Intn(5) {
	case 0:
		return -x
	case 1:
		return math.Trunc(x) + pick(m, []float64{0, 0.5})
	case 2:
		return math.Ldexp(x, m.Intn(17)-8)
	case 3:
		return x * math.Pow10(m.Intn(7)-3)
	}
	flipped := uint64(1) << m.Intn(64)
	return math.Float64frombits(math.Float64bits(x) ^ flipped)
}
