package sweep

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/survey"
	"github.com/leandiff/leandiff/internal/temporal"
	"github.com/leandiff/leandiff/internal/workspace"
)

// pool performs orders.
type pool interface {
	// Do returns the reply to the order in payload. The id is the same for the same order, the label is for people,
	// and needs has the absolute paths of the files that the order reads.
	Do(ctx context.Context, id, label string, needs []string, payload []byte) ([]byte, error)
	Close()
}

func (s *sweeper) openPool(ctx context.Context) (pool, error) {
	if s.Temporal == nil {
		return local{s.w, s.Run}, nil
	}
	config := *s.Temporal
	config.Toolchain = s.survey.Name()
	config.Logf = s.Logf
	workers, err := temporal.Dial(ctx, config)
	return remote{workers, s.w.Root}, err
}

// local is this machine's own pool.
type local struct {
	w       *workspace.Workspace
	request runner.Request
}

func (l local) Do(ctx context.Context, _, _ string, _ []string, payload []byte) ([]byte, error) {
	return perform(ctx, l.w, l.request, payload)
}

func (local) Close() {}

// remote is the workers of a Temporal server.
type remote struct {
	*temporal.Pool
	root string
}

func (r remote) Do(ctx context.Context, id, label string, needs []string, payload []byte) ([]byte, error) {
	job := temporal.Job{ID: id, Label: label, Files: map[string]string{}, Payload: payload}
	for _, path := range needs {
		relative, err := filepath.Rel(r.root, path)
		if err != nil || !filepath.IsLocal(relative) {
			return nil, fmt.Errorf("%s needs %s, which is outside the workspace, so no worker can have it\n"+
				"  move it in, or sweep without --temporal", label, path)
		}
		job.Files[filepath.ToSlash(relative)] = path
	}
	return r.Pool.Do(ctx, job)
}

// Serve performs the units of sweeps that have this machine's toolchain, until ctx ends. It keeps their sources under
// dir.
func Serve(
	ctx context.Context, w *workspace.Workspace, request runner.Request, config temporal.Config, dir string,
) error {
	toolchain, err := survey.FindToolchain(ctx, w, request)
	if err != nil {
		return err
	}
	config.Toolchain = toolchain.Name()
	performAt := func(ctx context.Context, root, wanted string, payload []byte) ([]byte, error) {
		// Lean or Python may have been replaced since the worker started.
		own, err := survey.FindToolchain(ctx, w, request)
		if err != nil {
			return nil, err
		}
		if own.Name() != wanted {
			return nil, fmt.Errorf("a worker has %s, and the sweep has %s\n  restart that worker", own.Name(), wanted)
		}
		// The order has the sweep's limits, so no configuration is read here.
		sources, err := workspace.Bare(root, w.Python)
		if err != nil {
			return nil, err
		}
		return perform(ctx, sources, request, payload)
	}
	return temporal.Serve(ctx, config, dir, request.Jobs, performAt)
}
