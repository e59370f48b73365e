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

// command is one of a workspace's. Its Kind is "fixed", "hidden", or that of the hole for its Body.
type command struct{ Kind, Text, Name, Body string }

// cut returns some modules as a reference has them.
func (t *task) cut(ctx context.Context, lean *bridge.Bridge, modules []bridge.Compiled) ([]source, error) {
	var named []map[string]string
	for _, m := range modules {
		named = append(named, map[string]string{"name": m.Name, "path": m.Path})
	}
	var commands [][]command
	if err := lean.Ask(ctx, cutProgram, modules, map[string]any{"sources": named, "models": t.modelNames(), "withCode": t.Mode == Code}, &commands); err != nil {
		return nil, err
	}
	var sources []source
	for i, m := range modules {
		s := layOut(m.Name+".lean", commands[i])
		if again, err := parse(s.path, s.String()); err != nil || !slices.Equal(again.pieces, s.pieces) {
			return nil, fmt.Errorf("%s has a comment that reads as the BEGIN or END of a hole\n  reword it", s.path)
		}
		sources = append(sources, s)
	}
	return sources, nil
}

// opening matches the first line of a body, where no later line is aligned with it.
var opening = regexp.MustCompile(`^ *((?::=|:= by|:= do|where)\n|.*$)`)

// layOut puts each run of hidden commands into a hole for helpers, and such a hole before each signature.
func layOut(path string, commands []command) source {
	s := source{path: path}
	var fixed string
	var hidden []string
	unnamed := 0
	add := func(h hole, text string) {
		s.pieces, fixed = append(s.pieces, piece{text: fixed}, piece{h, text}), ""
	}
	addHelpers := func(name string) {
		if name == "" {
			unnamed++
			name = strconv.Itoa(unnamed)
		}
		fixed += "\n"
		add(hole{helpersHole, name}, strings.Join(hidden, "\n"))
		hidden = nil
	}
	for i, c := range commands {
		switch c.Kind {
		case "hidden":
			hidden = append(hidden, c.Text+"\n")
		case "fixed":
			if hidden != nil {
				addHelpers("")
			}
			if i > 0 {
				fixed += "\n"
			}
			fixed += c.Text + "\n"
		default:
			addHelpers(c.Name)
			h, body := hole{c.Kind, c.Name}, opening.ReplaceAllString(c.Body, "  $1")+"\n"
			if fixed = c.Text + "\n"; c.Body == "" {
				body = h.blank()
			}
			add(h, body)
		}
	}
	if hidden != nil {
		addHelpers("")
	}
	s.pieces = append(s.pieces, piece{text: fixed})
	return s
}
