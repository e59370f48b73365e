package doctor

// This file checks CPython's side: whether its lines can be watched, and whether the checkout has their text.

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/leandiff/leandiff/internal/source"
	"github.com/leandiff/leandiff/internal/watch"
	"github.com/leandiff/leandiff/internal/workspace"
	oracle "github.com/leandiff/leandiff/python-oracle"
	"github.com/leandiff/leandiff/value"
)

// watchOneCall returns what has watched the interpreter, and the interpreter's version. Only a call shows whether
// breakpoints can be set.
func watchOneCall(ctx context.Context, w *workspace.Workspace) (*watch.Watch, string, error) {
	config := w.WatchConfig()
	config.Named = []string{"abs"}
	lines := watch.New(config)
	python, err := w.StartPython(ctx, oracle.Config{Callable: "abs", Watch: lines})
	if err != nil {
		return nil, "", errors.New("it cannot be checked until the interpreter starts")
	}
	defer python.Close()
	request := value.Request{Inputs: []value.Input{value.Call(value.NewInt(-1))}, Timeout: w.Config.Timeout()}
	request.Feedback = true
	_, err = python.Answer(ctx, request)
	return lines, python.Version, err
}

// checkLines passes even if nothing can be watched, since a run then goes on without.
func checkLines(ctx context.Context, w *workspace.Workspace) (string, error) {
	lines, _, err := watchOneCall(ctx, w)
	if err != nil {
		return "", err
	}
	if reason := lines.Unmeasured(); reason != "" {
		return reason, nil
	}
	return "those of Python and of C are watched", nil
}

func checkCheckout(ctx context.Context, w *workspace.Workspace) (string, error) {
	if w.Checkout() == "" {
		return "none, so C is shown with no text; cpython_source in leandiff.toml names one", nil
	}
	lines, version, err := watchOneCall(ctx, w)
	if err != nil {
		return "", err
	}
	var files []string
	for _, table := range lines.Tables() {
		for _, f := range table.Functions {
			files = append(files, f.File)
		}
	}
	slices.Sort(files)
	detail, err := judgeCheckout(lines.Tree(w.Checkout()), slices.Compact(files), version)
	if err != nil {
		return "", fmt.Errorf("%w\n  name a checkout of the tag v%s of github.com/python/cpython", err, version)
	}
	return detail, nil
}

var versionDefinition = regexp.MustCompile(`(?m)^#define\s+PY_VERSION\s+"([^"]+)"`)

// judgeCheckout holds a tree against the interpreter's files of C. Some of them may differ or be missing in the right
// checkout too, since distributors patch CPython, and its build writes files and links other libraries.
func judgeCheckout(tree *source.Tree, files []string, version string) (string, error) {
	if err := tree.CheckFolder(); err != nil {
		return "", err
	}
	path := filepath.Join(tree.Checkout, "Include", "patchlevel.h")
	header, _ := workspace.ReadText(path, workspace.MaxTextSize) // Without one, the files decide.
	if own := versionDefinition.FindSubmatch(header); own != nil && string(own[1]) != version {
		return "", fmt.Errorf("%s is CPython %s, and the interpreter is %s", tree.Checkout, own[1], version)
	}
	if len(files) == 0 {
		return tree.Checkout + " is not used, since no lines of C are watched", nil
	}
	matching := 0
	var differing []string
	for _, file := range files {
		_, err := tree.Read(file)
		if err == nil {
			matching++
		} else if errors.Is(err, source.ErrMismatch) {
			differing = append(differing, file)
		}
	}
	detail := fmt.Sprintf("%s matches %d of the interpreter's %d files of C", tree.Checkout, matching, len(files))
	if len(differing) > 0 {
		const maxNamed = 5
		named := differing[:min(len(differing), maxNamed)]
		detail += "\n  these differ, and are not shown: " + strings.Join(named, ", ")
		if len(differing) > maxNamed {
			detail += fmt.Sprintf(" and %d more", len(differing)-maxNamed)
		}
	}
	if matching == 0 {
		return "", errors.New(detail)
	}
	return detail, nil
}
