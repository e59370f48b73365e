package judge

import (
	"math"
	"regexp"

	"github.com/leandiff/leandiff/value"
)

// smallSize is the size under which even work that grows with its square takes far less than a timeout.
const smallSize = 1000

// sizeBound limits every length and finite number in a value. A numeral in a text
// counts too, since it may be a width or an exponent.
type sizeBound struct {
	limit int64
	// longNumeral matches the numerals that may reach the limit.
	longNumeral *regexp.Regexp
}

var (
	smallBound = sizeBound{limit: smallSize, longNumeral: regexp.MustCompile(`\p{Nd}[\p{Nd}_]{3}`)}
	cIntBound  = sizeBound{limit: math.MaxInt32, longNumeral: regexp.MustCompile(`[1-9][\p{Nd}_]{9}`)}
)

// isSmall reports whether an input is so small that a timeout on it is not mere slowness.
func isSmall(in value.Input) bool { return smallBound.holds(in.Steps[0].Args) }

// fitsCInt reports whether C's int can hold every number in an input.
func fitsCInt(in value.Input) bool { return cIntBound.holds(in.Steps[0].Args) }

func (b sizeBound) holds(v value.Value) bool {
	switch v.Kind() {
	case value.Int:
		n, ok := v.Int64()
		return ok && -b.limit < n && n < b.limit
	case value.Float:
		x := v.Float()
		return math.IsInf(x, 0) || math.IsNaN(x) || math.Abs(x) < float64(b.limit)
	case value.Str, value.Bytes:
		if b.longNumeral.MatchString(v.Text()) {
			return false
		}
	}
	if int64(v.Len()) >= b.limit {
		return false
	}
	for _, item := range v.Items() {
		if !b.holds(item) {
			return false
		}
	}
	return true
}

// mayGrowHuge reports whether a call sequence can make its object huge. Small numbers
// are enough for that: `obj *= 99` three times over multiplies its size by almost a million.
func mayGrowHuge(in value.Input) bool { return growth(in.Steps[0].Args) >= smallSize }

// growth returns the product of the sizes of all the ints in a value.
func growth(v value.Value) float64 {
	if v.Class() == value.Hostile {
		return math.Inf(1) // It may lie, or repeat the step.
	}
	if v.Kind() == value.Int {
		n, _ := v.BigInt().Float64()
		return max(math.Abs(n), 1)
	}
	product := 1.0
	for _, item := range v.Items() {
		product *= growth(item)
	}
	return product
}
