package workspace

// This file finds the user's own Python.

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/leandiff/leandiff/internal/protocol"
	"github.com/leandiff/leandiff/internal/usercode"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// inventoryTimeout allows for reading every file of large packages from a cold disk.
const inventoryTimeout = 2 * time.Minute

// Beside returns the Folders of an interpreter that answers for a Lean file, which is named as reports name it.
func Beside(file string) []string { return []string{filepath.Dir(file)} }

// PythonFolders returns those that may have the user's modules: the given ones, and then the workspace's own. Where
// there is no Lean file to give one, as in a hunt, the root stands in.
func (w *Workspace) PythonFolders(given ...string) (folders []string) {
	if len(given) == 0 {
		given = []string{"."}
	}
	for _, folder := range slices.Concat(given, []string{usercode.Folder}) {
		if path := w.Absolute(folder); !slices.Contains(folders, path) {
			folders = append(folders, path)
		}
	}
	return folders
}

// UserCode returns the user's own Python that some expressions of a Lean file need. The file is empty if there is
// none. It starts an interpreter only if an expression may need any.
func (w *Workspace) UserCode(file string, expressions ...string) usercode.Code {
	if !slices.ContainsFunc(expressions, usercode.MayName) {
		return usercode.Code{}
	}
	ctx := context.Background() // It only reads files, and has a timeout.
	python, err := w.StartPython(ctx, oracle.Config{Callable: protocol.UserCode, Folders: Beside(file)})
	if err != nil {
		return usercode.Code{} // No trial can start either, and each says why.
	}
	defer python.Close()
	code, err := askUserCode(ctx, python, expressions)
	if err != nil {
		code.Err = fmt.Errorf("cannot list the Python of your own that %s needs: %w", expressions[0], err)
	}
	return code
}

func askUserCode(ctx context.Context, python *oracle.Oracle, expressions []string) (code usercode.Code, err error) {
	question, _ := json.Marshal(expressions) // strings always encode
	input := value.Call(value.NewText(value.Str, string(question)))
	outcomes, err := python.Answer(ctx, value.Request{Inputs: []value.Input{input}, Timeout: inventoryTimeout})
	if err != nil {
		return code, err
	}
	result := outcomes[0].Last()
	if result.Status != value.Returned {
		return code, fmt.Errorf("CPython %s", result)
	}
	if err := json.Unmarshal([]byte(result.Value.Text()), &code); err != nil {
		return code, err
	}
	for i, f := range code.Files {
		if code.Files[i].Data, err = os.ReadFile(f.Path); err != nil {
			return code, err
		}
	}
	return code, nil
}

// PassedOver returns a warning for each file that the model in a Lean file may have been meant to use, and that is
// never imported. Modules are those that the model names.
func (w *Workspace) PassedOver(file string, modules []string) (warnings []string) {
	for _, path := range usercode.PassedOver(w.PythonFolders(Beside(file)...), modules) {
		warnings = append(warnings, w.Relative(path)+" is not used, since a standard module has its name: rename it")
	}
	return warnings
}
