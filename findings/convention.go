package findings

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/parameter"
	"github.com/leandiff/leandiff/value"
)

// passed splits an input's arguments into those that are passed, and what stands before and after them: what is typed
// on a terminal or a number of steps, and the statements of a call sequence.
func (s Stage) passed(args []value.Value) (before, passed, after []value.Value) {
	from, to := 0, len(args)
	if (s.Terminal || s.Lazy) && to > 0 {
		from++
	}
	if s.Sequence && to > from {
		to--
	}
	return args[:from], args[from:to], args[to:]
}

// byPosition returns a finding that makes the same call with no convention. Its Call is a lambda that passes the
// keywords, and its arguments have no markers. So int.to_bytes(5, signed=True) becomes
//
//	lambda arg1, arg2: int.to_bytes(arg1, signed=arg2)
//
// on (5, True). Reproducers and bug reports are made from that, and need not know of conventions.
func (f *Finding) byPosition() *Finding {
	if f.Convention == "" {
		return f
	}
	plain := *f
	plain.Convention = ""
	_, args, _ := f.passed(f.Input.Args())
	plain.Call = f.lambdaFor(args)
	// What is seen of the arguments afterwards has the markers where the input has them.
	withoutMarkers := func(tuple value.Value) value.Value {
		if tuple == (value.Value{}) {
			return tuple
		}
		return value.NewContainer(value.Tuple, slices.DeleteFunc(tuple.Items(), isMarker)...)
	}
	plain.Input = value.Call(slices.DeleteFunc(f.Input.Args(), isMarker)...)
	plain.Expected.After = withoutMarkers(f.Expected.After)
	plain.Observed.After = withoutMarkers(f.Observed.After)
	return &plain
}

func isMarker(v value.Value) bool { return v == value.Omitted() || v == value.Self() }

// lambdaFor returns a lambda that takes those of some arguments which are no markers, and makes their call.
func (f *Finding) lambdaFor(args []value.Value) string {
	const first = "arg1"
	names := make([]string, len(args))
	var parameters []string
	for i, arg := range args {
		names[i] = first
		if !isMarker(arg) {
			names[i] = fmt.Sprintf("arg%d", len(parameters)+1)
			parameters = append(parameters, names[i])
		}
	}
	convention := parameter.Convention(f.Convention)
	var texts []string
	for _, passed := range convention.Pass(args) {
		texts = append(texts, passed.Text(names[passed.Index]))
	}
	callable := strings.TrimSpace(cmp.Or(f.Call, f.Name))
	if !dottedName.MatchString(callable) {
		callable = "(" + callable + "\n)" // It may end in a comment.
	}
	body := callable + "(" + strings.Join(texts, ", ") + ")"
	if convention.ReturnsSelf() {
		body = fmt.Sprintf("%s if (result := %s) is %s else result", observedLiteral(value.Self()), body, first)
	}
	return strings.TrimSpace("lambda "+strings.Join(parameters, ", ")) + ": " + body
}

// shortLine matches a text that is safe in a comment, and short enough to be of use there.
var shortLine = regexp.MustCompile(`^[ -~]{1,200}$`)

// comment returns the one that shows a call which has a convention, for its reproducer.
func (f *Finding) comment() string {
	if f.Convention == "" {
		return ""
	}
	call := f.Expression()
	if !shortLine.MatchString(call) || strings.Contains(call, "REPRODUCED") {
		return ""
	}
	return "# The call is " + call
}

// ByPosition returns the origin as its reproducer has it: with a Call that takes every argument by position.
func (o *Origin) ByPosition() *Origin {
	f := &Finding{Target: o.Target, Input: o.Input}
	f.Details = Details{Call: o.Call, Convention: o.Convention, Stage: o.Stage}
	f = f.byPosition()
	plain := *o
	plain.Call = f.Call
	plain.Convention = ""
	plain.Input = f.Input
	return &plain
}
