package findings

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/leandiff/leandiff/internal/bugreport/wording"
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

// Priority returns that which the finding's record starts with, from P1 to P5, or nothing if it can have none.
func (f *Finding) Priority() string {
	if f.IsMinor {
		return "P5"
	}
	return wording.Of(f.Kind).Priority
}

// maxTitleCall is how much of the call a title has room for.
const maxTitleCall = 100

// WriteRecord writes to dir the record of a confirmed finding, and returns the
// file's path. The reason is empty where a reproducer alone confirmed it.
// It replaces no file: if there is one, the error is fs.ErrExist.
func WriteRecord(dir string, f *Finding, reproducer, reason string) (string, error) {
	words := wording.Of(f.Kind)
	module, function := f.place()
	return writeDecision(create, dir, f.ID, record{
		ID:            f.ID,
		Title:         f.titleCall(function) + " " + words.Headline,
		Priority:      f.Priority(),
		Kind:          f.Kind,
		State:         "new",
		Module:        module,
		Files:         []string{},
		Functions:     []string{function},
		Summary:       wording.Summary(f.Expression(), f.Cause),
		Likelihood:    wording.Likelihood(f.Count),
		MaybeIntended: wording.NotAssessed,
		Reproducer:    reproducer,
		Expected:      f.expectation(),
		Observed:      f.ResultText(f.Observed),
		PromisedBy:    cmp.Or(words.PromisedBy, f.PromisedBy, wording.ConfirmedStatement),
		Cause:         wording.NotInvestigated,
		PossibleFix:   wording.NotInvestigated,
		Duplicates:    wording.NotSearched,
		Lean:          f.finder(),
		Tested:        fmt.Sprintf("%s, on %s", f.Python, time.Now().UTC().Format(time.DateOnly)),
		Reason:        strings.ToValidUTF8(reason, "\uFFFD"),
		Origin:        originOf(f),
	})
}

// place returns the module that the fault is in, and the dotted name of the function.
func (f *Finding) place() (module, function string) {
	module = "builtins"
	function = f.Name
	if f.Script {
		module = f.caseField("mod")
		function = module + "." + f.caseField("fn")
	}
	for _, imported := range f.Modules {
		if strings.HasPrefix(f.Name, imported+".") {
			module = imported
		}
	}
	return module, function
}

// titleCall returns the start of a title: the call if that is plain and short, and else the function's name.
func (f *Finding) titleCall(function string) string {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	call := oneLine(f.Expression())
	if f.Call != "" || f.Terminal || f.Lazy || f.Script || len(call) > maxTitleCall {
		return oneLine(function)
	}
	return call
}

// expectation says what should have happened.
func (f *Finding) expectation() string {
	switch {
	case f.Falsehood != nil:
		return f.Property + wording.Holds + f.Falsehood.Statement
	case f.Kind == "twin":
		return wording.AsTwin + f.ResultText(f.Expected)
	}
	return cmp.Or(wording.Of(f.Kind).Expected, f.ResultText(f.Expected))
}

// finder says which model found the fault, if one did.
func (f *Finding) finder() string {
	switch {
	case f.Model == "":
		return "None: leandiff hunt found it."
	case f.Script:
		return "The driver that answers " + f.File
	}
	return fmt.Sprintf("%s, in %s", f.Model, f.File)
}
