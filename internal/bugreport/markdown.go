package bugreport

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/bugreport/wording"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/internal/triage"
)

// maxOutput is how many characters of a line of output are shown.
const maxOutput = 400

var (
	// crashKind matches the kinds that CPython's tracker takes as crashes. A record's kind is free text.
	crashKind = regexp.MustCompile(`(?i)crash|segfault|segv|abort`)
	// release matches the 3.15 of 3.15.1.
	release = regexp.MustCompile(`^\d+\.\d+`)
)

// Markdown returns the body of a report, in the form for a crash if any of the bugs is one. The headings are those of
// the two forms on CPython's tracker.
func Markdown(bugs []*Bug) string {
	isCrash := slices.ContainsFunc(bugs, func(b *Bug) bool { return crashKind.MatchString(b.record.Kind) })
	parts := []string{"# Bug report", "### Bug description:"}
	if isCrash {
		parts = []string{"# Crash report", "### What happened?"}
	}
	var banners []string
	for i, b := range bugs {
		if len(bugs) > 1 {
			parts = append(parts, fmt.Sprintf("#### %d. %s", i+1, b.title()))
		}
		parts = append(parts, b.section(len(bugs) == 1)...)
		banners = append(banners, b.banners...)
	}
	parts = append(parts, "### CPython versions tested on:", cmp.Or(releasesWith(bugs), "None reproduces it."))
	parts = append(parts, "### Operating systems tested on:", operatingSystem())
	if isCrash {
		parts = append(parts, "### Output from running 'python -VV' on the command line:")
		for _, banner := range distinct(banners) {
			parts = append(parts, inline(banner))
		}
	}
	return joinFilled(parts, "\n\n") + "\n"
}

// releasesWith lists the releases of CPython on which any of the bugs reproduces.
func releasesWith(bugs []*Bug) string {
	var releases []string
	for _, b := range bugs {
		for _, m := range b.with(reproduce.Reproduced) {
			releases = append(releases, release.FindString(m.Version))
		}
	}
	slices.SortFunc(releases, triage.CompareVersions)
	return strings.Join(slices.Compact(releases), ", ")
}

// operatingSystem returns this one's name among the choices of the tracker's form.
func operatingSystem() string {
	switch runtime.GOOS {
	case "linux":
		return "Linux"
	case "darwin":
		return "macOS"
	}
	return "Other"
}

// joinFilled joins those of some texts that are not empty.
func joinFilled(texts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

// section returns the paragraphs about one bug. Some may be empty.
func (b *Bug) section(isAlone bool) []string {
	opening := b.written("summary")
	if opening == "" && isAlone {
		opening = strings.TrimSuffix(b.title(), ".") + "."
	}
	promise := b.written("promised_by")
	if strings.HasPrefix(promise, wording.TwinPromise) {
		promise = "PEP 399, which asks that a C accelerator behave as the Python code that it replaces."
	}
	parts := append([]string{opening, fenced("python", b.Code)}, b.outputs()...)
	return append(parts,
		labelled("Actual", b.written("observed")),
		labelled("Expected", cmp.Or(b.written("expected"), b.draft.expectation())),
		labelled("Promised by", promise),
		labelled("Why this is a bug", b.written("reason")),
		labelled("Cause", b.written("cause")),
		labelled("Possible fix", b.written("possible_fix")),
		labelled("Earlier reports", b.written("duplicates")),
		b.versions(),
	)
}

// expectation returns what the short code should do, as a sentence of Markdown, or nothing.
func (d draft) expectation() string {
	switch len(d.Expected) {
	case 0:
		return ""
	case 1:
		return d.Expected[0]
	}
	return d.Expected[0] + " " + inline(d.Expected[1]) + "."
}

// labelled puts a label before a text, unless that is empty. A fence must start its line.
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
	field := b.record.Field(key)
	text := field.Text()
	switch {
	case text == "" || text == "[]" || text == "{}" || wording.IsPlaceholder(text):
		return ""
	case !field.IsText():
		return fenced("yaml", text)
	case b.record.Origin == nil:
		return prose(text)
	case key == "summary" && wording.IsSummary(text, b.record.Origin.Cause):
		return ""
	case key == "expected" && b.record.Kind == "property" && strings.Contains(text, wording.Holds):
		_, statement, _ := strings.Cut(text, wording.Holds)
		return "This should hold, as stated in Lean: " + inline(statement)
	}

	mayBeGenerated := key == "expected" || key == "observed" || key == "promised_by"
	if !mayBeGenerated || !wording.IsGenerated(text) {
		return prose(text)
	}
	// What leandiff wrote is in our words, and short code says it better.
	isSaidByCode := b.IsShort && (key == "observed" || len(b.draft.Expected) > 0)
	switch {
	case key == "promised_by" || isSaidByCode:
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
		command := strings.TrimSpace(run.Env + " python repro.py")
		session = append(session, "$ "+command, clipped(run.Output, showing[0].Python))
		if run.Signal != "" {
			session = append(session, "(killed by "+run.Signal+")")
		}
	}
	return []string{heading + ":", fenced("console", joinFilled(session, "\n"))}
}

// clipped returns an interpreter's output with no path of this machine, and without the middle of any long line.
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
	needingMore := slices.DeleteFunc(b.with(reproduce.Reproduced), func(m Measurement) bool {
		return !slices.Contains(b.draft.Differs, m.Python)
	})
	say("Reproduces on %s.", b.with(reproduce.Reproduced))
	say("On %s it takes a longer script, and the code above behaves otherwise.", needingMore)
	say("Does not reproduce on %s.", b.with(reproduce.Gone))
	say("Could not be checked on %s.", b.with(reproduce.Unknown))
	return strings.Join(sentences, " ")
}
