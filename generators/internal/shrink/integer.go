package shrink

import (
	"math"
	"math/big"

	"github.com/leandiff/leandiff/generators/internal/domain"
)

// These return a new number, so that a formula reads as one.

func add(a, b *big.Int) *big.Int { return new(big.Int).Add(a, b) }
func sub(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }
func mul(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
func quo(a, b *big.Int) *big.Int { return new(big.Int).Quo(a, b) }
func mod(a, b *big.Int) *big.Int { return new(big.Int).Mod(a, b) }
func neg(n *big.Int) *big.Int    { return new(big.Int).Neg(n) }
func abs(n *big.Int) *big.Int    { return new(big.Int).Abs(n) }

// withSignOf returns the sizes, each multiplied by the sign of n.
func withSignOf(n *big.Int, sizes []*big.Int) []*big.Int {
	sign := big.NewInt(int64(n.Sign()))
	signed := make([]*big.Int, len(sizes))
	for i, size := range sizes {
		signed[i] = mul(size, sign)
	}
	return signed
}

// roundBases are those whose powers a threshold most often is.
var roundBases = []int64{2, 10}

// hugeBits is the width from which a search for the very least number would take
// thousands of slow steps. It is beyond that of any float.
const hugeBits = 1100

// lowerInt returns numbers that may lie nearer to the goal than n does. For 1,234
// and the goal 0, among them are 1,024, 1,000, 1,200, 234, 617, 926 and 1,233.
func lowerInt(n, goal *big.Int) []*big.Int {
	if n.BitLen() > hugeBits {
		return append(lowerHuge(n), goal)
	}
	size := abs(n)
	var round []*big.Int
	for _, base := range roundBases {
		for _, power := range powersUpTo(base, size) {
			// A fault in the low digits survives the loss of the high ones, and the other way around.
			low := mod(size, power)
			round = append(round, sub(size, low), low, sub(power, big.NewInt(1)), power, add(power, big.NewInt(1)))
		}
	}
	values := withSignOf(n, round)
	values = append(values, neg(n))
	// Repeated, these make a binary search.
	for _, amount := range halvings(sub(n, goal)) {
		values = append(values, sub(n, amount), add(goal, amount))
	}
	// These find the next failure where only every few numbers fail.
	var justBelow []*big.Int
	for step := int64(1); step <= 16; step++ {
		justBelow = append(justBelow, sub(size, big.NewInt(step)))
	}
	return append(values, withSignOf(n, justBelow)...)
}

// powersUpTo returns the powers of a base that do not pass a limit. Of very many,
// it keeps the first 130, which cover C's integers, the last 2, and about 32 between.
func powersUpTo(base int64, limit *big.Int) (kept []*big.Int) {
	var powers []*big.Int
	for power := big.NewInt(base); power.Cmp(limit) <= 0; power = mul(power, big.NewInt(base)) {
		powers = append(powers, power)
	}
	for i, power := range powers {
		isAtAnEnd := i < 130 || i >= len(powers)-2
		if isAtAnEnd || i%(len(powers)/32) == 0 {
			kept = append(kept, power)
		}
	}
	return kept
}

// halvings returns amounts by which to approach a goal at this distance: all of it, then half,
// and so on. For a very long number it keeps the first 64, the last 15, and about 32 between.
func halvings(distance *big.Int) []*big.Int {
	size := abs(distance)
	bits := size.BitLen()
	var amounts []*big.Int
	for shift := range bits {
		isAtAnEnd := shift < 64 || bits-shift < 16
		if isAtAnEnd || shift%(bits/32) == 0 {
			amounts = append(amounts, new(big.Int).Rsh(size, uint(shift)))
		}
	}
	return withSignOf(distance, amounts)
}

// lowerHuge searches among the powers of two and ten, by their exponents.
func lowerHuge(n *big.Int) []*big.Int {
	size := abs(n)
	var round []*big.Int
	for _, base := range roundBases {
		top := int64(float64(size.BitLen()) / math.Log2(float64(base)))
		exponents := []int64{top, 64, 32, 8, 1}
		for _, amount := range halvings(big.NewInt(top)) {
			exponents = append(exponents, top-amount.Int64())
		}
		for _, exponent := range exponents {
			power := domain.Power(base, int(exponent))
			round = append(round, mod(size, power), sub(power, big.NewInt(1)), add(power, big.NewInt(1)), power)
		}
	}
	return append([]*big.Int{neg(n)}, withSignOf(n, round)...)
}
