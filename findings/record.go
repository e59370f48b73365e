package findings

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// record is a new record, with the keys and in the layout that the scripts of
// Broyojo/python-formalization expect.
type record struct {
	ID            string   `yaml:"id"`
	Title         string   `yaml:"title"`
	Priority      string   `yaml:"priority"`
	Kind          string   `yaml:"kind"`
	State         string   `yaml:"state"`
	Module        string   `yaml:"module"`
	Files         []string `yaml:"files"`
	Functions     []string `yaml:"functions"`
	Summary       string   `yaml:"summary"`
	Likelihood    string   `yaml:"likelihood"`
	MaybeIntended string   `yaml:"maybe_intended"`
	Reproducer    string   `yaml:"reproducer"`
	Expected      string   `yaml:"expected"`
	Observed      string   `yaml:"observed"`
	PromisedBy    string   `yaml:"promised_by"`
	Cause         string   `yaml:"cause"`
	PossibleFix   string   `yaml:"possible_fix"`
	Duplicates    string   `yaml:"duplicates"`
	Lean          string   `yaml:"lean"`
	Tested        string   `yaml:"tested"`
	Reason        string   `yaml:"reason,omitempty"`
	Origin        *Origin  `yaml:"leandiff"`
}

// wording is what a record says of a kind of finding.
type wording struct{ priority, headline, expected, promisedBy string }

var wordings = map[string]wording{
	"crash":      {"P2", "crashes the interpreter", "It returns or raises.", "Python code does not crash the interpreter."},
	"hang":       {"P3", "does not return", "It returns or raises.", "A call on a small input ends."},
	"leak":       {"P3", "raises SystemError", "Any result but SystemError.", "SystemError stands for an error inside the interpreter."},
	"promise":    {priority: "P3", headline: "breaks what is promised"},
	"divergence": {priority: "P4", headline: "differs from its model", promisedBy: "The model, as confirmed; see reason."},
}

// maxTitleCall is how much of the call a title has room for.
const maxTitleCall = 100

// WriteRecord writes to dir the record of a confirmed finding, and returns the
// file's path. The reason is empty where a reproducer alone confirmed it.
func WriteRecord(dir string, f *Finding, reproducer, reason string) (string, error) {
	words := wordings[f.Kind]
	call := strings.Join(strings.Fields(f.Name+"("+strings.Join(f.Input.Literals(), ", ")+")"), " ")
	if f.Call != "" || len(call) > maxTitleCall {
		call = f.Name
	}
	module := "builtins"
	for _, imported := range f.Modules {
		if strings.HasPrefix(f.Name, imported+".") {
			module = imported
		}
	}
	expected := cmp.Or(words.expected, f.Expected.String())
	return writeDecision(dir, f.ID, record{
		ID: f.ID, Title: strings.Join(strings.Fields(call), " ") + " " + words.headline, Priority: words.priority, Kind: f.Kind, State: "new",
		Module: module, Files: []string{}, Functions: []string{f.Name},
		Summary:       fmt.Sprintf("On %s, %s.", f.Expression(), f.Cause),
		Likelihood:    fmt.Sprintf("Not assessed. Generated inputs that hit it, biased to edge cases, numbered %d.", f.Count),
		MaybeIntended: "Not assessed.", Reproducer: reproducer, Expected: expected, Observed: f.Observed.String(),
		PromisedBy: cmp.Or(words.promisedBy, f.PromisedBy), Cause: "Not investigated.", PossibleFix: "Not investigated.", Duplicates: "Not searched.",
		Lean:   fmt.Sprintf("%s, in %s", f.Model, f.File),
		Tested: fmt.Sprintf("%s, on %s", f.Python, time.Now().UTC().Format(time.DateOnly)),
		Reason: strings.ToValidUTF8(reason, "\uFFFD"), Origin: originOf(f),
	})
}
