package generators

import (
	"math"
	"math/big"

	"github.com/leandiff/leandiff/value"
)

// wordSizes are where C's integers, CPython's digits and a double's mantissa end.
var wordSizes = []uint{7, 8, 15, 16, 30, 31, 31, 32, 32, 53, 60, 62, 63, 63, 63, 64, 64, 127, 128}

var one = big.NewInt(1)

// integer draws an int within the type's bounds.
func (s *stream) integer(t *value.Type) value.Value {
	if t.Min == nil && t.Max == nil {
		return s.freeInteger()
	}
	if s.scale > small || !t.Contains(value.NewInt(0)) {
		switch roll := s.Intn(10); {
		case roll == 0:
			return s.nearBound(t)
		case roll < 4 && t.Min != nil && t.Max != nil:
			return s.between(t.Min, t.Max)
		}
	}
	v := s.freeInteger()
	if t.Contains(v) {
		return v
	}
	n := v.BigInt()
	if negated := value.NewBigInt(n.Neg(n)); t.Contains(negated) {
		return negated
	}
	switch n.Abs(n); {
	case t.Max == nil:
		return value.NewBigInt(n.Add(t.Min, n))
	case t.Min == nil:
		return value.NewBigInt(n.Sub(t.Max, n))
	}
	return s.between(t.Min, t.Max)
}

func (s *stream) nearBound(t *value.Type) value.Value {
	s.unsure = true
	step := big.NewInt(int64(s.Intn(5) / 2))
	if t.Max == nil || t.Min != nil && s.RandBool() {
		return value.NewBigInt(step.Add(t.Min, step))
	}
	return value.NewBigInt(step.Sub(t.Max, step))
}

func (s *stream) between(least, most *big.Int) value.Value {
	span := new(big.Int).Sub(most, least)
	if span.Sign() < 0 {
		s.unsure = true
		return value.NewBigInt(least)
	}
	span.Rand(s.Rand, span.Add(span, one))
	return value.NewBigInt(span.Add(span, least))
}

// corners are the commonest edges. Those of most use are there more than once.
var corners = func() (edges []value.Value) {
	for _, n := range []int64{0, 0, 1, 1, 1, -1, -1, -1, 2, -2} {
		edges = append(edges, value.NewInt(n))
	}
	for _, bits := range []uint{31, 32, 63, 63, 64} {
		edge := value.NewBigInt(new(big.Int).Lsh(one, bits))
		edges = append(edges, edge, offset(edge, -1), negated(edge))
	}
	return edges
}()

func (s *stream) freeInteger() value.Value {
	switch {
	case s.cornered && !s.oneIn(6):
		return pick(s, corners)
	case s.scale > tiny && len(s.drawn) > 0 && s.oneIn(10):
		return offset(pick(s, s.drawn), pick(s, nudges))
	}
	n := s.unrelatedInteger()
	if len(s.drawn) < 16 && len(n.Wire()) < modest {
		s.drawn = append(s.drawn, n)
	}
	return n
}

func (s *stream) unrelatedInteger() value.Value {
	sign := int64(1)
	if s.oneIn(3) {
		sign = -1
	}
	switch roll := s.Intn(100); {
	case s.scale == tiny || roll < 25:
		return value.NewInt(sign * int64(s.Intn(1+s.Intn(10))+s.Intn(2)))
	case roll < 35:
		return value.NewInt(sign * int64(s.Intn(40)))
	case s.scale == small || roll < 45:
		return value.NewInt(sign * int64(s.Intn(10<<s.Intn(7))))
	case roll < 70:
		return value.NewInt(sign * (s.Int63() >> s.Intn(56)))
	}
	n := s.wideInteger()
	if sign < 0 {
		n.Neg(n)
	}
	return value.NewBigInt(n)
}

// wideInteger draws a number at or beside an edge, or else a big one.
func (s *stream) wideInteger() *big.Int {
	maxBits := [...]int{medium: 200, large: 2200, huge: 15_000}[s.scale]
	if s.room -= maxBits / 100; s.room < 0 {
		maxBits = 130
	}
	n := new(big.Int)
	switch roll := s.Intn(10); {
	case roll < 4:
		n.Lsh(one, pick(s, wordSizes))
	case roll < 6:
		n.Lsh(one, uint(s.Intn(maxBits)))
	case roll < 7:
		n.Exp(big.NewInt(10), big.NewInt(int64(s.Intn(maxBits*3/10))), nil)
	case roll < 8:
		n.Rand(s.Rand, n.Lsh(one, uint(1+s.Intn(maxBits/2))))
		n.Mul(n, n)
	default:
		n.Rand(s.Rand, n.Lsh(one, uint(60+s.Intn(maxBits-60))))
	}
	return n.Add(n, big.NewInt(pick(s, nudges)))
}

var nudges = []int64{-2, -1, -1, -1, 0, 0, 0, 1, 1, 2}

var edgeFloats = []float64{
	0, 0, 0, 1, 0.5, 1.5, 2.5, 0.1, 0.49999999999999994, 1e-4, 1e-5, 1e-7, 1e15, 1e16, 1e22, 1e23, math.Pi,
	math.Inf(1), math.Inf(1), math.NaN(), math.NaN(), math.MaxFloat64, math.MaxFloat32,
	math.SmallestNonzeroFloat64, 0x1p-1022, 0x1p-52, 0x1p31, 0x1p52, 0x1p53, 0x1p63, 0x1p64,
}

func (s *stream) float() (x float64) {
	switch roll := s.Intn(100); {
	case roll < 15 || s.cornered && roll < 85:
		if x = pick(s, edgeFloats); s.scale <= small && x >= 1000 && !math.IsInf(x, 0) {
			x = 0
		}
	case s.scale == tiny || roll < 25:
		x = float64(s.Intn(20)) / float64(int(1)<<s.Intn(3))
	case s.scale == small || roll < 45:
		x = float64(s.Intn(1000)) / math.Pow10(s.Intn(4))
	case roll < 55:
		x = s.Float64() * math.Pow10(s.Intn(40)-15)
	case roll < 62:
		x = float64(s.Int63()>>s.Intn(63)) + float64(s.Intn(2))/2
	case roll < 70:
		x = math.Ldexp(1, s.Intn(2098)-1074)
	case roll < 75:
		x = math.Pow10(s.Intn(630) - 322)
	case roll < 80:
		x = math.Float64frombits(s.RandUint64() >> (12 + s.Intn(52))) // a subnormal
	default:
		x = math.Float64frombits(s.RandUint64() >> 1)
	}
	if s.scale > small && s.oneIn(6) {
		x = math.Nextafter(x, math.Inf(s.Intn(2)-1))
	}
	if s.oneIn(3) {
		return -x
	}
	return x
}
