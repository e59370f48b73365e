package workspace

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/leandiff/leandiff/findings"
	"github.com/leandiff/leandiff/internal/reproduce"
	bridge "github.com/leandiff/leandiff/lean-bridge"
	"github.com/leandiff/leandiff/value"
)

// Perform carries out an order on the sources under root, and returns its Outcome as bytes. It stores
// nothing and writes nothing there, so it may be repeated, or cut short, on any machine.
func (w *Workspace) Perform(ctx context.Context, request RunRequest, root string, payload []byte) ([]byte, error) {
	j := &journal{}
	if err := json.Unmarshal(payload, &j.order); err != nil {
		return nil, err
	}
	outputs, err := os.MkdirTemp("", "leandiff-unit-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(outputs)
	request.Cases, request.Seed, request.Jobs = j.Config.Cases, j.Seed, j.Jobs
	r := &runner{
		Workspace: &Workspace{Root: root, config: j.Config, cache: w.cache, python: w.python, outputs: outputs},
		request:   request, store: j, decisions: decisions{records: j.Records, dismissals: j.Dismissals}, met: map[string]bool{},
	}
	start := time.Now()
	err = r.perform(ctx, j)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err == nil {
		j.outcome.Files, err = readFiles(os.DirFS(outputs))
	}
	if err != nil {
		j.outcome = Outcome{Error: messageOf(err)}
	}
	j.outcome.Seconds = time.Since(start).Round(time.Millisecond).Seconds()
	return json.Marshal(j.outcome)
}

func readFiles(dir fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	paths, err := fs.Glob(dir, "*/*.yaml")
	for i := 0; i < len(paths) && err == nil; i++ {
		files[paths[i]], err = fs.ReadFile(dir, paths[i])
	}
	return files, err
}

func (r *runner) perform(ctx context.Context, j *journal) error {
	if j.Kind == RecordKind {
		path, python, err := r.probePython(ctx)
		if err != nil {
			return err
		}
		verdict, err := reproduce.Verify(ctx, path, j.Record.ID, j.Record.Reproducer)
		j.outcome.Stored.Evidence = []findings.Evidence{recordEvidence(j.Record.ID, newCheck(j.Record, python, verdict, j.Checks))}
		return err
	}
	t := r.newTrial(newTargetResult(nil))
	t.evidence = append(t.evidence, func() findings.Evidence { return t.newEvidence(j.Kind, j.Subject, j.Key, Gist{}) })
	if j.Kind == HuntKind {
		r.request.FailAllocations = j.Hunt.FailAllocations
		if err := t.hunt(ctx, j.Hunt.request(r.request)); err != nil {
			return fmt.Errorf("%s: [[hunt]] of %s: %w", configName, t.result.Name, err)
		}
		return nil
	}
	if j.Kind == AuditKind && len(j.Kept) == 1 && j.Key == j.Kept[0].ID {
		var err error
		if _, t.result.Python, err = r.probePython(ctx); err != nil {
			return err
		}
		return t.failOrphan(ctx, j.Kept[0])
	}
	return r.performLean(ctx, j)
}

func (r *runner) performLean(ctx context.Context, j *journal) error {
	lean, err := r.lean(ctx, false, r.request.Observer.Building)
	if err != nil {
		return err
	}
	if r.leanVersion = lean.Version; j.Kind == OutlineKind {
		j.outcome.Outline, err = lean.Outline(ctx, r.absolute(j.File))
		return err
	}
	models, err := lean.Load(ctx, r.absolute(j.File))
	if err != nil {
		return err
	}
	at := slices.IndexFunc(models, func(m *bridge.Model) bool { return m.Sketch.ID == j.Subject })
	if at < 0 {
		return fmt.Errorf("%s changed during the sweep\n  sweep again", j.File)
	}
	if j.Kind == RunKind {
		return r.newTrial(newTargetResult(models[at])).testModel(ctx, models[at], nil)
	}
	for i, file := range j.Proofs {
		j.Proofs[i] = r.absolute(file)
	}
	proofs, err := lean.Proofs(ctx, models[at], j.Proofs)
	if err != nil {
		return err
	}
	return r.auditModel(ctx, proofs, j.Kept, newTargetResult(models[at]))
}

// journal stands in for the store: it reads from an order, and writes to an outcome.
type journal struct {
	order
	outcome Outcome
}

func (j *journal) Findings(context.Context, findings.Filter) ([]findings.Finding, error) {
	return j.Earlier, nil
}

func (j *journal) Corpus(context.Context, findings.Target, string) ([]value.Input, error) {
	return j.order.Corpus, nil
}

func (j *journal) Save(_ context.Context, _ int64, result findings.Result) ([]string, error) {
	j.outcome.Stored = result
	return nil, nil
}

func (j *journal) Note(_ context.Context, id, _, _ string) error {
	j.outcome.Confirmed = append(j.outcome.Confirmed, id)
	return nil
}
