package task

import (
	"path/filepath"
	"slices"

	"github.com/leandiff/leandiff/internal/usercode"
)

// addUserCode copies a model's Python to where the model will look for it. The model is attached at an absolute path,
// which becomes a file of the task.
func (t *task) addUserCode(code usercode.Code, path, file string) error {
	for _, f := range code.Files {
		folder := usercode.Folder
		if f.Path == filepath.Join(filepath.Dir(path), f.Name) {
			folder = filepath.Dir(file)
		}
		t.support[filepath.Join(folder, f.Name)] = f.Data
	}
	return code.Err
}

// installedFor returns the packages that a task cannot carry.
func installedFor(codes []usercode.Code) (names []string) {
	for _, code := range codes {
		for _, p := range code.Direct() {
			names = append(names, p.String())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
