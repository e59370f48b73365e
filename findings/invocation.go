package findings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/shown"
	"github.com/leandiff/leandiff/value"
)

// This file writes the lines of a reproducer that make its call. The setup defines args, and the invocation, which is
// the part that is watched for exceptions and warnings, defines result. For a call sequence they may be:
//
//	obj = io.BytesIO()                          # setup
//	obj.write(b'a')
//	args = ()
//	result = obj.truncate(5)                    # invocation
//	result = None if result is obj else result

// givesNoValue matches the statements of a sequence that are no expressions.
var givesNoValue = regexp.MustCompile(`^(del |(it|view|obj\.\w+|(obj|view)\[[^\]]*\]) = )`)

// Setup returns the lines that lead up to the call that shows the fault, with this many spaces before each.
func (r *reproducer) Setup(indent int) string {
	setup, _ := r.code()
	return indented(setup, indent)
}

// Invocation returns the lines of the call that shows the fault, with this many spaces before each.
func (r *reproducer) Invocation(indent int) string {
	_, invocation := r.code()
	return indented(invocation, indent)
}

func (r *reproducer) code() (setup, invocation []string) {
	if r.Sequence {
		return r.sequenceCode()
	}
	function := r.callable()
	if r.Lazy {
		function = "stepping(" + function + ")"
	}
	setup = []string{"function = " + function, "args = " + shown.Script(r.Input.Steps[0].Args)}
	if r.comment != "" {
		setup = slices.Insert(setup, 0, r.comment)
	}
	return setup, []string{"result = " + r.functionCall()}
}

// functionCall returns the expression that calls function on args. The helper call lets hostile arguments act.
func (r *reproducer) functionCall() string {
	switch {
	case !r.inputHas("hostile("):
		return "function(*args)"
	case r.Sequence:
		return "call(function, *args, on=obj)"
	}
	return "call(function, *args)"
}

func (r *reproducer) sequenceCode() (setup, invocation []string) {
	making, statements := r.statements(r.Input)
	if r.IsAtMaking() {
		return []string{"args = ()"}, []string{making, "result = None"}
	}
	setup = []string{making}
	if r.inputHas("hostile(") {
		setup = append(setup, "victims[:] = [obj]")
	}
	if len(statements) == 0 {
		return setup, nil
	}
	for _, statement := range statements[:len(statements)-1] {
		setup = append(setup, r.earlierStatement(statement)...)
	}
	definitions, invocation := r.lastStatement(statements[len(statements)-1])
	return append(setup, definitions...), invocation
}

// earlierStatement returns the lines that run a statement before the one that shows the fault.
func (r *reproducer) earlierStatement(statement value.Value) []string {
	var lines []string
	line := statement.String()
	if reenters(statement) {
		lines = asFunction(statement)
		line = r.functionCall()
	}
	if r.Careful {
		return append(lines, "with contextlib.suppress(Exception):", "    "+line)
	}
	return append(lines, line)
}

// lastStatement returns the lines that run the statement that shows the fault, and the definitions that they need.
func (r *reproducer) lastStatement(statement value.Value) (definitions, invocation []string) {
	definitions = []string{"args = ()"}
	line := statement.String()
	needsArgs := r.FailAllocations || r.Aspect == value.AspectArguments
	if needsArgs || reenters(statement) {
		definitions = asFunction(statement)
		line = r.functionCall()
	}
	if givesNoValue.MatchString(line) {
		return definitions, []string{line, "result = None"}
	}
	return definitions, []string{"result = " + line, "result = None if result is obj else result"}
}

// reenters reports whether a statement has a hostile argument that runs the statement again.
func reenters(statement value.Value) bool {
	return strings.Contains(statement.String(), "'reenter'")
}

// asFunction returns the lines that make a statement into function and args.
func asFunction(statement value.Value) []string {
	body, parts := statement.Code()
	for i := range parts {
		body = strings.Replace(body, value.Hole, fmt.Sprintf("args[%d]", i), 1)
	}
	if body == "del view" {
		body = "nonlocal view; del view"
	} else if !givesNoValue.MatchString(body) {
		body = "return " + body
	}
	args := value.NewContainer(value.Tuple, parts...)
	return []string{"def function(*args):", "    " + body, "args = " + args.String()}
}
