package bugreport

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/leandiff/leandiff/internal/bugreport/wording"
	"github.com/leandiff/leandiff/internal/reproduce/fields"
)

// Title returns the title of a report of these bugs.
func Title(bugs []*Bug) string {
	title := bugs[0].title()
	if len(bugs) > 1 {
		title += fmt.Sprintf(", and %d more", len(bugs)-1)
	}
	return title
}

// title returns the bug's title as a line of Markdown.
func (b *Bug) title() string {
	return line(b.plainTitle())
}

// plainTitle returns the record's title. One that leandiff wrote is said again without the input, which is in our
// notation: "math.isqrt(2) breaks what is promised" becomes "`math.isqrt` does not behave as documented".
func (b *Bug) plainTitle() string {
	title := cmp.Or(b.record.Title, b.ID)
	call, headline, hasHeadline := wording.CutHeadline(title)
	name := strings.Join(b.record.Field("functions").Items(), ", ")
	isCall := strings.HasPrefix(call, name+"(") && strings.HasSuffix(call, ")")
	isSequence := strings.HasPrefix(call, "obj = ")
	isGenerated := b.record.Origin != nil && hasHeadline && (call == name || isCall || isSequence)
	if !isGenerated {
		return title
	}
	if operation := fields.OperationIn(b.record.Origin.Cause); operation != "" {
		return inline(operation) + " on " + inline(name) + " " + headline
	}
	return inline(name) + " " + headline
}
