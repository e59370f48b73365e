package statement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// OfMethod returns the Python that calls a model's method, with a value.Hole for each of this many arguments. Call,
// unless empty, is an expression that takes the object first, and is called in the place of the named method.
// Stored inputs have these texts, so they never change.
func OfMethod(name, call string, arity int) string {
	holes := slices.Repeat([]string{value.Hole}, arity)
	if call == "" {
		return fmt.Sprintf("obj.%s(%s)", name, strings.Join(holes, ", "))
	}
	args := append([]string{"obj"}, holes...)
	return fmt.Sprintf("(%s)(%s)", strings.TrimSpace(call), strings.Join(args, ", "))
}
