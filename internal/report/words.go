package report

import (
	"fmt"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// number returns a number with commas between its thousands.
func number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// counted returns a number with its noun, as in "1 seed" or "3 seeds".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return number(n) + " " + noun + "s"
}

// place returns where a model is attached, or nothing for a hunt.
func place(file string, line int) string {
	if file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d  ", file, line)
}

// share returns a count with its percentage. A count above 0 never shows as 0.0%.
func share(part, whole int) string {
	percent := 100 * float64(part) / float64(max(whole, 1))
	if part > 0 && percent < 0.1 {
		return number(part) + " (under 0.1%)"
	}
	return fmt.Sprintf("%s (%.1f%%)", number(part), percent)
}

// singleSpaced puts one space in the place of each run of spaces and line breaks.
func singleSpaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// oneLine cuts a text to a line of at most 200 characters.
func oneLine(text string) string {
	const limit, ellipsis = 200, "..."
	runes := []rune(printable(singleSpaced(text)))
	if len(runes) > limit {
		return string(runes[:limit-len(ellipsis)]) + ellipsis
	}
	return string(runes)
}
