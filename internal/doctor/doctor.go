// Package doctor checks that all which a trial needs is in place.
package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/leandiff/leandiff/internal/decision"
	"github.com/leandiff/leandiff/internal/records"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/scaffold"
	"github.com/leandiff/leandiff/internal/toolchain"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// Check is one thing that `doctor` looks at.
type Check struct {
	Name string `json:"name"`
	OK   bool   `json:"ok"`
	// Detail says what was found, or what is wrong and what to do.
	Detail string `json:"detail"`
}

var checks = []struct {
	name string
	look func(context.Context, *workspace.Workspace) (detail string, err error)
}{
	{"lean", checkLean},
	{"python", checkPython},
	{"cache", checkCache},
	{"workspace", checkWorkspace},
	{"lines", checkLines},
	{"checkout", checkCheckout},
}

// Run does every check, whatever the earlier ones found.
func Run(ctx context.Context, w *workspace.Workspace) []Check {
	var results []Check
	for _, check := range checks {
		detail, err := check.look(ctx, w)
		if err != nil {
			detail = err.Error()
		}
		results = append(results, Check{Name: check.name, OK: err == nil, Detail: detail})
	}
	return results
}

func checkLean(ctx context.Context, w *workspace.Workspace) (string, error) {
	lean, err := w.Lean(ctx, bridge.Config{})
	if err != nil {
		return "", err
	}
	path, err := toolchain.Lean(w.Cache)
	return fmt.Sprintf("%s at %s, with a C compiler", lean.Version, path), err
}

func checkPython(ctx context.Context, w *workspace.Workspace) (string, error) {
	python, err := w.Identify(ctx, "")
	return python.Version + " at " + python.Path, err
}

func checkCache(_ context.Context, w *workspace.Workspace) (string, error) {
	if err := tryWriting(w.Cache); err != nil {
		return "", fmt.Errorf("%w\n  set LEANDIFF_CACHE to a directory that you can write to", err)
	}
	return w.Cache, nil
}

func tryWriting(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	made, err := os.MkdirTemp(dir, "doctor-")
	if err != nil {
		return err
	}
	return os.Remove(made)
}

func checkWorkspace(ctx context.Context, w *workspace.Workspace) (string, error) {
	if !w.Configured {
		return "none here; `leandiff init` makes one, and a lone FILE.lean needs none", nil
	}
	if err := scaffold.CheckLibrary(w); err != nil {
		return "", err
	}
	_, unreadFindings := records.Findings(ctx, w, true)
	_, unreadDecisions := decision.Read(w)
	_, unreadReviews := review.ReadAll(w.Path(workspace.ReviewsFolder))
	return w.Root, errors.Join(unreadFindings, unreadDecisions, unreadReviews)
}
