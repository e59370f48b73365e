package findings

import (
	_ "embed" // for the template
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

//go:embed reproducer.py.tmpl
var reproducerSource string

var reproducerTemplate = template.Must(template.New("").Funcs(template.FuncMap{"literal": literal, "observed": observedLiteral}).Parse(reproducerSource))

// script is what the template needs. Text from users enters it only through literal.
type script struct {
	*Finding
	Isolated bool
	Imports  []string
	// Observe is the source of the module that sees into objects, if any is involved.
	Observe string
	// Check names the question that the script asks.
	Check string
	// Ending is what CPython did: "returns", or its exception's class.
	Ending string
	// Argument is the index of the argument that CPython leaves wrong, and After what it should be.
	Argument int
	After    value.Value
}

var dottedName = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)

// Reproducer returns a script that shows a finding's fault with the standard
// library alone. An isolated one makes its call in a child process, in the
// workers' environment; a crash or a hang always does.
func Reproducer(f *Finding, isolated bool) (string, error) {
	s := script{Finding: f, Ending: "returns", Imports: slices.Clone(f.Modules)}
	if f.Observed.Status == value.Raised {
		s.Ending = f.Observed.Exception.Class
	}
	if err := s.chooseCheck(); err != nil {
		return "", err
	}
	// What the callable prints must not pass for our marker, and a child's output is dropped.
	s.Isolated = isolated || s.Check == "crash" || s.Check == "hang" || strings.Contains(f.Expression(), "REPRODUCED")
	kinds := f.Input.Steps[0].Args.Kinds() | f.Expected.Value.Kinds() | f.Observed.Value.Kinds() | f.Expected.After.Kinds()
	if kinds&(1<<value.Object) != 0 || s.HasAddress() {
		_, source, _ := strings.Cut(oracle.ObserveSource(), "import annotations\n")
		s.Observe = regexp.MustCompile(`(?m)^.`).ReplaceAllString(source, "    $0")
		s.Imports = append(s.Imports, "array", "collections")
	}
	s.Imports = slices.Compact(slices.Sorted(slices.Values(append(s.Imports, "sys", "warnings"))))
	if !plainID.MatchString(f.ID) || slices.ContainsFunc(s.Imports, func(name string) bool { return !dottedName.MatchString(name) }) {
		return "", fmt.Errorf("finding %q is stored with a malformed id or module", f.ID)
	}
	var text strings.Builder
	err := reproducerTemplate.Execute(&text, s)
	return text.String(), err
}

func (s *script) chooseCheck() error {
	switch {
	case s.Kind == "model-fault":
		return errors.New("a model-fault is in the model, so CPython has nothing to reproduce\n  mend the model, and run it again")
	case s.Aspect == 0:
		s.Check = s.Kind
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

func (s *script) argumentsAfter(result value.Result) []value.Value {
	if result.After == (value.Value{}) {
		return s.Input.Args()
	}
	return result.After.Items()
}

// Function returns the Python expression for the callable.
func (s script) Function() string {
	if s.Call == "" && dottedName.MatchString(s.Name) {
		return s.Name
	}
	source := s.Call
	if source == "" {
		source = s.Name
	}
	return "eval(" + literal(strings.TrimSpace(source)) + ", dict(locals()))"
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
