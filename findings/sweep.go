package findings

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"strconv"
)

// Sweep is a run that is made of units, and that goes on where it was stopped.
type Sweep struct {
	// Name is unlike that of any other sweep, in any database.
	Name      string
	Seed      uint64
	IsResumed bool
	// Done has the entry of each unit that was finished before it was resumed.
	Done map[string]json.RawMessage

	store *Store
	run   int64
}

// BeginSweep returns the sweep that has not ended, or else a new one.
func (s *Store) BeginSweep(ctx context.Context, run Run) (*Sweep, error) {
	sweep := &Sweep{store: s, Done: map[string]json.RawMessage{}}
	err := s.write(ctx, func(tx *sql.Tx) (err error) {
		var seed string
		err = tx.QueryRowContext(ctx, `SELECT run_id, name, seed FROM sweeps JOIN runs ON id = run_id WHERE ended_at IS NULL`).Scan(&sweep.run, &sweep.Name, &seed)
		if sweep.IsResumed = err == nil; sweep.IsResumed {
			sweep.Seed, err = strconv.ParseUint(seed, 10, 64)
		}
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		sweep.Name, sweep.Seed = rand.Text(), run.Seed
		if sweep.run, err = beginRun(ctx, tx, run); err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO sweeps (run_id, name) VALUES (?, ?)`, sweep.run, sweep.Name)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	done, err := collect(ctx, s, func(rows *sql.Rows, m *Memo) error { return rows.Scan(&m.Name, (*[]byte)(&m.Value)) },
		`SELECT id, entry FROM sweep_units WHERE run_id = ?`, sweep.run)
	for _, unit := range done {
		sweep.Done[unit.Name] = unit.Value
	}
	return sweep, err
}

// Finish stores a unit's entry and its result in one transaction, unless that has been done. A result with
// no target has only evidence. Confirmed has the ids of the findings that got records.
func (s *Sweep) Finish(ctx context.Context, id string, entry any, result Result, confirmed []string) error {
	return s.store.write(ctx, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `INSERT OR IGNORE INTO sweep_units (run_id, id, entry) VALUES (?, ?, ?) RETURNING id`, s.run, id, asJSON{entry}).Scan(&id)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			return nil
		case err != nil:
			return err
		case result.Name == "":
			return saveEvidence(ctx, tx, result.Evidence)
		}
		_, err = save(ctx, tx, s.run, result)
		for i := 0; err == nil && i < len(confirmed); i++ {
			err = addEvent(ctx, tx, confirmed[i], nil, "confirmed", "its reproducer held in three fresh interpreters")
		}
		return err
	})
}

// End stores the summary. The next sweep is then a new one.
func (s *Sweep) End(ctx context.Context, summary any) error {
	return s.store.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE sweeps SET ended_at = ?, summary = ? WHERE run_id = ?; DELETE FROM sweep_units`, now(), asJSON{summary}, s.run)
		return err
	})
}
