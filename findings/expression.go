package findings

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/internal/shown"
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

// Shown returns an input as people read it: its arguments with their keywords, or the statements of a call sequence.
func (f *Finding) Shown(in value.Input) []string {
	if f.Script {
		return in.Literals()[:1]
	}
	typed, args, _ := f.passed(in.Args())
	convention := parameter.Convention(f.Convention)
	if !f.Sequence {
		return append(value.Call(typed...).Literals(), shown.Literals(convention, args)...)
	}
	making, statements := f.statements(in)
	if f.Model != "" {
		making = "obj = " + shown.Call(f.Name, f.Call, convention, args)
	}
	lines := []string{making}
	for _, statement := range statements {
		lines = append(lines, shown.Statement(statement))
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
	before, args, _ := f.passed(f.Input.Args())
	call := shown.Call(f.Name, f.Call, parameter.Convention(f.Convention), args)
	switch {
	case len(before) == 0:
		return call
	case f.Lazy:
		return call + "  # up to step " + before[0].String()
	}
	return call + "  # with " + before[0].String() + " typed"
}

// ResultText returns one side's outcome as people read it.
func (f *Finding) ResultText(result value.Result) string {
	if f.Sequence || f.Terminal || f.Lazy {
		return shown.Result(result, "") // The arguments afterwards are not just those that the convention passes.
	}
	return shown.Result(result, parameter.Convention(f.Convention))
}
