package findings

import (
	"context"
	"database/sql"
)

// Event is one entry in a finding's history.
type Event struct {
	// At is a time in RFC 3339.
	At string `json:"at"`
	// Event is found, seen, closed or reopened for what a run did, and else what was given to Note.
	Event string `json:"event"`
	Note  string `json:"note"`
	// Seed is that of the run, if a run caused it.
	Seed string `json:"seed,omitempty"`
}

// History returns what has happened to a finding, oldest first.
func (s *Store) History(ctx context.Context, id string) ([]Event, error) {
	columns := func(e *Event) []any { return []any{&e.At, &e.Event, &e.Note, &e.Seed} }
	return collect(ctx, s, columns, `
		SELECT at, event, note, coalesce(seed, '')
		FROM history h LEFT JOIN runs r ON r.id = h.run_id
		WHERE finding_id = ? ORDER BY h.id`, id)
}

// Note adds to a finding's history something that no run did, such as "confirmed".
func (s *Store) Note(ctx context.Context, id, event, note string) error {
	return s.write(ctx, func(tx *sql.Tx) error { return addEvent(ctx, tx, id, noRun, event, note) })
}

// noRun stands for the run of an event that no run caused. The ids of runs start at 1.
const noRun = 0

func addEvent(ctx context.Context, tx *sql.Tx, finding string, run int64, event, note string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO history (finding_id, run_id, at, event, note) VALUES (?, ?, ?, ?, ?)`,
		finding, sql.NullInt64{Int64: run, Valid: run != noRun}, now(), event, note)
	return err
}
