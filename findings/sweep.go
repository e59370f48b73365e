package findings

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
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
	err := s.write(ctx, func(tx *sql.Tx) error {
		err := sweep.resume(ctx, tx)
		if errors.Is(err, sql.ErrNoRows) {
			return sweep.start(ctx, tx, run)
		}
		return err
	})
	if err != nil {
		return nil, err
	}

	type unit struct {
		id    string
		entry json.RawMessage
	}
	columns := func(u *unit) []any { return []any{&u.id, asRaw(&u.entry)} }
	done, err := collect(ctx, s, columns, `SELECT id, entry FROM sweep_units WHERE run_id = ?`, sweep.run)
	for _, u := range done {
		sweep.Done[u.id] = u.entry
	}
	return sweep, err
}

// resume makes s the sweep that has not ended. If there is none, the error is sql.ErrNoRows.
func (s *Sweep) resume(ctx context.Context, tx *sql.Tx) error {
	const query = `SELECT run_id, name, seed FROM sweeps JOIN runs ON id = run_id WHERE ended_at IS NULL`
	if err := tx.QueryRowContext(ctx, query).Scan(&s.run, &s.Name, &s.Seed); err != nil {
		return err
	}
	s.IsResumed = true
	return nil
}

// start makes s a new sweep.
func (s *Sweep) start(ctx context.Context, tx *sql.Tx, run Run) (err error) {
	s.Name = rand.Text()
	s.Seed = run.Seed
	s.run, err = beginRun(ctx, tx, run)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO sweeps (run_id, name) VALUES (?, ?)`, s.run, s.Name)
	return err
}

// Finish stores a unit's entry and its result in one transaction, unless that has been done. A result with
// no target has only evidence. Confirmed has the ids of the findings that got records.
func (s *Sweep) Finish(ctx context.Context, id string, entry any, result Result, confirmed []string) error {
	return s.store.write(ctx, func(tx *sql.Tx) error {
		isFirst, err := changesRow(ctx, tx, `INSERT OR IGNORE INTO sweep_units (run_id, id, entry) VALUES (?, ?, ?)`,
			s.run, id, asJSON{entry})
		if err != nil || !isFirst {
			return err
		}
		if result.Name == "" {
			return saveEvidence(ctx, tx, result.Evidence)
		}
		if _, err := save(ctx, tx, s.run, result); err != nil {
			return err
		}
		for _, finding := range confirmed {
			err := addEvent(ctx, tx, finding, noRun, "confirmed", "its reproducer held in three fresh interpreters")
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// End stores the summary. The next sweep is then a new one.
func (s *Sweep) End(ctx context.Context, summary any) error {
	return s.store.exec(ctx, `UPDATE sweeps SET ended_at = ?, summary = ? WHERE run_id = ?; DELETE FROM sweep_units`,
		now(), asJSON{summary}, s.run)
}
