package bugreport

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
)

var (
	backticks = regexp.MustCompile("`+")
	// word matches a span of code with the punctuation around it, or else a run of anything but spaces.
	word = regexp.MustCompile("[(\"']*`[^`]+`(?:'s)?[)\"'.,;:!?]*(?: |$)|\\S+")
	// span matches a word that is such a span.
	span = regexp.MustCompile("^[(\"']*`[^`]+`(?:'s)?[)\"'.,;:!?]* ?$")
	// live matches what GitHub would take for markup, HTML, a mention, a link to an issue or an emoji.
	live = regexp.MustCompile("[`*_<>\\[\\]\\\\@#&|~$]|:\\w+:|^(--|==)")
	// ending matches the punctuation after a word, which stays outside when the word is set as code.
	ending = regexp.MustCompile(`('s)?[.,;:]*$`)

	libraryPath = regexp.MustCompile(`/[^\s"']*/(lib/python3\.\d+t?|Lib)/`)
	scratchPath = regexp.MustCompile(`/[^\s"']*/leandiff-(reproducer|report)-\d+(/child-\w+)?/?`)
)

// printable drops what could drive a terminal or end a line unseen.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func oneLine(text string) string { return printable(strings.Join(strings.Fields(text), " ")) }

// withoutPaths takes the places of this machine out of what an interpreter printed.
func withoutPaths(output, python string) string {
	output = libraryPath.ReplaceAllString(output, "Lib/")
	output = scratchPath.ReplaceAllString(output, "")
	if prefix := filepath.Dir(filepath.Dir(python)); len(prefix) > 1 {
		output = strings.ReplaceAll(output, prefix+"/", "<prefix>/")
	}
	if home, err := os.UserHomeDir(); err == nil && len(home) > 1 {
		output = strings.ReplaceAll(output, home+"/", "~/")
	}
	return output
}

// ticks returns at least this many backticks, and more than any run of them in text.
func ticks(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// fenced returns text as a block of code.
func fenced(language, text string) string {
	fence := ticks(text, 3)
	return fence + language + "\n" + printable(strings.TrimRight(text, "\r\n")) + "\n" + fence
}

// inline returns text as a span of code.
func inline(text string) string {
	mark := ticks(text, 1)
	text = oneLine(text)
	// The spaces keep a backtick at either end of the text from joining the mark.
	if len(mark) > 1 {
		text = " " + text + " "
	}
	return mark + text + mark
}

// line returns text as one line of Markdown in which nothing is live. A word that would be is set as code, which is
// also how a name such as __index__ reads best. A backslash would not stop a mention.
func line(text string) string {
	return word.ReplaceAllStringFunc(oneLine(text), func(w string) string {
		if span.MatchString(w) || !live.MatchString(w) {
			return w
		}
		tail := ending.FindString(w)
		// The last colon of an emoji's name is a part of it.
		if strings.HasSuffix(w, ":") && strings.Count(w, ":") > 1 {
			tail = ""
		}
		return inline(strings.TrimSuffix(w, tail)) + tail
	})
}

// isLaidOut matches text whose lines matter: it has code, a list or a table.
var isLaidOut = regexp.MustCompile("\n([ \t]+\\S|[-*|] |>>>|```)")

var blankLines = regexp.MustCompile(`\n\s*\n`)

// prose returns a person's text as paragraphs, or in a fence if its layout matters.
func prose(text string) string {
	if isLaidOut.MatchString(text) {
		return fenced("text", text)
	}
	paragraphs := blankLines.Split(text, -1)
	for i, paragraph := range paragraphs {
		paragraphs[i] = line(paragraph)
	}
	return strings.Join(paragraphs, "\n\n")
}
