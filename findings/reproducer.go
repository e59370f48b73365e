package findings

import (
	"embed"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/leandiff/leandiff/internal/reproduce/fields"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// frameTemplate is the template of a whole reproducer, and callTemplate that of the body that checks one call.
const (
	frameTemplate = "reproducer.py.tmpl"
	callTemplate  = "call"
)

//go:embed *.py.tmpl
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"literal":        literal,
	"literals":       literals,
	"fileLiteral":    fileLiteral,
	"observed":       observedLiteral,
	"outcome":        outcomeLiteral,
	"base":           filepath.Base,
	"fieldsVariable": func() string { return fields.Variable },
}).ParseFS(templateFiles, "*.py.tmpl"))

// reproducer is what the templates need. Text from users enters them only through literal.
type reproducer struct {
	*Finding
	// Careful makes the call in a child process, and lets the earlier statements of a sequence raise.
	Careful bool
	// Ending is what CPython did: "returns", or its exception's class.
	Ending string

	// Check is the question that the reproducer asks. chooseCheck sets it, with the two fields below.
	Check string
	// Arguments are those whose state afterwards is checked.
	Arguments []argumentAfter
	// CallChecks has the body of a function for each call that a false statement made.
	CallChecks []string
	// CallsMade are those calls, each as its check makes it.
	CallsMade []*Finding

	// comment shows the call, where the script makes it through a lambda. It may be empty.
	comment string

	// Imports are the modules that the call needs.
	Imports []string
	// Helpers is the source of the worker's modules that the call needs, if any. Observes is set if one of those is
	// observe, which sees into objects.
	Helpers  string
	Observes bool
}

// Reproducer returns a script that shows a finding's fault with the standard library alone, and with what it
// carries or names of the user's own Python. A careful one makes its call in a child process, in the workers'
// environment; a crash or a hang always does.
func Reproducer(f *Finding, careful bool) (string, error) {
	return render(frameTemplate, f, careful)
}

// render fills in one of the templates for a finding.
func render(name string, f *Finding, careful bool) (string, error) {
	r := &reproducer{Finding: f.byPosition(), comment: f.comment(), Careful: careful, Ending: "returns"}
	if f.Observed.Status == value.Raised {
		r.Ending = f.Observed.Exception.Class
	}
	if err := r.chooseCheck(); err != nil {
		return "", err
	}
	r.chooseImports()
	if !f.Script {
		r.addHelpers()
	}

	// The id and the modules are pasted into the script as they are.
	isMalformed := func(module string) bool { return !dottedName.MatchString(module) }
	if !plainID.MatchString(f.ID) || slices.ContainsFunc(r.Imports, isMalformed) {
		return "", fmt.Errorf("finding %q is stored with a malformed id or module", f.ID)
	}
	var text strings.Builder
	err := templates.ExecuteTemplate(&text, name, r)
	return text.String(), err
}

func (r *reproducer) chooseImports() {
	imports := append(slices.Clone(r.Modules), "sys", "warnings")
	if r.Sequence && r.Careful {
		imports = append(imports, "contextlib")
	}
	for _, module := range []string{"array", "collections"} {
		if !r.Script && r.inputHas(module+".") {
			imports = append(imports, module)
		}
	}
	slices.Sort(imports)
	r.Imports = slices.Compact(imports)
}

// addHelpers copies in those of the worker's modules that the reproducer needs to make and see values as a worker does.
func (r *reproducer) addHelpers() {
	hasCallbacks := r.inputHas("hostile(") || r.inputHas("table(")
	makesObjects := hasCallbacks || r.inputHas("iterate(")
	compared := []value.Value{r.Expected.Value, r.Observed.Value, r.Expected.After, r.Observed.After}
	seesObjects := slices.ContainsFunc(compared, hasObject) || r.Against != "" || r.HasAddress()
	seesObjects = seesObjects || len(r.Pyclasses()) > 0

	r.Observes = makesObjects || r.Lazy || r.FailAllocations || r.Compares() && seesObjects
	if r.Observes {
		r.addHelper("observe")
	}
	if hasCallbacks {
		r.addHelper("hostile")
	}
	if r.Lazy {
		r.addHelper("steps")
	}
	if r.Check == checkTwin || r.OnTwin {
		r.addHelper("twin")
	}
	if r.FailAllocations {
		r.addHelper("allocation")
	}
	if r.Check == checkLeak && r.Ending != "SystemError" {
		r.addHelper("leak")
	}
}

func (r *reproducer) addHelper(module string) {
	r.Helpers += lineStart.ReplaceAllString(oracle.HelperSource(module), "    $0")
}

// inputHas reports whether the input, written as Python, holds a text.
func (r *reproducer) inputHas(text string) bool {
	return strings.Contains(r.Input.Steps[0].Args.String(), text)
}

// The methods from here on are called by the templates.

// Checks reports whether the reproducer's check is one of these.
func (r *reproducer) Checks(checks ...string) bool {
	return slices.Contains(checks, r.Check)
}

// Compares reports whether the reproducer looks at what the call gave.
func (r *reproducer) Compares() bool {
	return !r.Checks(checkCrash, checkHang, checkLeak)
}

// ComparesValues reports whether the reproducer needs its function same.
func (r *reproducer) ComparesValues() bool {
	return r.Checks(checkValue, checkArgument, checkTwin, checkStates, checkAnswer, checkAttributes)
}

// NamesClasses reports whether the reproducer needs its function names. An iterator may end in an exception.
func (r *reproducer) NamesClasses() bool {
	return r.Checks(checkException, checkWarnings) || r.ComparesValues() && r.Observes
}

// Isolated reports whether the call is made in a child process.
func (r *reproducer) Isolated() bool {
	needsOwnProcess := r.Script || r.Terminal || r.FailAllocations || r.Checks(checkCrash, checkHang, checkAllocator)
	// What the callable prints must not pass for our marker, and a child's output is dropped.
	mayPrintMarker := strings.Contains(r.Expression(), "REPRODUCED")
	return r.Careful || !r.UserCode.IsEmpty() || needsOwnProcess || mayPrintMarker
}

// Lenient reports whether values are seen as they are between twins and versions.
func (r *reproducer) Lenient() bool {
	return r.Against == "twin" || r.Against == "version"
}

// NeedsDebugAllocator reports whether the fault is a crash that was seen only with the debug allocator.
func (r *reproducer) NeedsDebugAllocator() bool {
	return r.Check == checkCrash && r.Against == "allocator" && r.Expected.Status != value.Crashed
}

// HasAddress reports whether what is expected holds a scrubbed memory address.
func (r *reproducer) HasAddress() bool {
	return strings.Contains(r.Expected.String(), " at 0x...")
}

// IsAtMaking reports whether a sequence fails before its first statement.
func (r *reproducer) IsAtMaking() bool {
	args := r.Input.Args()
	isMakersAnswer := r.Sequence && r.Check == checkAnswer && args[len(args)-1].Len() == 0
	return isMakersAnswer || fields.IsAtMaking(r.Cause)
}

// HangsChild reports whether a child that runs out of time shows the fault. A script's case sets an alarm of its own.
func (r *reproducer) HangsChild() bool {
	return r.Check == checkHang && !r.Script
}

// MayLackModules reports whether a failed import means that a package is not installed, and so says nothing.
func (r *reproducer) MayLackModules() bool {
	return len(r.UserCode.Packages) > 0 && r.Ending != "ImportError" && r.Ending != "ModuleNotFoundError"
}

// Seconds returns how long a call must take to be a hang: ten timeouts, and the start of an interpreter.
func (r *reproducer) Seconds() int {
	return int(10*r.Timeout.Seconds()) + 1
}

// ChildSeconds returns how long the reproducer waits for its child.
func (r *reproducer) ChildSeconds() int {
	// Unless the timeout is the fault, a busy machine should not cause one.
	const spareSeconds = 30
	if r.HangsChild() {
		return r.Seconds()
	}
	return r.Seconds() + spareSeconds
}

// Packages returns the top packages of the callable's modules, each put into a format, with commas between.
func (r *reproducer) Packages(format string) string {
	var names []string
	for _, module := range r.Modules {
		name, _, _ := strings.Cut(module, ".")
		names = append(names, fmt.Sprintf(format, name))
	}
	return strings.Join(slices.Compact(names), ", ")
}

// AllImports returns the Imports, with the modules of each call that a false statement made.
func (r *reproducer) AllImports() []string {
	modules := slices.Clone(r.Imports)
	if r.Falsehood != nil {
		for _, answer := range r.Falsehood.Answers {
			modules = append(modules, answer.Modules...)
		}
	}
	slices.Sort(modules)
	return slices.Compact(modules)
}

// AspectName returns the name that the reproducer's fields give to the part of the outcome that is wrong.
func (r *reproducer) AspectName() string {
	switch r.Aspect {
	case value.AspectMessage:
		return "message"
	case value.AspectArguments:
		return "arguments"
	case value.AspectWarnings:
		return "warnings"
	}
	return "result"
}
