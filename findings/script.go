package findings

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/leandiff/leandiff/value"
)

var (
	dottedName = regexp.MustCompile(`^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$`)
	// plainLine matches an expression that means the same when it is pasted into a line of a script.
	plainLine = regexp.MustCompile(`^[^#\x00-\x1f\x7f]*[^#\x00-\x1f\x7f\\]$`)
	// givesNoValue matches the statements of a sequence that are no expressions.
	givesNoValue = regexp.MustCompile(`^(del |(it|view|obj\.\w+|(obj|view)\[[^\]]*\]) = )`)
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

// statements returns a call sequence, from the statement that makes its object on.
func (f *Finding) statements(in value.Input) (making string, statements []value.Value) {
	args := in.Args()
	switch source := strings.TrimSpace(f.Name); {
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
	callable, args := f.Name, f.Input.Literals()
	if f.Call != "" {
		callable = "(" + strings.TrimSpace(f.Call) + ")"
	}
	if f.Terminal {
		return callable + "(" + strings.Join(args[1:], ", ") + ")  # with " + args[0] + " typed"
	}
	return callable + "(" + strings.Join(args, ", ") + ")"
}

// asFunction returns the lines that make a statement into function and args.
func asFunction(statement value.Value) []string {
	text, parts := statement.Code()
	for i := range parts {
		text = strings.Replace(text, value.Hole, fmt.Sprintf("args[%d]", i), 1)
	}
	if !givesNoValue.MatchString(text) {
		text = "return " + text
	}
	lines := []string{"def function(*args):", "    " + text, "args = " + value.NewContainer(value.Tuple, parts...).String()}
	if text == "del view" {
		lines[1] = "    nonlocal view; del view"
	}
	return lines
}

// code returns the lines that lead up to the call that shows the fault, and the call's own.
func (s script) code() (setup, call []string) {
	invoke := "function(*args)"
	if s.has("hostile(") {
		invoke = "call(function, *args)"
	}
	if !s.Sequence {
		return []string{"function = " + s.callable(), "args = " + s.Input.Steps[0].Args.String()}, []string{"result = " + invoke}
	}
	making, statements := s.statements(s.Input)
	if s.IsAtMaking() {
		return []string{"args = ()"}, []string{making, "result = None"}
	}
	if setup = []string{making}; s.has("hostile(") {
		setup, invoke = append(setup, "victims[:] = [obj]"), "call(function, *args, on=obj)"
	}
	for i, statement := range statements {
		isLast := i == len(statements)-1
		before, line := []string(nil), statement.String()
		if strings.Contains(line, "'reenter'") || isLast && (s.FailAllocations || s.Check == "argument" || s.Aspect == value.AspectArguments) {
			before, line = asFunction(statement), invoke
		} else if isLast {
			before = []string{"args = ()"}
		}
		switch setup = append(setup, before...); {
		case isLast && givesNoValue.MatchString(line):
			call = []string{line, "result = None"}
		case isLast:
			call = []string{"result = " + line, "result = None if result is obj else result"}
		case s.Careful:
			setup = append(setup, "with contextlib.suppress(Exception):", "    "+line)
		default:
			setup = append(setup, line)
		}
	}
	return setup, call
}

// IsAtMaking reports whether a sequence fails before its first statement.
func (s script) IsAtMaking() bool { return strings.HasPrefix(s.Cause, "in the making of") }

// Setup and Invocation return those lines with this many spaces before each.
func (s script) Setup(indent int) string {
	setup, _ := s.code()
	return indented(setup, indent)
}

// Invocation is as Setup.
func (s script) Invocation(indent int) string {
	_, call := s.code()
	return indented(call, indent)
}

func indented(lines []string, indent int) string {
	margin := strings.Repeat(" ", indent)
	return margin + strings.Join(lines, "\n"+margin)
}
