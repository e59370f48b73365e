package triage

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
)

// Suggestion is a priority, with the rules that gave it.
type Suggestion struct {
	Priority string `json:"priority"`
	Reason   string `json:"reason"`
}

type harm struct {
	words  *regexp.Regexp
	rank   int
	reason string
}

// harms are from the gravest on. A record's kind is free text, so they go by its words.
var harms = []harm{
	{regexp.MustCompile(`allocator|after.free|double.free|memory.(safety|corruption)|out.of.bounds|buffer.over|uninitiali`), 1, "it misuses memory"},
	{regexp.MustCompile(`crash$|segfault|abort|null.(deref|pointer)|undefined.behavio`), 2, "it crashes the interpreter"},
	{regexp.MustCompile(`data.loss|corrupt|security`), 2, "it loses data, or bears on security"},
	{regexp.MustCompile(`\bhang|infinite|termination|deadlock`), 3, "it does not return"},
	{regexp.MustCompile(`message|cosmetic|typo|wording|^doc(s|umentation)?\b`), 5, "only a message or the documentation is wrong"},
	{regexp.MustCompile(`twin|divergence|inconsisten|differ`), 4, "two implementations differ, and either may be right"},
	{regexp.MustCompile(`leak|systemerror|internal`), 3, "an internal error or a resource leaks"},
	{regexp.MustCompile(`exception|error.type|validation|valid.input`), 4, "an exception is wrong or missing"},
	{regexp.MustCompile(`promise|property|wrong|incorrect|result|round.?trip|violat`), 3, "it gives an answer that breaks a promise"},
	{regexp.MustCompile(``), 4, "its kind names no known harm"},
}

// harmsByKind spares thousands of records, which have few kinds, the search.
var harmsByKind sync.Map

func harmOf(kind string) harm {
	found, isKnown := harmsByKind.Load(kind)
	if !isKnown {
		found = harms[slices.IndexFunc(harms, func(h harm) bool { return h.words.MatchString(strings.ToLower(kind)) })]
		harmsByKind.Store(kind, found)
	}
	return found.(harm)
}

var (
	contrived      = regexp.MustCompile(`__(index|eq|hash|del|lt|bool|len|float|release_buffer)__|re-?entran|set_nomemory|allocation fails`)
	likelyIntended = regexp.MustCompile(`^(model-labelled: )?(yes|true|probably|likely)\b( not)?`)
)

// Suggest starts from the harm that the record's kind names, and moves a step for each thing that makes it matter more or less.
func Suggest(d *findings.Decision, checks []Check) Suggestion {
	if state := StateOf(d); state == Intended || Newest(checks) == reproduce.Gone {
		return Suggestion{"P5", map[bool]string{true: "it is intended", false: "it is gone in the newest version that was checked"}[state == Intended]}
	}
	harm := harmOf(d.Kind)
	rank, reasons := harm.rank, []string{harm.reason}
	move := func(holds bool, steps int, reason string) {
		if holds {
			rank, reasons = rank+steps, append(reasons, reason)
		}
	}
	isContrived := d.Origin == nil && contrived.MatchString(strings.ToLower(d.Title)) ||
		d.Origin != nil && (d.Origin.FailAllocations || strings.Contains(d.Origin.Input.Steps[0].Args.String(), "hostile("))
	// A crash matters however it is reached.
	move(rank != 2 && isContrived, 1, "it takes an object that acts, or a failing allocation")
	move(d.Origin != nil && d.Origin.OnTwin, 1, "only the pure-Python twin has it")
	change := ChangeOf(checks)
	move(change != nil && change.Kind == Regressed, -1, "it "+change.String())
	intent := likelyIntended.FindStringSubmatch(strings.ToLower(d.Field("maybe_intended").Text()))
	move(intent != nil && intent[3] == "", 1, "it may be intended")
	return Suggestion{Priorities[min(max(rank, 1), len(Priorities))-1], strings.Join(reasons, "; ")}
}
