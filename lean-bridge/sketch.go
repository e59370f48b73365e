package bridge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
	"github.com/leandiff/leandiff/value"
)

// Sketch is as much of a model as it takes to tell whether evidence about it still holds. It is stored as JSON, so
// the names of its fields never change.
type Sketch struct {
	// ID tells it from every other target of its workspace, and stays the same when it is edited.
	ID             string
	Name, Callable string
	File           string
	Line           int
	// Homes says where it is defined, and then where each of its methods is. That need not be where it is attached.
	Homes []Declaration
	// Methods are the callables of its methods.
	Methods   []string `json:",omitempty"`
	IsPromise bool     `json:",omitempty"`
	IsTwin    bool     `json:",omitempty"`
	Grammar   string   `json:",omitempty"`
	Doc       string   `json:",omitempty"`
	// Expressions are all the Python that says what it stands for, such as its name and its call. ExampleTexts are its
	// examples. Either may name a module of the user's.
	Expressions  []string `json:",omitempty"`
	ExampleTexts []string `json:",omitempty"`
	// Callees are the callables that it assumes, in order.
	Callees []string `json:",omitempty"`
	// Citing has the docstrings, of all that it uses, that may name a function.
	Citing string `json:",omitempty"`
	// Digest covers what it says of CPython: its code, all that this uses, and its options. No name, comment or proof
	// counts.
	Digest string
	// Inputs adds what else decides a run, apart from the grammar's text. Grounds covers the proofs in its code.
	Inputs, Grounds string
}

// Declaration names something in a file.
type Declaration struct{ File, Name string }

// Part is a declaration of the user's that a model uses.
type Part struct {
	Declaration
	// First and Last are its lines, which hold Text.
	First, Last int
	Text, Doc   string
	// Sites has its first probe, and the one after its last.
	Sites [2]uint32
}

// mayCite goes by the form of a citation, which is "from `function` in `file`".
func (p Part) mayCite() bool { return strings.Contains(p.Doc, "`") }

// digestOf hashes some strings, and slices and structs of them.
//
// Reviews and evidence store these digests. Any change to this text, or to the order, nesting or fields of what a
// caller passes, would withdraw them all.
func digestOf(parts ...any) string {
	text := fmt.Appendf(nil, "%q", parts)
	return fmt.Sprintf("%.16x", sha256.Sum256(text))
}

// addSketch sets Sketch, Parts and harness. earlier has the models before this one in its file.
func (m *Model) addSketch(d modelDescription, earlier []*Model) {
	m.Sketch = Sketch{
		ID:        m.sketchID(earlier),
		Name:      m.Name,
		Callable:  m.Callable,
		File:      m.File,
		Line:      m.Line,
		Homes:     []Declaration{m.homeOf(d)},
		IsPromise: m.PromisedBy != "",
		IsTwin:    m.Twin,
		Grammar:   m.Grammar,
		Grounds:   d.Grounds,
	}
	for _, method := range d.Methods {
		m.Sketch.Homes = append(m.Sketch.Homes, m.homeOf(method))
		m.Sketch.Methods = append(m.Sketch.Methods, method.Callable)
	}
	m.Sketch.Expressions = m.expressions()
	m.Sketch.ExampleTexts = m.Examples
	m.addDigests(d)
	m.Parts = partsIn(m.module, d.Parts)
	for _, part := range m.Parts {
		if part.mayCite() {
			m.Sketch.Citing += part.Doc + ";\n"
		}
		if part.Name == m.Name {
			m.Sketch.Doc = part.Doc
		}
	}
}

// expressions returns the Python in the model and in its methods, apart from examples.
func (m *Model) expressions() []string {
	expressions := []string{m.Callable, m.Call}
	for _, class := range m.Pyclasses {
		pyclass, _ := value.ParsePyclass(class.Type.Class)
		expressions = append(expressions, pyclass.Name, pyclass.Make)
	}
	for _, method := range m.Methods {
		expressions = append(expressions, method.expressions()...)
	}
	return slices.DeleteFunc(expressions, func(text string) bool { return text == "" })
}

// sketchID returns an id such as "abs magnitude Abs.lean". One definition can be attached twice to one callable, with
// other options, and each repeat then gains a prime. Evidence is stored under this text, so it never changes.
func (m *Model) sketchID(earlier []*Model) string {
	id := fmt.Sprintf("%s %s %s", m.Callable, m.Name, m.File)
	for slices.ContainsFunc(earlier, func(other *Model) bool { return other.Sketch.ID == id }) {
		id += "'"
	}
	return id
}

// homeOf returns where the model, or one of its methods, is defined.
func (m *Model) homeOf(d modelDescription) Declaration {
	return Declaration{File: m.module.ImportNamed(d.DefinedIn).File, Name: d.Name}
}

// addDigests sets the digests that are made in Go. They are stored, so what they are made from never changes.
func (m *Model) addDigests(d modelDescription) {
	options := meaningfulOptions(d)
	for _, method := range d.Methods {
		options = append(options, meaningfulOptions(method)...)
	}
	m.Sketch.Digest = digestOf(append([]any{d.Digest}, options...)...)
	inputs := []any{m.Sketch.Digest, m.Examples, m.Grammar, m.Doubts}
	m.Sketch.Inputs = digestOf(append(inputs, argumentNames(d)...)...)
	m.harness = digestOf(d.Interface, options, m.Examples, m.Grammar)
}

// meaningfulOptions returns the callable and the options that bear on what a model says of CPython.
func meaningfulOptions(d modelDescription) []any {
	options := d.Options
	meaningful := []any{
		d.Callable, options["call"], options["signature"], options["twin"], options["terminal"], options["promisedBy"],
	}
	// These came later, so they count only where they are given.
	if d.Keywords != nil {
		meaningful = append(meaningful, "keywords", d.Keywords)
	}
	if position, isGiven := options["stateAt"]; isGiven {
		meaningful = append(meaningful, "stateAt", position)
	}
	return meaningful
}

// argumentNames returns those of a model and of its methods. They decide a run, since an argument may go by its name.
func argumentNames(d modelDescription) (names []any) {
	for _, b := range d.Binders {
		names = append(names, b.Name)
	}
	for _, method := range d.Methods {
		names = append(names, argumentNames(method)...)
	}
	return names
}

// partsIn finds the text of declarations in a module or its imports.
func partsIn(module *build.Module, described []partDescription) []Part {
	var parts []Part
	for _, d := range described {
		file, text := module.Source(d.Module)
		lines := strings.Split(text, "\n")
		// A macro may give its declarations any lines.
		isInFile := 0 < d.First && d.First <= d.Last && d.Last <= len(lines)
		if !isInFile {
			continue
		}
		part := d.Part
		part.File = file
		part.Text = strings.Join(lines[d.First-1:d.Last], "\n")
		parts = append(parts, part)
	}
	return parts
}

// Outline is what one file attaches and claims. It is stored as JSON, so the names of its fields never change. It
// holds for as long as the file's Key and the toolchain stay the same.
type Outline struct {
	Key    string
	Models []Sketch `json:",omitempty"`
	Claims []claim  `json:",omitempty"`
	// Parts has, by the ID of each model, its own definition and those that may cite a function. They have no Text.
	Parts map[string][]Part `json:",omitempty"`
}

// claim is a theorem or a property. It is stored in an Outline, so the names of its fields never change.
type claim struct {
	Digest string
	// IsMarked is set if it has the attribute @[property].
	IsMarked bool `json:",omitempty"`
	// About has the definitions that it speaks of. Calls has the models among them, by the modules that attach them.
	About, Calls []moduleItem
}

// Outline builds the file at an absolute path, and returns its outline.
func (b *Bridge) Outline(ctx context.Context, path string) (*Outline, error) {
	module, err := b.builder.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return b.outline(ctx, module)
}

func (b *Bridge) outline(ctx context.Context, module *build.Module) (*Outline, error) {
	models, own, err := b.load(ctx, module)
	if err != nil {
		return nil, err
	}
	outline := &Outline{Key: module.Content, Claims: own.Claims, Parts: map[string][]Part{}}
	for _, m := range models {
		for _, part := range m.Parts {
			if part.Name == m.Name || part.mayCite() {
				part.Text = ""
				outline.Parts[m.Sketch.ID] = append(outline.Parts[m.Sketch.ID], part)
			}
		}
		outline.Models = append(outline.Models, m.Sketch)
	}
	return outline, nil
}
