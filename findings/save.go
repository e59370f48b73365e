package findings

import (
	"context"
	"database/sql"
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
	// SQLite's integers are signed, and a seed may need all of 64 bits.
	seed := strconv.FormatUint(run.Seed, 10)
	err = tx.QueryRowContext(ctx, `
		INSERT INTO runs (started_at, version, lean_version, seed, cases) VALUES (?, ?, ?, ?, ?) RETURNING id`,
		now(), run.Version, run.LeanVersion, seed, run.Cases).Scan(&id)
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
	// Corpus is for later runs to start from.
	Corpus []value.Input
	// Draw is a key for all that decided this run's inputs, such as its seed. A later run with the same key starts
	// from the corpus that this one started from, and so repeats it.
	Draw string
	// Evidence is what the ledger keeps of it.
	Evidence []Evidence
}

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
	target, err := saveTarget(ctx, tx, result.Target)
	if err != nil {
		return nil, err
	}
	_, err = tx.ExecContext(ctx, `
		INSERT INTO results (run_id, target_id, file, role, verdict, python_version, python_build,
			distinct_inputs, seconds, seeds, counts, problems)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		run, target, result.File, result.Role, result.Verdict, result.PythonVersion, result.PythonBuild,
		result.Distinct, result.Elapsed.Seconds(), asJSON{result.Seeds}, asJSON{result.Counts}, asJSON{result.Problems})
	if err != nil {
		return nil, err
	}
	if err := saveEvidence(ctx, tx, result.Evidence); err != nil {
		return nil, err
	}
	if len(result.Corpus) > 0 {
		if err := saveCorpus(ctx, tx, target, result.Draw, result.Corpus); err != nil {
			return nil, err
		}
	}
	for i := range result.Findings {
		if err := saveFinding(ctx, tx, run, target, &result.Findings[i]); err != nil {
			return nil, err
		}
	}
	return closeFindings(ctx, tx, run, result.Fixed)
}

// saveTarget returns the id of a target's row, which it adds if there is none.
func saveTarget(ctx context.Context, tx *sql.Tx, target Target) (id int64, err error) {
	// The update changes nothing. Without one, a row that is there already would not be returned.
	err = tx.QueryRowContext(ctx, `
		INSERT INTO targets (name, model) VALUES (?, ?) ON CONFLICT DO UPDATE SET name = name RETURNING id`,
		target.Name, target.Model).Scan(&id)
	return id, err
}

// saveFinding stores a finding that a run met, as open, and adds that to its history.
func saveFinding(ctx context.Context, tx *sql.Tx, run, target int64, f *Finding) error {
	var wasOpen bool
	err := tx.QueryRowContext(ctx, `SELECT open FROM findings WHERE id = ?`, f.ID).Scan(&wasOpen)
	var event string
	switch {
	case errors.Is(err, sql.ErrNoRows):
		event = "found"
	case err != nil:
		return err
	case wasOpen:
		event = "seen"
	default:
		event = "reopened"
	}

	_, err = tx.ExecContext(ctx, `
		INSERT INTO findings (id, target_id, kind, cause, open, count, input, original, details)
		VALUES (?, ?, ?, ?, TRUE, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET
			open = TRUE, target_id = excluded.target_id, kind = excluded.kind, cause = excluded.cause,
			count = excluded.count, input = excluded.input, original = excluded.original, details = excluded.details`,
		f.ID, target, f.Kind, f.Cause, f.Count, asJSON{f.Input}, asJSON{f.Original}, asJSON{f.Details})
	if err != nil {
		return err
	}
	return addEvent(ctx, tx, f.ID, run, event, fmt.Sprintf("%d inputs", f.Count))
}

// closeFindings closes those of some findings that are open, and returns their ids.
func closeFindings(ctx context.Context, tx *sql.Tx, run int64, ids []string) (closed []string, err error) {
	for _, id := range ids {
		wasOpen, err := changesRow(ctx, tx, `UPDATE findings SET open = FALSE WHERE id = ? AND open`, id)
		if err != nil {
			return nil, err
		}
		if !wasOpen {
			continue
		}
		if err := addEvent(ctx, tx, id, run, "closed", ""); err != nil {
			return nil, err
		}
		closed = append(closed, id)
	}
	return closed, nil
}
