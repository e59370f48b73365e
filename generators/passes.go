package generators

import (
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// offer takes a candidate's arguments, and reports whether more are wanted. It
// drops any that is not simpler, or not of the right types, so a pass need not check.
type offer func(args value.Value) bool

// pass is one way to simplify an input.
type pass struct {
	name  string
	offer func(sites []*site, try offer)
}

// passes has the cheap ones first.
var passes = []pass{
	{"delete a run of items", deleteRuns},
	{"replace a part by the simplest of its type", replaceWhole},
	{"lower equal values together", lowerEqual},
	{"lower one value", lowerEach},
	{"delete an item and adjust the numbers", deleteAndAdjust},
	{"join and reorder items", rearrange},
	{"move two numbers together", shiftPairs},
	{"try the plainest values in a few places at once", searchPlainest},
}

// maxPaired is how many places take part in a pass that tries every pair.
const maxPaired = 16

func where(sites []*site, keep func(*site) bool) []*site {
	return slices.DeleteFunc(slices.Clone(sites), func(s *site) bool { return !keep(s) })
}

func isSequence(s *site) bool { return s.stride() > 0 }

// few returns the first places that keep accepts.
func few(sites []*site, keep func(*site) bool) []*site {
	kept := where(sites, keep)
	return kept[:min(len(kept), maxPaired)]
}

func replaceWhole(sites []*site, try offer) {
	for n := range sites[0].items {
		try(sites[0].without(n, len(sites[0].items)))
	}
	for _, s := range sites[1:] {
		if s.isChar() || s.isScalar() && s.declared.Kind != value.Invalid {
			continue
		}
		candidates := simplest(s.declared)
		if s.declared.Kind == value.Invalid && !isText(s.value.Kind()) {
			if candidates = append(candidates, s.items...); s.value.Kind() == value.Object {
				candidates = append(candidates, s.value.Items()[0].Items()...) // such as what a hostile object stands for
			}
		}
		for _, v := range candidates {
			if !try(s.with(v)) {
				return
			}
		}
	}
}

func deleteRuns(sites []*site, try offer) {
	for _, s := range where(sites, isSequence) {
		stride := s.stride()
		length := len(s.items) / stride
		for run := length; run > 0; run = max(run/2, min(run-1, 4)) {
			// Short runs are tried at every offset. In a long sequence, only the first offsets are.
			step, offsets := run, max(4, min(128, 8192/length))
			if length <= 64 {
				step = max(1, run/4)
			}
			for from := 0; from+run <= length && from < offsets*step; from += step {
				if !try(s.with(s.without(from*stride, (from+run)*stride))) {
					return
				}
			}
			try(s.with(s.without((length-run)*stride, length*stride)))
		}
	}
}

// setAll returns the arguments with one value in all these places.
func setAll(places []*site, v value.Value) value.Value {
	edits := make([]edit, len(places))
	for i, s := range places {
		edits[i] = edit{s, v}
	}
	return apply(edits...)
}

func lowerEqual(sites []*site, try offer) {
	type identity struct {
		value  value.Value
		isChar bool
	}
	var groups [][]*site
	indices := map[identity]int{}
	for _, s := range sites[1:] {
		// Every scalar of one sequence is a group too, and so is each half, and so on.
		if s.stride() == 1 {
			inside := where(sites, func(item *site) bool { return item.parent == s && item.isScalar() })
			for size := len(inside); size > 3; size /= 2 {
				for chunk := range slices.Chunk(inside, size) {
					for _, v := range plainest(chunk[0], 6) {
						if slices.ContainsFunc(chunk, func(c *site) bool { return c.value != v }) && len(inside)/size < 32 && !try(setAll(chunk, v)) {
							return
						}
					}
				}
			}
		}
		id := identity{s.value, s.isChar()}
		if _, ok := indices[id]; !ok {
			indices[id], groups = len(groups), append(groups, nil)
		}
		groups[indices[id]] = append(groups[indices[id]], s)
	}
	for _, group := range groups {
		if len(group) < 2 {
			continue
		}
		var candidates []value.Value
		if first := group[0]; first.isScalar() {
			candidates = lower(first)
		} else if stride := first.stride(); stride > 0 {
			for i := 0; i < min(len(first.items), 64); i += stride {
				candidates = append(candidates, first.without(i, i+stride))
			}
		}
		for _, v := range candidates {
			if !try(setAll(group, v)) {
				return
			}
		}
	}
}

func lowerEach(sites []*site, try offer) {
	numbers := where(sites, func(s *site) bool { return s.isScalar() && !s.isChar() })
	for _, s := range append(numbers, where(sites, (*site).isChar)...) {
		for _, v := range lower(s) {
			if (s.isChar() || compareParts(v, s.value) < 0) && !try(s.with(v)) {
				return
			}
		}
	}
}

func plus(s *site, amount *big.Int) edit {
	return edit{s, value.NewBigInt(new(big.Int).Add(s.value.BigInt(), amount))}
}

// deleteAndAdjust keeps a length or an index in step with a sequence, and two sequences with each other.
func deleteAndAdjust(sites []*site, try offer) {
	ints, sequences := where(sites, (*site).isInt), few(sites, isSequence)
	// An index is more often an argument than an item.
	isArgument := func(s *site) bool { return s.parent == sites[0] }
	ints = append(where(ints, isArgument), slices.DeleteFunc(ints, isArgument)...)
	for _, item := range sites[1:min(len(sites), 200)] {
		if item.parent.stride() != 1 {
			continue
		}
		removal := edit{site: item}
		later := []edit{removal}
		for i, n := range ints {
			if n.within(item) {
				continue
			}
			sign := big.NewInt(int64(n.value.BigInt().Sign()))
			if i < maxPaired {
				try(apply(removal, plus(n, sign)))
				try(apply(removal, plus(n, new(big.Int).Neg(sign))))
			}
			if n.value.BigInt().Cmp(big.NewInt(int64(item.index))) > 0 {
				later = append(later, plus(n, big.NewInt(-1)))
			}
		}
		for _, other := range sequences {
			for i := 0; other.stride() == 1 && !item.within(other) && i < min(len(other.items), maxPaired); i++ {
				if i == item.index || other.items[i] == item.value {
					try(apply(removal, edit{other, other.without(i, i+1)}))
				}
			}
		}
		if !try(apply(later...)) {
			return
		}
	}
}

func rearrange(sites []*site, try offer) {
	sequences := few(sites, isSequence)
	for i, a := range sequences {
		if a.stride() == 1 && !isText(a.value.Kind()) {
			try(a.with(a.holding(slices.SortedFunc(slices.Values(a.items), compareParts))))
		}
		for _, b := range sequences[i+1:] {
			if b.within(a) || a.value.Kind() != b.value.Kind() {
				continue
			}
			joined := edit{b, b.holding(slices.Concat(a.items, b.items))}
			try(apply(edit{a, a.holding(nil)}, joined))
			if a.parent.stride() == 1 {
				try(apply(edit{site: a}, joined))
			}
			if last := len(a.items) - a.stride(); last >= 0 {
				try(apply(edit{a, a.holding(a.items[:last])}, edit{b, b.holding(slices.Concat(a.items[last:], b.items))}))
			}
		}
	}
	parts := sites[1:min(len(sites), 1+2*maxPaired)]
	for i, a := range parts {
		for _, b := range parts[i+1:] {
			if a.value.Kind() == b.value.Kind() && a.isChar() == b.isChar() && !b.within(a) && !try(apply(edit{a, b.value}, edit{b, a.value})) {
				return
			}
		}
	}
}

// wrapped brings a number into a bounded type as fixed-width arithmetic would.
func wrapped(e edit) edit {
	if t := e.site.actual; t.Min != nil && t.Max != nil {
		span := new(big.Int).Sub(t.Max, t.Min)
		n := new(big.Int).Sub(e.value.BigInt(), t.Min)
		e.value = value.NewBigInt(n.Add(n.Mod(n, span.Add(span, one)), t.Min))
	}
	return e
}

// shiftPairs lowers one number and moves another with it, keeping their difference, sum or ratio.
func shiftPairs(sites []*site, try offer) {
	ints := few(sites, (*site).isInt)
	for _, a := range ints {
		x := a.value.BigInt()
		for _, b := range ints {
			if a == b {
				continue
			}
			y := b.value.BigInt()
			if a.parent.stride() == 1 {
				try(apply(edit{site: a}, wrapped(plus(b, x))))
			}
			if a.index > b.index && a.parent == b.parent {
				continue
			}
			for _, amount := range steps(new(big.Int).Sub(x, nearestZero(a.actual))) {
				less := new(big.Int).Neg(amount)
				try(apply(plus(a, less), plus(b, less)))
				if !try(apply(plus(a, less), wrapped(plus(b, amount)))) {
					return
				}
			}
			for _, v := range plainest(a, 8) {
				// What a remainder or a difference of the two was, they may still have.
				try(apply(edit{a, v}, plus(b, new(big.Int).Sub(v.BigInt(), x))))
				try(apply(edit{a, v}, plus(b, new(big.Int).Sub(x, v.BigInt()))))
			}
			for _, divisor := range []*big.Int{big.NewInt(-1), new(big.Int).GCD(nil, nil, x, y), big.NewInt(1 << 16), big.NewInt(10), big.NewInt(2)} {
				if divisor.Sign() != 0 {
					try(apply(edit{a, value.NewBigInt(new(big.Int).Quo(x, divisor))}, edit{b, value.NewBigInt(new(big.Int).Quo(y, divisor))}))
				}
			}
		}
	}
}

// searchPlainest finds a minimum that no single change leads to, as (1, -2) is from (-1, 2).
func searchPlainest(sites []*site, try offer) {
	scalars := few(sites, (*site).isScalar)
	var combine func(chosen []edit, rest []*site, breadth int) bool
	combine = func(chosen []edit, rest []*site, breadth int) bool {
		if len(rest) == 0 {
			return try(apply(chosen...))
		}
		for _, v := range plainest(rest[0], breadth) {
			if !combine(append(chosen, edit{rest[0], v}), rest[1:], breadth) {
				return false
			}
		}
		return true
	}
	// The breadths keep every combination of all the places under about 2,500.
	if breadths := []int{2: 33, 3: 13, 4: 7, 5: 4, 6: 3, 7: 3}; len(scalars) >= 2 && len(scalars) < len(breadths) {
		combine(nil, scalars, breadths[len(scalars)])
	}
	for i, a := range scalars {
		for _, b := range scalars[i+1:] {
			if !combine(nil, []*site{a, b}, 5) {
				return
			}
		}
	}
	// A shorter input may fail too, but only with other values.
	for _, gone := range few(sites[1:], func(s *site) bool { return s.parent.stride() == 1 }) {
		rest := where(scalars, func(s *site) bool { return !s.within(gone) })
		if breadths := []int{1: 12, 2: 9, 3: 6, 4: 4}; len(rest) > 0 && len(rest) < len(breadths) &&
			!combine([]edit{{site: gone}}, rest, breadths[len(rest)]) {
			return
		}
	}
}
