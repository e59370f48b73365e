package bugreport

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/reproduce"
)

// maxOutput is how many characters of a line of output are shown.
const maxOutput = 400

var (
	crashKind   = regexp.MustCompile(`(?i)crash|segfault|segv|abort`)
	statementOf = regexp.MustCompile(`^in ([^\s,]+), `)
	placeholder = regexp.MustCompile(`(?i)^(not (investigated|searched)\.?$|not assessed|no report found\.?$)`)
	// generated matches what leandiff itself writes as expected, observed and promised_by. It is in our words, and
	// short code says it better. A value is told from a person's sentence by how it starts, and by having no full stop.
	generated = regexp.MustCompile(`^(It returns or raises\.|It returns, or raises an exception that it means to\.|One answer under any allocator\.` +
		`|Python code does not (crash the interpreter|read freed or uninitialized memory)\.|A call on a small input ends\.` +
		`|The exception stands for a mistake inside .*|The (model|statement), as confirmed; see reason\.|As the twin, which gives: .*` +
		`|was not run|did not return.*|crashed: .*|(None|True|False|-?\d[\w.+-]*)(, (warns|leaves) .*)?|(b?'|[\[({<]|(raises )?[\w.]+\(|raises [\w.]+ \(any message).*?['\])}>])$`)
)

// Title returns the title of a report of these bugs.
func Title(bugs []*Bug) string {
	title := bugs[0].title()
	if len(bugs) > 1 {
		title += fmt.Sprintf(", and %d more", len(bugs)-1)
	}
	return title
}

// headlines has the ends of the titles that leandiff gives, each with words for a reader who has never seen a model.
var headlines = map[string]string{
	"crashes the interpreter": "crashes the interpreter", "does not return": "does not return",
	"leaks an internal error": "leaks an internal error", "differs between C and Python": "differs between C and Python",
	"answers otherwise under the debug allocator": "depends on the memory allocator", "makes a stated property false": "gives a wrong result",
	"breaks what is promised": "does not behave as documented", "differs from its model": "gives a wrong result",
}

// plainTitle returns the record's title. One that leandiff wrote is said again without the input, which is in our notation.
func (b *Bug) plainTitle() string {
	title, origin := cmp.Or(b.record.Title, b.ID), b.record.Origin
	for ours, theirs := range headlines {
		call, ok := strings.CutSuffix(title, " "+ours)
		name := strings.Join(b.record.Field("functions").Items(), ", ")
		isCall := strings.HasPrefix(call, name+"(") && strings.HasSuffix(call, ")")
		if !ok || origin == nil || call != name && !isCall && !strings.HasPrefix(call, "obj = ") {
			continue
		}
		if where := statementOf.FindStringSubmatch(origin.Cause); where != nil {
			return inline(where[1]) + " on " + inline(name) + " " + theirs
		}
		return inline(name) + " " + theirs
	}
	return title
}

func (b *Bug) title() string { return line(b.plainTitle()) }

// Markdown returns the body of a report, in the form for a crash if any of the bugs is one.
func Markdown(bugs []*Bug) string {
	isCrash := slices.ContainsFunc(bugs, func(b *Bug) bool { return crashKind.MatchString(b.record.Kind) })
	parts := []string{"# Bug report", "### Bug description:"}
	if isCrash {
		parts = []string{"# Crash report", "### What happened?"}
	}
	var releases, banners []string
	for i, b := range bugs {
		if len(bugs) > 1 {
			parts = append(parts, fmt.Sprintf("#### %d. %s", i+1, b.title()))
		}
		parts = append(parts, b.section(len(bugs) == 1)...)
		for _, m := range b.with(reproduce.Reproduced) {
			releases = append(releases, regexp.MustCompile(`^\d+\.\d+`).FindString(m.Version))
		}
		banners = append(banners, b.banners...)
	}
	slices.SortFunc(releases, func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	system := cmp.Or(map[string]string{"linux": "Linux", "darwin": "macOS"}[runtime.GOOS], "Other")
	parts = append(parts, "### CPython versions tested on:", cmp.Or(strings.Join(slices.Compact(releases), ", "), "None reproduces it."),
		"### Operating systems tested on:", system)
	if isCrash {
		parts = append(parts, "### Output from running 'python -VV' on the command line:")
		for _, banner := range distinct(banners) {
			parts = append(parts, inline(banner))
		}
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n") + "\n"
}

// section returns the paragraphs about one bug. Some may be empty.
func (b *Bug) section(isAlone bool) []string {
	opening := b.written("summary")
	if opening == "" && isAlone {
		opening = strings.TrimSuffix(b.title(), ".") + "."
	}
	parts := append([]string{opening, fenced("python", b.Code)}, b.outputs()...)
	expected := b.written("expected")
	if words := b.draft.Expected; expected == "" && len(words) > 0 {
		if expected = words[0]; len(words) > 1 {
			expected += " " + inline(words[1]) + "."
		}
	}
	promise := b.written("promised_by")
	if strings.HasPrefix(promise, "PEP 399: a C accelerator behaves as its pure-Python twin does.") {
		promise = "PEP 399, which asks that a C accelerator behave as the Python code that it replaces."
	}
	return append(parts, labelled("Actual", b.written("observed")), labelled("Expected", expected), labelled("Promised by", promise),
		labelled("Why this is a bug", b.written("reason")), labelled("Cause", b.written("cause")), labelled("Possible fix", b.written("possible_fix")),
		labelled("Earlier reports", b.written("duplicates")), b.versions())
}

func labelled(label, text string) string {
	switch {
	case text == "":
		return ""
	case strings.HasPrefix(text, "```") && strings.Contains(text, "\n"):
		return "**" + label + ":**\n\n" + text
	}
	return "**" + label + ":** " + text
}

// written returns a field as Markdown, or nothing if it is a placeholder or the short code stands for it.
func (b *Bug) written(key string) string {
	field, origin := b.record.Field(key), b.record.Origin
	text := field.Text()
	switch {
	case text == "" || text == "[]" || text == "{}" || placeholder.MatchString(text):
		return ""
	case !field.IsText():
		return fenced("yaml", text)
	case origin == nil:
		return prose(text)
	case key == "summary" && strings.HasPrefix(text, "On ") && strings.HasSuffix(text, ", "+origin.Cause+"."):
		return ""
	case key == "expected" && b.record.Kind == "property" && strings.Contains(text, " holds: "):
		return "This should hold, as stated in Lean: " + inline(strings.SplitN(text, " holds: ", 2)[1])
	case key != "expected" && key != "observed" && key != "promised_by" || !generated.MatchString(text):
		return prose(text)
	case key == "promised_by" || b.IsShort && (key == "observed" || len(b.draft.Expected) > 0):
		return ""
	case strings.HasSuffix(text, "."):
		return prose(text)
	}
	return inline(text)
}

// outputs returns what the code printed, and how to run it.
func (b *Bug) outputs() []string {
	showing := b.with(reproduce.Reproduced)
	if len(showing) == 0 {
		return nil
	}
	heading := "Output on " + line(showing[0].Version)
	if !b.IsShort {
		return []string{heading + ":", fenced("text", clipped(showing[0].Output, showing[0].Python))}
	}
	if b.draft.Typed != "" {
		heading += ", on a terminal at which " + inline(b.draft.Typed) + " is typed and then Ctrl-D"
	}
	var session []string
	for _, run := range b.draft.Runs {
		session = append(session, "$ "+strings.TrimSpace(run.Env+" python repro.py"), clipped(run.Output, showing[0].Python))
		if run.Signal != "" {
			session = append(session, "(killed by "+run.Signal+")")
		}
	}
	return []string{heading + ":", fenced("console", strings.Join(slices.DeleteFunc(session, func(s string) bool { return s == "" }), "\n"))}
}

func clipped(output, python string) string {
	lines := strings.Split(strings.TrimRight(withoutPaths(output, python), "\r\n"), "\n")
	for i, text := range lines {
		if runes := []rune(text); len(runes) > maxOutput {
			lines[i] = string(runes[:maxOutput*3/4]) + " [...] " + string(runes[len(runes)-maxOutput/4:])
		}
	}
	return strings.Join(lines, "\n")
}

// versions says what was measured on each interpreter.
func (b *Bug) versions() string {
	var sentences []string
	say := func(format string, measured []Measurement) {
		if len(measured) > 0 {
			sentences = append(sentences, fmt.Sprintf(format, line(versionsOf(measured))))
		}
	}
	say("Reproduces on %s.", b.with(reproduce.Reproduced))
	say("On %s it takes a longer script, and the code above behaves otherwise.",
		slices.DeleteFunc(b.with(reproduce.Reproduced), func(m Measurement) bool { return !slices.Contains(b.draft.Differs, m.Python) }))
	say("Does not reproduce on %s.", b.with(reproduce.Gone))
	say("Could not be checked on %s.", b.with(reproduce.Unknown))
	return strings.Join(sentences, " ")
}
