// Package wrongcopy reads wrong copies of models, which tests and benchmarks keep as edits.
package wrongcopy

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Copy is one entry of a wrong-copies.toml.
type Copy struct {
	Name, Model string
	// File is the right model's file, in which With takes the place of Replace.
	File, Replace, With string
	// Smallest has the arguments of the finding that it should draw.
	Smallest []string
	// Witness is an argument list on which it is wrong. Needle, where few inputs show that, says why.
	Witness, Needle string
}

// Read returns the copies that a directory's wrong-copies.toml lists.
func Read(dir string) ([]Copy, error) {
	text, err := os.ReadFile(filepath.Join(dir, "wrong-copies.toml"))
	if err != nil {
		return nil, err
	}
	var file struct{ Copy []Copy }
	if err := toml.Unmarshal(text, &file); err != nil {
		return nil, err
	}
	for i := range file.Copy {
		file.Copy[i].File = filepath.Join(dir, file.Copy[i].File)
	}
	return file.Copy, nil
}

// Plant makes dir a copy of the workspace that holds File, with this edit and those of others
// to the same file made. It returns the path of the edited file.
func (c Copy) Plant(dir string, others ...Copy) (string, error) {
	root, err := c.workspace()
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(c.File)
	if err != nil {
		return "", err
	}
	source := string(text)
	for _, edit := range slices.Concat(others, []Copy{c}) {
		if n := strings.Count(source, edit.Replace); n != 1 {
			return "", fmt.Errorf("%s: the text to replace occurs %d times in %s", edit.Name, n, c.File)
		}
		source = strings.Replace(source, edit.Replace, edit.With, 1)
	}
	if err := CopyWorkspace(dir, root); err != nil {
		return "", err
	}
	relative, _ := filepath.Rel(root, c.File) // The root is above it.
	path := filepath.Join(dir, relative)
	return path, os.WriteFile(path, []byte(source), 0o644)
}

// workspace returns the nearest directory above File that has a leandiff.toml.
func (c Copy) workspace() (string, error) {
	for dir := filepath.Dir(c.File); ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "leandiff.toml")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", fmt.Errorf("%s: %s is in no workspace", c.Name, c.File)
		}
	}
}

// CopyWorkspace copies a workspace as a fresh clone would have it.
func CopyWorkspace(to, from string) error {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(to, ".leandiff"))
}
