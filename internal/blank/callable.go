package blank

// This file asks the interpreter about a callable. worker/blank.py answers.

import (
	"context"
	"fmt"
	"time"

	"github.com/leandiff/leandiff/internal/catalogue"
	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// timeout allows for importing a large package from a cold disk.
const timeout = 30 * time.Second

// callable is what is known of a dotted name.
type callable struct {
	name string
	signature
	// takesSelf is set for a method or a property. Class is then that of self. For a class it is that class itself, and
	// for anything else it is nil.
	takesSelf bool
	class     *class
	doc       string
	// functions are those at which it begins, in Python or in C.
	functions []source.Listing
}

// signature is a callable's, or a constructor's.
type signature struct {
	isKnown    bool
	parameters []parameter
	returns    pythonType
}

// The kinds of a parameter, as the module inspect names them, apart from the usual one.
const (
	positionalOnly = "POSITIONAL_ONLY"
	keywordOnly    = "KEYWORD_ONLY"
	morePositional = "VAR_POSITIONAL"
	moreKeywords   = "VAR_KEYWORD"
)

type parameter struct {
	name, kind string
	annotation pythonType
	// isOptional is set if it may be left out. HasDefault is set if it then has a value that is plain data.
	isOptional, hasDefault bool
	defaultValue           value.Value
	// isKept is set for a constructor's, if instances seem to have an attribute of its name.
	isKept bool
}

type class struct {
	// name is as the user spells it, and typeName as annotations do.
	name, typeName string
	constructor    signature
}

// pythonType is a class with its arguments, such as list[int]. A union is named "|". An unknown type has no name.
type pythonType struct {
	name      string
	arguments []pythonType
}

// faultError says why a name stands for no callable.
type faultError string

func (e faultError) Error() string { return string(e) }

// describe looks a name up as a model in a Lean file would.
func describe(ctx context.Context, w *workspace.Workspace, file, name string) (*callable, error) {
	python, err := w.StartPython(ctx, oracle.Config{Callable: protocol.Describe, Folders: workspace.Beside(file)})
	if err != nil {
		return nil, err
	}
	defer python.Close()
	input := value.Call(value.NewText(value.Str, name))
	outcomes, err := python.Answer(ctx, value.Request{Inputs: []value.Input{input}, Timeout: timeout})
	if err != nil {
		return nil, err
	}
	result := outcomes[0].Last()
	if result.Status != value.Returned {
		return nil, fmt.Errorf("cannot describe %s: CPython %s", name, result)
	}
	fields := protocol.FieldsOf(result.Value)
	if fields.Has("fault") {
		return nil, faultError(fields.Text("fault"))
	}
	c := readCallable(name, fields)
	if c.functions == nil {
		c.functions, err = functionsInC(ctx, w, name)
	}
	return c, err
}

func readCallable(name string, fields protocol.Fields) *callable {
	c := &callable{
		name: name, signature: readSignature(fields), takesSelf: fields.Bool("takes_self"), doc: fields.Text("doc"),
	}
	if fields.Has("class") {
		own := protocol.FieldsOf(fields["class"])
		c.class = &class{name: own.Text("name"), typeName: own.Text("type"), constructor: readSignature(own)}
	}
	for _, item := range fields.Items("functions") {
		f := protocol.FieldsOf(item)
		c.functions = append(c.functions, source.Listing{
			Function: source.Function{Name: f.Text("name"), File: f.Text("file"), Line: f.Int("line")},
			Text:     f.Text("text"),
		})
	}
	return c
}

func readSignature(fields protocol.Fields) signature {
	s := signature{isKnown: fields.Bool("has_signature"), returns: readType(fields["returns"])}
	for _, item := range fields.Items("parameters") {
		p := protocol.FieldsOf(item)
		s.parameters = append(s.parameters, parameter{
			name: p.Text("name"), kind: p.Text("kind"), annotation: readType(p["type"]), isKept: p.Bool("kept"),
			isOptional: p.Bool("optional"), hasDefault: p.Has("default"), defaultValue: p["default"],
		})
	}
	return s
}

func readType(tuple value.Value) (t pythonType) {
	for i, item := range tuple.Items() {
		if i == 0 {
			t.name = protocol.Text(item)
		} else {
			t.arguments = append(t.arguments, readType(item))
		}
	}
	return t
}

// functionsInC returns the function of C at which a callable begins, if the interpreter's C can be read. It has its
// text if there is a checkout.
func functionsInC(ctx context.Context, w *workspace.Workspace, name string) ([]source.Listing, error) {
	located, err := catalogue.Locate(ctx, w, []string{name}, false)
	place := located[name].Native
	if err != nil || place == nil {
		return nil, err
	}
	// A checkout is only believed where it matches the interpreter, so that is started with the callable's C loaded.
	lines := watch.New(w.WatchConfig())
	python, err := w.StartPython(ctx, oracle.Config{Callable: name, Watch: lines})
	if err != nil {
		return nil, err
	}
	python.Close()
	tree := lines.Tree(w.Checkout())
	var report source.Report
	report.AddStarts(tree, []string{place.File})
	listing := source.NewLister(*tree, &report, python.Version).Cited(place.File, place.Name)[0]
	listing.Function = source.Function{Name: place.Name, File: place.File, Line: place.Line}
	return []source.Listing{listing}, nil
}
