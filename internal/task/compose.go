package task

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/pelletier/go-toml/v2"
)

// compose cuts the files that a request names into holes, and keeps those that the holes and the models need.
func compose(ctx context.Context, request ExportRequest) (*task, error) {
	lean, err := request.Lean(request.Root)
	if err != nil {
		return nil, err
	}
	graph, err := compileAll(ctx, lean, request.Paths)
	if err != nil {
		return nil, err
	}
	t := &task{
		manifest: manifest{Version: manifestVersion, Mode: request.Mode},
		support: map[string][]byte{
			"leandiff.toml":  request.Config,
			"lean-toolchain": []byte("leanprover/lean4:v" + lean.Version + "\n"),
		},
	}
	if err := t.addModels(request, graph.fileAt); err != nil {
		return nil, err
	}
	sources, err := t.cut(ctx, lean, graph.modules)
	if err != nil {
		return nil, err
	}
	t.addNeededSources(sources, graph.needs)
	// The last module is one that the request names, so its options are those of the author's own package.
	options := graph.modules[len(graph.modules)-1].Options
	t.support["lakefile.toml"], err = lakefile(t.Sources, options)
	if err != nil {
		return nil, err
	}
	t.Support = slices.Sorted(maps.Keys(t.support))
	return t, nil
}

// importGraph is the author's files and their imports. It calls a file by the path that it would have in the task.
type importGraph struct {
	// modules has each one once, after those that it imports.
	modules []bridge.Compiled
	// needs maps a file to those that it imports at any depth, and itself.
	needs map[string][]string
	// fileAt maps each of the absolute paths that were compiled to its file.
	fileAt map[string]string
}

// compileAll builds the files at some absolute paths.
func compileAll(ctx context.Context, lean *bridge.Bridge, paths []string) (importGraph, error) {
	graph := importGraph{needs: map[string][]string{}, fileAt: map[string]string{}}
	for _, path := range paths {
		closure, err := lean.Compile(ctx, path)
		if err != nil {
			return importGraph{}, err
		}
		graph.fileAt[path] = fileOf(closure[len(closure)-1])
		for _, m := range closure {
			if err := graph.add(ctx, lean, m); err != nil {
				return importGraph{}, err
			}
		}
	}
	return graph, nil
}

// add adds a module that has been built, unless the graph has it.
func (g *importGraph) add(ctx context.Context, lean *bridge.Bridge, m bridge.Compiled) error {
	file := fileOf(m)
	if _, isKnown := g.needs[file]; isKnown {
		return nil
	}
	closure, err := lean.Compile(ctx, m.Path)
	if err != nil {
		return err
	}
	g.modules = append(g.modules, m)
	for _, needed := range closure {
		g.needs[file] = append(g.needs[file], fileOf(needed))
	}
	return nil
}

// addNeededSources keeps the sources that have a body to write or attach one of the models, and their imports.
func (t *task) addNeededSources(sources []source, needs map[string][]string) {
	isNeeded := map[string]bool{}
	for _, s := range sources {
		hasBody := len(s.holeNames(proofHole, codeHole)) > 0
		hasModel := slices.ContainsFunc(t.Models, func(m model) bool { return m.File == s.path })
		if !hasBody && !hasModel {
			continue
		}
		for _, file := range needs[s.path] {
			isNeeded[file] = true
		}
	}
	for _, s := range sources {
		if isNeeded[s.path] {
			t.sources = append(t.sources, s)
			t.Sources = append(t.Sources, s.path)
		}
	}
}

// addModels lists the request's models and their methods in the manifest, and takes in their grammars and Python.
func (t *task) addModels(request ExportRequest, fileAt map[string]string) error {
	for i, m := range request.Models {
		path := m.File
		if !filepath.IsAbs(path) {
			path = filepath.Join(request.Root, path)
		}
		file := fileAt[path]
		for _, part := range withMethods(m) {
			entry := model{Name: part.Name, File: file}
			if !slices.Contains(t.Models, entry) {
				t.Models = append(t.Models, entry)
			}
		}
		if i < len(request.UserCode) {
			if err := t.addUserCode(request.UserCode[i], path, file); err != nil {
				return err
			}
		}
		if m.Grammar == "" {
			continue
		}
		if err := t.addGrammar(m, file, request.Grammars[i]); err != nil {
			return err
		}
	}
	return nil
}

// addGrammar copies a model's grammar from a path to where the model, in a file of the task, will look for it.
func (t *task) addGrammar(m *bridge.Model, file, path string) error {
	inTask := filepath.Join(filepath.Dir(file), m.Grammar)
	if filepath.IsAbs(m.Grammar) || !filepath.IsLocal(inTask) {
		return fmt.Errorf("%s:%d: model %s: its grammar would lie outside the task\n  move it beside the model",
			m.File, m.Line, m.Name)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	t.support[inTask] = text
	return nil
}

// table is a table of TOML.
type table = map[string]any

// lakefile describes a package of some files, with the options that some -D flags give.
func lakefile(files, flags []string) ([]byte, error) {
	var roots []string
	for _, file := range files {
		roots = append(roots, strings.ReplaceAll(strings.TrimSuffix(file, ".lean"), "/", "."))
	}
	library := table{"name": "Task", "roots": roots}
	var options []table
	for _, flag := range flags {
		options = append(options, leanOption(flag))
	}
	if options != nil {
		library["leanOptions"] = options
	}
	return toml.Marshal(table{
		"name":           "task",
		"defaultTargets": []string{"Task"},
		"require":        []table{{"name": "leandiff", "path": libraryDir}},
		"lean_lib":       []table{library},
	})
}

// leanOption returns the entry of leanOptions for a flag such as -DautoImplicit=false.
func leanOption(flag string) table {
	name, text, _ := strings.Cut(strings.TrimPrefix(flag, "-D"), "=")
	option := table{"name": name, "value": text}
	// A number or a Boolean replaces the text. Any other value fails to parse, and stays text.
	_ = toml.Unmarshal([]byte("value = "+text), &option)
	return option
}
