package statement

import (
	"fmt"
	"strings"
)

// OfMethod returns the Python that calls a model's method, given the text of each argument, such as a value.Hole. Call,
// unless empty, is an expression that takes the object first, and is called in the place of the named method.
// Stored inputs have these texts, so they never change.
func OfMethod(name, call string, args []string) string {
	if call == "" {
		return fmt.Sprintf("obj.%s(%s)", name, strings.Join(args, ", "))
	}
	args = append([]string{"obj"}, args...)
	return fmt.Sprintf("(%s)(%s)", strings.TrimSpace(call), strings.Join(args, ", "))
}
