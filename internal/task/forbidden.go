package task

import (
	"regexp"
	"strings"
)

// The kernel's replay vouches for a proof, but nothing does so for compiled code, and a metaprogram can forge that. So
// the text of each hole is searched for the words that would let one in. What Lean made of the text is checked too.

var forbiddenWords = []string{
	// These part the code that runs from its definition, or skip the kernel.
	`implemented_by`, `extern`, `csimp`, `skipKernelTC`,
	// With these a hole would act on Lean or on files, and could disguise the others.
	`unsafe`,
	`initialize`,
	`macro(_rules)?`,
	`(\w+_)?(elab|delab|parser|simproc|dsimproc)(_\w+)?`,
	`run_(cmd|meta|tac|conv)`,
	`include_str`,
	`verso`,
}

// forbiddenAttributes register a program with Lean, or have CPython answer. Outside a list of attributes they are
// ordinary names.
var forbiddenAttributes = []string{`tactic`, `init`, `\w+_code_action`, `\w+_handler`, `cpython`}

var forbidden = regexp.MustCompile(strings.Join([]string{
	wholeWord(forbiddenWords),
	`#eval`,
	`(@\[|attribute\s*\[)[^]]*` + wholeWord(forbiddenAttributes),
}, "|"))

// wholeWord returns a pattern that matches any of some patterns, but not inside a longer word.
func wholeWord(patterns []string) string {
	return `\b(` + strings.Join(patterns, "|") + `)\b`
}

// These match the comments in which a forbidden word does no harm. What looks like the start of a comment may lie
// inside a string or a «name», so a comment with a character that could end one of those, or start an interpolation,
// is not matched. A line comment must not end a block comment either. Code therefore never passes for a comment.
const (
	plainBlockComment = `^\s*/-[^"»{]*?-/`
	plainLineComment  = `(^|\s)--[^"»{/\n]*$`
)

var plainComment = regexp.MustCompile(`(?m)` + plainBlockComment + `|` + plainLineComment)

// forbiddenIn returns the first thing in a text that a hole may not have, or "".
func forbiddenIn(text string) string {
	return forbidden.FindString(plainComment.ReplaceAllString(text, " "))
}
