package oracle

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/value"
)

// Function is a Python function in CPython's source.
type Function struct {
	// File is its path in that source, such as Lib/textwrap.py, and Name is its qualified name.
	File, Name string
	// Line is its first line, which is that of its first decorator if it has one.
	Line int
}

// markEntered starts the list of functions that a worker puts ahead of the first reply of a batch.
// No value or other mark starts with it.
const markEntered = "|"

var errEntered = errors.New("a worker sent a malformed list of functions")

// reached gathers what the workers report. Each reports a function once.
type reached struct {
	mu        sync.Mutex
	functions []Function
}

// takeFrom notes the functions at the start of a reply, if it has any, and returns the rest.
func (r *reached) takeFrom(reply string) (string, error) {
	reply, isMarked := strings.CutPrefix(reply, markEntered)
	if !isMarked {
		return reply, nil
	}
	list, rest, err := value.Cut(reply)
	if err != nil {
		return "", errEntered
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, item := range list.Items() {
		fields := protocol.FieldsOf(item)
		function := Function{File: fields.Text("file"), Name: fields.Text("name"), Line: fields.Int("line")}
		if function.File == "" || function.Name == "" {
			return "", errEntered
		}
		if !slices.Contains(r.functions, function) {
			r.functions = append(r.functions, function)
		}
	}
	return rest, nil
}

// Reached returns the named Python functions that calls have entered since the first request
// for feedback, by file and line. Only those count that share a file or a package with something
// that Config.Callable names. CPython 3.11 reports none, and nor do calls on a terminal.
func (o *Oracle) Reached() []Function {
	o.reached.mu.Lock()
	defer o.reached.mu.Unlock()
	return slices.SortedFunc(slices.Values(o.reached.functions), func(a, b Function) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name))
	})
}
