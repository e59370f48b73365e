package findings

import (
	_ "embed" // for the template
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

//go:embed reproducer.py.tmpl
var reproducerSource string

var reproducerTemplate = template.Must(template.New("").Funcs(template.FuncMap{
	"literal": literal, "observed": observedLiteral, "outcome": outcomeLiteral, "base": filepath.Base,
}).Parse(reproducerSource + caseSource))

// script is what the template needs. Text from users enters it only through literal.
type script struct {
	*Finding
	// Careful makes the call in a child process, and lets the earlier statements of a sequence raise.
	Careful bool
	Imports []string
	// Helpers is the source of the worker's modules that it needs, if any.
	Helpers string
	// Check names the question that the script asks.
	Check string
	// Ending is what CPython did: "returns", or its exception's class.
	Ending string
	// Argument is the index of the argument that CPython leaves wrong, and After what it should be.
	Argument int
	After    value.Value
	// Calls has the body of a function that checks each answer of a false statement.
	Calls []string
}

// Reproducer returns a script that shows a finding's fault with the standard library alone. A careful
// one makes its call in a child process, in the workers' environment; a crash or a hang always does.
func Reproducer(f *Finding, careful bool) (string, error) { return render("", f, careful) }

// render writes the whole script, or the part of the template with a name.
func render(part string, f *Finding, careful bool) (string, error) {
	s := script{Finding: f, Careful: careful, Ending: "returns", Imports: append(slices.Clone(f.Modules), "sys", "warnings")}
	if f.Observed.Status == value.Raised {
		s.Ending = f.Observed.Exception.Class
	}
	if err := s.chooseCheck(); err != nil {
		return "", err
	}
	if !f.Script {
		s.addHelpers()
	}
	if f.Sequence && careful {
		s.Imports = append(s.Imports, "contextlib")
	}
	s.Imports = slices.Compact(slices.Sorted(slices.Values(s.Imports)))
	if !plainID.MatchString(f.ID) || slices.ContainsFunc(s.Imports, func(name string) bool { return !dottedName.MatchString(name) }) {
		return "", fmt.Errorf("finding %q is stored with a malformed id or module", f.ID)
	}
	var text strings.Builder
	err := reproducerTemplate.ExecuteTemplate(&text, part, s)
	return text.String(), err
}

// has reports whether the input's text holds this.
func (s script) has(text string) bool { return strings.Contains(s.Input.Steps[0].Args.String(), text) }

// Compares reports whether the script looks at what the call gave.
func (s script) Compares() bool { return s.Check != "crash" && s.Check != "hang" && s.Check != "leak" }

// Isolated reports whether the call is made in a child process. What the callable
// prints must not pass for our marker, and a child's output is dropped.
func (s script) Isolated() bool {
	return s.Careful || s.Script || s.Terminal || s.FailAllocations || s.Check == "crash" || s.Check == "hang" || s.Check == "allocator" ||
		strings.Contains(s.Expression(), "REPRODUCED")
}

// Lenient reports whether values are seen as they are between twins and versions.
func (s script) Lenient() bool { return s.Against == "twin" || s.Against == "version" }

// NeedsDebugAllocator reports whether a crash was seen only with it.
func (s script) NeedsDebugAllocator() bool {
	return s.Against == "allocator" && s.Expected.Status != value.Crashed
}

func (s *script) addHelpers() {
	objects := (s.Expected.Value.Kinds()|s.Observed.Value.Kinds()|s.Expected.After.Kinds()|s.Observed.After.Kinds())&(1<<value.Object) != 0
	acts := s.has("hostile(") || s.has("table(")
	for _, helper := range []struct {
		module   string
		isNeeded bool
	}{
		{"observe", acts || s.has("iterate(") || s.FailAllocations || s.Compares() && (objects || s.Against != "" || s.HasAddress())},
		{"hostile", acts}, {"twin", s.Check == "twin" || s.OnTwin}, {"allocation", s.FailAllocations},
		{"leak", s.Check == "leak" && s.Ending != "SystemError"},
	} {
		if helper.isNeeded {
			s.Helpers += regexp.MustCompile(`(?m)^.`).ReplaceAllString(oracle.HelperSource(helper.module), "    $0")
		}
	}
	for _, module := range []string{"array", "collections"} {
		if s.has(module + ".") {
			s.Imports = append(s.Imports, module)
		}
	}
}

// Observes reports whether the script has the module that sees into objects.
func (s script) Observes() bool { return strings.Contains(s.Helpers, "def observe(") }

func (s *script) chooseCheck() error {
	switch {
	case s.Kind == "model-fault":
		return errors.New("a model-fault is in the model, so CPython has nothing to reproduce\n  mend the model, and run it again")
	case s.Script:
		return s.checkCase()
	case s.Falsehood != nil:
		return s.addCalls()
	case s.Kind == "property":
		if s.Check = "answer"; s.Observed.After != (value.Value{}) {
			s.After = s.Observed.After.Items()[0]
		}
	case s.Aspect == 0, s.Kind == "twin", s.Kind == "allocator":
		s.Check = s.Kind
	case s.FailAllocations:
		s.Check = "states"
	case s.Expected.Status == value.TooLarge:
		return errors.New("the model's answer is too large to write into a reproducer\n  narrow its domain, and run it again")
	case s.Aspect == value.AspectMessage:
		s.Check = "message"
	case s.Aspect == value.AspectWarnings:
		s.Check = "warnings"
	case s.Aspect == value.AspectArguments:
		s.Check = "argument"
		expected, observed := s.argumentsAfter(s.Expected), s.argumentsAfter(s.Observed)
		for s.Argument < len(expected)-1 && expected[s.Argument] == observed[s.Argument] {
			s.Argument++
		}
		s.After = expected[s.Argument]
	case s.Expected.Status == value.Raised:
		s.Check = "exception"
	default:
		s.Check = "value"
	}
	return nil
}

func (s *script) addCalls() error {
	if len(s.Falsehood.Answers) == 0 {
		return errors.New("no answer of CPython's is known to make the statement false\n  put the statement back, and run `leandiff audit`")
	}
	for _, answer := range s.Falsehood.Answers {
		call := &Finding{ID: s.ID, Target: Target{Name: answer.Name}, Kind: s.Kind, Input: answer.Input}
		call.Call, call.Modules, call.OnTwin, call.Observed = answer.Call, answer.Modules, answer.OnTwin, answer.Result
		body, err := render("call", call, false)
		if err != nil {
			return err
		}
		s.Calls = append(s.Calls, regexp.MustCompile(`\n(.)`).ReplaceAllString(body, "\n    $1"))
	}
	return nil
}

// arguments returns those of the call that shows the fault.
func (s *script) arguments() []value.Value {
	args := s.Input.Args()
	if s.Sequence && args[len(args)-1].Len() > 0 {
		statements := args[len(args)-1].Items()
		_, args = statements[len(statements)-1].Code()
	}
	return args
}

func (s *script) argumentsAfter(result value.Result) []value.Value {
	if result.After == (value.Value{}) {
		return s.arguments()
	}
	return result.After.Items()
}

// Packages returns the top packages of the callable's modules, each put into a format, with commas between.
func (s script) Packages(format string) string {
	var names []string
	for _, module := range s.Modules {
		name, _, _ := strings.Cut(module, ".")
		names = append(names, fmt.Sprintf(format, name))
	}
	return strings.Join(slices.Compact(names), ", ")
}

// HasAddress reports whether what is expected holds a scrubbed memory address.
func (s script) HasAddress() bool { return strings.Contains(s.Expected.String(), " at 0x...") }

// Seconds returns how long a child may take: ten timeouts, and its start.
func (s script) Seconds() int { return int(10*s.Timeout.Seconds()) + 1 }

// literal returns text as a Python string, in ASCII and on one line.
func literal(text string) string { return value.NewStr([]rune(text)).String() }

// observedLiteral returns an expression for what the module observe makes of v.
func observedLiteral(v value.Value) string {
	if v.Kinds()&(1<<value.Object) == 0 {
		return v.String()
	}
	var parts []string
	for i, item := range v.Items() {
		separator := ", "
		if v.Kind() == value.Dict && i%2 == 0 {
			separator = ": "
		}
		parts = append(parts, observedLiteral(item), separator)
	}
	items := strings.Join(parts, "")
	switch v.Kind() {
	case value.Object:
		return "(..., " + literal(v.Class()) + ", " + parts[0] + ")"
	case value.Dict:
		return "{" + items + "}"
	}
	return v.Kind().String() + "([" + items + "])"
}
