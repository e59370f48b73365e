package value

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
)

// An int of up to 32 bits travels in its header. A longer one travels as digits
// of 15 bits in two bytes each, least first. Its header has the number of
// digits, negated if the int is negative.
const (
	digitBits = 15
	digitMask = 1<<digitBits - 1
	// maxInt64Digits is the most digits that are sure to fit in an int64.
	maxInt64Digits = 4
)

// smallIntLimit bounds the size of the ints in smallInts.
const smallIntLimit = 512

// smallInts spares the commonest ints an allocation. It starts at -smallIntLimit.
var smallInts = func() (table [2 * smallIntLimit]Value) {
	for i := range table {
		table[i] = Value{wire: string(appendHeader(nil, tagInt, i-smallIntLimit))}
	}
	return table
}()

// NewInt returns an int.
func NewInt(n int64) Value {
	if -smallIntLimit <= n && n < smallIntLimit {
		return smallInts[n+smallIntLimit]
	}
	var buf [headerSize + 10]byte
	if math.MinInt32 <= n && n <= math.MaxInt32 {
		return Value{wire: string(appendHeader(buf[:0], tagInt, int(n)))}
	}
	sign := cmp.Compare(n, 0)
	magnitude := uint64(max(n, -n)) // The least int64 is its own negation, and converts to the right size.
	wire := appendHeader(buf[:0], tagLong, sign*digitCount(bits.Len64(magnitude)))
	for ; magnitude != 0; magnitude >>= digitBits {
		wire = little.AppendUint16(wire, uint16(magnitude&digitMask))
	}
	return Value{wire: string(wire)}
}

func digitCount(bitLength int) int { return (bitLength + digitBits - 1) / digitBits }

// digitPlace returns where a digit starts among the words of a big.Int. It may end in the next word.
func digitPlace(digit int) (word, shift int) {
	bit := digit * digitBits
	return bit / bits.UintSize, bit % bits.UintSize
}

// NewBigInt returns an int of any size.
func NewBigInt(n *big.Int) Value {
	if n.IsInt64() {
		return NewInt(n.Int64())
	}
	count := digitCount(n.BitLen())
	var buf [64]byte
	wire := appendHeader(buf[:0], tagLong, n.Sign()*count)
	words := n.Bits()
	for i := range count {
		word, shift := digitPlace(i)
		digit := words[word] >> shift
		if word+1 < len(words) {
			digit |= words[word+1] << (bits.UintSize - shift)
		}
		wire = little.AppendUint16(wire, uint16(digit&digitMask))
	}
	return Value{wire: string(wire)}
}

// isInt is Kind() == Int, and is small enough to be inlined.
func (v Value) isInt() bool { return v.wire != "" && (v.wire[0] == tagInt || v.wire[0] == tagLong) }

// intHeader returns the signed number in the header of an Int.
func (v Value) intHeader() int64 { return int64(int32(uint32At(v.wire, 1))) }

// Int64 returns the number in an Int, if it is under 2**60 in size.
func (v Value) Int64() (int64, bool) {
	if !v.isInt() {
		return 0, false
	}
	header := v.intHeader()
	if v.wire[0] == tagInt {
		return header, true
	}
	if header < -maxInt64Digits || header > maxInt64Digits {
		return 0, false
	}
	var n int64
	for i := len(v.wire) - 2; i >= headerSize; i -= 2 {
		n = n<<digitBits | int64(v.wire[i]) | int64(v.wire[i+1])<<8
	}
	if header < 0 {
		n = -n
	}
	return n, true
}

// Sign returns -1, 0 or 1, as an Int is negative, zero or positive.
func (v Value) Sign() int {
	if !v.isInt() {
		return 0
	}
	return cmp.Compare(v.intHeader(), 0)
}

// BigInt returns the number in an Int. The caller may change it.
func (v Value) BigInt() *big.Int {
	if !v.isInt() {
		return new(big.Int)
	}
	if n, ok := v.Int64(); ok {
		return big.NewInt(n)
	}
	digits := v.wire[headerSize:]
	count := len(digits) / 2
	lastWord, _ := digitPlace(count)
	words := make([]big.Word, lastWord+2)
	for i := range count {
		digit := big.Word(digits[2*i]) | big.Word(digits[2*i+1])<<8
		word, shift := digitPlace(i)
		words[word] |= digit << shift
		words[word+1] |= digit >> (bits.UintSize - shift)
	}
	n := new(big.Int).SetBits(words)
	if v.Sign() < 0 {
		n.Neg(n)
	}
	return n
}
