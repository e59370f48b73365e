package findings

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

// Evidence is the last word on one subject with one interpreter. It holds for as long as its Key is the subject's.
type Evidence struct {
	// Kind is run, audit, hunt or record, and Subject names what was tested. Python is the interpreter's build.
	Kind, Subject, Python string
	// Key names all else that the Verdict depends on.
	Key, Verdict string
	// Cases is how many inputs were asked for, where that was too few to pass, and else 0.
	Cases int
	// At is set by the store.
	At time.Time
	// Summary is what the ledger needs of it.
	Summary json.RawMessage
	// Detail is large, so only Store.Detail reads it.
	Detail any
}

// Evidence returns all of it for an interpreter's build, or for every interpreter.
func (s *Store) Evidence(ctx context.Context, python string) ([]Evidence, error) {
	columns := func(e *Evidence) []any {
		return []any{&e.Kind, &e.Subject, &e.Python, &e.Key, &e.Verdict, &e.Cases, asTime{&e.At}, asRaw(&e.Summary)}
	}
	return collect(ctx, s, columns, `
		SELECT kind, subject, python, key, verdict, cases, at, summary FROM evidence
		WHERE ?1 IN ('', python)`, python)
}

// Detail reads the Detail of some evidence into a value.
func (s *Store) Detail(ctx context.Context, e *Evidence, into any) error {
	row := s.db.QueryRowContext(ctx, `SELECT detail FROM evidence WHERE python = ? AND kind = ? AND subject = ?`,
		e.Python, e.Kind, e.Subject)
	return s.explain(row.Scan(asJSON{into}))
}

// SaveEvidence stores evidence that no run gave.
func (s *Store) SaveEvidence(ctx context.Context, evidence ...Evidence) error {
	return s.write(ctx, func(tx *sql.Tx) error { return saveEvidence(ctx, tx, evidence) })
}

// saveEvidence lets a short run that found nothing replace only what is outdated, or shorter still. A failure that
// showed when allocations failed gives way only to a run that failed them too, since no other could have met it.
func saveEvidence(ctx context.Context, tx *sql.Tx, evidence []Evidence) error {
	for _, e := range evidence {
		at := time.Now().UTC().Format(time.RFC3339Nano)
		_, err := tx.ExecContext(ctx, `
			INSERT INTO evidence (kind, subject, python, key, verdict, cases, at, summary, detail)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET
				key = excluded.key, verdict = excluded.verdict, cases = excluded.cases, at = excluded.at,
				summary = excluded.summary, detail = excluded.detail
			WHERE key != excluded.key                 -- the old is outdated
				OR (
					excluded.verdict = 'fail'             -- the new found something
					OR excluded.cases = 0                 -- the new is of full length
					OR cases BETWEEN 1 AND excluded.cases -- both are short, and the new is no shorter
				) AND (
					verdict != 'fail'
					OR json_extract(nullif(summary, ''), '$.needsFailedAllocations') IS NULL
					OR json_extract(nullif(excluded.summary, ''), '$.failedAllocations')
				)
			`,
			e.Kind, e.Subject, e.Python, e.Key, e.Verdict, e.Cases, at, string(e.Summary), asJSON{e.Detail})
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
	columns := func(m *Memo) []any { return []any{&m.Name, &m.Key, asRaw(&m.Value)} }
	return collect(ctx, s, columns, `SELECT name, key, value FROM memos WHERE `+startsWith("name", "?1"), prefix)
}

// Remember stores a memo in the place of any other of its name.
func (s *Store) Remember(ctx context.Context, m Memo) error {
	return s.exec(ctx, `INSERT OR REPLACE INTO memos (name, key, value) VALUES (?, ?, ?)`,
		m.Name, m.Key, string(m.Value))
}
