package findings

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/leandiff/leandiff/value"
)

// Run is one use of the command that tests targets.
type Run struct {
	// Version is leandiff's, and LeanVersion Lean's.
	Version, LeanVersion string
	Seed                 uint64
	Cases                int
}

// BeginRun stores a run, and returns its id.
func (s *Store) BeginRun(ctx context.Context, run Run) (id int64, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		id, err = beginRun(ctx, tx, run)
		return err
	})
	return id, err
}

func beginRun(ctx context.Context, tx *sql.Tx, run Run) (id int64, err error) {
	err = tx.QueryRowContext(ctx, `INSERT INTO runs (started_at, version, lean_version, seed, cases) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		now(), run.Version, run.LeanVersion, strconv.FormatUint(run.Seed, 10), run.Cases).Scan(&id)
	return id, err
}

// Result is what a run made of one target.
type Result struct {
	Target
	File, Role, Verdict        string
	PythonVersion, PythonBuild string
	Distinct                   int
	Elapsed                    time.Duration
	// Seeds, Counts and Problems are stored as JSON.
	Seeds, Counts, Problems any
	// Findings are those that it met, and Fixed the ids of those that no longer fail.
	Findings []Finding
	Fixed    []string
	// Corpus is for later runs to start from, and Draw names all that decided this run's inputs.
	Corpus []value.Input
	Draw   string
	// Evidence is what the ledger keeps of it.
	Evidence []Evidence
}

// asJSON passes a value to and from a column as JSON.
type asJSON struct{ of any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.of)
	return string(text), err
}

func (j asJSON) Scan(column any) error { return json.Unmarshal(fmt.Append(nil, column), j.of) }

// Save stores a result, whole or not at all. It returns the ids of the findings that it closed.
func (s *Store) Save(ctx context.Context, run int64, result Result) (closed []string, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		closed, err = save(ctx, tx, run, result)
		return err
	})
	if err != nil {
		return nil, err
	}
	return closed, nil
}

func save(ctx context.Context, tx *sql.Tx, run int64, result Result) (closed []string, err error) {
	var target int64
	err = tx.QueryRowContext(ctx, `INSERT INTO targets (name, model) VALUES (?, ?) ON CONFLICT DO UPDATE SET name = name RETURNING id`,
		result.Name, result.Model).Scan(&target)
	if err != nil {
		return nil, err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO results (run_id, target_id, file, role, verdict, python_version, python_build,
			distinct_inputs, seconds, seeds, counts, problems) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		run, target, result.File, result.Role, result.Verdict, result.PythonVersion, result.PythonBuild,
		result.Distinct, result.Elapsed.Seconds(), asJSON{result.Seeds}, asJSON{result.Counts}, asJSON{result.Problems})
	if err == nil {
		err = saveEvidence(ctx, tx, result.Evidence)
	}
	if err == nil && len(result.Corpus) > 0 {
		err = saveCorpus(ctx, tx, target, result.Draw, result.Corpus)
	}
	for i := 0; err == nil && i < len(result.Findings); i++ {
		err = saveFinding(ctx, tx, run, target, &result.Findings[i])
	}
	for i := 0; err == nil && i < len(result.Fixed); i++ {
		var id string
		err = tx.QueryRowContext(ctx, `UPDATE findings SET open = FALSE WHERE id = ? AND open RETURNING id`, result.Fixed[i]).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			err = nil
		} else if err == nil {
			closed, err = append(closed, id), addEvent(ctx, tx, id, run, "closed", "")
		}
	}
	return closed, err
}

func saveFinding(ctx context.Context, tx *sql.Tx, run, target int64, f *Finding) error {
	event := "found"
	err := tx.QueryRowContext(ctx, `SELECT iif(open, 'seen', 'reopened') FROM findings WHERE id = ?`, f.ID).Scan(&event)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO findings (id, target_id, kind, cause, open, count, input, original, details)
		VALUES (?, ?, ?, ?, TRUE, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET open = TRUE, target_id = excluded.target_id, kind = excluded.kind, cause = excluded.cause, count = excluded.count,
			input = excluded.input, original = excluded.original, details = excluded.details`,
		f.ID, target, f.Kind, f.Cause, f.Count, asJSON{f.Input}, asJSON{f.Original}, asJSON{f.Details})
	if err != nil {
		return err
	}
	return addEvent(ctx, tx, f.ID, run, event, fmt.Sprintf("%d inputs", f.Count))
}

func addEvent(ctx context.Context, tx *sql.Tx, id string, run any, event, note string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO history (finding_id, run_id, at, event, note) VALUES (?, ?, ?, ?, ?)`, id, run, now(), event, note)
	return err
}

// Note adds to a finding's history something that no run did, such as "confirmed".
func (s *Store) Note(ctx context.Context, id, event, note string) error {
	return s.write(ctx, func(tx *sql.Tx) error { return addEvent(ctx, tx, id, nil, event, note) })
}
