package findings

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/value"
)

var (
	dottedName = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	// plainLine matches an expression that means the same when it is pasted into a line of a script.
	plainLine = regexp.MustCompile(`^[^#\x00-\x1f\x7f]*[^#\x00-\x1f\x7f\\]$`)
)

// evaluated returns an expression that evaluates a user's own, which stays text.
func evaluated(source string) string {
	return "eval(" + literal(strings.TrimSpace(source)) + ", dict(locals()))"
}

// callable returns the Python expression for what is called.
func (f *Finding) callable() string {
	if f.Call == "" && dottedName.MatchString(f.Name) {
		return f.Name
	}
	return evaluated(cmp.Or(f.Call, f.Name))
}

// statements returns a call sequence: the statement that makes its object, and those that follow. With a model, the
// object is made by calling the callable. With none, the target's name is an expression for it.
func (f *Finding) statements(in value.Input) (making string, statements []value.Value) {
	args := in.Args()
	source := strings.TrimSpace(f.Name)
	switch {
	case f.Model != "":
		making = f.callable() + "(" + strings.Join(in.Literals()[:len(args)-1], ", ") + ")"
	case plainLine.MatchString(source):
		making = source
	default:
		making = evaluated(source)
	}
	return "obj = " + making, args[len(args)-1].Items()
}

// Shown returns an input as people read it: its arguments, or the statements of a call sequence.
func (f *Finding) Shown(in value.Input) []string {
	if f.Script {
		return in.Literals()[:1]
	}
	if !f.Sequence {
		return in.Literals()
	}
	making, statements := f.statements(in)
	lines := []string{making}
	for _, statement := range statements {
		lines = append(lines, statement.String())
	}
	return lines
}

// Expression returns the call of the smallest input, as Python.
func (f *Finding) Expression() string {
	if f.Sequence {
		return strings.Join(f.Shown(f.Input), "; ")
	}
	if f.Script {
		return "run_python(" + f.Shown(f.Input)[0] + ")"
	}
	args := f.Input.Literals()
	callable := f.Name
	if f.Call != "" {
		callable = "(" + strings.TrimSpace(f.Call) + ")"
	}
	if f.Terminal {
		return callable + "(" + strings.Join(args[1:], ", ") + ")  # with " + args[0] + " typed"
	}
	return callable + "(" + strings.Join(args, ", ") + ")"
}
