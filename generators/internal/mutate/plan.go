package mutate

import (
	"cmp"
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/generators/internal/draw"
	"github.com/leandiff/leandiff/value"
)

// Plan puts each form of some constants into each place of one input, one at a time. It is the deterministic stage
// of a fuzzer: chance alone too seldom tries one key out of thousands, or one word at one place.
//
// For the constant 'ftp' and the input ('a:b',), it gives 'ftp', 'ftpa:b', 'a:bftp', 'ftp:b', 'aftpb' and so on.
// The likeliest pairs of a place and a form come first, since a plan is often cut short.
type Plan struct {
	args []value.Value
	// stages are those that are left, and tried counts the forms of the first that have been tried.
	stages []stage
	tried  int
}

// stage is a place, and forms that are equally likely there.
type stage struct {
	place *place
	forms []form
	rank  rank
}

// NewPlan returns that for some arguments, of which there are no more than of params.
func NewPlan(params []value.Type, args []value.Value, edited Edited, hints *Hints) *Plan {
	p := &Plan{args: args}
	places := placesIn(params, args, edited, hints)
	for doubt, forms := range hints.formsByDoubt() {
		if len(forms) == 0 {
			continue
		}
		for i := range places {
			p.stages = append(p.stages, stage{place: &places[i], forms: forms, rank: places[i].rank + rank(doubt)})
		}
	}
	slices.SortStableFunc(p.stages, func(a, b stage) int { return cmp.Compare(a.rank, b.rank) })
	return p
}

// IsAtStart reports whether a plan is still at its likeliest pairs.
func (p *Plan) IsAtStart() bool { return len(p.stages) > 0 && p.stages[0].rank <= rankWhole }

// Follow sets Args to the next input of a plan. It reports false if there are no more.
func (m *Mutator) Follow(p *Plan) bool {
	for len(p.stages) > 0 {
		where, what := p.stages[0].place, p.stages[0].forms[p.tried]
		p.tried++
		if p.tried == len(p.stages[0].forms) {
			p.stages, p.tried = p.stages[1:], 0
		}
		if !where.suits(what) {
			continue
		}
		m.Args = slices.Clone(p.args)
		if m.put(where, what.Value) {
			return true
		}
	}
	return false
}

func (p *place) suits(f form) bool {
	if f.use == inBytes {
		return p.isInBytes && !slices.Contains([]placing{inNumeral, inField, inTwoFields, asLength}, p.how)
	}
	switch p.how {
	case inField, inTwoFields:
		return p.field.holds(f.Value)
	case asSpan:
		return texts.has(f.Value) && f.use == anywhere
	case asTail:
		return isWord(f.Value) && f.use == anywhere
	case inNumeral:
		return f.use == asNumeral
	case asLength:
		return f.Kind() == value.Int
	}
	return true
}

// put puts a text or a number at a place, and reports whether the types allow that.
func (m *Mutator) put(p *place, constant value.Value) bool {
	i := p.path[0]
	if !m.passUpTo(i) {
		return false
	}
	edit := func(declared *value.Type, v value.Value) value.Value {
		switch p.how {
		case asSpan, asTail, inNumeral:
			return withSpan(v, v.Runes(), p.span, constant.Runes())
		case inField:
			return p.field.with(v, constant)
		case inTwoFields:
			return p.field.with(v, constant, constant)
		case asMember:
			actual := domain.AlternativeOf(declared, v)
			return m.withMember(actual, v, fitted(constant, actual.Part(0), constant.Kind()))
		case asLength:
			return m.withLength(declared, v, constant)
		}
		return fitted(constant, declared, v.Kind())
	}
	return m.setArg(i, editAt(&m.Params[i], m.Args[i], p.path[1:], edit))
}

// passUpTo draws any optional arguments that were left out, up to the one at an index. It reports whether it could.
func (m *Mutator) passUpTo(index int) bool {
	for len(m.Args) <= index {
		if !m.passOneMore() {
			return false
		}
	}
	return true
}

// editAt returns v with an edit made to the part that a path leads to. It returns noValue if it cannot.
func editAt(declared *value.Type, v value.Value, path []int, edit partEdit) value.Value {
	if len(path) == 0 {
		return edit(declared, v)
	}
	items := v.Items()
	i := path[0]
	items[i] = editAt(domain.AlternativeOf(declared, v).Part(i), items[i], path[1:], edit)
	return withEditedItems(declared, v, items, i)
}

// withSpan returns a text, whose characters are given, with a word in the place of some of them.
func withSpan(v value.Value, text []rune, s span, word []rune) value.Value {
	return v.WithRunes(slices.Concat(text[:s.from], encodedFor(v.Kind(), word), text[s.to:]))
}

// withMember returns a container with one more item, or a dict with this key and a drawn value for it.
func (m *Mutator) withMember(actual *value.Type, v, member value.Value) value.Value {
	if member == noValue {
		return noValue
	}
	if v.Kind() == value.Dict {
		return withEntry(v, member, m.Value(actual.Part(1), 2))
	}
	items := v.Items()
	return v.WithItems(slices.Insert(items, m.Position(len(items)), member))
}

// withLength returns a sequence made as long as an Int says, or noValue.
func (m *Mutator) withLength(declared *value.Type, v, length value.Value) value.Value {
	n, isSmall := length.Int64()
	if !isSmall || n < 0 || n > draw.MaxLength || !sequences.has(v) {
		return noValue
	}
	from := int64(v.Len())
	return m.editedSequence(declared, v, resizeBy[rune](from, n), resizeBy[value.Value](from, n))
}
