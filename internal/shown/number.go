package shown

import (
	"fmt"
	"math"
	"math/big"

	"github.com/leandiff/leandiff/value"
)

// hugeBits is the size above which nobody takes a number in at a glance. It is that of the integers in a float.
const hugeBits = 53

// asPower returns a huge number as a power of 10 or 2 and an offset, such as 2**64 - 1, if that is shorter.
func asPower(v value.Value) (text string, ok bool) {
	size := v.BigInt()
	size.Abs(size)
	if size.BitLen() <= hugeBits {
		return "", false
	}
	text = v.String()
	for _, base := range []int64{10, 2} {
		// The nearest power has about as many bits, so its exponent is one of these two.
		below := int64(float64(size.BitLen()-1) / math.Log2(float64(base)))
		for _, exponent := range []int64{below, below + 1} {
			candidate := power(v.Sign(), size, base, exponent)
			// One that saves only a digit or two would hide that the number is near no power at all.
			if len(candidate) < len(text) && 4*len(candidate) <= 3*len(v.String()) {
				text, ok = candidate, true
			}
		}
	}
	return text, ok
}

// power returns the number with this sign and size as ±base**exponent ± offset.
func power(sign int, size *big.Int, base, exponent int64) string {
	offset := new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
	offset.Sub(size, offset)
	text := fmt.Sprintf("%d**%d", base, exponent)
	if sign < 0 {
		text = "-" + text
		offset.Neg(offset)
	}
	switch offset.Sign() {
	case 1:
		return text + " + " + value.NewBigInt(offset).String()
	case -1:
		return text + " - " + value.NewBigInt(offset.Neg(offset)).String()
	}
	return text
}
