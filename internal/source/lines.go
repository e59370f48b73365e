package source

import (
	"fmt"
	"strings"
)

// maxSpans is how many numbers or ranges UnreachedLines lists, so that it fits in a line.
const maxSpans = 8

// UnreachedLines names the unreached lines in short, as in "line 30" or "lines 30, 34-36".
func (f *Function) UnreachedLines() string {
	if len(f.Unreached) == 1 {
		return fmt.Sprint("line ", f.Unreached[0].Line)
	}
	var spans []string
	rest := f.Unreached
	for len(rest) > 0 && len(spans) < maxSpans {
		length := 1
		for length < len(rest) && rest[length].Line == rest[0].Line+length {
			length++
		}
		span := fmt.Sprint(rest[0].Line)
		if length > 1 {
			span += fmt.Sprint("-", rest[length-1].Line)
		}
		spans = append(spans, span)
		rest = rest[length:]
	}
	text := "lines " + strings.Join(spans, ", ")
	if len(rest) > 0 {
		text += fmt.Sprintf(" and %d more", len(rest))
	}
	return text
}
