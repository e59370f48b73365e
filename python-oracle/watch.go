package oracle

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/process"
	"github.com/leandiff/leandiff/value"
)

// markReached starts the report of lines that a worker puts ahead of the first reply of a frame.
// No value or other mark starts with it.
const markReached = "|"

var errReached = errors.New("a worker sent a malformed report of lines")

// introduce has the first worker say where the named callables begin.
func (o *Oracle) introduce(ctx context.Context) error {
	introduction := o.session.Introduction()
	if introduction == nil {
		return nil
	}
	// The one case is not run, so it cannot time out. A request just has to have one.
	header := fieldsFor(value.Request{})
	maps.Copy(header, introduction)
	answers, err := o.pool.Run(ctx, process.Batch{Header: header.Dict().Wire(), Cases: []string{""}})
	if err != nil {
		return err
	}
	return takeReports(ctx, o.session, value.Request{}, answers)
}

// mayBeOurTrap reports whether an input may have been killed by a breakpoint. The trap module removes them all before
// the usual calls that block or take SIGTRAP, but a system call can be made in other ways.
func mayBeOurTrap(session *watch.Session, request value.Request, outcome *value.Outcome) bool {
	// Only a new worker that is asked for no feedback is sure to have none.
	hadNone := !session.SetsBreakpoints() || request.Alone && !request.Feedback
	result := outcome.Last()
	return !hadNone && result.Status == value.Crashed && result.Detail == "SIGTRAP"
}

// unwatched returns a request to run one input again, in a worker that has no breakpoints.
func unwatched(request value.Request, input value.Input) value.Request {
	request.Inputs = []value.Input{input}
	request.Alone = true
	request.Feedback = false
	request.WholePath = false
	return request
}

// takeReports takes the reports of lines out of a request's answers, and puts in the feedback that they give.
func takeReports(ctx context.Context, session *watch.Session, request value.Request, answers []process.Answer) error {
	for first := range answers {
		reply, isMarked := strings.CutPrefix(answers[first].Reply, markReached)
		if !isMarked {
			continue
		}
		report, rest, err := value.Cut(reply)
		if err != nil || report.Kind() != value.Dict {
			return errReached
		}
		answers[first].Reply = rest
		feedback, err := session.TakeIn(ctx, protocol.FieldsOf(report), request)
		if err != nil {
			return err
		}
		for index, parts := range feedback {
			// A thread that an earlier call started may run a line between two cases, which is then no case's.
			if i := first + index; index >= 0 && i < len(answers) && answers[i].Reply != "" {
				answers[i].Reply += parts
			}
		}
	}
	return nil
}

// Function is a Python function in CPython's source.
type Function struct {
	// File is its path in that source, such as Lib/textwrap.py, and Name is its qualified name.
	File, Name string
	// Line is its first line, which is that of its first decorator if it has one.
	Line int
}

// Reached returns the named Python functions that calls have entered in requests for feedback, by file and line.
// Only those count that share a file or a package with something that Config.Callable names. CPython 3.11 reports none.
func (o *Oracle) Reached() (functions []Function) {
	for _, f := range o.watch.Functions() {
		isNamed := !strings.HasSuffix(f.Name, ">")
		if f.Native == nil && f.Distance <= watch.Near && f.Reached > 0 && isNamed {
			functions = append(functions, Function{File: f.File, Name: f.Name, Line: f.Line})
		}
	}
	slices.SortFunc(functions, func(a, b Function) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
	return functions
}
