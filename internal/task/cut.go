package task

import (
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
)

//go:embed lean/Cut.lean
var cutProgram string

// cutRequest is what cutProgram is given.
type cutRequest struct {
	Sources  []cutSource `json:"sources"`
	Models   []string    `json:"models"`
	WithCode bool        `json:"withCode"`
}

type cutSource struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// command is a command of a Lean file, as cutProgram has sorted it.
type command struct {
	// Kind is fixedCommand, hiddenCommand, or the kind of the hole that takes its body.
	Kind string
	// Text is all of it, or only its signature if a hole takes its body.
	Text string
	// Name and Body are for that hole. Body is empty where the author has no proof.
	Name, Body string
}

const (
	fixedCommand  = "fixed"  // A signature or a statement needs it, so the solver gets it.
	hiddenCommand = "hidden" // Only the author's own code or proofs need it.
)

// cut returns a source for each of some modules, as a reference has it.
func (t *task) cut(ctx context.Context, lean *bridge.Bridge, modules []bridge.Compiled) ([]source, error) {
	request := cutRequest{Models: t.modelNames(), WithCode: t.Mode == Code}
	for _, m := range modules {
		request.Sources = append(request.Sources, cutSource{Name: m.Name, Path: m.Path})
	}
	var commands [][]command
	if err := lean.Ask(ctx, cutProgram, modules, request, &commands); err != nil {
		return nil, err
	}
	if len(commands) != len(modules) {
		return nil, fmt.Errorf("only %d of the task's %d files were cut into holes", len(commands), len(modules))
	}
	sources := make([]source, len(modules))
	for i, m := range modules {
		s, err := layOut(fileOf(m), commands[i])
		if err != nil {
			return nil, err
		}
		sources[i] = s
	}
	return sources, nil
}

// fileOf returns the path that a module has in a task.
func fileOf(m bridge.Compiled) string { return m.Name + ".lean" }

// layOut turns the commands of a file into pieces. Each run of hidden commands goes into a hole for helpers. Every
// signature has such a hole before it, even an empty one, so that a solver has a place for lemmas.
func layOut(path string, commands []command) (source, error) {
	var l layout
	for i, c := range commands {
		switch c.Kind {
		case hiddenCommand:
			l.hidden = append(l.hidden, c.Text+"\n")
		case fixedCommand:
			l.flushHidden()
			if i > 0 {
				l.fixed += "\n"
			}
			l.fixed += c.Text + "\n"
		default:
			l.addDeclaration(c)
		}
	}
	l.flushHidden()
	s := source{path: path, pieces: append(l.pieces, piece{text: l.fixed})}
	reread, err := parseSource(path, s.String())
	if err != nil || !slices.Equal(reread.pieces, s.pieces) {
		return source{}, fmt.Errorf("%s has a comment that reads as the BEGIN or END of a hole\n  reword it", path)
	}
	return s, nil
}

// layout is the state of one call of layOut.
type layout struct {
	pieces []piece
	// fixed and then hidden are the text since the last hole, which is in no piece yet.
	fixed  string
	hidden []string
	// numbered counts the holes for helpers that come before no signature, and so have a number for a name.
	numbered int
}

// addHole ends the fixed text, and adds a hole after it.
func (l *layout) addHole(h hole, text string) {
	l.pieces = append(l.pieces, piece{text: l.fixed}, piece{hole: h, text: text})
	l.fixed = ""
}

// addHelpers adds a hole that has the hidden commands since the last one.
func (l *layout) addHelpers(name string) {
	l.fixed += "\n"
	l.addHole(hole{kind: helpersHole, name: name}, strings.Join(l.hidden, "\n"))
	l.hidden = nil
}

// flushHidden adds a numbered hole for the hidden commands, if there are any.
func (l *layout) flushHidden() {
	if len(l.hidden) == 0 {
		return
	}
	l.numbered++
	l.addHelpers(strconv.Itoa(l.numbered))
}

// reindentable matches the first line of a body if its indentation can change. Lean aligns later lines with what
// follows the := on that line, so it must have nothing there, or be the only line.
var reindentable = regexp.MustCompile(`^ *((?::=|:= by|:= do|where)\n|.*$)`)

// addDeclaration adds a hole for helpers, a signature, and a hole for the body.
func (l *layout) addDeclaration(c command) {
	l.addHelpers(c.Name)
	l.fixed = c.Text + "\n"
	h := hole{kind: c.Kind, name: c.Name}
	if c.Body == "" {
		l.addHole(h, h.blank())
		return
	}
	l.addHole(h, reindentable.ReplaceAllString(c.Body, "  $1")+"\n")
}
