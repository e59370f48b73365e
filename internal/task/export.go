package task

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"text/template"

	"github.com/leandiff/leandiff/internal/usercode"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// libraryDir holds a task's copy of the LeanDiff library, for Lake and the language server.
const libraryDir = "vendor/leandiff"

//go:embed guide.md.tmpl
var guideText string

// guideTemplate makes TASK.md from an Exported.
var guideTemplate = template.Must(template.New("").Parse(guideText))

// ExportRequest says what a task is made of.
type ExportRequest struct {
	Mode Mode
	// Out and Reference are directories that do not exist yet, or are empty.
	Out, Reference string
	// Models are attached in files under Root. Paths are those of the Lean files that may speak of them.
	Root   string
	Models []*bridge.Model
	Paths  []string
	// Grammars has the path of each model's grammar, if it has one.
	Grammars []string
	// UserCode has the user's own Python that each model needs.
	UserCode []usercode.Code
	// Determined names the models whose statements are proven to allow no other function.
	Determined []string
	// Config is the task's leandiff.toml.
	Config []byte
	Lean   Lean
}

// Exported is the result of `task export`.
type Exported struct {
	Mode      Mode     `json:"mode"`
	Dir       string   `json:"task"`
	Reference string   `json:"reference"`
	Files     []string `json:"files"`
	// Statements and Definitions name the holes for proofs and for code.
	Statements  []string `json:"statements"`
	Definitions []string `json:"definitions"`
	// Determined is as in the request.
	Determined []string `json:"determined"`
	// Assumptions has the callees that the code of each model may assume.
	Assumptions []Assumption `json:"assumptions,omitempty"`
	// Installed has the packages that the interpreter of a solver and of a grader must have.
	Installed []string `json:"installed,omitempty"`
	// Warnings name the holes for which the reference has no answer that would score.
	Warnings []string `json:"warnings,omitempty"`
}

// CheckDirs reports why a task and its reference cannot be written to two directories.
func CheckDirs(out, reference string) error {
	for _, dir := range []string{out, reference} {
		if !isEmptyOrMissing(dir) {
			return fmt.Errorf("%s exists already\n  remove it, or name another directory", dir)
		}
	}
	if isWithin(reference, out) || isWithin(out, reference) {
		return errors.New("the task and its reference must lie outside each other\n  name another --reference")
	}
	return nil
}

func isEmptyOrMissing(dir string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return errors.Is(err, os.ErrNotExist)
	}
	return len(entries) == 0
}

// isWithin reports whether inner is outer, or lies under it.
func isWithin(inner, outer string) bool {
	// Abs fails only if the current directory cannot be read, and it has been read before.
	outer, _ = filepath.Abs(outer)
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
	if len(t.holeNames(proofHole, codeHole)) == 0 {
		return nil, errors.New("no property speaks of these models, so there is nothing to prove\n" +
			"  state one, or pass --mode code")
	}
	warnings, err := t.verify(ctx, request.Lean)
	if err != nil {
		return nil, err
	}
	exported := &Exported{
		Mode:        t.Mode,
		Dir:         request.Out,
		Reference:   request.Reference,
		Files:       t.Sources,
		Statements:  t.holeNames(proofHole),
		Definitions: t.holeNames(codeHole),
		Determined:  append([]string{}, request.Determined...),
		Assumptions: assumptionsOf(request.Models),
		Installed:   installedFor(request.UserCode),
		Warnings:    warnings,
	}
	if err := t.writeBoth(exported); err != nil {
		return nil, err
	}
	return exported, nil
}

// writeBoth writes the reference and the task. Only the reference has the manifest.
func (t *task) writeBoth(exported *Exported) error {
	var guide bytes.Buffer
	if err := guideTemplate.Execute(&guide, exported); err != nil {
		return err
	}
	manifestJSON, err := json.MarshalIndent(t.manifest, "", "  ")
	if err != nil {
		return err
	}
	if err := t.writeRepository(exported.Reference, t.sources, guide.Bytes()); err != nil {
		return err
	}
	if err := writeFile(exported.Reference, manifestName, append(manifestJSON, '\n')); err != nil {
		return err
	}
	return t.writeRepository(exported.Dir, t.blankSources(), guide.Bytes())
}

// writeRepository writes some version of the sources, with all that a person needs to work on them.
func (t *task) writeRepository(dir string, sources []source, guide []byte) error {
	if err := t.write(dir, sources); err != nil {
		return err
	}
	if err := os.CopyFS(filepath.Join(dir, libraryDir), bridge.Library()); err != nil {
		return err
	}
	if err := writeFile(dir, "TASK.md", guide); err != nil {
		return err
	}
	return writeFile(dir, ".gitignore", []byte(".lake/\n.leandiff/\n"))
}
