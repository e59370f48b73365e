package findings

import (
	"context"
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
	return s.exec(ctx, `
		INSERT INTO trend (at, scope, totals) SELECT ?1, ?2, ?3
		WHERE NOT EXISTS (
			SELECT 1 FROM trend
			WHERE id = (SELECT max(id) FROM trend WHERE scope = ?2) AND totals = ?3 AND date(at) = date(?1))`,
		now(), scope, asJSON{totals})
}

// Trend returns the points of a scope, oldest first. Of each day but the last seven, it has the last alone.
func (s *Store) Trend(ctx context.Context, scope string) ([]Point, error) {
	columns := func(p *Point) []any { return []any{asTime{&p.At}, asRaw(&p.Totals)} }
	return collect(ctx, s, columns, `
		SELECT at, totals FROM trend
		WHERE id IN (
			SELECT max(id) FROM trend WHERE scope = ?
			GROUP BY iif(date(at) > date('now', '-7 days'), id, date(at)))
		ORDER BY id`, scope)
}
