package findings

import (
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/value"
)

// lineStart matches the first character of each line that has one.
var lineStart = regexp.MustCompile(`(?m)^.`)

// literal returns text as a Python string, in ASCII and on one line.
func literal(text string) string {
	return value.NewStr([]rune(text)).String()
}

// literals returns texts as a Python list of strings.
func literals(texts []string) string {
	items := make([]string, len(texts))
	for i, text := range texts {
		items[i] = literal(text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// hasObject reports whether a value is an object, or holds one at any depth.
func hasObject(v value.Value) bool {
	return v.Kinds()&(1<<value.Object) != 0
}

// observedLiteral returns an expression for what the module observe makes of v. For [bytearray(b'a')], that is
// list([(..., 'bytearray', b'a'), ]).
func observedLiteral(v value.Value) string {
	if !hasObject(v) {
		return v.String()
	}
	if v.Kind() == value.Object {
		return "(..., " + literal(v.Class()) + ", " + observedLiteral(v.Items()[0]) + ")"
	}
	var items strings.Builder
	for i, item := range v.Items() {
		separator := ", "
		if v.Kind() == value.Dict && i%2 == 0 {
			separator = ": "
		}
		items.WriteString(observedLiteral(item) + separator)
	}
	if v.Kind() == value.Dict {
		return "{" + items.String() + "}"
	}
	return v.Kind().String() + "([" + items.String() + "])"
}

// outcomeLiteral returns a result in the form that a script's run_python returns. An unchecked message is None.
func outcomeLiteral(result value.Result) string {
	if result.Status == value.Raised {
		return "{'exc': " + literal(result.Exception.Class) + ", 'msg': " + result.Exception.Message.String() + "}"
	}
	// JSON has no tuple, so one stands for the value and the other keys of the outcome.
	if result.Value.Kind() == value.Tuple {
		parts := result.Value.Items()
		return "{'ok': " + parts[0].String() + ", **" + parts[1].String() + "}"
	}
	return "{'ok': " + result.Value.String() + "}"
}

// indented joins lines, with this many spaces before each.
func indented(lines []string, indent int) string {
	margin := strings.Repeat(" ", indent)
	return margin + strings.Join(lines, "\n"+margin)
}
