// Package wrongcopy reads wrong copies of models, which tests and benchmarks keep as edits.
package wrongcopy

import (
	"fmt"
	"os"
	"path/filepath"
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
	// Witness is an argument list on which it is wrong, and Needle says why few are.
	Witness, Needle string
}

// Read returns the copies that a directory's wrong-copies.toml lists.
func Read(dir string) ([]Copy, error) {
	text, err := os.ReadFile(filepath.Join(dir, "wrong-copies.toml"))
	if err != nil {
		return nil, err
	}
	var file struct{ Copy []Copy }
	err = toml.Unmarshal(text, &file)
	for i := range file.Copy {
		file.Copy[i].File = filepath.Join(dir, file.Copy[i].File)
	}
	return file.Copy, err
}

// Plant makes dir a copy of the workspace that holds File, with this edit and those of others
// to the same file made. It returns the path of the edited file.
func (c Copy) Plant(dir string, others ...Copy) (string, error) {
	root := filepath.Dir(c.File)
	for _, err := os.Stat(filepath.Join(root, "leandiff.toml")); err != nil; _, err = os.Stat(filepath.Join(root, "leandiff.toml")) {
		if root == filepath.Dir(root) {
			return "", fmt.Errorf("%s: %s is in no workspace", c.Name, c.File)
		}
		root = filepath.Dir(root)
	}
	text, err := os.ReadFile(c.File)
	if err != nil {
		return "", err
	}
	source := string(text)
	for _, edit := range append(others, c) {
		if n := strings.Count(source, edit.Replace); n != 1 {
			return "", fmt.Errorf("%s: the text to replace occurs %d times in %s", edit.Name, n, c.File)
		}
		source = strings.Replace(source, edit.Replace, edit.With, 1)
	}
	if err := CopyWorkspace(dir, root); err != nil {
		return "", err
	}
	relative, _ := filepath.Rel(root, c.File) // root is above it
	path := filepath.Join(dir, relative)
	return path, os.WriteFile(path, []byte(source), 0o644)
}

// CopyWorkspace copies a workspace as a fresh clone would have it.
func CopyWorkspace(to, from string) error {
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(to, ".leandiff"))
}
