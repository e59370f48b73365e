package task

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/sync/errgroup"
)

// libraryDir holds a task's copy of the LeanDiff library, for Lake and the language server.
const libraryDir = "vendor/leandiff"

//go:embed guide.md.tmpl
var guideText string

var guide = template.Must(template.New("").Parse(guideText))

// ExportRequest says what a task is made of.
type ExportRequest struct {
	Mode Mode
	// Out and Reference are directories that do not exist yet, or are empty.
	Out, Reference string
	// Models are attached in files under Root. Paths are those of the Lean files that may speak of them.
	Root   string
	Models []*bridge.Model
	Paths  []string
	// Grammars has the path of each model's grammar, if it has one, and Config is the task's leandiff.toml.
	Grammars []string
	Config   []byte
	Lean     Lean
}

// Exported is the outcome of `task export`.
type Exported struct {
	Mode      Mode     `json:"mode"`
	Dir       string   `json:"task"`
	Reference string   `json:"reference"`
	Files     []string `json:"files"`
	// Statements and Definitions name the holes for proofs and for code.
	Statements  []string `json:"statements"`
	Definitions []string `json:"definitions"`
	// Warnings name the holes for which the reference has no answer that would score.
	Warnings []string `json:"warnings,omitempty"`
}

// CheckDirs reports why a task and its reference cannot be written to two directories.
func CheckDirs(out, reference string) error {
	for _, dir := range []string{out, reference} {
		if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil && !errors.Is(err, os.ErrNotExist) {
			return fmt.Errorf("%s exists already\n  remove it, or name another directory", dir)
		}
	}
	if holds(out, reference) || holds(reference, out) {
		return errors.New("the task and its reference must lie outside each other\n  name another --reference")
	}
	return nil
}

func holds(outer, inner string) bool {
	outer, _ = filepath.Abs(outer) // the current directory has been read before
	inner, _ = filepath.Abs(inner)
	relative, err := filepath.Rel(outer, inner)
	return err == nil && filepath.IsLocal(relative)
}

// Export writes a task and its reference, once Lean has accepted both.
func Export(ctx context.Context, request ExportRequest) (*Exported, error) {
	t, err := compose(ctx, request)
	if err != nil {
		return nil, err
	}
	result := &Exported{
		Mode: t.Mode, Dir: request.Out, Reference: request.Reference, Files: t.Sources,
		Statements: append([]string{}, t.holes(proofHole)...), Definitions: append([]string{}, t.holes(codeHole)...),
	}
	if len(result.Statements)+len(result.Definitions) == 0 {
		return nil, errors.New("no property speaks of these models, so there is nothing to prove\n  state one, or pass --mode code")
	}
	var blanked []source
	for _, s := range t.sources {
		blanked = append(blanked, s.blanked())
	}
	if result.Warnings, err = t.try(ctx, request.Lean, blanked); err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := guide.Execute(&text, result); err != nil {
		return nil, err
	}
	manifest, _ := json.MarshalIndent(t.manifest, "", "  ") // it always encodes
	err = errors.Join(t.write(request.Reference, t.sources), writeFile(request.Reference, manifestName, append(manifest, '\n')), t.write(request.Out, blanked))
	for _, dir := range []string{request.Out, request.Reference} {
		err = errors.Join(err, os.CopyFS(filepath.Join(dir, libraryDir), bridge.Library()),
			writeFile(dir, "TASK.md", []byte(text.String())), writeFile(dir, ".gitignore", []byte(".lake/\n.leandiff/\n")))
	}
	return result, err
}

// compose cuts the files that a request names, and keeps those that the holes and the models need.
func compose(ctx context.Context, request ExportRequest) (*task, error) {
	lean, err := request.Lean(request.Root)
	if err != nil {
		return nil, err
	}
	var modules []bridge.Compiled
	closures, fileAt := map[string][]bridge.Compiled{}, map[string]string{}
	for _, path := range request.Paths {
		closure, err := lean.Compile(ctx, path)
		if err != nil {
			return nil, err
		}
		fileAt[path] = closure[len(closure)-1].Name + ".lean"
		for _, m := range closure {
			if _, isKnown := closures[m.Name]; !isKnown {
				modules = append(modules, m)
				if closures[m.Name], err = lean.Compile(ctx, m.Path); err != nil {
					return nil, err
				}
			}
		}
	}
	t := &task{manifest: manifest{Version: version, Mode: request.Mode}, support: map[string][]byte{"leandiff.toml": request.Config}}
	if err := t.addModels(request, fileAt); err != nil {
		return nil, err
	}
	sources, err := t.cut(ctx, lean, modules)
	if err != nil {
		return nil, err
	}
	isNeeded := map[string]bool{}
	for i, s := range sources {
		if len(s.holes(proofHole, codeHole)) > 0 || slices.ContainsFunc(t.Models, func(m model) bool { return m.File == s.path }) {
			for _, m := range closures[modules[i].Name] {
				isNeeded[m.Name+".lean"] = true
			}
		}
	}
	t.sources = slices.DeleteFunc(sources, func(s source) bool { return !isNeeded[s.path] })
	for _, s := range t.sources {
		t.Sources = append(t.Sources, s.path)
	}
	t.support["lean-toolchain"] = []byte("leanprover/lean4:v" + lean.Version + "\n")
	t.support["lakefile.toml"], err = lakefile(t.Sources, modules[len(modules)-1].Options)
	t.Support = slices.Sorted(maps.Keys(t.support))
	return t, err
}

// addModels notes the models, and takes in their grammars. FileAt has the task's name for each of the request's paths.
func (t *task) addModels(request ExportRequest, fileAt map[string]string) (err error) {
	for i, m := range request.Models {
		path := m.File
		if !filepath.IsAbs(path) {
			path = filepath.Join(request.Root, path)
		}
		for _, one := range append([]*bridge.Model{m}, m.Methods...) {
			if entry := (model{one.Name, fileAt[path]}); !slices.Contains(t.Models, entry) {
				t.Models = append(t.Models, entry)
			}
		}
		if m.Grammar == "" {
			continue
		}
		beside := filepath.Join(filepath.Dir(fileAt[path]), m.Grammar)
		if !filepath.IsLocal(beside) || filepath.IsAbs(m.Grammar) {
			return fmt.Errorf("%s:%d: model %s: its grammar would lie outside the task\n  move it beside the model", m.File, m.Line, m.Name)
		}
		if t.support[beside], err = os.ReadFile(request.Grammars[i]); err != nil {
			return err
		}
	}
	return nil
}

// lakefile describes a package of some files, with the options that -D flags give.
func lakefile(files, flags []string) ([]byte, error) {
	type table = map[string]any
	var roots []string
	for _, file := range files {
		roots = append(roots, strings.ReplaceAll(strings.TrimSuffix(file, ".lean"), "/", "."))
	}
	library := table{"name": "Task", "roots": roots}
	var options []table
	for _, flag := range flags {
		name, text, _ := strings.Cut(strings.TrimPrefix(flag, "-D"), "=")
		option := table{"name": name, "value": text}
		_ = toml.Unmarshal([]byte("value = "+text), &option) // what is no number and no Boolean stays text
		options = append(options, option)
	}
	if options != nil {
		library["leanOptions"] = options
	}
	return toml.Marshal(table{
		"name": "task", "defaultTargets": []string{"Task"}, "require": []table{{"name": "leandiff", "path": libraryDir}}, "lean_lib": []table{library},
	})
}

// try builds the task with its holes filled and blank, and returns what the reference would not score.
func (t *task) try(ctx context.Context, lean Lean, blanked []source) (warnings []string, err error) {
	scratch, err := os.MkdirTemp("", "leandiff-task-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	var blank *build
	var beside errgroup.Group
	beside.Go(func() (err error) {
		blank, err = t.build(ctx, lean, filepath.Join(scratch, "blank"), blanked)
		return explainUnbuilt("its holes blank", blanked, err)
	})
	reference, err := t.build(ctx, lean, filepath.Join(scratch, "reference"), t.sources)
	if err = cmp.Or(explainUnbuilt("your own code and proofs", t.sources, err), beside.Wait()); err != nil {
		return nil, err
	}
	beside.Go(func() error { return t.checkSignatures(ctx, reference, blank) })
	all, err := t.check(ctx, reference, reference)
	if err = cmp.Or(err, beside.Wait()); err != nil {
		return nil, err
	}
	for _, s := range t.sources {
		for _, p := range s.pieces {
			if word := forbiddenIn(p.text); word != "" && !p.isFixed() {
				warnings = append(warnings, fmt.Sprintf("the reference would not score with %s: it uses %s", p.hole, word))
			}
		}
	}
	for _, c := range all {
		if c.Refusal != "" {
			warnings = append(warnings, fmt.Sprintf("the reference would not score %s: %s", c.Name, c.Refusal))
		}
	}
	slices.Sort(warnings)
	return warnings, nil
}

// checkSignatures reports a signature that depends on its body, which no solver could be expected to match.
func (t *task) checkSignatures(ctx context.Context, reference, blank *build) error {
	all, err := t.check(ctx, reference, blank)
	for _, key := range slices.SortedFunc(maps.Keys(all), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		if c := all[key]; !c.HasSignature {
			return fmt.Errorf("%s: with the holes blank, Lean reads %s otherwise: %s\n  write its arguments out, with no `variable` that only a body uses", key[0], c.Name, c.Refusal)
		}
	}
	return err
}

// explainUnbuilt quotes the line of Lean's first error, since the user has no such file to look at.
func explainUnbuilt(how string, sources []source, err error) error {
	refusal, ok := errors.AsType[*bridge.BuildError](err)
	if !ok || len(refusal.Messages) == 0 {
		return err
	}
	s := sources[max(0, slices.IndexFunc(sources, func(s source) bool { return s.path == refusal.File }))]
	lines, first := strings.Split(s.String(), "\n"), refusal.Messages[0]
	return fmt.Errorf("the task's %s does not build with %s\n    %s\n  error: %s\n  give each model its full type, and have no statement or other definition rely on its body",
		s.path, how, strings.TrimSpace(lines[min(first.Line, len(lines))-1]), first.Text)
}
