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
	"leak":       {"P3", "leaks an internal error", "It returns, or raises an exception that it means to.", "The exception stands for a mistake inside the interpreter or its library."},
	"twin":       {priority: "P4", headline: "differs between C and Python", promisedBy: "PEP 399: a C accelerator behaves as its pure-Python twin does. Either may be the one at fault."},
	"allocator":  {"P2", "answers otherwise under the debug allocator", "One answer under any allocator.", "Python code does not read freed or uninitialized memory."},
	"property":   {priority: "P3", headline: "makes a stated property false"},
	"promise":    {priority: "P3", headline: "breaks what is promised"},
	"divergence": {priority: "P4", headline: "differs from its model", promisedBy: "The model, as confirmed; see reason."},
}

// Priority returns that which the finding's record starts with, from P1 to P5, or nothing if it can have none.
func (f *Finding) Priority() string {
	if f.IsMinor {
		return "P5"
	}
	return wordings[f.Kind].priority
}

// maxTitleCall is how much of the call a title has room for.
const maxTitleCall = 100

// WriteRecord writes to dir the record of a confirmed finding, and returns the
// file's path. The reason is empty where a reproducer alone confirmed it.
// It replaces no file: if there is one, the error is fs.ErrExist.
func WriteRecord(dir string, f *Finding, reproducer, reason string) (string, error) {
	words := wordings[f.Kind]
	call := strings.Join(strings.Fields(f.Expression()), " ")
	name, module := f.Name, "builtins"
	if f.Script {
		module = f.caseField("mod")
		name = module + "." + f.caseField("fn")
	}
	if f.Call != "" || f.Terminal || f.Script || len(call) > maxTitleCall {
		call = name
	}
	for _, imported := range f.Modules {
		if strings.HasPrefix(f.Name, imported+".") {
			module = imported
		}
	}
	expected, lean := cmp.Or(words.expected, f.Expected.String()), fmt.Sprintf("%s, in %s", f.Model, f.File)
	if f.Kind == "twin" {
		expected = "As the twin, which gives: " + expected
	}
	if f.Falsehood != nil {
		expected = fmt.Sprintf("%s holds: %s", f.Property, f.Falsehood.Statement)
	}
	if f.Model == "" {
		lean = "None: leandiff hunt found it."
	} else if f.Script {
		lean = "The driver that answers " + f.File
	}
	return writeDecision(create, dir, f.ID, record{
		ID: f.ID, Title: strings.Join(strings.Fields(call), " ") + " " + words.headline, Priority: f.Priority(), Kind: f.Kind, State: "new",
		Module: module, Files: []string{}, Functions: []string{name},
		Summary:       fmt.Sprintf("On %s, %s.", f.Expression(), f.Cause),
		Likelihood:    fmt.Sprintf("Not assessed. Generated inputs that hit it, biased to edge cases, numbered %d.", f.Count),
		MaybeIntended: "Not assessed.", Reproducer: reproducer, Expected: expected, Observed: f.Observed.String(),
		PromisedBy: cmp.Or(words.promisedBy, f.PromisedBy, "The statement, as confirmed; see reason."), Cause: "Not investigated.", PossibleFix: "Not investigated.", Duplicates: "Not searched.",
		Lean:   lean,
		Tested: fmt.Sprintf("%s, on %s", f.Python, time.Now().UTC().Format(time.DateOnly)),
		Reason: strings.ToValidUTF8(reason, "\uFFFD"), Origin: originOf(f),
	})
}
