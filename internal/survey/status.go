package survey

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/catalogue"
	"github.com/leandiff/leandiff/internal/coverage"
	"github.com/leandiff/leandiff/internal/ledger"
	"github.com/leandiff/leandiff/internal/review"
	"github.com/leandiff/leandiff/internal/runner"
	"github.com/leandiff/leandiff/internal/workspace"
	bridge "github.com/leandiff/leandiff/lean-bridge"
)

// StatusRequest says what `status` counts.
type StatusRequest struct {
	// Run's arguments pick functions, classes, modules, files or models. None picks all.
	Run runner.Request
	// Tables is a directory of coverage tables. If it is empty, the scope comes from the workspace's own tables, or
	// else from the interpreter.
	Tables string
	// Export, unless empty, is a directory to write the whole ledger to.
	Export string
	// SkipsBuild leaves out the files that have changed since they were built. SkipsTrend stores no point of the trend.
	SkipsBuild, SkipsTrend bool
}

// Status is the document of `status`: the ledger, with where it came from.
type Status struct {
	*ledger.Ledger
	Python workspace.Interpreter `json:"python"`
	// Tables is the directory that gave the scope, or empty if the interpreter did.
	Tables string `json:"tables,omitempty"`
	// Exported is the directory that was written, if one was.
	Exported string `json:"exported,omitempty"`
	// Broken has a message for each file that could not be read. Its models are missing from the ledger.
	Broken   []string `json:"broken"`
	Warnings []string `json:"warnings,omitempty"`
	// Unbuilt has the files that were left out, if the request skips the build.
	Unbuilt []string `json:"-"`

	w *workspace.Workspace
	// evidence has that which holds of each of the whole ledger's models, and parts those that its outline has.
	evidence [][]*findings.Evidence
	parts    [][]bridge.Part
}

// ReadStatus works out each function's step. If only the export fails, it returns the status with the error.
func ReadStatus(ctx context.Context, w *workspace.Workspace, request StatusRequest) (_ *Status, err error) {
	status := &Status{Tables: request.Tables, Broken: []string{}, w: w}
	tables, err := status.readTables()
	if err != nil {
		return nil, err
	}
	s, err := Open(ctx, w, request.Run)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if !request.SkipsBuild {
		if err := s.build(ctx); err != nil {
			return nil, err
		}
	}
	status.Python = s.Python
	whole, err := s.ledgerOf(ctx, status, tables, s.steps(status))
	if err != nil {
		return nil, err
	}
	// Tables from elsewhere are not the workspace's scope.
	if !request.SkipsTrend && request.Tables == "" {
		if err := s.Store.AddPoint(ctx, status.scope(), whole.Totals); err != nil {
			return nil, err
		}
	}
	if status.Ledger, err = selected(ctx, w, whole, request.Run.Args); err != nil {
		return nil, err
	}
	if request.Export == "" {
		return status, nil
	}
	return status, status.export(whole, request.Export)
}

// readTables returns nil if the interpreter gives the scope.
func (st *Status) readTables() (*coverage.Tables, error) {
	if own := st.w.Path("coverage"); st.Tables == "" && coverage.Exist(own) {
		st.Tables = own
	}
	if st.Tables == "" {
		return nil, nil
	}
	return coverage.Read(st.Tables)
}

// scope is the name under which the trend is stored.
func (st *Status) scope() string {
	if st.Tables == "" {
		return "interpreter"
	}
	return "tables"
}

// steps returns each model's step, and tells the status of the files that it has to leave out.
func (s *Survey) steps(status *Status) []ledger.Model {
	for _, u := range s.Unbuilt() {
		status.Unbuilt = append(status.Unbuilt, u.File)
	}
	for _, u := range s.Broken() {
		status.Broken = append(status.Broken, u.Error)
	}
	reviews, unreadReviews := review.ReadAll(s.w.Path(workspace.ReviewsFolder))
	for _, err := range []error{unreadReviews, s.unreadCounterexamples} {
		if err != nil {
			status.Broken = append(status.Broken, err.Error())
			reviews = nil // The file may be a rejection, so no review counts.
		}
	}
	var models []ledger.Model
	for _, run := range s.Runs() {
		sketch := run.subject.Model.Sketch
		audit := s.auditOf(sketch)
		status.parts = append(status.parts, s.outlineAt(s.w.Absolute(sketch.File)).Parts[sketch.ID])
		model := stepOf(run, audit, reviews)
		model.IsUsers = s.reader.IsUsers(sketch)
		models = append(models, model)
		status.evidence = append(status.evidence, s.evidenceOf(run, audit))
	}
	return models
}

// selected returns the part of a ledger that some names pick.
func selected(
	ctx context.Context, w *workspace.Workspace, whole *ledger.Ledger, names []string,
) (*ledger.Ledger, error) {
	if len(names) == 0 {
		return whole, nil
	}
	return whole.Select(names, func(name string) (ledger.Callable, error) {
		located, err := catalogue.Locate(ctx, w, []string{name}, false)
		return located[name], err
	})
}

func (st *Status) export(whole *ledger.Ledger, dir string) error {
	if len(st.Broken) > 0 {
		// A missing mirror may be the one that holds its function back.
		return errors.New("nothing was exported, since the ledger lacks what the broken files hold\n" +
			"  mend them, and export again")
	}
	if err := whole.Export(dir); err != nil {
		return err
	}
	st.Exported = dir
	return nil
}

// TrendPoint is the ledger's totals at one time.
type TrendPoint struct {
	At time.Time
	ledger.Totals
}

// Trend returns the earlier totals in the same scope, oldest first.
func (st *Status) Trend(ctx context.Context, store *findings.Store) ([]TrendPoint, error) {
	stored, err := store.Trend(ctx, st.scope())
	if err != nil {
		return nil, err
	}
	points := make([]TrendPoint, len(stored))
	for i, point := range stored {
		points[i].At = point.At
		if err := json.Unmarshal(point.Totals, &points[i].Totals); err != nil {
			return nil, err
		}
	}
	return points, nil
}
