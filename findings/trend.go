package findings

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"
)

// Point is the ledger's totals at one time.
type Point struct {
	At     time.Time
	Totals json.RawMessage
}

// AddPoint stores the totals in a scope, unless the last point is the same and of today.
func (s *Store) AddPoint(ctx context.Context, scope string, totals any) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO trend (at, scope, totals) SELECT ?1, ?2, ?3 WHERE NOT EXISTS (
			SELECT 1 FROM trend WHERE id = (SELECT max(id) FROM trend WHERE scope = ?2) AND totals = ?3 AND date(at) = date(?1))`, now(), scope, asJSON{totals})
		return err
	})
}

// Trend returns the points of a scope, oldest first. Of each day but the last seven, it has the last alone.
func (s *Store) Trend(ctx context.Context, scope string) ([]Point, error) {
	return collect(ctx, s, func(rows *sql.Rows, p *Point) error {
		var at string
		err := rows.Scan(&at, (*[]byte)(&p.Totals))
		p.At, _ = time.Parse(time.RFC3339, at) // we wrote it
		return err
	}, `SELECT at, totals FROM trend WHERE id IN (
		SELECT max(id) FROM trend WHERE scope = ? GROUP BY iif(date(at) > date('now', '-7 days'), id, date(at))) ORDER BY id`, scope)
}
