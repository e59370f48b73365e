package findings

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

// Evidence is the last word on one subject with one interpreter. It holds for as long as its Key is the subject's.
type Evidence struct {
	Kind, Subject, Python, Key, Verdict string
	// Cases is how many inputs were asked for, where that was too few to pass, and else 0.
	Cases int
	// At is set by the store.
	At      time.Time
	Summary json.RawMessage
	// Detail is large, so only Store.Detail reads it.
	Detail any
}

// Evidence returns all of it for an interpreter's build, or for every interpreter.
func (s *Store) Evidence(ctx context.Context, python string) ([]Evidence, error) {
	return collect(ctx, s, func(rows *sql.Rows, e *Evidence) error {
		var at string
		err := rows.Scan(&e.Kind, &e.Subject, &e.Python, &e.Key, &e.Verdict, &e.Cases, &at, (*[]byte)(&e.Summary))
		e.At, _ = time.Parse(time.RFC3339, at) // we wrote it
		return err
	}, `SELECT kind, subject, python, key, verdict, cases, at, summary FROM evidence WHERE ?1 IN ('', python)`, python)
}

// Detail reads the Detail of some evidence into a value.
func (s *Store) Detail(ctx context.Context, e *Evidence, into any) error {
	return s.explain(s.db.QueryRowContext(ctx, `SELECT detail FROM evidence WHERE python = ? AND kind = ? AND subject = ?`, e.Python, e.Kind, e.Subject).Scan(asJSON{into}))
}

// SaveEvidence stores evidence that no run gave.
func (s *Store) SaveEvidence(ctx context.Context, evidence ...Evidence) error {
	return s.write(ctx, func(tx *sql.Tx) error { return saveEvidence(ctx, tx, evidence) })
}

// saveEvidence lets a short run that found nothing replace only what is outdated, or shorter still.
func saveEvidence(ctx context.Context, tx *sql.Tx, evidence []Evidence) error {
	for _, e := range evidence {
		_, err := tx.ExecContext(ctx, `INSERT INTO evidence (kind, subject, python, key, verdict, cases, at, summary, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET key = excluded.key, verdict = excluded.verdict, cases = excluded.cases, at = excluded.at,
				summary = excluded.summary, detail = excluded.detail
			WHERE key != excluded.key OR excluded.verdict = 'fail' OR excluded.cases = 0 OR cases BETWEEN 1 AND excluded.cases`,
			e.Kind, e.Subject, e.Python, e.Key, e.Verdict, e.Cases, time.Now().UTC().Format(time.RFC3339Nano), string(e.Summary), asJSON{e.Detail})
		if err != nil {
			return err
		}
	}
	return nil
}

// Memo is a costly result, which holds for as long as its Key is the same.
type Memo struct {
	Name, Key string
	Value     json.RawMessage
}

// Memos returns those whose names start with a prefix.
func (s *Store) Memos(ctx context.Context, prefix string) ([]Memo, error) {
	return collect(ctx, s, func(rows *sql.Rows, m *Memo) error { return rows.Scan(&m.Name, &m.Key, (*[]byte)(&m.Value)) },
		`SELECT name, key, value FROM memos WHERE name >= ?1 AND name < ?1 || char(1114111)`, prefix)
}

// Remember stores a memo in the place of any other of its name.
func (s *Store) Remember(ctx context.Context, m Memo) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT OR REPLACE INTO memos (name, key, value) VALUES (?, ?, ?)`, m.Name, m.Key, string(m.Value))
		return err
	})
}
