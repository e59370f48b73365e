package perturb

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/leandiff/leandiff/value"
)

// This file makes wrong instances. They need not be valid: an addition that forgets to reduce returns 2/4, which no
// Fraction should be, and statements that allow it are hollow.

// fieldsOf returns the names and the values of an instance's fields. Any other value has none.
func fieldsOf(v value.Value) (names []string, fields []value.Value) {
	class, isInstance := value.ParsePyclass(v.Class())
	if !isInstance || v.Items()[0].Len() != len(class.Fields) {
		return nil, nil
	}
	return class.Fields, v.Items()[0].Items()
}

func withFields(instance value.Value, fields []value.Value) value.Value {
	return value.NewObject(instance.Class(), value.NewContainer(value.Tuple, fields...))
}

func withField(instance value.Value, index int, field value.Value) value.Value {
	_, fields := fieldsOf(instance)
	fields[index] = field
	return withFields(instance, fields)
}

// nearInstances returns instances that are off in one field, and those with all their ints doubled or negated, which
// keeps a ratio.
func nearInstances(v value.Value) []value.Value {
	_, fields := fieldsOf(v)
	var near []value.Value
	for i, field := range fields {
		for _, other := range nearValues(field) {
			near = append(near, withField(v, i, other))
		}
	}
	if len(fields) > 1 {
		near = append(near, withFields(v, scaled(fields, 2)), withFields(v, scaled(fields, -1)))
	}
	return near
}

// scaled returns fields with each int multiplied.
func scaled(fields []value.Value, factor int64) []value.Value {
	fields = slices.Clone(fields)
	for i, field := range fields {
		if field.Kind() == value.Int {
			fields[i] = value.NewBigInt(new(big.Int).Mul(field.BigInt(), big.NewInt(factor)))
		}
	}
	return fields
}

// instanceShifts each shift one field of an instance.
func instanceShifts(example value.Value) []shift {
	names, fields := fieldsOf(example)
	var shifts []shift
	for i, field := range fields {
		for _, inner := range shiftsLike(field) {
			shifts = append(shifts, shift{
				format: fmt.Sprintf(inner.format, "the attribute "+names[i]+" of %s"),
				apply: func(instance value.Value) value.Value {
					_, own := fieldsOf(instance)
					if i >= len(own) {
						return instance
					}
					return withField(instance, i, inner.apply(own[i]))
				},
			})
		}
	}
	return shifts
}
