package bridge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/lean-bridge/internal/build"
)

// Sketch is as much of a model as it takes to tell whether evidence about it still holds.
type Sketch struct {
	// ID tells it from every other target of its workspace, and stays the same when it is edited.
	ID             string
	Name, Callable string
	File           string
	Line           int
	// Homes has the file of its definition, and those of its methods', each with the Lean name.
	Homes []Declaration
	// Methods are the callables of its methods.
	Methods   []string `json:",omitempty"`
	IsPromise bool     `json:",omitempty"`
	IsTwin    bool     `json:",omitempty"`
	Grammar   string   `json:",omitempty"`
	Doc       string   `json:",omitempty"`
	// Citing has the docstrings, of all that it uses, that may name a function.
	Citing string `json:",omitempty"`
	// Digest covers what it says of CPython: its code, all that this uses, and its options. No name, comment or proof counts.
	Digest string
	// Inputs adds what else decides a run, apart from the grammar's text, and Grounds covers the proofs in its code.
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

type sketchDescription struct {
	Digest, Grounds, Interface string
	Parts                      []partDescription
}

type partDescription struct {
	Part
	Module string
}

// partsIn finds the text of declarations in a module or its imports.
func partsIn(module *build.Module, described []partDescription) (parts []Part) {
	for _, d := range described {
		var text string
		d.File, text = module.Source(d.Module)
		// A macro may give its declarations any lines.
		if lines := strings.Split(text, "\n"); 0 < d.First && d.First <= d.Last && d.Last <= len(lines) {
			d.Text = strings.Join(lines[d.First-1:d.Last], "\n")
			parts = append(parts, d.Part)
		}
	}
	return parts
}

func digestOf(parts ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// sketch fills in Sketch and Parts. Earlier has the models before it in its file.
func (m *Model) sketch(d description, earlier []*Model) {
	s := Sketch{
		ID: fmt.Sprintf("%s %s %s", m.Callable, m.Name, m.File), Name: m.Name, Callable: m.Callable, File: m.File, Line: m.Line,
		IsPromise: m.PromisedBy != "", IsTwin: m.Twin, Grammar: m.Grammar, Grounds: d.Grounds,
	}
	for slices.ContainsFunc(earlier, func(other *Model) bool { return other.Sketch.ID == s.ID }) {
		s.ID += "'"
	}
	meaning := []any{d.Digest}
	for i, one := range append([]description{d}, d.Methods...) {
		o := one.Options
		meaning = append(meaning, one.Callable, o["call"], o["signature"], o["twin"], o["terminal"], o["promisedBy"])
		if s.Homes = append(s.Homes, Declaration{moduleNamed(m.module, one.DefinedIn).File, one.Name}); i > 0 {
			s.Methods = append(s.Methods, one.Callable)
		}
	}
	s.Digest, m.harness = digestOf(meaning...), digestOf(d.Interface, meaning[1:], m.Examples, m.Grammar)
	s.Inputs = digestOf(s.Digest, m.Examples, m.Grammar, m.Doubts)
	m.Parts = partsIn(m.module, d.Parts)
	for _, part := range m.Parts {
		if strings.Contains(part.Doc, "`") {
			s.Citing += part.Doc + ";\n"
		}
		if part.Name == m.Name {
			s.Doc = part.Doc
		}
	}
	m.Sketch = s
}

// Outline is what one file attaches and claims. As JSON it can be kept for as long as the file's Key and the toolchain stay the same.
type Outline struct {
	Key    string
	Models []Sketch `json:",omitempty"`
	Claims []claim  `json:",omitempty"`
}

// claim is a theorem or a property.
type claim struct {
	Digest   string
	IsMarked bool `json:",omitempty"`
	// About has the definitions that it speaks of, and Calls the models among them, by the modules that attach them.
	About, Calls []struct{ Module, Name string }
}

// Outline builds the file at an absolute path.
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
	outline := &Outline{Key: module.Content, Claims: own.Claims}
	for _, m := range models {
		outline.Models = append(outline.Models, m.Sketch)
	}
	return outline, nil
}
