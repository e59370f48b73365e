package perturb

import (
	"fmt"
	"slices"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// shapeSamples is how many samples are looked at for the shapes of the model's answers, which soon repeat.
const shapeSamples = 300

// Shifts returns changes that are off by the same amount on every input, such as one more, or one more item. There
// are some for each shape of value that the samples return, and for a stateful model, for each that they leave.
func Shifts(samples []bridge.Call, isStateful bool) []Change {
	var changes []Change
	add := func(change Change) {
		if !slices.ContainsFunc(changes, func(old Change) bool { return old.Text == change.Text }) {
			changes = append(changes, change)
		}
	}
	for _, sample := range samples[:min(len(samples), shapeSamples)] {
		for _, s := range shiftsLike(sample.Result.Value) {
			add(s.ofAnswer())
		}
		if !isStateful {
			continue
		}
		for _, s := range shiftsLike(finalState(sample)) {
			add(s.ofState())
		}
	}
	return changes
}

// shift moves every value of one shape in the same way.
type shift struct {
	// format describes it, with a %s for the value that is shifted.
	format string
	apply  func(value.Value) value.Value
}

func (s shift) ofAnswer() Change {
	return Change{
		Text: fmt.Sprintf(s.format, "the model's answer"),
		Apply: func(call bridge.Call) value.Result {
			result := call.Result
			result.Value = s.apply(result.Value)
			return result
		},
	}
}

func (s shift) ofState() Change {
	return Change{
		Text: fmt.Sprintf(s.format, "the model's final state"),
		Apply: func(call bridge.Call) value.Result {
			return withFinalState(call, s.apply(finalState(call)))
		},
	}
}

// shiftsLike returns shifts that move values shaped like the example, and leave all others alone.
func shiftsLike(example value.Value) []shift {
	if example.Class() == value.Steps {
		return stepShifts(example)
	}
	shifts := shiftsOfKind(example)
	for i, s := range shifts {
		shifts[i].apply = func(v value.Value) value.Value {
			if !sameShape(v, example) {
				return v
			}
			return s.apply(v)
		}
	}
	return shifts
}

func sameShape(a, b value.Value) bool {
	if a.Class() != b.Class() {
		return false
	}
	return a.Kind() != value.Tuple || a.Len() == b.Len()
}

// shiftsOfKind returns shifts that may only be given values shaped like the example.
func shiftsOfKind(example value.Value) []shift {
	switch example.Kind() {
	case value.Bool:
		return []shift{
			{format: "negates %s", apply: func(v value.Value) value.Value { return value.NewBool(!v.Bool()) }},
		}
	case value.Int:
		return []shift{
			{format: "adds 1 to %s", apply: func(v value.Value) value.Value { return plus(v, 1) }},
			{format: "takes 1 from %s", apply: func(v value.Value) value.Value { return plus(v, -1) }},
		}
	case value.Str, value.Bytes:
		return []shift{
			{format: "puts an a before %s", apply: prependLetter},
			{format: "puts an a after %s", apply: appendLetter},
		}
	case value.List:
		return listShifts(example)
	case value.Tuple:
		return tupleShifts(example)
	case value.Object:
		return instanceShifts(example)
	}
	return nil
}

func prependLetter(text value.Value) value.Value {
	return text.WithRunes(slices.Insert(text.Runes(), 0, 'a'))
}

func appendLetter(text value.Value) value.Value {
	return text.WithRunes(append(text.Runes(), 'a'))
}

// listShifts lengthen a list by the example's first item, which is known to have the right type, or shift its last.
func listShifts(example value.Value) []shift {
	if example.Len() == 0 {
		return nil
	}
	item := example.Items()[0]
	shifts := []shift{
		{
			format: "puts one more item before %s",
			apply:  func(list value.Value) value.Value { return list.WithItems(slices.Insert(list.Items(), 0, item)) },
		},
		{
			format: "puts one more item after %s",
			apply:  func(list value.Value) value.Value { return list.WithItems(append(list.Items(), item)) },
		},
	}
	for _, inner := range shiftsLike(item) {
		shifts = append(shifts, shift{
			format: fmt.Sprintf(inner.format, "the last item of %s"),
			apply: func(list value.Value) value.Value {
				last := list.Len() - 1
				if last < 0 {
					return list
				}
				return withItem(list, last, inner.apply(list.Items()[last]))
			},
		})
	}
	return shifts
}

// tupleShifts each shift one field.
func tupleShifts(example value.Value) []shift {
	var shifts []shift
	for i, field := range variedFields(example) {
		for _, inner := range shiftsLike(field) {
			shifts = append(shifts, shift{
				format: fmt.Sprintf(inner.format, fmt.Sprintf("item %d of %%s", i)),
				apply: func(tuple value.Value) value.Value {
					return withItem(tuple, i, inner.apply(tuple.Items()[i]))
				},
			})
		}
	}
	return shifts
}
