package audit

import (
	"context"
	"math/big"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// maxBounds is how many of the statements' numbers are taken for bounds.
const maxBounds = 8

// region is the inputs that hold a certain value, at any depth.
type region struct {
	text string
	has  func(value.Value) bool
}

func (r region) contains(in value.Input) bool { return r.within(in.Steps[0].Args) }

func (r region) within(container value.Value) bool {
	return slices.ContainsFunc(container.Items(), func(v value.Value) bool { return r.has(v) || r.within(v) })
}

// regionsBeyond returns the regions that a hypothesis with this bound may shut out.
func regionsBeyond(bound *big.Int) []region {
	below := new(big.Int).Neg(bound)
	exceeds := func(n int) bool { return big.NewInt(int64(n)).Cmp(bound) > 0 }
	return []region{
		{"a number over " + value.NewBigInt(bound).String(), func(v value.Value) bool { return v.Kind() == value.Int && v.BigInt().Cmp(bound) > 0 }},
		{"a number under " + value.NewBigInt(below).String(), func(v value.Value) bool { return v.Kind() == value.Int && v.BigInt().Cmp(below) < 0 }},
		{"a number further from 0 than " + value.NewBigInt(bound).String(), func(v value.Value) bool { return v.Kind() == value.Int && v.BigInt().CmpAbs(bound) > 0 }},
		{"a length over " + value.NewBigInt(bound).String(), func(v value.Value) bool { return v.Kind() != value.Tuple && exceeds(v.Len()) }},
		{"a character or byte over " + value.NewBigInt(bound).String(), func(v value.Value) bool {
			return (v.Kind() == value.Str || v.Kind() == value.Bytes) && slices.ContainsFunc(v.Runes(), func(r rune) bool { return exceeds(int(r)) })
		}},
	}
}

// regionalCopies are wrong on all inputs beyond a statement's number. A law that relates calls, or
// that computes their arguments, catches a single wrong answer there and may let these through.
func (h *hollowness) regionalCopies() (copies []wrongCopy) {
	if !slices.ContainsFunc(h.runs, func(r *Run) bool { return r.relates || !r.IsTransparent() }) {
		return nil
	}
	bounds := []*big.Int{new(big.Int)}
	for _, constant := range h.statedConstants() {
		if constant.Kind() == value.Int {
			bounds = append(bounds, new(big.Int).Abs(constant.BigInt()))
		}
	}
	slices.SortFunc(bounds, (*big.Int).Cmp)
	bounds = slices.CompactFunc(bounds, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
	// The largest are kept, since a region that is open beyond a small number is open beyond them too.
	bounds = slices.Delete(bounds, 1, max(len(bounds)-maxBounds, 1))
	changes := slices.Concat(constantsOf(h.samples, 1), shiftsOf(h.samples, h.model().Stateful))
	for _, bound := range bounds {
		for _, r := range regionsBeyond(bound) {
			for _, c := range changes {
				copies = append(copies, wrongCopy{text: "a function that " + c.text + " where its input has " + r.text, region: r.contains, rule: r.limit(c)})
			}
		}
	}
	return copies
}

// limit returns the rule that makes a change to the model within the region.
func (r region) limit(c change) rule {
	return func(_ context.Context, calls []bridge.Call) error {
		for i, call := range calls {
			if call.Model == 0 && call.Result.Status == value.Returned && r.contains(call.Input) {
				calls[i].Result = c.apply(call)
			}
		}
		return nil
	}
}
