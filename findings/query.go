package findings

import (
	"context"
	"database/sql"
)

// Filter chooses findings. An empty field chooses any.
type Filter struct {
	Target
	// IDPrefix is the start of the id.
	IDPrefix string
	OnlyOpen bool
}

// Findings returns the findings that a filter chooses, by target and then oldest first.
func (s *Store) Findings(ctx context.Context, filter Filter) ([]Finding, error) {
	// Only a plain comparison lets SQLite use the index, which a sweep does for each target.
	named := "?1 = ''"
	if filter.Name != "" {
		named = "t.name = ?1"
	}
	if filter.IDPrefix != "" {
		named += " AND f.id >= ?3 AND f.id < ?3 || char(1114111)"
	}
	return collect(ctx, s, func(rows *sql.Rows, f *Finding) error {
		return rows.Scan(&f.ID, &f.Name, &f.Model, &f.Kind, &f.Cause, &f.Open, &f.Count, asJSON{&f.Input}, asJSON{&f.Original}, asJSON{&f.Details})
	}, `SELECT f.id, t.name, t.model, kind, cause, open, count, input, original, details
		FROM targets t JOIN findings f ON f.target_id = t.id
		WHERE `+named+` AND ?2 IN ('', t.model) AND substr(f.id, 1, length(?3)) = ?3 AND (open OR NOT ?4)
		ORDER BY t.name, t.model, f.rowid`, filter.Name, filter.Model, filter.IDPrefix, filter.OnlyOpen)
}

// Headings returns every finding's, the newest first.
func (s *Store) Headings(ctx context.Context) ([]Heading, error) {
	return collect(ctx, s, func(rows *sql.Rows, h *Heading) error {
		return rows.Scan(&h.ID, &h.Name, &h.Model, &h.Kind, &h.Cause, &h.Open)
	}, `SELECT f.id, t.name, t.model, kind, cause, open FROM findings f JOIN targets t ON f.target_id = t.id ORDER BY f.rowid DESC`)
}

// Heading is as much of a Finding as is cheap to read.
type Heading struct {
	ID string
	Target
	Kind, Cause string
	Open        bool
}

// Event is one entry in a finding's history.
type Event struct {
	// At is a time in RFC 3339.
	At    string `json:"at"`
	Event string `json:"event"`
	Note  string `json:"note"`
	// Seed is that of the run, if a run caused it.
	Seed string `json:"seed,omitempty"`
}

// History returns what has happened to a finding, oldest first.
func (s *Store) History(ctx context.Context, id string) ([]Event, error) {
	return collect(ctx, s, func(rows *sql.Rows, e *Event) error { return rows.Scan(&e.At, &e.Event, &e.Note, &e.Seed) },
		`SELECT at, event, note, coalesce(seed, '') FROM history h LEFT JOIN runs r ON r.id = h.run_id WHERE finding_id = ? ORDER BY h.id`, id)
}

func collect[T any](ctx context.Context, s *Store, scan func(*sql.Rows, *T) error, query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := scan(rows, &row); err != nil {
			return nil, s.explain(err)
		}
		all = append(all, row)
	}
	return all, s.explain(rows.Err())
}
