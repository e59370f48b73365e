package workspace

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/renameio/v2"
	"github.com/leandiff/leandiff"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

//go:embed all:skeleton
var skeleton embed.FS

// libraryDir holds a workspace's copy of the LeanDiff library. It is for Lake
// and the language server: leandiff always builds with its own.
const libraryDir = "vendor/leandiff"

// requiresLibrary matches a lakefile of either kind that requires the library.
var requiresLibrary = regexp.MustCompile(`(?i)require(\]\])?[^\[]*\bleandiff\b`)

// InitResult is the outcome of `init`.
type InitResult struct {
	Root string `json:"root"`
	// Written has the files that were written, apart from the library's.
	Written []string `json:"written"`
	// Advice says what is left to do by hand, if anything is.
	Advice string `json:"advice,omitempty"`
}

// Init makes dir a workspace. It renews the copies of the library and the manual, and replaces no other file.
func Init(dir string) (*InitResult, error) {
	result := &InitResult{Root: dir, Written: []string{}}
	files, _ := fs.Sub(skeleton, "skeleton") // the name is valid
	var lakefile []byte
	isPackage := false
	for _, name := range []string{"lakefile.toml", "lakefile.lean"} {
		if text, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			lakefile, isPackage = text, true
		}
	}
	if isPackage && !requiresLibrary.Match(lakefile) {
		result.Advice = fmt.Sprintf("so that Lake and your editor find the library, have the lakefile require leandiff from the path %q", libraryDir)
	}
	err := copyFiles(files, dir, func(path string) bool {
		// A package that exists has its own layout, so it gets only the configuration and the guides.
		wanted := !exists(filepath.Join(dir, path)) && (!isPackage || path == configName || filepath.Ext(path) == ".md")
		if wanted {
			result.Written = append(result.Written, path)
		}
		return wanted
	})
	if copied := filepath.Join(dir, libraryDir); err == nil && (!isPackage || result.Advice != "" || strings.Contains(string(lakefile), libraryDir)) {
		err = copyFiles(bridge.Library(), copied, func(string) bool { return true })
	}
	if err == nil {
		err = copyFiles(leandiff.Manual, filepath.Join(dir, libraryDir), func(path string) bool { return path != guideName })
	}
	if path := filepath.Join(dir, guideName); err == nil && !exists(path) {
		result.Written, err = append(result.Written, guideName), renameio.WriteFile(path, []byte(modellersGuide()), 0o644)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\n  check that the disk has room and that you may write to %s", err, dir)
	}
	return result, nil
}

const guideName = "AGENTS.md"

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
