// Package wording has the sentences that leandiff writes into a new record.
//
// People replace these with their own. A bug report shows what people wrote and leaves out what leandiff did, so it
// must tell them apart, in stored records too. A sentence may therefore be added here, and none may be changed.
package wording

import (
	"fmt"
	"regexp"
	"strings"
)

// Kind is what a new record says of one kind of finding.
type Kind struct {
	// Priority is the one that the record starts with.
	Priority string
	// Headline ends its title. PlainHeadline says the same to a reader who has never seen a model.
	Headline, PlainHeadline string
	// Expected and PromisedBy are empty where they depend on the finding.
	Expected, PromisedBy string
}

// The sentences that are not those of one kind.
const (
	NotAssessed        = "Not assessed."
	NotInvestigated    = "Not investigated."
	NotSearched        = "Not searched."
	ConfirmedStatement = "The statement, as confirmed; see reason."
	// AsTwin comes before the twin's result, and Holds between a statement's name and its text.
	AsTwin = "As the twin, which gives: "
	Holds  = " holds: "
	// TwinPromise starts what is promised of twins.
	TwinPromise = "PEP 399: a C accelerator behaves as its pure-Python twin does."
)

var kinds = map[string]Kind{
	"crash": {
		Priority:      "P2",
		Headline:      "crashes the interpreter",
		PlainHeadline: "crashes the interpreter",
		Expected:      "It returns or raises.",
		PromisedBy:    "Python code does not crash the interpreter.",
	},
	"hang": {
		Priority:      "P3",
		Headline:      "does not return",
		PlainHeadline: "does not return",
		Expected:      "It returns or raises.",
		PromisedBy:    "A call on a small input ends.",
	},
	"leak": {
		Priority:      "P3",
		Headline:      "leaks an internal error",
		PlainHeadline: "leaks an internal error",
		Expected:      "It returns, or raises an exception that it means to.",
		PromisedBy:    "The exception stands for a mistake inside the interpreter or its library.",
	},
	"twin": {
		Priority:      "P4",
		Headline:      "differs between C and Python",
		PlainHeadline: "differs between C and Python",
		PromisedBy:    TwinPromise + " Either may be the one at fault.",
	},
	"allocator": {
		Priority:      "P2",
		Headline:      "answers otherwise under the debug allocator",
		PlainHeadline: "depends on the memory allocator",
		Expected:      "One answer under any allocator.",
		PromisedBy:    "Python code does not read freed or uninitialized memory.",
	},
	"property": {
		Priority:      "P3",
		Headline:      "makes a stated property false",
		PlainHeadline: "gives a wrong result",
	},
	"promise": {
		Priority:      "P3",
		Headline:      "breaks what is promised",
		PlainHeadline: "does not behave as documented",
	},
	"divergence": {
		Priority:      "P4",
		Headline:      "differs from its model",
		PlainHeadline: "gives a wrong result",
		PromisedBy:    "The model, as confirmed; see reason.",
	},
}

// Of returns the wording of a kind of finding. It is empty for a kind that can have no record.
func Of(kind string) Kind {
	return kinds[kind]
}

// Summary returns the summary of a finding with a call and a cause.
func Summary(call, cause string) string {
	return "On " + call + ", " + cause + "."
}

// IsSummary reports whether a text is one that Summary gives for a cause.
func IsSummary(text, cause string) bool {
	return strings.HasPrefix(text, "On ") && strings.HasSuffix(text, ", "+cause+".")
}

// Likelihood returns what is known of how likely a fault is, when this many inputs hit it.
func Likelihood(count int) string {
	return fmt.Sprintf("%s Generated inputs that hit it, biased to edge cases, numbered %d.", NotAssessed, count)
}

// CutHeadline returns what comes before a title's headline, and the plain form of that headline. It reports whether
// the title ends in one.
func CutHeadline(title string) (call, plain string, ok bool) {
	for _, kind := range kinds {
		if call, ok := strings.CutSuffix(title, " "+kind.Headline); ok {
			return call, kind.PlainHeadline, true
		}
	}
	return "", "", false
}

// placeholder matches our own placeholders, and those of Broyojo/python-formalization.
var placeholder = regexp.MustCompile(`(?i)^(not (investigated|searched)\.?$|not assessed|no report found\.?$)`)

// IsPlaceholder reports whether a text says only that nobody has looked.
func IsPlaceholder(text string) bool {
	return placeholder.MatchString(text)
}

// result matches what value.Result.String gives. That is told from a person's sentence by how it starts, and by
// having no full stop.
var result = regexp.MustCompile(`^(` + strings.Join([]string{
	`was not run|did not return.*|crashed: .*`,
	// A scalar, such as "-1, warns ...".
	`(None|True|False|-?\d[\w.+-]*)(, (warns|leaves) .*)?`,
	// A text, a container, an object or an exception, up to a closing quote or bracket.
	`(b?'|[\[({<]|(raises )?[\w.]+\(|raises [\w.]+ \(any message).*?['\])}>]`,
}, "|") + `)$`)

// IsGenerated reports whether a record's expected, observed or promised_by is as leandiff wrote it.
func IsGenerated(text string) bool {
	for name, kind := range kinds {
		// What is promised of twins is worth showing, as no code can say it.
		if text == kind.Expected || text == kind.PromisedBy && name != "twin" {
			return text != ""
		}
	}
	isOfTwin := strings.HasPrefix(text, AsTwin) && !strings.Contains(text, "\n")
	return text == ConfirmedStatement || isOfTwin || result.MatchString(text)
}
