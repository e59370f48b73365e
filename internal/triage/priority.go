package triage

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	"github.com/leandiff/leandiff/value"
)

// Suggestion is a priority, with the rules that gave it.
type Suggestion struct {
	Priority string `json:"priority"`
	Reason   string `json:"reason"`
}

// harm is a sort of damage that a fault does.
type harm struct {
	// rank is the number of the priority that it starts at: 1 for P1.
	rank   int
	reason string
	// words match the kinds of record that do it.
	words *regexp.Regexp
}

// crashRank is the rank of the harms that matter however they are reached.
const crashRank = 2

// harms go by the words of a record's kind, since that is free text. The first that matches counts, so that "wrong
// message" is a wrong message and no wrong answer. The last matches any kind.
var harms = []harm{
	{1, "it misuses memory", regexp.MustCompile(
		`allocator|after.free|double.free|memory.(safety|corruption)|out.of.bounds|buffer.over|uninitiali`)},
	{crashRank, "it crashes the interpreter", regexp.MustCompile(
		`crash$|segfault|abort|null.(deref|pointer)|undefined.behavio`)},
	{crashRank, "it loses data, or bears on security", regexp.MustCompile(
		`data.loss|corrupt|security`)},
	{3, "it does not return", regexp.MustCompile(
		`\bhang|infinite|termination|deadlock`)},
	{5, "only a message or the documentation is wrong", regexp.MustCompile(
		`message|cosmetic|typo|wording|^doc(s|umentation)?\b`)},
	{4, "two implementations differ, and either may be right", regexp.MustCompile(
		`twin|divergence|inconsisten|differ`)},
	{3, "an internal error or a resource leaks", regexp.MustCompile(
		`leak|systemerror|internal`)},
	{4, "an exception is wrong or missing", regexp.MustCompile(
		`exception|error.type|validation|valid.input`)},
	{3, "it gives an answer that breaks a promise", regexp.MustCompile(
		`promise|property|wrong|incorrect|result|round.?trip|violat`)},
	{4, "its kind names no known harm", regexp.MustCompile(``)},
}

// harmsByKind remembers what harmOf has found. A workspace may have thousands of records, but they have few kinds.
var harmsByKind sync.Map

func harmOf(kind string) harm {
	if known, isKnown := harmsByKind.Load(kind); isKnown {
		return known.(harm)
	}
	first := slices.IndexFunc(harms, func(h harm) bool { return h.words.MatchString(strings.ToLower(kind)) })
	harmsByKind.Store(kind, harms[first])
	return harms[first]
}

// Suggest starts from the harm that the record's kind names, and moves a step for each thing that makes it matter more
// or less. A hang starts at P3, for example, and is P4 if only the twin has it. The checks are sorted.
func Suggest(d *findings.Decision, checks []Check) Suggestion {
	lowest := Priorities[len(Priorities)-1]
	if StateOf(d) == Intended {
		return Suggestion{Priority: lowest, Reason: "it is intended"}
	}
	if Newest(checks) == reproduce.Gone {
		return Suggestion{Priority: lowest, Reason: "it is gone in the newest version that was checked"}
	}

	start := harmOf(d.Kind)
	rank := start.rank
	reasons := []string{start.reason}
	if start.rank != crashRank && isContrived(d) {
		rank++
		reasons = append(reasons, "it takes an object that acts, or a failing allocation")
	}
	if d.Origin != nil && d.Origin.OnTwin {
		rank++
		reasons = append(reasons, "only the pure-Python twin has it")
	}
	if change := ChangeOf(checks); change != nil && change.Kind == Regressed {
		rank--
		reasons = append(reasons, "it "+change.String())
	}
	if mayBeIntended(d) {
		rank++
		reasons = append(reasons, "it may be intended")
	}
	rank = min(max(rank, 1), len(Priorities))
	return Suggestion{Priority: Priorities[rank-1], Reason: strings.Join(reasons, "; ")}
}

var contrivedTitle = regexp.MustCompile(
	`__(index|eq|hash|del|lt|bool|len|float|release_buffer)__|re-?entran|set_nomemory|allocation fails`)

// isContrived reports whether it takes a hostile object or a failing allocation to show a fault. A record that
// leandiff did not write has no input, so it is judged by its title.
func isContrived(d *findings.Decision) bool {
	if d.Origin == nil {
		return contrivedTitle.MatchString(strings.ToLower(d.Title))
	}
	return d.Origin.FailAllocations || slices.ContainsFunc(d.Origin.Input.Args(), holdsHostile)
}

// holdsHostile reports whether a value is a hostile object, or has one at any depth.
func holdsHostile(v value.Value) bool {
	return v.Class() == value.Hostile || slices.ContainsFunc(v.Items(), holdsHostile)
}

var affirmation = regexp.MustCompile(`^(?:model-labelled: )?(?:yes|true|probably|likely)\b( not)?`)

// mayBeIntended reads the first words of the key maybe_intended: "Probably" counts, and "Probably not" does not.
func mayBeIntended(d *findings.Decision) bool {
	match := affirmation.FindStringSubmatch(strings.ToLower(d.Field("maybe_intended").Text()))
	return match != nil && match[1] == ""
}
