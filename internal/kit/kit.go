// Package kit holds the procedures: Markdown files that say what to do about a problem, each with
// a defective and a clean example that can be run. docs/kit.md describes their format.
package kit

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/trial"
	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

//go:embed procedures/*.md
var builtIn embed.FS

// maxSize is the size in bytes of the largest procedure.
const maxSize = 1 << 20

// Procedure is one file of the kit. Its JSON is part of the contract.
type Procedure struct {
	ID      string `json:"id"`
	Version int    `json:"version"`
	Title   string `json:"title"`
	// Covers are the other names that lead to it.
	Covers []string `json:"covers"`
	// Command is run or audit, with its flags.
	Command   string      `json:"command"`
	Defective Expectation `json:"defective"`
	// File is empty for a built-in. Replaces is set if it takes the place of one.
	File     string `json:"file,omitempty"`
	Replaces bool   `json:"replaces"`
	// Text is the Markdown after the front matter.
	Text string `json:"-"`

	isAudit, failsAllocations bool
	// examples has the Lean source of each section that has any.
	examples map[string]string
}

// Expectation is what an example must give: a verdict, and the procedure that one of its problems or findings names.
type Expectation struct {
	Verdict   trial.Verdict `json:"verdict"`
	Procedure string        `json:"procedure,omitempty"`
}

// Kit is the procedures of a workspace, in the order of their ids.
type Kit []*Procedure

// Load returns the built-in procedures, with those in a workspace's kit directory.
func Load(w *workspace.Workspace) (Kit, error) {
	files, _ := fs.Sub(builtIn, "procedures") // the name is valid
	base, err := readDir(files, "")
	if err != nil || !w.Configured {
		return base, err
	}
	dir := w.Path("kit")
	own, err := readDir(os.DirFS(dir), dir)
	if err != nil {
		return nil, err
	}
	return merge(base, own)
}

// readDir reads the procedures of a directory, whose name is empty for the built-ins.
func readDir(files fs.FS, dir string) (kit Kit, err error) {
	entries, err := fs.ReadDir(files, ".")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w\n  make it a directory that can be read, or move it away", dir, cause(err))
	}
	var errs []error
	for _, entry := range entries {
		// Editors keep their locks in hidden files.
		id, isMarkdown := strings.CutSuffix(entry.Name(), ".md")
		if !isMarkdown || strings.HasPrefix(entry.Name(), ".") || id == "README" {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		text, err := readText(files, entry.Name())
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w\n  make it a file that can be read, or move it away", path, cause(err)))
			continue
		}
		p, flaw := parse(id, text)
		if flaw != nil {
			errs = append(errs, fmt.Errorf("%s:%d: %s\n  %s; see docs/kit.md#format", path, flaw.line, flaw.cause, flaw.remedy))
			continue
		}
		if dir != "" {
			p.File = path
		}
		kit = append(kit, p)
	}
	slices.SortFunc(kit, byID)
	return kit, errors.Join(errs...)
}

func byID(a, b *Procedure) int { return strings.Compare(a.ID, b.ID) }

// cause drops the operation and path from an error, where the message gives a better path.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }

// readText returns a file as UTF-8 with no byte order mark. Of one that is too large, it returns enough to tell.
func readText(files fs.FS, name string) (string, error) {
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(files, name); err == nil && !info.Mode().IsRegular() {
		return "", errors.New("it is not a regular file")
	}
	file, err := files.Open(name)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxSize+1))
	return string(text), cmp.Or(err, file.Close())
}

// merge lays a workspace's procedures over the built-ins. A name that led to a procedure still leads to one.
func merge(base, own Kit) (Kit, error) {
	procedures, covering := map[string]*Procedure{}, map[string]string{}
	for _, p := range slices.Concat(base, own) {
		p.Replaces = procedures[p.ID] != nil
		procedures[p.ID] = p
		for _, name := range p.Covers {
			covering[name] = p.ID
		}
	}
	for _, p := range own {
		for _, name := range p.Covers {
			if procedures[name] != nil {
				return nil, fmt.Errorf("%s: it covers %s, which is a procedure's id\n  remove that from covers; to replace a built-in, name the file %[2]s.md", p.File, name)
			}
			if other := procedures[covering[name]]; other != p {
				return nil, fmt.Errorf("%s: it covers %s, and so does %s\n  remove that from the covers of one", p.File, name, other.File)
			}
		}
	}
	for _, p := range procedures {
		p.Covers = []string{}
	}
	for _, name := range slices.Sorted(maps.Keys(covering)) {
		if p := procedures[covering[name]]; procedures[name] == nil {
			p.Covers = append(p.Covers, name)
		}
	}
	return slices.SortedFunc(maps.Values(procedures), byID), nil
}

// Find returns the procedure that has a name as its id, or covers it.
func (k Kit) Find(name string) (*Procedure, error) {
	var near []string
	for _, p := range k {
		if p.ID == name || slices.Contains(p.Covers, name) {
			return p, nil
		}
		if name != "" && strings.Contains(p.ID, name) {
			near = append(near, p.ID)
		}
	}
	hint := ""
	if len(near) > 0 {
		hint = " (did you mean " + strings.Join(near, " or ") + "?)"
	}
	return nil, fmt.Errorf("there is no procedure %q%s\n  see `leandiff kit list`", name, hint)
}
