package mutate

import (
	"slices"

	"github.com/leandiff/leandiff/generators/internal/domain"
	"github.com/leandiff/leandiff/value"
)

// editDict deletes an entry of a dict, or sets one. Its key and its value are each most often from the dictionary.
func (m *Mutator) editDict() bool {
	return m.editPart(dicts, func(declared *value.Type, v value.Value) value.Value {
		items := v.Items()
		if len(items) > 0 && m.OneIn(4) {
			at := 2 * m.Intn(len(items)/2)
			return v.WithItems(slices.Delete(items, at, at+2))
		}
		actual := domain.AlternativeOf(declared, v)
		return withEntry(v, m.notableValue(actual.Part(0)), m.notableValue(actual.Part(1)))
	})
}

// notableValue draws a member of a type, and puts a word or a number of the dictionary in its place if one fits.
func (m *Mutator) notableValue(t *value.Type) value.Value {
	drawn := m.Value(t, 2)
	notable := noValue
	switch {
	case texts.has(drawn):
		notable = fitted(value.NewStr(m.word()), t, drawn.Kind())
	case numbers.has(drawn) && len(m.Dictionary.ints) > 0:
		notable = fitted(pick(m, m.Dictionary.ints), t, drawn.Kind())
	}
	if notable == noValue {
		return drawn
	}
	return notable
}

// withEntry returns a dict in which a key has this value.
func withEntry(dict, key, v value.Value) value.Value {
	items := dict.Items()
	for at := 0; at < len(items); at += 2 {
		if items[at] == key {
			items[at+1] = v
			return dict.WithItems(items)
		}
	}
	return dict.WithItems(append(items, key, v))
}
