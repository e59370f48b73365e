package generators

import (
	"math/big"

	"github.com/leandiff/leandiff/value"
)

// infinite stands for any count that is too large to list. Its square fits in an int.
const infinite = 1 << 30

// countInputs returns how many indices nthInput has. Some give a repeat, or
// arguments that the types refuse; but every input has one.
func countInputs(params []value.Type) (total int) {
	for _, arity := range arities(params) {
		total = min(total+countFields(params[:arity]), infinite)
	}
	return total
}

func arities(params []value.Type) (counts []int) {
	for i := range params {
		if params[i].Optional {
			counts = append(counts, i)
		}
	}
	return append(counts, len(params))
}

func nthInput(params []value.Type, n int) []value.Value {
	for _, arity := range arities(params) {
		size := countFields(params[:arity])
		if n < size {
			return nthItems(params[:arity], arity, n)
		}
		n -= size
	}
	return nil
}

func countFields(fields []value.Type) int {
	total := 1
	for i := range fields {
		total = min(total*count(&fields[i]), infinite)
	}
	return total
}

// nthItems returns this many items, whose types are parts in turn.
func nthItems(parts []value.Type, length, n int) []value.Value {
	items := make([]value.Value, length)
	for i := range items {
		part := &parts[i%len(parts)]
		size := count(part)
		items[i], n = nth(part, n%size), n/size
	}
	return items
}

// sequenceOf returns the types of one entry in a text or container, and the most entries that it can have.
func sequenceOf(t *value.Type) (entry []value.Type, longest int) {
	entry, longest = t.Parts, infinite
	switch t.Kind {
	case value.Str, value.Bytes:
		least, most := charRange(t)
		entry = []value.Type{{Kind: value.Int, Min: big.NewInt(int64(least)), Max: big.NewInt(int64(most))}}
	case value.Set, value.FrozenSet, value.Dict:
		longest = count(&t.Parts[0])
	}
	if t.MaxLen != nil {
		longest = min(longest, *t.MaxLen)
	}
	return entry, longest
}

func power(base, exponent int) int {
	total := 1
	for ; exponent > 0 && total < infinite && total > 0 && base != 1; exponent-- {
		total = min(total*base, infinite)
	}
	return total
}

func count(t *value.Type) (total int) {
	switch {
	case t.Only != value.Value{}, t.Kind == value.None:
		return 1
	case t.Kind == value.Bool:
		return 2
	case t.Kind == value.Int && t.Min != nil && t.Max != nil:
		if span := new(big.Int).Sub(t.Max, t.Min); span.Cmp(big.NewInt(infinite)) < 0 {
			return int(max(span.Int64()+1, 0))
		}
		return infinite
	case t.Kind == value.Int, t.Kind == value.Float, t.Kind == value.Invalid && len(t.Parts) == 0:
		return infinite
	case t.Kind == value.Invalid:
		for i := range t.Parts {
			total = min(total+count(&t.Parts[i]), infinite)
		}
		return total
	case t.Fixed, t.Kind == value.Object:
		return countFields(t.Parts)
	}
	entry, longest := sequenceOf(t)
	if longest >= maxEnumerated {
		return infinite
	}
	for length, each := t.MinLen, countFields(entry); length <= longest && total < infinite; length++ {
		total = min(total+power(each, length), infinite)
	}
	return total
}

// nth returns the member of a finite type that has this index.
func nth(t *value.Type, n int) value.Value {
	switch {
	case t.Only != value.Value{}:
		return t.Only
	case t.Kind == value.None:
		return value.NewNone()
	case t.Kind == value.Bool:
		return value.NewBool(n == 1)
	case t.Kind == value.Int:
		return value.NewBigInt(new(big.Int).Add(t.Min, big.NewInt(int64(n))))
	case t.Kind == value.Invalid:
		i := 0
		for ; n >= count(&t.Parts[i]); i++ {
			n -= count(&t.Parts[i])
		}
		return nth(&t.Parts[i], n)
	case t.Kind == value.Object:
		return value.NewObject(t.Class, nth(&t.Parts[0], n))
	case t.Fixed:
		return value.NewContainer(t.Kind, nthItems(t.Parts, len(t.Parts), n)...)
	}
	entry, _ := sequenceOf(t)
	length, each := t.MinLen, countFields(entry)
	for ; n >= power(each, length); length++ {
		n -= power(each, length)
	}
	return assemble(t.Kind, nthItems(entry, length*len(entry), n))
}
