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

	"github.com/leandiff/leandiff/internal/workspace"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

//go:embed procedures/*.md
var builtIn embed.FS

// maxSize is the size in bytes of the largest procedure.
const maxSize = 1 << 20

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
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n  make it a directory that can be read, or move it away", dir, cause(err))
	}
	var errs []error
	for _, entry := range entries {
		// Editors keep their locks in hidden files.
		id, isMarkdown := strings.CutSuffix(entry.Name(), ".md")
		if !isMarkdown || strings.HasPrefix(entry.Name(), ".") || id == "README" {
			continue
		}
		p, err := readProcedure(files, dir, id)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		kit = append(kit, p)
	}
	slices.SortFunc(kit, byID)
	return kit, errors.Join(errs...)
}

func readProcedure(files fs.FS, dir, id string) (*Procedure, error) {
	name := id + ".md"
	path := filepath.Join(dir, name)
	text, err := readText(files, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n  make it a file that can be read, or move it away", path, cause(err))
	}
	p, fault := parse(id, text)
	if fault != nil {
		return nil, fmt.Errorf("%s:%d: %s\n  %s; see docs/kit.md#format", path, fault.line, fault.cause, fault.remedy)
	}
	if dir != "" {
		p.File = path
	}
	return p, nil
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
	// procedures are by id, and covering has the id that each covered name leads to. In both, the last one wins.
	procedures := map[string]*Procedure{}
	covering := map[string]string{}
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
				return nil, fmt.Errorf("%s: it covers %s, which is a procedure's id\n"+
					"  remove that from covers; to replace a built-in, name the file %[2]s.md", p.File, name)
			}
			if other := procedures[covering[name]]; other != p {
				return nil, fmt.Errorf("%s: it covers %s, and so does %s\n"+
					"  remove that from the covers of one", p.File, name, other.File)
			}
		}
	}
	// A procedure loses the names that another has taken, and gains those of the built-in that it replaces.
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
