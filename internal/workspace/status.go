package workspace

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/coverage"
	"github.com/leandiff/leandiff/internal/ledger"
)

// StatusRequest says what `status` counts.
type StatusRequest struct {
	// Run's arguments pick functions, classes, modules, files or models. None picks all.
	Run RunRequest
	// Tables is a directory of coverage tables. If it is empty, the workspace's own or else the interpreter gives the scope.
	Tables string
	// Export, unless empty, is a directory to write the whole ledger to.
	Export string
	// SkipsBuild leaves out the files that have changed since they were built. SkipsTrend stores no point of the trend.
	SkipsBuild, SkipsTrend bool
}

// StatusResult is the ledger, with where it came from.
type StatusResult struct {
	*ledger.Ledger
	Python Interpreter `json:"python"`
	// Tables is the directory that gave the scope, or empty if the interpreter did.
	Tables string `json:"tables,omitempty"`
	// Exported is the directory that was written, if one was.
	Exported string `json:"exported,omitempty"`
	// Broken has a message for each file that could not be read. Its models are missing from the ledger.
	Broken   []string `json:"broken"`
	Warnings []string `json:"warnings,omitempty"`
	// Unbuilt has the files that were left out, if the request skips the build.
	Unbuilt []string `json:"-"`

	// evidence goes with the whole ledger's models.
	evidence [][3]*findings.Evidence
}

func (r *StatusResult) scope() string {
	if r.Tables == "" {
		return "interpreter"
	}
	return "tables"
}

// Status works out each function's step. If only the export fails, it returns the ledger with the error.
func (w *Workspace) Status(ctx context.Context, request StatusRequest) (*StatusResult, error) {
	_, python, err := w.probePython(ctx)
	if err != nil {
		return nil, err
	}
	result, names := &StatusResult{Python: python, Tables: request.Tables, Broken: []string{}}, request.Run.Args
	var tables *coverage.Tables
	if own := filepath.Join(w.Root, "coverage"); result.Tables == "" && coverage.Exist(own) {
		result.Tables = display(own)
	}
	if result.Tables != "" {
		if tables, err = coverage.Read(result.Tables); err != nil {
			return nil, err
		}
	}
	request.Run.Args = nil
	models, err := w.progress(ctx, request, result)
	if err != nil {
		return nil, err
	}
	whole, err := w.ledgerOf(ctx, result, tables, models, request.Run.Observer)
	// Tables from elsewhere are not the workspace's scope.
	if err == nil && !request.SkipsTrend && request.Tables == "" {
		err = w.withStore(ctx, func(store *findings.Store) error { return store.AddPoint(ctx, result.scope(), whole.Totals) })
	}
	if err != nil {
		return nil, err
	}
	if result.Ledger = whole; len(names) > 0 {
		result.Ledger, err = whole.Select(names, func(name string) (ledger.Callable, error) {
			located, err := w.locate(ctx, []string{name}, false)
			return located[name], err
		})
	}
	switch {
	case err != nil:
		return nil, err
	case request.Export == "":
	case len(result.Broken) > 0:
		// A missing mirror may be the one that holds its function back.
		err = errors.New("nothing was exported, since the ledger lacks what the broken files hold\n  mend them, and export again")
	default:
		if err = whole.Export(request.Export); err == nil {
			result.Exported = request.Export
		}
	}
	return result, err
}

// ledgerOf puts models into the scope of the tables, or of the interpreter if they are nil.
func (w *Workspace) ledgerOf(ctx context.Context, result *StatusResult, tables *coverage.Tables, models []ledger.Model, observer Observer) (*ledger.Ledger, error) {
	subjects, err := w.subjects(ctx, result.Python, models)
	var public catalogue
	if err == nil && (tables == nil || ledger.NeedsCallables(tables)) {
		public, err = remember(ctx, w, "catalogue", catalogueKey(result.Python), func() (catalogue, error) {
			observer.Building("the list of CPython " + result.Python.Version + "'s callables, once")
			return w.listCallables(ctx)
		})
	}
	if err != nil {
		return nil, err
	}
	if result.Warnings = public.Unlisted; tables == nil {
		return ledger.Compute(ledger.InterpreterScope(public.Callables), subjects), nil
	}
	return ledger.Compute(ledger.TableScope(tables, public.Callables), subjects), nil
}
