package generators

import (
	"math"
	"math/big"

	"github.com/leandiff/leandiff/value"
)

func onNumber(editInt func(*mutator, value.Value) value.Value, editFloat func(*mutator, float64) float64) func(*mutator) bool {
	return func(m *mutator) bool {
		return m.editPart(numbers, func(_ *value.Type, v value.Value) value.Value {
			if v.Kind() == value.Int {
				return editInt(m, v)
			}
			return value.NewFloat(editFloat(m, v.Float()))
		})
	}
}

// offset returns the sum of an Int and an amount.
func offset(v value.Value, amount int64) value.Value {
	if n, isSmall := v.Int64(); isSmall && amount == amount<<2>>2 {
		return value.NewInt(n + amount)
	}
	n := v.BigInt()
	return value.NewBigInt(n.Add(n, big.NewInt(amount)))
}

func negated(v value.Value) value.Value {
	if n, isSmall := v.Int64(); isSmall {
		return value.NewInt(-n)
	}
	n := v.BigInt()
	return value.NewBigInt(n.Neg(n))
}

// beside returns an Int, its negation, or a neighbour of either.
func (m *mutator) beside(v value.Value) value.Value {
	if m.oneIn(4) {
		v = negated(v)
	}
	return offset(v, pick(m.stream, []int64{0, 0, 0, 1, -1}))
}

func (m *mutator) nudgeInt(v value.Value) value.Value {
	if m.RandBool() {
		return offset(v, pick(m.stream, []int64{1, -1, 1, -1, 2, -2}))
	}
	return offset(v, (m.Int63n(2<<m.Intn(10))+1)*pick(m.stream, []int64{1, -1}))
}

func (m *mutator) constantInt(v value.Value) value.Value {
	if len(m.ints) == 0 {
		return value.Value{}
	}
	constant := pick(m.stream, m.ints)
	switch n := constant.BigInt(); {
	case m.oneIn(4) && n.Sign() != 0:
		// A constant is often a modulus.
		multiple := v.BigInt()
		if multiple.Quo(multiple, n); multiple.Sign() == 0 {
			multiple.SetInt64(2 + m.Int63n(8))
		}
		constant = value.NewBigInt(multiple.Mul(multiple, n))
	case m.oneIn(6) && n.Sign() > 0:
		// Or a bound, below which large numbers take a path of their own.
		constant = value.NewBigInt(n.Sub(n, new(big.Int).Rand(m.Rand, new(big.Int).Add(one, new(big.Int).Rsh(n, uint(m.Intn(4)))))))
	}
	return m.beside(constant)
}

// quantity returns another int in the input, or the length of a sequence in it.
func (m *mutator) quantity(v value.Value) value.Value {
	part := m.otherPart(v, ints|sequences)
	if part.Kind() == value.Int {
		return part
	}
	return value.NewInt(int64(part.Len()))
}

func (m *mutator) relatedInt(v value.Value) value.Value {
	related := m.quantity(v)
	if m.oneIn(3) {
		a, b := related.BigInt(), m.quantity(related).BigInt()
		switch roll := m.Intn(5); {
		case roll < 2:
			a.Sub(a, b)
		case roll < 4 || a.BitLen()+b.BitLen() > 300:
			a.Add(a, b)
		default:
			a.Mul(a, b)
		}
		related = value.NewBigInt(a)
	}
	return m.beside(related)
}

func (m *mutator) reshapeInt(v value.Value) value.Value {
	n := v.BigInt()
	sign, size := n.Sign(), n.BitLen()
	switch n.Abs(n); m.Intn(8) {
	case 0:
		sign = -sign
	case 1:
		n.Lsh(n, uint(1+m.Intn(8)))
	case 2:
		n.Rsh(n, uint(1+m.Intn(size/2+1)))
	case 3:
		bit := m.Intn(size + 1)
		n.SetBit(n, bit, 1-n.Bit(bit))
	case 4:
		n.Mul(n, big.NewInt(pick(m.stream, []int64{2, 3, 5, 10, 100})))
	case 5:
		// A round number nearby, in binary or in decimal.
		unit := new(big.Int).Exp(big.NewInt(pick(m.stream, []int64{2, 10})), big.NewInt(int64(m.Intn(size/3+2))), nil)
		n.Sub(n, unit.Mod(n, unit)).Add(n, big.NewInt(pick(m.stream, nudges)))
	default:
		n.Sqrt(n).Mul(n, n).Add(n, big.NewInt(pick(m.stream, nudges)))
	}
	if sign < 0 {
		n.Neg(n)
	}
	return value.NewBigInt(n)
}

func (m *mutator) nudgeFloat(x float64) float64 {
	if m.RandBool() {
		return math.Nextafter(x, math.Inf(m.Intn(2)-1))
	}
	return x + pick(m.stream, []float64{1, -1, 0.5, -0.5, 0.25, 0.1})
}

// besideFloat returns a float, its negation, or a neighbour of either.
func (m *mutator) besideFloat(x float64) float64 {
	if m.oneIn(4) {
		x = -x
	}
	if m.RandBool() {
		return m.nudgeFloat(x)
	}
	return x
}

func (m *mutator) constantFloat(x float64) float64 {
	if len(m.floats) == 0 {
		return x
	}
	constant := pick(m.stream, m.floats)
	if m.oneIn(5) && math.Abs(constant) <= 1100 {
		constant = math.Ldexp(1, int(constant)) // It may be an exponent.
	}
	return m.besideFloat(constant)
}

func (m *mutator) relatedFloat(x float64) float64 {
	switch other := m.otherPart(value.NewFloat(x), numbers); other.Kind() {
	case value.Int:
		x, _ = other.BigInt().Float64()
	case value.Float:
		x = other.Float() * pick(m.stream, []float64{1, 1, 1, 2, 3, 0.5, 1.5})
	}
	return m.besideFloat(x)
}

func (m *mutator) reshapeFloat(x float64) float64 {
	switch m.Intn(5) {
	case 0:
		return -x
	case 1:
		return math.Trunc(x) + float64(m.Intn(2))/2
	case 2:
		return math.Ldexp(x, m.Intn(17)-8)
	case 3:
		return x * math.Pow10(m.Intn(7)-3)
	}
	return math.Float64frombits(math.Float64bits(x) ^ 1<<m.Intn(64))
}

// pairUp gives two ints one fresh value, or neighbouring ones. They then meet in a
// comparison at a size that the input's other numbers need not have.
func (m *mutator) pairUp() bool {
	m.scale = max(m.scale, medium)
	n := m.unrelatedInteger()
	set := func(*value.Type, value.Value) value.Value { return offset(n, pick(m.stream, []int64{0, 0, 1, -1})) }
	first := m.editPart(ints, set)
	return m.editPart(ints, set) || first
}
