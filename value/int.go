package value

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// An int beyond 32 bits travels as digits of 15 bits, least first.
const (
	digitBits = 15
	digitMask = 1<<digitBits - 1
)

// smallInts spares the commonest ints an allocation. It starts at -len/2.
var smallInts = func() (table [1024]Value) {
	for i := range table {
		table[i] = Value{string(appendHeader(nil, tagInt, i-len(table)/2))}
	}
	return table
}()

// NewInt returns an int.
func NewInt(n int64) Value {
	const half = int64(len(smallInts) / 2)
	var buf [headerSize + 10]byte
	switch {
	case -half <= n && n < half:
		return smallInts[n+half]
	case math.MinInt32 <= n && n <= math.MaxInt32:
		return Value{string(appendHeader(buf[:0], tagInt, int(n)))}
	}
	sign, magnitude := 1, uint64(n)
	if n < 0 {
		sign, magnitude = -1, -magnitude
	}
	out := appendHeader(buf[:0], tagLong, sign*((bits.Len64(magnitude)+digitBits-1)/digitBits))
	for ; magnitude != 0; magnitude >>= digitBits {
		out = little.AppendUint16(out, uint16(magnitude&digitMask))
	}
	return Value{string(out)}
}

// NewBigInt returns an int of any size.
func NewBigInt(n *big.Int) Value {
	if n.IsInt64() {
		return NewInt(n.Int64())
	}
	count := (n.BitLen() + digitBits - 1) / digitBits
	var buf [64]byte
	out := appendHeader(buf[:0], tagLong, n.Sign()*count)
	words := n.Bits()
	for i := range count {
		word, shift := i*digitBits/bits.UintSize, i*digitBits%bits.UintSize
		digit := words[word] >> shift
		if word+1 < len(words) {
			digit |= words[word+1] << (bits.UintSize - shift)
		}
		out = little.AppendUint16(out, uint16(digit&digitMask))
	}
	return Value{string(out)}
}

// Int64 returns the number in an Int, if it is under 2**60 in size.
func (v Value) Int64() (int64, bool) {
	head := int64(int32(uint32At(v.wire, 1)))
	if v.wire[0] == tagInt {
		return head, true
	}
	if head < -4 || head > 4 {
		return 0, false
	}
	var n int64
	for i := len(v.wire) - 2; i >= headerSize; i -= 2 {
		n = n<<digitBits | int64(v.wire[i]) | int64(v.wire[i+1])<<8
	}
	if head < 0 {
		n = -n
	}
	return n, true
}

// Sign returns -1, 0 or 1, as an Int is negative, zero or positive.
func (v Value) Sign() int { return cmp.Compare(int32(uint32At(v.wire, 1)), 0) }

// BigInt returns the number in an Int.
func (v Value) BigInt() *big.Int {
	if n, ok := v.Int64(); ok {
		return big.NewInt(n)
	}
	digits := v.wire[headerSize:]
	words := make([]big.Word, len(digits)/2*digitBits/bits.UintSize+2)
	for i := range len(digits) / 2 {
		digit := big.Word(digits[2*i]) | big.Word(digits[2*i+1])<<8
		word, shift := i*digitBits/bits.UintSize, i*digitBits%bits.UintSize
		words[word] |= digit << shift
		words[word+1] |= digit >> (bits.UintSize - shift)
	}
	n := new(big.Int).SetBits(words)
	if int32(uint32At(v.wire, 1)) < 0 {
		n.Neg(n)
	}
	return n
}
