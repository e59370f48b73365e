// Package scaffold writes the files of a new workspace, and renews those that leandiff owns in an old one.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/leandiff/leandiff"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

//go:embed all:skeleton
var skeleton embed.FS

const (
	// libraryDir holds a workspace's copies of the manual and of the LeanDiff library. That one is for Lake and the
	// language server: leandiff always builds with its own.
	libraryDir = "vendor/leandiff"
	guideName  = "AGENTS.md"
)

// requiresLibrary matches a lakefile of either kind that requires the library.
var requiresLibrary = regexp.MustCompile(`(?i)require(\]\])?[^\[]*\bleandiff\b`)

// Result is the document of `init`.
type Result struct {
	Root string `json:"root"`
	// Written has the files that were written, apart from the library's.
	Written []string `json:"written"`
	// Advice says what is left to do by hand, if anything is.
	Advice string `json:"advice,omitempty"`
}

// Init makes dir a workspace. It renews the copies of the library and the manual, and replaces no other file.
func Init(dir string) (*Result, error) {
	result := &Result{Root: dir, Written: []string{}}
	if err := result.write(); err != nil {
		return nil, fmt.Errorf("%w\n  check that the disk has room and that you may write to %s", err, dir)
	}
	return result, nil
}

func (r *Result) write() error {
	lakefile, isPackage := readLakefile(r.Root)
	if err := r.writeSkeleton(isPackage); err != nil {
		return err
	}
	isRequired := requiresLibrary.MatchString(lakefile)
	if isPackage && !isRequired {
		r.Advice = fmt.Sprintf("so that Lake and your editor find the library, "+
			"have the lakefile require leandiff from the path %q", libraryDir)
	}
	vendored := filepath.Join(r.Root, libraryDir)
	// A package that requires the library from somewhere else needs no copy.
	if !isRequired || strings.Contains(lakefile, libraryDir) {
		if err := copyFiles(bridge.Library(), vendored, func(string) bool { return true }); err != nil {
			return err
		}
	}
	if err := copyFiles(leandiff.Manual, vendored, func(path string) bool { return path != guideName }); err != nil {
		return err
	}
	guide := filepath.Join(r.Root, guideName)
	if workspace.Exists(guide) {
		return nil
	}
	r.Written = append(r.Written, guideName)
	return renameio.WriteFile(guide, []byte(modellersGuide()), 0o644)
}

// readLakefile prefers lakefile.lean, as Lake does.
func readLakefile(dir string) (text string, exists bool) {
	for _, name := range []string{"lakefile.lean", "lakefile.toml"} {
		if text, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			return string(text), true
		}
	}
	return "", false
}

// writeSkeleton gives a package that exists only the configuration and the guides, since it has its own layout.
func (r *Result) writeSkeleton(isPackage bool) error {
	files, _ := fs.Sub(skeleton, "skeleton") // the name is valid
	return copyFiles(files, r.Root, func(path string) bool {
		fitsAnyPackage := path == workspace.ConfigName || filepath.Ext(path) == ".md"
		if workspace.Exists(filepath.Join(r.Root, path)) || isPackage && !fitsAnyPackage {
			return false
		}
		r.Written = append(r.Written, path)
		return true
	})
}

// modellersGuide returns our own guide as a workspace needs it.
func modellersGuide() string {
	text, _ := leandiff.Manual.ReadFile(guideName) // it is embedded
	guide, _, _ := strings.Cut(string(text), "\n## Changing leandiff itself")
	return strings.ReplaceAll(guide, "](docs/", "]("+libraryDir+"/docs/")
}

func copyFiles(files fs.FS, dir string, wanted func(path string) bool) error {
	return fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !wanted(path) {
			return err
		}
		text, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Join(dir, filepath.Dir(path)), 0o755); err != nil {
			return err
		}
		return renameio.WriteFile(filepath.Join(dir, path), text, 0o644)
	})
}

// CheckLibrary returns an error if a workspace has a copy of the library that is not this leandiff's.
func CheckLibrary(w *workspace.Workspace) error {
	copied := w.Path(libraryDir)
	if !workspace.Exists(filepath.Join(copied, "LeanDiff.lean")) {
		return nil
	}
	return fs.WalkDir(bridge.Library(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		ours, _ := fs.ReadFile(bridge.Library(), path)        // it is embedded
		theirs, _ := os.ReadFile(filepath.Join(copied, path)) // one that is missing differs
		// Git may have checked it out with other line ends.
		if !bytes.Equal(ours, bytes.ReplaceAll(theirs, []byte("\r\n"), []byte("\n"))) {
			return fmt.Errorf("%s differs from this leandiff's library, so Lake and your editor see another\n"+
				"  run `leandiff init` to renew it", copied)
		}
		return nil
	})
}
